# cython: binding=False, embedsignature=True, embedsignature.format=clinic
# (Cython's own kind of method takes any object for `self`, and reads its memory)
"""`Play`, and the one object that stands for each."""

cimport cython
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF
from libc.stdint cimport uint16_t

from ddz_core.base.cards cimport RANK_COUNT, Cards
from ddz_core.plays.classification cimport MAX_READINGS, Offer, body_cards, first_to_beat, is_play, offer_readings
from ddz_core.plays.hand cimport HasCards, allocate, cards_of, hand_of, letters_of, read_offer
from ddz_core.plays.movegen cimport kicker_width
from ddz_core.plays.moves cimport (
    BODY_LIMIT, NO_BODY, Body, Move, PlayRules, beats, hash_of, kind_of, length_of, make_body, rank_of,
)
from ddz_core.plays.refusals cimport not_a_play, too_weak
from ddz_core.plays.rules cimport Rules, loosest, rules_of

from ddz_core.base.arguments import choice, integer
from ddz_core.base.constructors import name_in_call_errors
from ddz_core.base.enums import KINDS, RANKS
from ddz_core.base.errors import IllegalPlayError
from ddz_core.base.pickling import reduced
from ddz_core.plays.errors import PlayReason


@cython.final
cdef class Play(HasCards):
    """Play(kind, *, length, rank, cards)\n--\n
    Cards and a reading of them. It belongs to no rule set, but must be legal under at least one.

    `classify` and `legal_moves` are the usual ways to get one.
    """

    def __cinit__(self, kind, *, length, rank, cards):
        cdef PlayRules two = loosest(False), each = loosest(True)
        cdef int kind_number = choice(kind, "kind", KINDS)
        self.word = cards_of(cards)
        if kind_number == kind_of(NO_BODY):
            self.body = NO_BODY
            if self.word or integer(length, "length", 0, RANK_COUNT) or rank is not None:
                raise IllegalPlayError(PlayReason.BAD_PASS())
            return
        self.body = make_body(
            kind_number, integer(length, "length", 1, RANK_COUNT), integer(rank, "rank", 0, RANK_COUNT - 1)
        )
        if not (is_play(self.word, self.body, &two) or is_play(self.word, self.body, &each)):
            raise IllegalPlayError(
                PlayReason.BAD_READING(cards=self.cards, kind=self.kind, length=self.length, rank=self.rank)
            )

    @property
    def kind(self):
        return KINDS[kind_of(self.body)]

    @property
    def length(self):
        """How many ranks the body has: 1 for the rocket, and 0 for the pass."""
        return length_of(self.body)

    @property
    def rank(self):
        """The lowest rank of the body; None for the pass."""
        return None if self.body == NO_BODY else RANKS[rank_of(self.body)]

    @property
    def cards(self):
        """The cards that leave the hand, kickers too."""
        return hand_of(self.word)

    def beats(self, other, *, rules="house"):
        """Whether this play beats `other`. The pass neither beats nor is beaten.

        `rules` only says how to read an `other` that isn't a Play yet.
        """
        cdef Rules rule_set = rules_of(rules)
        if isinstance(other, Play):
            return beats(self.body, (<Play>other).body)
        return beats(self.body, read_move(other, Move(0, NO_BODY), &rule_set.switches).body)

    def __eq__(self, other):
        if not isinstance(other, Play):
            return NotImplemented
        return self.word == (<Play>other).word and self.body == (<Play>other).body

    def __hash__(self):
        return hash_of(self.word, self.body) >> 33

    def __str__(self):
        if self.body == NO_BODY:
            return "pass"
        cdef Cards body = body_cards(self.body)
        return letters_of(body) if body == self.word else f"{letters_of(body)}+{letters_of(self.word - body)}"

    def __repr__(self):
        if self.body == NO_BODY:
            return "ddz.PASS"
        cards = str(self).replace("+", "")
        return f'ddz.Play("{self.kind}", length={self.length}, rank={self.rank!r}, cards="{cards}")'

    def __reduce__(self):
        if self.body == NO_BODY:
            return reduced("PASS")
        return reduced("Play", self.kind.value, self.length, rank_of(self.body), letters_of(self.word))


name_in_call_errors(Play)

# Plays are made on first use and never freed. One without kickers is found by its body, any other by
# open addressing: all rule sets together have 37,456 plays, so the slots never fill.
cdef PyObject* bare_plays[BODY_LIMIT]
cdef PyObject* kicker_plays[1 << 16]


cdef PyObject* new_play(Cards cards, Body body) except NULL:
    # A Play is not tracked by the collector, so this runs no Python code that could take the slot.
    cdef Play play = <Play>allocate(<PyTypeObject*>Play, 0)
    play.word = cards
    play.body = body
    Py_INCREF(play)
    return <PyObject*>play


cdef inline PyObject* interned(Cards cards, Body body) except NULL:
    cdef PyObject** slot = &bare_plays[body]
    cdef uint16_t at
    if slot[0]:
        return slot[0]
    if kicker_width(kind_of(body)):
        at = hash_of(cards, body) >> 48
        while kicker_plays[at]:
            if (<Play>kicker_plays[at]).word == cards and (<Play>kicker_plays[at]).body == body:
                return kicker_plays[at]
            at += 1
        slot = &kicker_plays[at]
    slot[0] = new_play(cards, body)
    return slot[0]


cdef object play_of(Cards cards, Body body):
    return <object>interned(cards, body if cards else NO_BODY)


cdef list plays_of(const Move* moves, const Move* end):
    cdef list plays = PyList_New(end - moves)
    cdef PyObject* play
    cdef Py_ssize_t at
    for at in range(end - moves):
        play = interned(moves[at].cards, moves[at].body)
        Py_INCREF(<object>play)
        PyList_SET_ITEM(plays, at, <object>play)
    return plays


PASS = play_of(0, NO_BODY)


cdef bint offer_of(object cards, Offer* offer) except -1:
    if isinstance(cards, str):
        return not read_offer(cards, offer) or offer.cards != 0
    offer.cards = (<HasCards>cards).word if isinstance(cards, HasCards) else cards_of(cards)
    offer.part = 0
    offer.body = (<Play>cards).body if isinstance(cards, Play) else NO_BODY
    return True


cdef Move read_move(object cards, Move last, const PlayRules* rules) except *:
    cdef Offer offer
    cdef Body[MAX_READINGS] bodies
    cdef int found, chosen
    if not offer_of(cards, &offer):
        raise IllegalPlayError(PlayReason.NO_CARDS(text=cards))
    found = offer_readings(bodies, &offer, rules)
    if not found:
        raise not_a_play(&offer, rules)
    chosen = first_to_beat(bodies, found, last.body)
    if chosen < 0:
        # Explain the reading that comes closest. Only the first two can differ in kind.
        chosen = found > 1 and kind_of(bodies[0]) != kind_of(last.body) == kind_of(bodies[1])
        raise too_weak(play_of(offer.cards, bodies[chosen]), play_of(last.cards, last.body))
    return Move(offer.cards, bodies[chosen])
