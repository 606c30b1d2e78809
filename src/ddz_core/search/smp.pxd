# What keeps several threads on one position out of each other's way. All run the same search from the root,
# on the same table. Each marks the positions on its path, and where all moves will probably have to be
# refuted, a thread prefers one that is unmarked. A lost or mistaken mark only costs time.

from libc.stdint cimport uint32_t, uint64_t

from ddz_core.base.system cimport read32, write32
from ddz_core.search.proof_numbers cimport Child, Choice, ProofNumber, is_unlikely, other_threshold

cdef enum:
    MARK_BITS = 12

cdef struct BusySet:
    uint32_t marks[1 << MARK_BITS]


cdef inline void mark(BusySet* busy, uint64_t hash) noexcept nogil:
    write32(&busy.marks[hash >> (64 - MARK_BITS)], <uint32_t>hash)


cdef inline void unmark(BusySet* busy, uint64_t hash) noexcept nogil:
    write32(&busy.marks[hash >> (64 - MARK_BITS)], 0)


cdef inline bint is_marked(const BusySet* busy, uint64_t hash) noexcept nogil:
    return read32(&busy.marks[hash >> (64 - MARK_BITS)]) == <uint32_t>hash


cdef inline void avoid_busy_child(
    const BusySet* busy, Choice* choice, const Child* children, int count, int mover, const ProofNumber* thresholds
) noexcept nogil:
    """Turn a choice of a marked child to the mover's cheapest unmarked one, if there is one within the limit."""
    cdef ProofNumber best = choice.thresholds[mover]
    cdef int at
    if not is_unlikely(choice.numbers, mover) or not is_marked(busy, children[choice.child].hash):
        return
    for at in range(count):
        if children[at].numbers[mover] < best and not is_marked(busy, children[at].hash):
            best = children[at].numbers[mover]
            choice.child = at
    choice.thresholds[1 - mover] = other_threshold(children, choice.child, choice, 1 - mover, thresholds)
