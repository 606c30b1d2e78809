# The children of positions that were lately left open, so that a return to one needs no new expansion.

from libc.stdint cimport uint64_t

from ddz_core.eval.node cimport Node, same_node
from ddz_core.search.proof_numbers cimport Child

cdef enum:
    VISIT_BITS = 11
    SAVED_CHILDREN = 1 << 12

cdef struct Visit:
    Node node
    uint64_t first  # of all the children ever saved
    int count  # 0 in an empty slot
    int retries

cdef struct Revisits:
    uint64_t saved
    Visit visits[1 << VISIT_BITS]
    Child children[SAVED_CHILDREN]  # a ring; it stays last


cdef inline void save_visit(
    Revisits* revisits, uint64_t hash, const Node* node, const Child* children, int count, int retries
) noexcept nogil:
    cdef int at
    revisits.visits[hash >> (64 - VISIT_BITS)] = Visit(node[0], revisits.saved, count, retries)
    for at in range(count):
        revisits.children[revisits.saved % SAVED_CHILDREN] = children[at]
        revisits.saved += 1


cdef inline const Visit* find_visit(const Revisits* revisits, uint64_t hash, const Node* node) noexcept nogil:
    """NULL unless this very node was saved, and its children are still there."""
    cdef const Visit* visit = &revisits.visits[hash >> (64 - VISIT_BITS)]
    cdef bint is_kept = visit.count > 0 and revisits.saved - visit.first <= SAVED_CHILDREN
    return visit if is_kept and same_node(&visit.node, node) else NULL


cdef inline void restore_children(const Revisits* revisits, const Visit* visit, Child* children) noexcept nogil:
    cdef int at
    for at in range(visit.count):
        children[at] = revisits.children[(visit.first + at) % SAVED_CHILDREN]
