# The search's border with Python. It is compiled twice: as engine_plain, and for AVX2 as engine_avx2.

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ddz_core.base.cards cimport MAX_HAND, size_of
from ddz_core.base.system cimport read32, read64, write32
from ddz_core.eval.node cimport ANY_PLAYS, OPEN, Node, make_child, root_node, side_of
from ddz_core.eval.shortcuts cimport ALL_SHORTCUTS
from ddz_core.eval.weights cimport Weights, check_unfinished
from ddz_core.game.position cimport Position
from ddz_core.game.position_state cimport State, advance
from ddz_core.game.scoring cimport MOST_PLAYS_TO_STOP_SPRING
from ddz_core.plays.fewest_plays cimport new_splitter
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport Move, PlayRules
from ddz_core.plays.play cimport play_of
from ddz_core.plays.rules cimport kicker_key
from ddz_core.search.best_first cimport MAX_BRANCHES, Branch, Guess, Tree, guess
from ddz_core.search.dfpn cimport advance_search, begin_search, join_smp
from ddz_core.search.smp cimport BusySet
from ddz_core.search.transposition cimport (
    BYTES_AN_ENTRY, MAX_CAPACITY, TranspositionTable, clear_table, empty_table, has_room, is_linked, make_some_room,
)
from ddz_core.search.worker cimport OUT_OF_MEMORY, Worker, forget_experience, free_worker, new_worker

import time

cdef enum:
    MAX_THREADS = 64
    MAX_DUE = 16  # more than thirteen bombs, the rocket and a spring
    WORKER_BYTES = 6 << 20  # its caches, at their largest
    TREE_DIVISOR = 16  # the tree of an estimate takes this part of the memory at most

MOST_THREADS = MAX_THREADS


cdef Node node_with_goal(Position position, int seat, int plays, int due, int spring) noexcept:
    cdef Node node = root_node(&position.state)
    cdef int side = seat != position.state.landlord
    node.plays_left[side] = min(max(plays, 0), <int>ANY_PLAYS)
    node.due[side] = min(max(due, 0), <int>MAX_DUE)
    node.spring = min(max(spring, 0), <int>MOST_PLAYS_TO_STOP_SPRING) if due > 0 else 0
    return node


cdef uint32_t table_entries(uint64_t memory, int threads) noexcept:
    """What the workers and the estimate's tree leave for the table. It gets half of the memory at least."""
    memory -= min(memory // 2, memory // TREE_DIVISOR + <uint64_t>threads * WORKER_BYTES)
    return min(max(memory // BYTES_AN_ENTRY, 8), <uint64_t>MAX_CAPACITY)


cdef void step(Node* node, Move move) noexcept:
    """Makes one move. Unlike the search, it leaves the passes that are forced to be made too."""
    cdef Node before = node[0]
    cdef State state = node.state
    make_child(node, &before, move)
    advance(&state, move.cards, move.body)
    node.state = state


@cython.final
cdef class Engine:
    """A table within `memory` bytes, and a worker for each thread.

    For each position: `use_rules_of`, `make_room` until it is true, `begin`, perhaps `share`, and then `run`
    for each thread until there is an `answer`. A run stops early when the table needs room, which only a stopped
    engine can make.
    """

    cdef Weights weights
    cdef uint64_t memory
    cdef int shortcuts
    cdef PlayRules rules
    cdef TranspositionTable table
    cdef int tree_room
    cdef BusySet* busy
    cdef Worker* workers[MAX_THREADS]
    cdef int allocated  # how many workers exist
    cdef int threads  # how many work on this position
    cdef list splitters  # one for each worker that has worked with a limit on plays
    cdef Node root
    cdef bint needs_move
    cdef Node end_of_line
    cdef readonly list line  # the moves that `follow_line` has found
    cdef uint64_t running  # a bit for each worker inside `run`; read and written with the GIL
    cdef uint32_t halted
    cdef readonly uint64_t round  # how often it has been halted

    def __cinit__(self, Weights weights not None, uint64_t memory, int shortcuts=ALL_SHORTCUTS):
        self.weights = weights
        self.splitters = []
        self.shortcuts = shortcuts
        self.rules.max_equal_kickers = 1
        self.tree_room = max(<int>min(memory // TREE_DIVISOR // sizeof(Branch), <uint64_t>MAX_BRANCHES), MAX_MOVES + 1)
        self.memory = memory
        self.table.max_capacity = table_entries(memory, 1)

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

    cdef int wait_for_threads(self) except -1:
        """Waits for any thread that an interrupted call has left behind, which is a matter of one node."""
        while self.running:
            self.halt()
            time.sleep(0.0001)
        return 0

    def use_rules_of(self, Position position not None):
        """An entry holds for any hands, but for one rule set only. Raises if the game is over."""
        cdef const PlayRules* rules = &position._rules.switches
        check_unfinished(position)
        self.wait_for_threads()
        self.threads = 0
        if self.rules.banned != rules.banned or kicker_key(&self.rules) != kicker_key(rules):
            self.forget()
            self.splitters = []
            self.rules = rules[0]

    def start_afresh(self):
        """Forget all that bears on a search, so that the next is a new engine's. One worker keeps its memory."""
        self.wait_for_threads()
        self.threads = 0
        if self.allocated == 1:
            empty_table(&self.table)
            forget_experience(self.workers[0])
        else:
            self.forget()
        self.table.max_capacity = table_entries(self.memory, 1)

    def make_room(self):
        """Whether the table has room, after a few milliseconds of work at most."""
        self.wait_for_threads()
        if not has_room(&self.table) and not make_some_room(&self.table):
            raise MemoryError("no memory for the solver's table; give the Solver a lower memory_mb")
        self.halted = False
        return has_room(&self.table)

    def begin(
        self, Position position not None, bint needs_move, int seat=0, int plays=ANY_PLAYS, int due=0, int spring=0
    ):
        """Start on one thread. Without `needs_move`, the move of a won position may be any.

        The side of `seat` loses unless it goes out within that many `plays`, with the `due` doublings or more. A
        spring counts if its foes make fewer than `spring` plays.
        """
        self.use_rules_of(position)
        self.root = node_with_goal(position, seat, plays, due, spring)
        self.needs_move = needs_move
        self.start_worker(NULL)

    def begin_line(self, Position position not None, int seat, int plays, int due, int spring):
        """For a goal that can be met, and not in fewer plays if it limits them. Then call `follow_line`."""
        self.use_rules_of(position)
        self.end_of_line = node_with_goal(position, seat, plays, due, spring)
        self.needs_move = True
        self.line = []

    def follow_line(self, uint64_t nodes):
        """Solves the line's positions in turn, for up to so many nodes. Returns those of the searches that have ended.

        The winner keeps within its plays, and the loser makes sure that one fewer won't do. A search that is left open
        can be shared and run like any other, and the next call takes its answer.
        """
        cdef const Worker* solved
        cdef uint64_t done = 0
        cdef int other
        self.wait_for_threads()
        while done < nodes and not self.is_line_whole and (self.threads or has_room(&self.table)):
            if not self.threads:
                self.root = self.end_of_line
                other = 1 - side_of(self.root.state.turn)
                self.root.plays_left[other] -= self.root.plays_left[other] != ANY_PLAYS
                self.start_worker(NULL)
                with nogil:
                    while self.workers[0].winner == OPEN and done + self.workers[0].nodes < nodes:
                        if not has_room(&self.table):
                            break
                        advance_search(self.workers[0])
            solved = self.worker_with_answer()
            if not solved:
                break
            done += self.count_nodes()
            self.threads = 0
            self.line.append(play_of(solved.move.cards, solved.move.body))
            step(&self.end_of_line, solved.move)
        return done

    @property
    def is_line_whole(self):
        return not self.end_of_line.state.hands[self.end_of_line.state.last_by]

    def share(self, int threads):
        """Go on with that many threads."""
        self.wait_for_threads()
        if not self.threads or threads > MAX_THREADS:
            raise ValueError("the engine has no such search to share")
        if not self.busy:
            self.busy = <BusySet*>malloc(sizeof(BusySet))
            if not self.busy:
                raise MemoryError("no memory for the solver's threads")
        memset(self.busy, 0, sizeof(BusySet))
        self.table.max_capacity = max(
            min(self.table.max_capacity, table_entries(self.memory, threads)), self.table.capacity
        )
        join_smp(self.workers[0], self.busy)
        while self.threads < threads:
            self.start_worker(self.busy)

    cdef int add_worker(self, const Node* root) except -1:
        cdef int bits = 9 if max(size_of(root.state.hands[0]), size_of(root.state.hands[1])) > 12 else 6
        cdef Worker* worker = new_worker(&self.rules, self.shortcuts, bits)
        if not worker:
            raise MemoryError("no memory for the solver")
        worker.table = &self.table
        worker.network = self.weights.network
        self.workers[self.allocated] = worker
        self.allocated += 1
        return 0

    cdef int start_worker(self, BusySet* busy) except -1:
        if not is_linked(&self.table):
            raise ValueError("the engine's table is not ready")
        if self.threads == self.allocated:
            self.add_worker(&self.root)
        cdef Worker* worker = self.workers[self.threads]
        if self.root.plays_left[0] != self.root.plays_left[1]:
            if len(self.splitters) == self.threads:
                self.splitters.append(new_splitter(&self.rules, MAX_HAND))
            worker.context.splitter = <void*>self.splitters[self.threads]
        worker.busy = busy
        begin_search(worker, &self.root, self.needs_move)
        self.threads += 1
        return 0

    def run(self, int thread, uint64_t nodes, round=None):
        """Search until that worker has that many more nodes, any has the answer, the table is full, or `halt`.

        A thread names the `round` that it was started for, so that one that starts too late does nothing.
        """
        if round not in (None, self.round) or not 0 <= thread < self.threads or self.running >> thread & 1:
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

    def estimate(self, Position position not None, int nodes):
        """A guess at the mover's chance and best move, whether it is proved after all, and the `nodes` that it took.

        The position has the rules in use. A search may be under way, if its first worker isn't running.
        """
        cdef Node root = root_node(&position.state)
        cdef Guess found
        check_unfinished(position)
        if self.running & 1:
            raise ValueError("the engine's first worker is busy")
        if not self.allocated:
            self.add_worker(&root)
        cdef Tree tree = Tree(<Branch*>malloc(self.tree_room * sizeof(Branch)), self.tree_room, 0)
        if not tree.branches:
            raise MemoryError("no memory for the solver")
        self.running |= 1
        with nogil:
            found = guess(self.workers[0], &tree, &root, nodes)
        self.running ^= 1
        free(tree.branches)
        return found.chance, play_of(found.move.cards, found.move.body), found.is_proved, found.nodes

    def halt(self):
        """Make every `run` return, until the next `make_room`."""
        self.round += 1
        write32(&self.halted, True)

    @property
    def must_stop(self):
        return read32(&self.halted) or not has_room(&self.table)

    @property
    def nodes(self):
        return self.count_nodes()

    cdef uint64_t count_nodes(self) noexcept:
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
        self.wait_for_threads()
        cdef const Worker* worker = self.worker_with_answer()
        if not worker:
            return None
        return worker.winner == side_of(self.root.state.turn), play_of(worker.move.cards, worker.move.body)

    cdef const Worker* worker_with_answer(self) except? NULL:
        cdef int thread
        for thread in range(self.threads):
            if self.workers[thread].winner == OUT_OF_MEMORY:
                raise MemoryError("no memory for the solver")
            if self.workers[thread].winner != OPEN:
                return self.workers[thread]
        return NULL
