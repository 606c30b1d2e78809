# The search's border with Python. It is compiled twice: as engine_plain, and for AVX2 as engine_avx2.

cimport cython
from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport uint32_t, uint64_t, uintptr_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from ddz_core.base.cards cimport MAX_HAND, size_of
from ddz_core.plays.fewest_plays cimport new_splitter
from ddz_core.plays.moves cimport PlayRules
from ddz_core.plays.play cimport play_of
from ddz_core.game.position cimport Position
from ddz_core.plays.rules cimport kicker_key
from ddz_core.search.smp cimport BusySet
from ddz_core.eval.evaluation cimport chance_to_win
from ddz_core.eval.static_eval cimport ANY_PLAYS, OPEN, EvalContext, Node, free_context, reset_context, root_node, side_of
from ddz_core.eval.network cimport Network
from ddz_core.search.dfpn cimport OUT_OF_MEMORY, Worker, advance_search, begin, free_worker, join_smp
from ddz_core.eval.shortcuts cimport (
    ALL_SHORTCUTS, CONTROL, DOMINANCE, EQUIVALENT_CARDS, FEWEST_PLAYS, LOWEST_KICKERS, RACE, RELATIVE_RANKS, RESERVE,
)
from ddz_core.base.system cimport read32, read64, write32
from ddz_core.search.transposition cimport (
    BYTES_AN_ENTRY, MAX_CAPACITY, TranspositionTable, clear_table, has_room, is_linked, make_some_room,
)
from ddz_core.game.state cimport State

from ddz_core.base.errors import PositionError

cdef enum:
    MAX_THREADS = 64

cdef struct Estimate:
    State state
    double chance

MOST_THREADS = MAX_THREADS
WEIGHT_BYTES = sizeof(Network)
SHORTCUTS = {
    "equivalent cards": EQUIVALENT_CARDS, "lowest kickers": LOWEST_KICKERS, "relative ranks": RELATIVE_RANKS,
    "dominance": DOMINANCE, "race": RACE, "control": CONTROL, "reserve": RESERVE, "fewest plays": FEWEST_PLAYS,
}


@cython.final
cdef class Evaluator:
    """A network, from its WEIGHT_BYTES bytes in this machine's order."""

    cdef void* block
    cdef const Network* network

    def __cinit__(self, bytes weights not None):
        if len(weights) != sizeof(Network):
            raise ValueError(f"a network has {WEIGHT_BYTES} bytes, not {len(weights)}")
        self.block = malloc(sizeof(Network) + 63)
        if not self.block:
            raise MemoryError("no memory for the evaluator")
        self.network = <Network*>memcpy(<void*>((<uintptr_t>self.block + 63) // 64 * 64), <char*>weights, len(weights))

    def __dealloc__(self):
        free(self.block)

    def capsule(self):
        """The network's address, for other compiled modules. It is good while this object lives."""
        return PyCapsule_New(<void*>self.network, "ddz.network", NULL)

    def estimate(self, list positions not None):
        """The chance of the side to move in each. They must have the same rules."""
        cdef Py_ssize_t at, count = len(positions)
        cdef Estimate* estimates = <Estimate*>malloc(max(count, 1) * sizeof(Estimate))
        cdef const PlayRules* rules
        cdef EvalContext context
        memset(&context, 0, sizeof(EvalContext))
        try:
            if not estimates:
                raise MemoryError("no memory for the evaluator")
            for at in range(count):
                estimates[at].state = (<Position?>positions[at]).state
                check_unfinished(&estimates[at].state)
            if count:
                rules = &(<Position>positions[0])._rules.switches
                if not reset_context(&context, rules, ALL_SHORTCUTS, 6 if count < 16 else 8):
                    raise MemoryError("no memory for the evaluator")
            with nogil:
                for at in range(count):
                    estimates[at].chance = chance_to_win(&context, self.network, &estimates[at].state)
            return [estimates[at].chance for at in range(count)]
        finally:
            free(estimates)
            free_context(&context)


@cython.final
cdef class Engine:
    """A table within `memory` bytes, and a worker for each thread.

    For each position: `use_rules_of`, `make_room` until it is true, `begin`, perhaps `share`, and then `run`
    for each thread until there is an `answer`. A run stops early when the table needs room, which only a stopped
    engine can make.
    """

    cdef Evaluator evaluator
    cdef int shortcuts
    cdef PlayRules rules
    cdef TranspositionTable table
    cdef BusySet* busy
    cdef Worker* workers[MAX_THREADS]
    cdef int allocated  # how many workers exist
    cdef int threads  # how many work on this position
    cdef list splitters  # one for each worker that has worked with a limit on plays
    cdef Node root
    cdef bint needs_move
    cdef uint64_t running  # a bit for each worker inside `run`; read and written with the GIL
    cdef uint32_t halted

    def __cinit__(self, Evaluator evaluator not None, uint64_t memory, int shortcuts=ALL_SHORTCUTS):
        self.evaluator = evaluator
        self.splitters = []
        self.shortcuts = shortcuts
        self.rules.max_equal_kickers = 1
        memory -= memory // 16  # for the workers' caches
        self.table.max_capacity = min(max(memory // BYTES_AN_ENTRY, 8), <uint64_t>MAX_CAPACITY)

    def __dealloc__(self):
        self.forget()
        free(self.busy)

    cdef void forget(self) noexcept:
        clear_table(&self.table)
        self.threads = 0
        while self.allocated:
            self.allocated -= 1
            free_worker(self.workers[self.allocated])
            free(self.workers[self.allocated])

    cdef int check_stopped(self) except -1:
        if self.running:
            write32(&self.halted, True)
            raise RuntimeError("the solver's threads are still stopping; try again")
        return 0

    def use_rules_of(self, Position position not None):
        """An entry holds for any hands, but for one rule set only."""
        cdef const PlayRules* rules = &position._rules.switches
        self.check_stopped()
        self.threads = 0
        if self.rules.banned != rules.banned or kicker_key(&self.rules) != kicker_key(rules):
            self.forget()
            self.splitters = []
            self.rules = rules[0]

    def make_room(self):
        """Whether the table has room, after a few milliseconds of work at most."""
        self.check_stopped()
        if not has_room(&self.table) and not make_some_room(&self.table):
            raise MemoryError("no memory for the solver's table; give the Solver a lower memory_mb")
        self.halted = False
        return has_room(&self.table)

    def begin(self, Position position not None, bint needs_move, int hurried=0, int plays=ANY_PLAYS):
        """Start on one thread. Without `needs_move`, the move of a won position may be any.

        The side of the seat `hurried` loses unless it goes out within that many plays.
        """
        self.use_rules_of(position)
        check_unfinished(&position.state)
        self.root = root_node(&position.state)
        self.root.plays_left[hurried != position.state.landlord] = min(max(plays, 0), <int>ANY_PLAYS)
        self.needs_move = needs_move
        self.start_worker(NULL)

    def share(self, int threads):
        """Go on with that many threads."""
        self.check_stopped()
        if not self.threads or threads > MAX_THREADS:
            raise ValueError("the engine has no such search to share")
        if not self.busy:
            self.busy = <BusySet*>malloc(sizeof(BusySet))
            if not self.busy:
                raise MemoryError("no memory for the solver's threads")
        memset(self.busy, 0, sizeof(BusySet))
        join_smp(self.workers[0], self.busy)
        while self.threads < threads:
            self.start_worker(self.busy)

    cdef int start_worker(self, BusySet* busy) except -1:
        cdef Worker* worker
        cdef int bits = 8 if max(size_of(self.root.state.hands[0]), size_of(self.root.state.hands[1])) > 12 else 6
        if not is_linked(&self.table):
            raise ValueError("the engine's table is not ready")
        if self.threads == self.allocated:
            worker = <Worker*>calloc(1, sizeof(Worker))
            if worker and not reset_context(&worker.context, &self.rules, self.shortcuts, bits):
                free_worker(worker)
                free(worker)
                worker = NULL
            if not worker:
                raise MemoryError("no memory for the solver")
            self.workers[self.allocated] = worker
            self.allocated += 1
        worker = self.workers[self.threads]
        if self.root.plays_left[0] != self.root.plays_left[1]:
            if len(self.splitters) == self.threads:
                self.splitters.append(new_splitter(&self.rules, MAX_HAND))
            worker.context.splitter = <void*>self.splitters[self.threads]
        worker.table = &self.table
        worker.network = self.evaluator.network
        worker.busy = busy
        begin(worker, &self.root, self.needs_move)
        self.threads += 1
        return 0

    def run(self, int thread, uint64_t nodes):
        """Search until that worker has that many more nodes, any has the answer, the table is full, or `halt`."""
        if not 0 <= thread < self.threads or self.running >> thread & 1:
            return
        cdef Worker* worker = self.workers[thread]
        cdef uint64_t first = worker.nodes
        self.running |= (<uint64_t>1) << thread
        with nogil:
            while worker.winner == OPEN and worker.nodes - first < nodes:
                if read32(&self.halted) or not has_room(&self.table):
                    break
                advance_search(worker)
            if worker.winner != OPEN:
                write32(&self.halted, True)
        self.running ^= (<uint64_t>1) << thread

    def halt(self):
        """Make every `run` return, until the next `make_room`."""
        write32(&self.halted, True)

    @property
    def must_stop(self):
        return read32(&self.halted) or not has_room(&self.table)

    @property
    def nodes(self):
        cdef uint64_t total = 0
        cdef int thread
        for thread in range(self.threads):
            total += read64(&self.workers[thread].nodes)
        return total

    @property
    def open_moves(self):
        """How many moves of the root are neither pruned nor refuted."""
        cdef int thread
        return min([read64(&self.workers[thread].open_moves) for thread in range(self.threads)])

    def answer(self):
        """For a stopped engine: whether the side to move wins, and the move; or None."""
        cdef const Worker* worker
        cdef int thread
        self.check_stopped()
        for thread in range(self.threads):
            worker = self.workers[thread]
            if worker.winner == OUT_OF_MEMORY:
                raise MemoryError("no memory for the solver")
            if worker.winner != OPEN:
                return worker.winner == side_of(self.root.state.turn), play_of(worker.move.cards, worker.move.body)
        return None


cdef int check_unfinished(const State* state) except -1:
    if not state.hands[state.last_by]:
        raise PositionError(f"the game is over: seat {state.last_by} has no cards left")
    return 0
