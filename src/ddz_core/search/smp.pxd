# What keeps several threads on one position out of each other's way. All run the same search from the root,
# on the same table. Each marks the positions on its path, and where all moves will probably have to be
# refuted, a thread prefers one that is unmarked. A lost or mistaken mark only costs time.

from libc.stdint cimport uint32_t, uint64_t

from ddz_core.search.proof_numbers cimport Child, Choice, Cost, is_unlikely, limit_of_other
from ddz_core.base.system cimport read32, write32

cdef enum:
    MARK_BITS = 12

cdef struct Crowd:
    uint32_t marks[1 << MARK_BITS]


cdef inline void mark(Crowd* crowd, uint64_t name) noexcept nogil:
    write32(&crowd.marks[name >> (64 - MARK_BITS)], <uint32_t>name)


cdef inline void unmark(Crowd* crowd, uint64_t name) noexcept nogil:
    write32(&crowd.marks[name >> (64 - MARK_BITS)], 0)


cdef inline bint is_marked(const Crowd* crowd, uint64_t name) noexcept nogil:
    return read32(&crowd.marks[name >> (64 - MARK_BITS)]) == <uint32_t>name


cdef inline void give_way(
    const Crowd* crowd, Choice* choice, const Child* children, int count, int mover, const Cost* limits
) noexcept nogil:
    """Turn a choice of a marked child to the mover's cheapest unmarked one, if there is one within the limit."""
    cdef Cost best = choice.limits[mover]
    cdef int at
    if not is_unlikely(choice.costs, mover) or not is_marked(crowd, children[choice.child].name):
        return
    for at in range(count):
        if children[at].costs[mover] < best and not is_marked(crowd, children[at].name):
            best = children[at].costs[mover]
            choice.child = at
    choice.limits[1 - mover] = limit_of_other(children, choice.child, choice, 1 - mover, limits)
