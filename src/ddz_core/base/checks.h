/* Assertions that need no GIL. They are live only in the checked build, DDZ_CHECKS, where a failed one aborts. */
#ifndef DDZ_CHECKS_H
#define DDZ_CHECKS_H

#include <assert.h>

/* This one is the compiler's, and so holds in every build. */
#define ddz_static_check(condition) do { static_assert(condition, #condition); } while (0)

#ifdef CYTHON_WITHOUT_ASSERTIONS
#define ddz_check(condition) ((void)0)
#else
#include <stdio.h>
#include <stdlib.h>
#define ddz_check(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "ddz: %s failed its check of %s\n", __func__, #condition), abort()))
#endif

#endif
