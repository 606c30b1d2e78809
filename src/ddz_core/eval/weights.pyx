"""The network's weights in memory, which all builds of the kernels share."""

cimport cython
from libc.stdint cimport uintptr_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from ddz_core.eval.features cimport (
    BOMB_ROWS, FORCED_ROWS, HIGH_PAIR_ROWS, LONG_ROWS, MARGIN_ROWS, PAIR_ROWS, PLAYS_ROWS, RANK_ROWS, REPLY_ROWS,
    ROLE_ROWS, ROWS, SITUATIONS, SIZE_ROWS, TRICK_ROWS,
)
from ddz_core.eval.network cimport HIDDEN, OUTPUTS, UNIT, WIDTH, Network
from ddz_core.game.position cimport Position

from ddz_core.base.errors import PositionError
from ddz_core.game.errors import MoveReason

WEIGHT_BYTES = sizeof(Network)

# All that gives the weights their meaning. Their file has a hash of it.
ARCHITECTURE = (
    WIDTH, HIDDEN, OUTPUTS, UNIT, SITUATIONS, PAIR_ROWS, HIGH_PAIR_ROWS, LONG_ROWS, BOMB_ROWS, SIZE_ROWS, PLAYS_ROWS,
    MARGIN_ROWS, FORCED_ROWS, REPLY_ROWS, ROLE_ROWS, RANK_ROWS, TRICK_ROWS, ROWS,
)


@cython.final
cdef class Weights:
    """A network, from its WEIGHT_BYTES bytes in this machine's order."""

    def __cinit__(self, bytes numbers not None):
        if len(numbers) != sizeof(Network):
            raise ValueError(f"a network has {WEIGHT_BYTES} bytes, not {len(numbers)}")
        self.block = malloc(sizeof(Network) + 63)
        if not self.block:
            raise MemoryError("no memory for the evaluator")
        self.network = <Network*>memcpy(<void*>((<uintptr_t>self.block + 63) // 64 * 64), <char*>numbers, len(numbers))

    def __dealloc__(self):
        free(self.block)


cdef int check_unfinished(Position position) except -1:
    if position.is_over:
        raise PositionError(MoveReason.GAME_OVER(detail=MoveReason.WENT_OUT(seat=position.winner)))
    return 0
