# Words that threads share, and hints about memory.

from libc.stdint cimport uint32_t, uint64_t

cdef enum:
    CACHE_LINE = 64  # bytes

cdef extern from "base/system.h" nogil:
    # A thread that reads a word also sees all that its writer wrote before.
    uint32_t read32 "ddz_read32" (const uint32_t* place)
    uint64_t read64 "ddz_read64" (const uint64_t* place)
    void write32 "ddz_write32" (uint32_t* place, uint32_t value)
    void write64 "ddz_write64" (uint64_t* place, uint64_t value)
    uint32_t increment "ddz_increment" (uint32_t* place)  # returns the old value
    bint replace "ddz_replace" (uint32_t* place, uint32_t old, uint32_t value)  # only if it still holds `old`

    void prefetch "ddz_prefetch" (const void* place)
    void prefer_huge_pages "ddz_prefer_huge_pages" (void* block, size_t size)
