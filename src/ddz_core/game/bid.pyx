# cython: binding=False, embedsignature=True, embedsignature.format=clinic
# (Cython's own kind of method takes any object for `self`, and reads its memory)
"""`Bid`."""

cimport cython

from ddz_core.plays.moves cimport NO_BODY
from ddz_core.plays.play cimport play_of

from ddz_core.base.arguments import integer
from ddz_core.base.constructors import name_in_call_errors
from ddz_core.base.formats import reduced
from ddz_core.base.reasons import Subject

cdef object BID_NAME = Subject.BID


@cython.final
cdef class Bid:
    """Bid(value)\n--\n
    A bid of 1, 2 or 3, as text "bid 1" and so on. To bid nothing, play ddz.PASS.
    """

    def __cinit__(self, value):
        self.value = integer(value, BID_NAME, 1, 3)

    def __eq__(self, other):
        return self.value == (<Bid>other).value if isinstance(other, Bid) else NotImplemented

    def __hash__(self):
        return self.value

    def __str__(self):
        return f"bid {self.value}"

    def __repr__(self):
        return f"ddz.Bid({self.value})"

    def __reduce__(self):
        return reduced("Bid", self.value)


name_in_call_errors(Bid)

cdef tuple bids = (play_of(0, NO_BODY), Bid(1), Bid(2), Bid(3))
cdef dict values = {f"bid{bid.value}": bid.value for bid in bids[1:]}


cdef object bid_of(int value):
    return bids[value]


cdef int read_bid(object move) except -1:
    if isinstance(move, Bid):
        return (<Bid>move).value
    if isinstance(move, str) and len(move) < 20:
        return values.get("".join(str.lower(move).split()), 0)
    return 0
