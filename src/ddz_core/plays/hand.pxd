# Cards at the border with Python: reading them from an argument, and printing them.

cimport cython
from cpython.object cimport PyTypeObject

from ddz_core.base.cards cimport Cards
from ddz_core.plays.classification cimport Offer

cdef extern from "Python.h":
    # A zeroed instance, without its constructor. Only for a type that has no object fields and no cdef methods.
    object allocate "PyType_GenericAlloc" (PyTypeObject* cls, Py_ssize_t items)


cdef class HasCards:
    cdef Cards word


@cython.final
cdef class Hand(HasCards):
    pass


cdef Hand hand_of(Cards cards)
cdef str letters_of(Cards cards)

# The cards of a Hand, a Play, a Rank or text.
cdef Cards cards_of(object cards) except? 15

# Reads text, keeping the place of a `+`. False if it is a word for the pass.
cdef bint read_offer(object text, Offer* offer) except -1

# A Message that says what the deck lacks for these 15 counts, as the `cause` of a Holder; None if it holds them.
cdef object excess_of(object counts)
cdef list counts_of(Cards cards)
cdef int check_alphabets(tuple hands, object last) except -1
