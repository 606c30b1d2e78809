# cython: binding=False, embedsignature=True, embedsignature.format=clinic
# (the interpreter calls built-in functions faster than Cython's own kind)
"""What is legal: `classify`, `readings` and `legal_moves`."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc

from ddz_core.base.cards cimport MAX_HAND, Cards, size_of
from ddz_core.plays.classification cimport MAX_READINGS, Offer, offer_readings
from ddz_core.plays.hand cimport cards_of
from ddz_core.plays.movegen cimport MAX_DECK_MOVES, MAX_MOVES, generate_with_pass
from ddz_core.plays.moves cimport Body, Move, PlayRules
from ddz_core.plays.play cimport offer_of, play_of, plays_of, read_last, read_move
from ddz_core.plays.rules cimport Rules, rules_of


def classify(cards, *, last=None, rules="house"):
    """The Play that `cards` are. Raises IllegalPlayError, naming the rule, if they are none.

    Of several readings this is the one without kickers, else the one with the highest body. With
    `last`, it is the first in that order that beats `last`.
    """
    cdef Rules rule_set = rules_of(rules)
    cdef Move move = read_move(cards, read_last(last, &rule_set.switches), &rule_set.switches)
    return play_of(move.cards, move.body)


def readings(cards, *, rules="house"):
    """Every Play that `cards` can be, the default first; an empty list if there is none."""
    cdef Rules rule_set = rules_of(rules)
    cdef Offer offer
    cdef Body[MAX_READINGS] bodies
    cdef int found = offer_readings(bodies, &offer, &rule_set.switches) if offer_of(cards, &offer) else 0
    return [play_of(offer.cards, bodies[at]) for at in range(found)]


def legal_moves(hand, *, last=None, rules="house"):
    """The Plays of `hand` in action-id order: its leads, or those that beat `last` and then the pass."""
    cdef Rules rule_set = rules_of(rules)
    cdef Cards cards = cards_of(hand)
    return legal_plays(cards, read_last(last, &rule_set.switches).body, &rule_set.switches)


cdef list legal_plays(Cards hand, Body last, const PlayRules* rules):
    cdef Move[MAX_MOVES] few
    cdef Move* many
    if size_of(hand) <= MAX_HAND:
        return plays_of(few, generate_with_pass(few, hand, last, rules))
    many = <Move*>PyMem_Malloc(MAX_DECK_MOVES * sizeof(Move))
    if not many:
        raise MemoryError()
    try:
        return plays_of(many, generate_with_pass(many, hand, last, rules))
    finally:
        PyMem_Free(many)
