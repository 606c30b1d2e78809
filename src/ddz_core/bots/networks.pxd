cimport cython

from ddz_core.bots.mlp cimport Mlp


@cython.final
cdef class Networks:
    cdef void* block
    cdef Mlp policy  # all three in `block`, each at the start of a cache line
    cdef Mlp critic
    cdef Mlp belief
