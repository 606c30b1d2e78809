# cython: binding=False, embedsignature=True, embedsignature.format=clinic
# (Cython's own kind of method takes any object for `self`, and reads its memory)
"""`Bid`, and the bids that name no points."""

cimport cython

from ddz_core.game cimport game_state
from ddz_core.plays.moves cimport NO_BODY
from ddz_core.plays.play cimport play_of

from ddz_core.base.arguments import integer
from ddz_core.base.constructors import name_in_call_errors
from ddz_core.base.errors import Subject
from ddz_core.base.pickling import reduced

cdef object BID_NAME = Subject.BID
cdef tuple TEXTS = ("pass", "bid 1", "bid 2", "bid 3", "call", "rob", "double", "super double")


@cython.final
cdef class Bid:
    """Bid(value)\n--\n
    A bid of 1, 2 or 3, as text "bid 1" and so on. To bid nothing, play ddz.PASS.

    All else that is said before the first lead is a Bid too: ddz.CALL (叫地主), ddz.ROB (抢地主), ddz.DOUBLE
    (加倍) and ddz.SUPER_DOUBLE (超级加倍), as text "call", "rob", "double" and "super double".
    """

    def __cinit__(self, value):
        self.number = integer(value, BID_NAME, 1, game_state.TOP_BID)

    @property
    def value(self):
        """The points that it names: 0 for a call, a rob and a double."""
        return self.number if self.number <= game_state.TOP_BID else 0

    def __eq__(self, other):
        return self.number == (<Bid>other).number if isinstance(other, Bid) else NotImplemented

    def __hash__(self):
        return self.number

    def __str__(self):
        return TEXTS[self.number]

    def __repr__(self):
        return f"ddz.Bid({self.value})" if self.value else "ddz." + str(self).upper().replace(" ", "_")

    def __reduce__(self):
        return reduced("Bid", self.value) if self.value else reduced("Bid", str(self), version=2)


name_in_call_errors(Bid)


cdef Bid numbered(int number):
    cdef Bid bid = Bid(1)
    bid.number = number
    return bid


CALL, ROB = numbered(game_state.CALL), numbered(game_state.ROB)
DOUBLE, SUPER_DOUBLE = numbered(game_state.DOUBLE), numbered(game_state.SUPER_DOUBLE)

cdef tuple bids = (play_of(0, NO_BODY), Bid(1), Bid(2), Bid(3), CALL, ROB, DOUBLE, SUPER_DOUBLE)
cdef dict numbers = {text: number for number, text in enumerate(TEXTS)}


cdef object bid_of(int number):
    return bids[number]


cdef int read_bid(object move) except -1:
    if isinstance(move, Bid):
        return (<Bid>move).number
    if not isinstance(move, str):
        return 0
    cdef str text = move if type(move) is str else str.__str__(move)
    if text.isascii() and (len(text) < 3 or text[0] in "3456789TJQKA2"):  # cards, as nearly always
        return 0
    if text == "pass":
        return 0
    if text in numbers:
        return numbers[text]
    from ddz_core.game.bid_names import bid_named

    return numbers.get(bid_named(text), 0)
