# One thread's part of a search: its path from the root, and its caches.

from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memset

from ddz_core.base.cards cimport DECK_SIZE
from ddz_core.eval.context cimport EvalContext, free_context, grow_caches, reset_context
from ddz_core.eval.network cimport Network
from ddz_core.plays.moves cimport Move, PlayRules
from ddz_core.search.history cimport History
from ddz_core.search.keys cimport Key
from ddz_core.search.proof_numbers cimport Child, ProofNumber
from ddz_core.search.revisits cimport Revisits
from ddz_core.search.smp cimport BusySet
from ddz_core.search.transposition cimport TranspositionTable

cdef enum:
    MAX_DEPTH = 3 * DECK_SIZE + 3  # a play and two passes for each card
    OUT_OF_MEMORY = -2  # in place of a side
    SHORT_SEARCH = 256  # nodes; a longer one is worth the time that its Experience takes to set up
    MUST_EXPAND = -1  # in place of a frame's count

# A position on the path. Its open children are `count` in a row from `first`.
cdef struct Frame:
    Child position  # as its parent had it
    Key key
    uint64_t bucket
    uint64_t nodes_before
    ProofNumber thresholds[2]
    int mover  # a side
    int first
    int count
    int current
    int retries  # how often a stand-in among its children has failed

cdef struct Experience:
    History history
    Revisits revisits  # last, since its children need no clearing

cdef struct Worker:
    EvalContext context
    TranspositionTable* table
    const Network* network
    BusySet* busy  # NULL when it works alone
    Experience* experience  # NULL until a search has been long
    Experience* experience_memory  # it outlasts a search, since fresh pages cost more than clearing them
    Child* children
    int room  # in `children`
    int depth  # frames in use
    int winner  # of the root: a side, OPEN or OUT_OF_MEMORY
    Move move  # a move of the root; one that wins, if it is won
    uint64_t nodes
    uint64_t open_moves  # at the root
    int64_t idle_visits  # those that solved nothing, less two for each that did; never negative
    Frame frames[MAX_DEPTH]  # last, since they need no clearing


cdef inline void forget_experience(Worker* worker) noexcept nogil:
    """And its caches' misses, so that they grow only for a search that needs it."""
    cdef int seat
    worker.experience = NULL
    for seat in range(3):
        worker.context.caches[seat].misses = 0


cdef inline void free_worker(Worker* worker) noexcept nogil:
    free_context(&worker.context)
    free(worker.children)
    free(worker.experience_memory)
    worker.experience = worker.experience_memory = NULL
    worker.children = NULL
    worker.room = 0


cdef inline Worker* new_worker(const PlayRules* rules, int shortcuts, int cache_bits) noexcept nogil:
    """NULL if there is no memory. The caller gives it a table and a network."""
    cdef Worker* worker = <Worker*>malloc(sizeof(Worker))
    if not worker:
        return NULL
    memset(worker, 0, sizeof(Worker) - sizeof(worker.frames))
    if reset_context(&worker.context, rules, shortcuts, cache_bits):
        return worker
    free_worker(worker)
    free(worker)
    return NULL


cdef inline bint make_room_for(Worker* worker, int children) noexcept nogil:
    """Grows the caches that need it, too. False if there is no memory."""
    cdef Child* moved
    if children > worker.room:
        moved = <Child*>realloc(worker.children, 2 * children * sizeof(Child))
        if not moved:
            return False
        worker.children = moved
        worker.room = 2 * children
    if worker.nodes >= SHORT_SEARCH and not worker.experience:
        if not worker.experience_memory:
            worker.experience_memory = <Experience*>malloc(sizeof(Experience))
        worker.experience = worker.experience_memory
        if not worker.experience:
            return False
        memset(worker.experience, 0, sizeof(Experience) - sizeof(worker.experience.revisits.children))
    return grow_caches(&worker.context)
