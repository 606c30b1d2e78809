"""The evaluator's weights in memory, which all builds of the kernels share."""

cimport cython
from libc.stdlib cimport free

from ddz_core.eval.features cimport (
    BOMB_ROWS, FORCED_ROWS, HIGH_PAIR_ROWS, LONG_ROWS, MARGIN_ROWS, NETWORKS, PAIR_ROWS, PLAYS_ROWS, RANK_ROWS,
    REPLY_ROWS, ROLE_ROWS, ROWS, SITUATIONS, SIZE_ROWS, TRICK_ROWS,
)
from ddz_core.eval.network cimport HIDDEN, OUTPUTS, UNIT, WIDTH, Layers, Network
from ddz_core.eval.packing cimport packed_sizes, unpack_networks
from ddz_core.game.position cimport Position

from ddz_core.base.errors import PositionError
from ddz_core.game.errors import MoveReason

# The heads and the rows of each network.
SHAPES = ((SITUATIONS, ROWS),) * NETWORKS
LAYERS = (WIDTH, HIDDEN, OUTPUTS)
ONES = (UNIT, 2 * UNIT)

cdef list PACKED_SHAPES = [(heads * sizeof(Layers) // 2, rows, WIDTH) for heads, rows in SHAPES]
FEWEST_BYTES, MOST_BYTES = packed_sizes(PACKED_SHAPES)

# All that gives the weights their meaning. Their file has a hash of it.
ARCHITECTURE = (
    WIDTH, HIDDEN, OUTPUTS, UNIT, SITUATIONS, PAIR_ROWS, HIGH_PAIR_ROWS, LONG_ROWS, BOMB_ROWS, SIZE_ROWS, PLAYS_ROWS,
    MARGIN_ROWS, FORCED_ROWS, REPLY_ROWS, ROLE_ROWS, RANK_ROWS, TRICK_ROWS, ROWS, NETWORKS,
)


@cython.final
cdef class Weights:
    """Its networks, from their packed bytes."""

    def __cinit__(self, bytes packed not None):
        self.network = <const Network*>unpack_networks(&self.block, packed, PACKED_SHAPES)

    def __dealloc__(self):
        free(self.block)


cdef int check_unfinished(Position position) except -1:
    if position.is_over:
        raise PositionError(MoveReason.GAME_OVER(detail=MoveReason.WENT_OUT(seat=position.winner)))
    return 0
