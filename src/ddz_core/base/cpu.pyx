"""What this CPU can run."""

cdef extern from "base/cpu.h":
    bint ddz_has_avx2()


def has_avx2():
    return ddz_has_avx2()
