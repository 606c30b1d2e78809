# Only Cython calls this module: see deals.pxd.
