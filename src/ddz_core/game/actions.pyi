# Only Cython calls this module: see actions.pxd.
