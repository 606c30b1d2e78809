"""The sampler's deals as an array."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint64_t

from ddz_core.base.arrays cimport unpack
from ddz_core.base.cards cimport RANK_COUNT, Cards
from ddz_core.base.rng cimport seeded
from ddz_core.bots.networks cimport Networks
from ddz_core.bots.sampler cimport Sampler, next_deal, start_sampler
from ddz_core.game.game cimport View
from ddz_core.game.game_state cimport SEATS

from ddz_core.base.arguments import integer
from ddz_core.bots.weights_file import shipped_networks

MOST_DEALS = 10**7

cdef enum:
    SLICE = 1 << 15  # the deals between two looks for Ctrl-C


def sample_hands(view, count, seed):
    """As `View.sample_hands`."""
    import numpy as np  # the command line starts without it

    hands = np.empty((integer(count, "count", 0, MOST_DEALS), SEATS, RANK_COUNT), np.uint8)
    fill_hands(hands, shipped_networks(), view, seed)
    return hands


def fill_hands(uint8_t[:, :, ::1] out not None, Networks networks not None, View view not None, uint64_t seed):
    """Writes a deal into each row, as the three hands' counts."""
    cdef Sampler sampler
    cdef Cards hands[SEATS]
    cdef Py_ssize_t row, first = 0
    cdef int seat
    if out.shape[1] != SEATS or out.shape[2] != RANK_COUNT:
        raise ValueError("a row is not three hands")
    start_sampler(&sampler, &networks.belief, &view.data, view.seat, &view.rule_set, seeded(seed, 0))
    while first < out.shape[0]:
        with nogil:
            for row in range(first, min(first + SLICE, out.shape[0])):
                next_deal(&sampler, hands)
                for seat in range(SEATS):
                    unpack(&out[row, seat, 0], hands[seat])
        first += SLICE
        PyErr_CheckSignals()
