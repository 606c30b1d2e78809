"""What this CPU can run."""

from ddz_core.base cimport system


def has_avx2():
    return system.has_avx2()
