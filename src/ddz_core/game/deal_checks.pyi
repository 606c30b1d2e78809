# Only Cython calls this module: see deal_checks.pxd.
