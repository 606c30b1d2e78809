# Only Cython calls this module: see turns.pxd.
