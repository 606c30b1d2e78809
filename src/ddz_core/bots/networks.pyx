"""The weights of the bot's networks in memory, which all builds of the kernels share."""

cimport cython
from libc.stdint cimport int16_t, uintptr_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from ddz_core.bots.belief_features cimport BELIEF_HEADS, BELIEF_ROWS
from ddz_core.bots.critic cimport CRITIC_HEADS, CRITIC_ROWS
from ddz_core.bots.mlp cimport HEAD_OUTPUTS, HEAD_WIDTH, ONE, SUM_WIDTH, Head, Mlp
from ddz_core.bots.policy_features cimport POLICY_HEADS, POLICY_ROWS

# The heads and the rows of the policy, the critic and the belief network.
SHAPES = ((POLICY_HEADS, POLICY_ROWS), (CRITIC_HEADS, CRITIC_ROWS), (BELIEF_HEADS, BELIEF_ROWS))

WEIGHT_BYTES = sum([heads * sizeof(Head) + rows * SUM_WIDTH * sizeof(int16_t) for heads, rows in SHAPES])

# What gives the weights their meaning. Their file has a hash of it.
ARCHITECTURE = (SUM_WIDTH, HEAD_WIDTH, HEAD_OUTPUTS, ONE, *SHAPES[0], *SHAPES[1], *SHAPES[2])


@cython.final
cdef class Networks:
    """All three, from their WEIGHT_BYTES bytes in this machine's order."""

    def __cinit__(self, bytes numbers not None):
        if len(numbers) != WEIGHT_BYTES:
            raise ValueError(f"the networks have {WEIGHT_BYTES} bytes, not {len(numbers)}")
        self.block = malloc(len(numbers) + 63)
        if not self.block:
            raise MemoryError("no memory for the bot's networks")
        cdef void* start = memcpy(<void*>((<uintptr_t>self.block + 63) // 64 * 64), <char*>numbers, len(numbers))
        self.policy = mlp_at(start, POLICY_HEADS)
        self.critic = mlp_at(self.policy.rows + POLICY_ROWS * SUM_WIDTH, CRITIC_HEADS)
        self.belief = mlp_at(self.critic.rows + CRITIC_ROWS * SUM_WIDTH, BELIEF_HEADS)

    def __dealloc__(self):
        free(self.block)


cdef Mlp mlp_at(const void* start, int heads) noexcept:
    return Mlp(<const Head*>start, <const int16_t*>(<const Head*>start + heads))
