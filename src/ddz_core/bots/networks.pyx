"""The weights of the bot's networks in memory, which all builds of the kernels share."""

cimport cython
from libc.stdint cimport int16_t
from libc.stdlib cimport free

from ddz_core.bots.belief_features cimport BELIEF_HEADS, BELIEF_ROWS
from ddz_core.bots.critic cimport CRITIC_HEADS, CRITIC_ROWS
from ddz_core.bots.mlp cimport HEAD_OUTPUTS, HEAD_WIDTH, MATRIX_ONE, ONE, SUM_WIDTH, Head, Mlp
from ddz_core.bots.policy_features cimport POLICY_HEADS, POLICY_ROWS
from ddz_core.eval.packing cimport packed_sizes, unpack_networks

# The heads and the rows of the policy, the critic and the belief network.
SHAPES = ((POLICY_HEADS, POLICY_ROWS), (CRITIC_HEADS, CRITIC_ROWS), (BELIEF_HEADS, BELIEF_ROWS))
LAYERS = (SUM_WIDTH, HEAD_WIDTH, HEAD_OUTPUTS)
ONES = (ONE, MATRIX_ONE)

cdef list PACKED_SHAPES = [(heads * sizeof(Head) // 2, rows, SUM_WIDTH) for heads, rows in SHAPES]
FEWEST_BYTES, MOST_BYTES = packed_sizes(PACKED_SHAPES)

# What gives the weights their meaning. Their file has a hash of it.
ARCHITECTURE = (*LAYERS, *ONES, *SHAPES[0], *SHAPES[1], *SHAPES[2])


@cython.final
cdef class Networks:
    """All three, from their packed bytes."""

    def __cinit__(self, bytes packed not None):
        self.policy = mlp_at(unpack_networks(&self.block, packed, PACKED_SHAPES), POLICY_HEADS)
        self.critic = mlp_at(self.policy.rows + POLICY_ROWS * SUM_WIDTH, CRITIC_HEADS)
        self.belief = mlp_at(self.critic.rows + CRITIC_ROWS * SUM_WIDTH, BELIEF_HEADS)

    def __dealloc__(self):
        free(self.block)


cdef Mlp mlp_at(const int16_t* start, int heads) noexcept:
    return Mlp(<const Head*>start, <const int16_t*>(<const Head*>start + heads))
