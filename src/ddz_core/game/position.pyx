# cython: binding=False, embedsignature=True, embedsignature.format=clinic
# (Cython's own kind of method takes any object for `self`, and reads its memory)
"""`Position`: open hands at any point of a trick."""

cimport cython

from ddz_core.base.cards cimport MAX_HAND, RANK_COUNT, Cards, count_of, holds, size_of
from ddz_core.game.position_checks cimport (
    EMPTY_HAND, HAND_TOO_LARGE, LAST_BY_MOVER, LAST_BY_NEEDED, LAST_BY_WITHOUT_LAST, NOT_GIVEN, NOT_IN_THE_DECK, SOUND,
    Fault, check_hands, set_landlord, set_last_by,
)
from ddz_core.game.position_state cimport State, advance, same_side
from ddz_core.plays.hand cimport check_alphabets, cards_of, excess_of, hand_of
from ddz_core.plays.legal cimport legal_plays
from ddz_core.plays.moves cimport NO_BODY, Move
from ddz_core.plays.play cimport play_of, read_last, read_move
from ddz_core.plays.refusals cimport cant_make
from ddz_core.plays.rules cimport Rules, rules_of

from ddz_core.base.arguments import integer
from ddz_core.base.constructors import name_in_call_errors
from ddz_core.base.errors import IllegalPlayError, NotationError, PositionError, Subject
from ddz_core.base.pickling import reduced
from ddz_core.game.errors import MoveReason, PositionReason
from ddz_core.plays.errors import Holder
from ddz_core.plays.hand import with_own_joker

cdef object BLANK = object()  # as `rules`, makes a Position for this module to fill in


@cython.final
cdef class Position:
    """Position(*hands, landlord=None, turn=0, last=None, last_by=None, rules='house')\n--\n
    Two or three open hands, in playing order. Seats count from 0.

    `last` is the play to beat and `last_by` the seat that made it. With three hands, `landlord` must
    be given, and so must `last_by` with a `last`. With two, they default to seat 0 and to the seat
    that is not to move.
    """

    def __cinit__(self, *hands, landlord=None, turn=0, last=None, last_by=None, rules="house"):
        cdef int seat
        cdef Move on_table
        if rules is BLANK:
            return
        self._rules = rules_of(rules)
        if not 2 <= len(hands) <= 3:
            raise PositionError(PositionReason.HAND_COUNT(given=len(hands)))
        self.state.players = len(hands)
        for seat in range(self.state.players):
            self.state.hands[seat] = cards_of(hands[seat])
        check_alphabets(hands, last)
        on_table = read_last(last, &self._rules.switches)
        self.table = on_table.cards
        self.state.last = on_table.body
        check_cards(&self.state, self.table)
        set_seats(&self.state, landlord, turn, last_by)

    @property
    def hands(self):
        return tuple([hand_of(self.state.hands[seat]) for seat in range(self.state.players)])

    @property
    def landlord(self):
        return self.state.landlord

    @property
    def turn(self):
        """The seat to move."""
        return self.state.turn

    @property
    def last(self):
        """The Play to beat; None at a lead."""
        return play_of(self.table, self.state.last) if self.table else None

    @property
    def last_by(self):
        """The seat that played `last`; None at a lead."""
        return self.state.last_by if self.table else None

    @property
    def rules(self):
        return self._rules

    @property
    def is_over(self):
        return is_over(&self.state)

    @property
    def winner(self):
        """The seat whose hand is empty; None until there is one."""
        return self.state.last_by if is_over(&self.state) else None

    def same_side(self, seat, other):
        """Whether two seats win or lose together."""
        return same_side(&self.state, seat_of(&self.state, seat, "seat"), seat_of(&self.state, other, "other"))

    def legal_moves(self):
        """The moves of the seat to move, in action-id order; none once the game is over."""
        if is_over(&self.state):
            return []
        return legal_plays(self.state.hands[self.state.turn], self.state.last, &self._rules.switches)

    def parse_move(self, move, /):
        """The Play that `after` would make of `move`. It raises what `after` would."""
        cdef Move made = read_legal_move(self, move)
        return play_of(made.cards, made.body)

    def after(self, move):
        """The position after a move of the seat to move. Raises IllegalPlayError if it can't be made."""
        cdef Move made = read_legal_move(self, move)
        cdef Position position = copy_of(self)
        advance(&position.state, made.cards, made.body)
        position.table = 0 if position.state.last == NO_BODY else made.cards or self.table
        return position

    def __eq__(self, other):
        return key_of(self) == key_of(other) if isinstance(other, Position) else NotImplemented

    def __hash__(self):
        return hash(key_of(self))

    def __repr__(self):
        if is_over(&self.state):
            return f"{before_the_end(self)!r}.after({self.last!r})"
        hands = ", ".join([f'"{hand}"' for hand in self.hands])
        trick = f", last={self.last!r}, last_by={self.last_by}" if self.table else ""
        return f"ddz.Position({hands}, landlord={self.landlord}, turn={self.turn}{trick}, rules={self.rules!r})"

    def _repr_svg_(self):
        """What a notebook shows."""
        from ddz_core.game.drawing import position  # it imports this module

        return position(self)

    def __reduce__(self):
        if is_over(&self.state):
            return reduced("Position.after", before_the_end(self), self.last)
        hands = tuple([str(hand) for hand in self.hands])
        return reduced("Position", hands, self.landlord, self.turn, self.last, self.last_by, self.rules)


name_in_call_errors(Position)


cdef inline bint is_over(const State* state) noexcept:
    return not state.hands[state.last_by]


cdef inline Move read_legal_move(Position position, object move) except *:
    cdef Cards hand = position.state.hands[position.state.turn]
    cdef Move made, last = Move(position.table, position.state.last)
    if is_over(&position.state):
        raise IllegalPlayError(MoveReason.GAME_OVER(detail=MoveReason.WENT_OUT(seat=position.winner)))
    try:
        made = read_move(move, last, &position._rules.switches)
    except NotationError:
        if (named := with_own_joker(move, hand_of(hand))) is move:
            raise
        made = read_move(named, last, &position._rules.switches)
    if not (made.cards or last.cards) or not holds(hand, made.cards):
        raise cant_make(position.state.turn, hand, play_of(made.cards, made.body))
    return made


cdef Position position_of(State state, Cards table, Rules rules):
    cdef Position position = Position.__new__(Position, rules=BLANK)
    position.state = state
    position.table = table
    position._rules = rules
    return position


cdef Position copy_of(Position position):
    return position_of(position.state, position.table, position._rules)


cdef Position before_the_end(Position finished):
    """A position that the last play turns into `finished`, which the constructor would refuse."""
    cdef Position position = copy_of(finished)
    position.state.turn = finished.state.last_by
    position.state.hands[finished.state.last_by] = finished.table
    position.state.last = NO_BODY
    position.table = 0
    return position


cdef tuple key_of(Position position):
    cdef State* state = &position.state
    return (
        state.hands[0], state.hands[1], state.hands[2], state.players, state.landlord, state.turn,
        state.last, state.last_by, position.table, position._rules,
    )


cdef int check_cards(const State* state, Cards table) except -1:
    cdef int seat = 0
    cdef Fault fault = check_hands(state, table, &seat)
    if fault == EMPTY_HAND:
        raise PositionError(PositionReason.EMPTY_HAND(seat=seat, most=<int>MAX_HAND))
    if fault == HAND_TOO_LARGE:
        size = size_of(state.hands[seat])
        raise PositionError(PositionReason.HAND_TOO_LARGE(seat=seat, size=size, most=<int>MAX_HAND))
    if fault == NOT_IN_THE_DECK:
        counts = [
            count_of(state.hands[0] + state.hands[1], rank) + count_of(state.hands[2] + table, rank)
            for rank in range(RANK_COUNT)
        ]
        raise PositionError((Holder.HANDS_AND_LAST if table else Holder.HANDS)(cause=excess_of(counts)))
    return 0


cdef int seat_of(const State* state, object seat, str name) except -1:
    if type(seat) is int and 0 <= seat < state.players:
        return seat
    return integer(seat, Subject.SEAT(argument=name), 0, state.players - 1, PositionError)


cdef int set_seats(State* state, object landlord, object turn, object last_by) except -1:
    if set_landlord(state, <int>NOT_GIVEN if landlord is None else seat_of(state, landlord, "landlord")) != SOUND:
        raise PositionError(PositionReason.LANDLORD_NEEDED(argument="landlord"))
    state.turn = seat_of(state, turn, "turn")
    cdef Fault fault = set_last_by(state, <int>NOT_GIVEN if last_by is None else seat_of(state, last_by, "last_by"))
    if fault == LAST_BY_WITHOUT_LAST:
        raise PositionError(PositionReason.LAST_BY_WITHOUT_LAST(argument="last_by"))
    if fault == LAST_BY_NEEDED:
        raise PositionError(PositionReason.LAST_BY_NEEDED(argument="last_by"))
    if fault == LAST_BY_MOVER:
        raise PositionError(PositionReason.LAST_BY_MOVER(seat=state.turn))
    return 0
