# Only Cython calls this module: see refusals.pxd.
