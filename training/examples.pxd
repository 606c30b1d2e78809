# What the bot's self-play hands to its learners: one input of a network, with its items and their targets.

from libc.stdint cimport uint8_t

from ddz_core.base.cards cimport RANK_COUNT, Cards
from ddz_core.bots.mlp cimport Row

cdef enum:
    MAX_ITEMS = RANK_COUNT
    MAX_RATED = 6  # the moves of one decision that the policy learns from
    EXAMPLE_ROWS = 900

# For the belief network: the pool of `DealWeights`, and the hands that were in fact held.
cdef struct Truth:
    Cards pool
    Cards known[2]
    Cards hidden[2]
    int kitty

cdef union Targets:
    float values[MAX_RATED]  # for the policy, of each move; for the critic, a Prospect's three
    Truth truth

cdef struct Example:
    Targets targets
    uint8_t head
    uint8_t items
    Row ends[MAX_ITEMS + 1]  # of the shared rows in `rows`, and then of each item's
    Row rows[EXAMPLE_ROWS]
