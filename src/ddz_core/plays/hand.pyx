# cython: binding=False, embedsignature=True, embedsignature.format=clinic
# (Cython's own kind of method takes any object for `self`, and reads its memory)
"""`Hand`, and cards as text, counts and ids."""

cimport cython
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.object cimport PyTypeObject
from cpython.unicode cimport PyUnicode_DecodeASCII, PyUnicode_GET_LENGTH, PyUnicode_READ_CHAR

from ddz_core.base.cards cimport (
    BLACK_JOKER, DECK, DECK_SIZE, RANK_COUNT, Cards, card, count_of, holds, lowest_rank, size_of,
)
from ddz_core.plays.classification cimport Offer
from ddz_core.plays.moves cimport NO_BODY, hash_of

from ddz_core.base.arguments import integer, wrong_type
from ddz_core.base.constructors import name_in_call_errors
from ddz_core.base.enums import LETTERS, RANKS, Rank
from ddz_core.base.errors import ArgumentError, NotationError, Subject, Wanted
from ddz_core.base.pickling import reduced
from ddz_core.plays.errors import CardsReason, Holder

cdef char[RANK_COUNT] LETTER_OF_RANK
cdef Cards[128] CARD_OF_LETTER
for _rank, _letter in enumerate(LETTERS.encode()):
    LETTER_OF_RANK[_rank] = _letter
    CARD_OF_LETTER[_letter] = card(_rank)

cdef tuple COUNT_NAMES = tuple([Subject.COUNT(rank=_rank) for _rank in RANKS])
cdef object CARD_ID_NAME = Subject.CARD_ID


cdef class HasCards:
    """What a Hand and a Play have in common."""


@cython.final
cdef class Hand(HasCards):
    """Hand(cards='')\n--\n
    Any cards, from none to the whole deck, given as text, a Hand, a Play or a Rank.

    It has `len`, `+`, `-` and `in`, and iterates over its cards' ranks, low to high.
    """

    def __cinit__(self, cards=""):
        self.word = cards_of(cards)

    @classmethod
    def from_counts(cls, counts):
        """The hand with these 15 counts, threes first."""
        cdef Cards cards
        if pack_plain(counts, &cards):
            return hand_of(cards)
        if isinstance(counts, (str, dict, set, frozenset, Hand)) or not hasattr(counts, "__len__"):
            raise wrong_type("counts", Wanted.INTEGER_SEQUENCE, counts)
        if len(counts) != RANK_COUNT:
            raise ArgumentError(CardsReason.COUNTS_LENGTH(wanted=len(RANKS), given=len(counts)))
        numbers = [integer(counts[rank], COUNT_NAMES[rank], 0, count_of(DECK, rank)) for rank in range(RANK_COUNT)]
        return hand_of(pack(numbers))

    @classmethod
    def from_ids(cls, ids):
        """The hand with these card ids: four a rank from the threes, then 52 for B and 53 for R."""
        cdef Cards cards = 0
        for number in checked_ids(ids):
            cards += card_of_id(number)
        return hand_of(cards)

    def pick_ids(self, held):
        """The ids of these cards, out of the card ids `held` and in their order."""
        cdef Cards wanted = self.word
        picked = []
        for number in checked_ids(held):
            if holds(wanted, card_of_id(number)):
                wanted -= card_of_id(number)
                picked.append(number)
        if wanted:
            raise ArgumentError(CardsReason.CARD_IDS_LACK(lacking=hand_of(wanted), cards=self))
        return picked

    @property
    def counts(self):
        """A new NumPy `uint8[15]`: how many cards of each rank, threes first."""
        import numpy

        return numpy.array(counts_of(self.word), dtype=numpy.uint8)

    def __len__(self):
        return size_of(self.word)

    def __iter__(self):
        return iter([RANKS[rank] for rank in range(RANK_COUNT) for _ in range(count_of(self.word, rank))])

    def __contains__(self, cards):
        return holds(self.word, cards_of(cards))

    def __add__(self, cards):
        if not isinstance(cards, (HasCards, str, Rank)):
            return NotImplemented
        cdef Cards more = cards_of(cards)
        if not holds(DECK - self.word, more):
            raise ArgumentError(
                Holder.SUM(hand=self, cards=hand_of(more), cause=excess_of(counts_of(self.word + more)))
            )
        return hand_of(self.word + more)

    def __sub__(self, cards):
        if not isinstance(cards, (HasCards, str, Rank)):
            return NotImplemented
        cdef Cards part = cards_of(cards)
        if not holds(self.word, part):
            raise ArgumentError(CardsReason.NOT_IN_HAND(hand=self or CardsReason.EMPTY_HAND(), cards=hand_of(part)))
        return hand_of(self.word - part)

    def __radd__(self, cards):
        return Hand(cards) + self if isinstance(cards, str) else NotImplemented

    def __rsub__(self, cards):
        return Hand(cards) - self if isinstance(cards, str) else NotImplemented

    def __eq__(self, other):
        return self.word == (<Hand>other).word if isinstance(other, Hand) else NotImplemented

    def __hash__(self):
        return hash_of(self.word, NO_BODY) >> 33

    def __str__(self):
        return letters_of(self.word)

    def __repr__(self):
        return f'ddz.Hand("{self}")'

    def __reduce__(self):
        return reduced("Hand", str(self))


name_in_call_errors(Hand)


cdef Hand hand_of(Cards cards):
    cdef Hand hand = <Hand>allocate(<PyTypeObject*>Hand, 0)
    hand.word = cards
    return hand


cdef str letters_of(Cards cards):
    cdef char[DECK_SIZE] letters
    cdef int size = 0
    while cards and size < DECK_SIZE:
        letters[size] = LETTER_OF_RANK[lowest_rank(cards)]
        cards -= card(lowest_rank(cards))
        size += 1
    return PyUnicode_DecodeASCII(letters, size, NULL)


cdef list counts_of(Cards cards):
    return [count_of(cards, rank) for rank in range(RANK_COUNT)]


cdef bint pack_plain(object counts, Cards* cards) except -1:
    """Whether they are sound counts in a list, a tuple or an array, as they nearly always are."""
    cdef int rank, overflow
    cdef long count
    if type(counts).__name__ == "ndarray" and getattr(counts, "shape", None) == (RANK_COUNT,):
        counts = counts.tolist()
    if not (type(counts) is list or type(counts) is tuple) or len(counts) != RANK_COUNT:
        return False
    cards[0] = 0
    for rank in range(RANK_COUNT):
        number = counts[rank]
        count = PyLong_AsLongAndOverflow(number, &overflow) if type(number) is int else -1
        if not 0 <= count <= count_of(DECK, rank):
            return False
        cards[0] += card(rank) * count
    return True


cdef Cards pack(list counts) except? 15:
    cdef Cards cards = 0
    for rank in range(RANK_COUNT):
        cards += card(rank) * <Cards>counts[rank]
    return cards


cdef object excess_of(object counts):
    for rank in range(RANK_COUNT):
        if counts[rank] <= count_of(DECK, rank):
            continue
        if rank < BLACK_JOKER:
            excess = CardsReason.EXCESS_CARDS
        elif rank == BLACK_JOKER:
            excess = CardsReason.BLACK_JOKER_TWICE if counts[rank] == 2 else CardsReason.EXCESS_BLACK_JOKERS
        else:
            excess = CardsReason.RED_JOKER_TWICE if counts[rank] == 2 else CardsReason.EXCESS_RED_JOKERS
        values = {"rank": RANKS[rank], "count": counts[rank]}
        return CardsReason.TOO_MANY_OF_A_RANK(excess=excess(**values), **values)
    return None


cdef inline Cards card_of_id(int number) noexcept:
    return card(number // 4 + (number == DECK_SIZE - 1))


cdef list checked_ids(object ids):
    if isinstance(ids, (str, Hand)) or not hasattr(ids, "__iter__"):
        raise wrong_type(Subject.CARD_IDS, Wanted.INTEGER_LIST, ids)
    numbers = []
    for value in ids:
        number = integer(value, CARD_ID_NAME, 0, DECK_SIZE - 1)
        if number in numbers:
            raise ArgumentError(CardsReason.CARD_ID_TWICE(card_id=number))
        numbers.append(number)
    return numbers


cdef bint read_plain(object text, Offer* offer) noexcept:
    """Reads text as we print it. False for all else, which is the full reader's to read or refuse."""
    cdef Py_ssize_t size = PyUnicode_GET_LENGTH(text)
    cdef Py_ssize_t at, word_start = 0
    cdef unsigned int letter, previous = 0
    offer.cards = offer.part = 0
    for at in range(size):
        letter = PyUnicode_READ_CHAR(text, at)
        if letter == c"+" and not word_start and 0 < at < size - 1:
            offer.part = offer.cards
            word_start = at + 1
            continue
        if letter >= 128 or not CARD_OF_LETTER[letter]:
            return False
        if letter == c"J" and at == word_start + 1 and previous in (c"B", c"R"):
            return False  # perhaps the name of a joker
        offer.cards += CARD_OF_LETTER[letter]
        if not holds(DECK, offer.cards):
            return False
        previous = letter
    return True


cdef list read_notation(object text, object joker=None):
    from ddz_core.plays.notation import read  # slow to import, and most programs write only our letters

    return read(text, joker)


cdef bint read_offer(object text, Offer* offer) except -1:
    offer.body = NO_BODY
    if read_plain(text, offer):
        return True
    if type(text) is str and <str>text == "pass":  # as a program writes it
        offer.cards = offer.part = 0
        return False
    parts = read_notation(text)
    counts = [sum([part.count(rank) for part in parts]) for rank in range(RANK_COUNT)]
    excess = excess_of(counts)
    if excess:
        raise NotationError(Holder.TEXT(text=text, cause=excess))
    offer.cards = pack(counts)
    offer.part = pack([parts[0].count(rank) for rank in range(RANK_COUNT)]) if len(parts) == 2 else 0
    return bool(parts)


cdef Cards cards_of(object cards) except? 15:
    cdef Offer offer
    if type(cards) is Hand or isinstance(cards, HasCards):
        return (<HasCards>cards).word
    if isinstance(cards, str):
        if not read_offer(cards, &offer):
            raise NotationError(CardsReason.PASS_FOR_CARDS(text=cards))
        return offer.cards
    if type(cards) is Rank:
        return card(integer(cards, Subject.RANK, 0, RANK_COUNT - 1))
    raise wrong_type("cards", Wanted.CARDS, cards)


cdef int check_alphabets(tuple hands, object last) except -1:
    """Refuses a Latin T or B, where other cards of the position are in Cyrillic."""
    cdef bint is_ascii = not isinstance(last, str) or last.isascii()
    for hand in hands:
        is_ascii = is_ascii and (not isinstance(hand, str) or hand.isascii())
    if not is_ascii:
        from ddz_core.plays import notation

        notation.check_alphabets((*hands, last))
    return 0


def with_own_joker(move, Hand hand not None):
    """The move of `hand`, in our letters if it is text with a joker without a colour and the hand holds just one."""
    jokers = [LETTERS[rank] for rank in range(BLACK_JOKER, RANK_COUNT) if count_of(hand.word, rank)]
    if not isinstance(move, str) or len(jokers) != 1:
        return move
    try:
        read_notation(move)
        return move
    except NotationError as error:
        if getattr(error.values.get("rule"), "reason", None) != "rule_colourless_joker":
            return move
    parts = read_notation(move, jokers[0])
    return "+".join([" ".join([LETTERS[rank] for rank in part]) for part in parts])
