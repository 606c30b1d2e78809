# Only Cython calls this module: see hearsay.pxd.
