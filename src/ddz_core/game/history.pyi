# Only Cython calls this module: see history.pxd.
