# cython: binding=False, embedsignature=True, embedsignature.format=clinic
# (the interpreter calls built-in methods faster than Cython's own kind)
"""`Game` and `View`."""

cimport cython
from cpython.object cimport PyTypeObject
from libc.stdint cimport uint16_t, uint64_t

from ddz_core.base.cards cimport Cards
from ddz_core.base.rng cimport Rng, seeded
from ddz_core.game.actions cimport game_rules, move_of, read_action, refuse
from ddz_core.game.bid cimport bid_of
from ddz_core.game.bidding cimport bidder_at, seat_landlord
from ddz_core.game.deal_checks cimport read_given_bid, read_kitty, read_seat, read_seed, read_shown, start_given
from ddz_core.game.dealing cimport deal, redeal
from ddz_core.game.doubling cimport double_at, has_doubled
from ddz_core.game.game_moves cimport is_legal, legal_actions, make_move, take_back
from ddz_core.game.game_state cimport (
    BIDDING, DOUBLING, NO_SEAT, OVER, PLAYING, SEATS, GameRules, GameState, cards_left, on_table, surely_played,
    winner_of,
)
from ddz_core.game.history cimport infoset_from_history, observe_move, take_kitty, tell_hands
from ddz_core.game.infoset cimport hide_from, known_in, sample_game, unseen_by
from ddz_core.game.position cimport position_of
from ddz_core.game.scoring cimport adp_of, is_spring, score_of, stake_of
from ddz_core.game.table cimport infoset_from_table
from ddz_core.plays.hand cimport allocate, hand_of
from ddz_core.plays.movegen cimport MAX_MOVES, generate_with_pass
from ddz_core.plays.moves cimport Move
from ddz_core.plays.play cimport play_of, plays_of
from ddz_core.plays.rules cimport Rules

from ddz_core.base.constructors import name_in_call_errors
from ddz_core.base.enums import Phase
from ddz_core.base.errors import ArgumentError, IllegalPlayError, NotationError, PositionError
from ddz_core.base.pickling import reduced
from ddz_core.game.errors import DealReason, MoveReason, PositionReason, TableReason
from ddz_core.plays.hand import with_own_joker

cdef tuple PHASES = (Phase.BIDDING, Phase.DOUBLING, Phase.PLAYING, Phase.OVER)


cdef class GameBase:
    """What all three seats know, and so what a Game and a View have in common."""

    @property
    def rules(self):
        cdef Rules rules = Rules()
        if self.rule_set.actions:
            rules.switches = self.rule_set.plays
            rules.bidding_kind = self.rule_set.bidding
            rules.doubling = self.rule_set.doubling
            rules.springs = self.rule_set.springs
            rules.super_double = self.rule_set.super_double
            rules.shuffle = self.rule_set.shuffle
        return rules

    @property
    def phase(self):
        return PHASES[self.data.phase]

    @property
    def is_over(self):
        return self.data.phase == OVER

    @property
    def turn(self):
        """The seat to move."""
        return self.data.state.turn

    @property
    def first_bidder(self):
        """The seat that made `bids[0]`; 0 in a game without bidding."""
        return self.data.first_bidder

    @property
    def bids(self):
        """The Bids and passes on this deal, in order."""
        return tuple([bid_of(self.data.bids[at]) for at in range(self.data.bid_count)])

    @property
    def bidders(self):
        """The seat that made each of `bids`. They go round, but a caller who was robbed has the last word."""
        return tuple([bidder_at(&self.data, at) for at in range(self.data.bid_count)])

    @property
    def bid(self):
        """The points of the winning bid, or of the highest so far; 0 until there is one.

        A call is 1, and each rob doubles it. A game without bidding has the bid that it was given, or 1.
        """
        return self.data.bid

    @property
    def doubles(self):
        """The doubles and passes between `bids` and `moves`, in order, from the seat after the landlord."""
        return tuple([bid_of(double_at(&self.data, at)) for at in range(self.data.double_count)])

    @property
    def doubled(self):
        """Whether each seat has doubled, in either way. `doubles` tells which."""
        return tuple([has_doubled(&self.data, seat) for seat in range(SEATS)])

    @property
    def shown(self):
        """The multiplier of each seat that plays with an open hand (明牌), as a dict."""
        return {seat: self.data.shown[seat] for seat in range(SEATS) if self.data.shown[seat]}

    @property
    def has_history(self):
        """False for what comes from `View.from_table`. It has no bids, doubles or kitty, and its stake starts at 1."""
        return not self.data.is_joined

    @property
    def landlord(self):
        """Its seat; None until there is one."""
        return seat_or_none(self.data.state.landlord)

    @property
    def kitty(self):
        """The three cards that the landlord took; None until then, or if they weren't given."""
        return hand_of(self.data.kitty) if self.data.kitty and self.data.state.landlord != NO_SEAT else None

    @property
    def moves(self):
        """The Plays and passes in order, from the landlord's first lead; without a history, from the play to beat."""
        return tuple([move_of(self.data.moves[at], &self.rule_set) for at in range(self.data.move_count)])

    @property
    def played(self):
        """The cards that each seat has played in `moves`."""
        return tuple([hand_of(surely_played(&self.data, seat, &self.rule_set)) for seat in range(SEATS)])

    @property
    def hand_sizes(self):
        return tuple([cards_left(&self.data, seat) for seat in range(SEATS)])

    @property
    def last(self):
        """The Play to beat; None at a lead."""
        cdef Move last = on_table(&self.data, &self.rule_set)
        return play_of(last.cards, last.body) if last.cards else None

    @property
    def last_by(self):
        """The seat that played `last`; None at a lead."""
        return self.data.state.last_by if on_table(&self.data, &self.rule_set).cards else None

    @property
    def bombs(self):
        """How many bombs have been played, the rocket among them."""
        return self.data.bombs

    @property
    def spring(self):
        """Whether the game ended in a spring, of either side. Never under rules without `springs`."""
        return is_spring(&self.data, &self.rule_set)

    @property
    def stake(self):
        """The highest bid times the largest of `shown`, doubled for each bomb so far, and at the end for a spring.

        It leaves out `doubles`.
        """
        return stake_of(&self.data, &self.rule_set)

    @property
    def winner(self):
        """The seat whose hand is empty; None if there is none."""
        return seat_or_none(winner_of(&self.data))

    @property
    def scores(self):
        """What each seat has won or lost: zeros until a hand is empty."""
        return tuple([score_of(&self.data, seat, &self.rule_set) for seat in range(SEATS)])

    @property
    def adp(self):
        """`scores` from the bombs alone: ±2 for the landlord and ±1 for a peasant, doubled for each bomb."""
        return tuple([adp_of(&self.data, seat) for seat in range(SEATS)])


@cython.final
cdef class Game(GameBase):
    """Game(*, seed=None, hands=None, kitty=None, landlord=None, bid=None, first_bidder=0, shown=None, \
rules='house')\n--\n
    A whole game, from the bidding to the score. Seats count from 0, in playing order.

    The cards come from `seed`, from a random seed, or from `hands`: three of 17 cards, which leave the kitty.
    With `landlord` there is no bidding, and its hand may also be given with the kitty in it. `kitty` then
    says which three cards all have seen, and `bid` what the game is played for: 1, the default, 2 or 3, and
    where players rob also 4 or 8. Under rules with `doubling`, such a game starts with that.

    `shown` is a dict of the seats that play with an open hand, each with its multiplier, 2 to 5. The largest counts.
    """

    def __cinit__(
        self, *, seed=None, hands=None, kitty=None, landlord=None, bid=None, first_bidder=0, shown=None, rules="house"
    ):
        cdef int first = read_seat(first_bidder, "first_bidder")
        cdef int seat = NO_SEAT if landlord is None else read_seat(landlord, "landlord")
        self.rule_set = game_rules(rules)
        if hands is None:
            if kitty is not None:
                raise ArgumentError(DealReason.KITTY_WITHOUT_HANDS())
            deal(&self.data, read_seed(seed), 0, first, self.rule_set.shuffle)
        elif seed is None:
            start_given(&self.data, hands, kitty, seat, first)
        else:
            raise ArgumentError(DealReason.SEED_AND_HANDS())
        if shown is not None:
            read_shown(self.data.shown, shown)
        if seat != NO_SEAT:
            seat_landlord(&self.data, seat, &self.rule_set)
        if bid is not None:
            if seat == NO_SEAT:
                raise ArgumentError(DealReason.BID_WITHOUT_LANDLORD(argument="bid"))
            self.data.bid = read_given_bid(bid, &self.rule_set)

    @property
    def seed(self):
        """The seed that dealt the cards; None if they were given."""
        return self.data.seed if self.data.has_seed else None

    @property
    def redeals(self):
        """How often all three have passed, and the cards were dealt again."""
        return self.data.redeals

    @property
    def hands(self):
        """What each seat holds now."""
        return tuple([hand_of(self.data.state.hands[seat]) for seat in range(SEATS)])

    def legal_moves(self):
        """The moves of the seat to move, in action-id order; none once the game is over."""
        return legal_moves(self)

    def parse_move(self, move, /):
        """The Play or Bid that `step` would make of `move`. It raises what `step` would, and makes no move."""
        return move_of(read_legal_action(self, move), &self.rule_set)

    def step(self, move, /):
        """Makes a move for the seat to move, or raises IllegalPlayError and changes nothing."""
        make_move(&self.data, read_legal_action(self, move), &self.rule_set)

    def undo(self):
        """Takes back the latest move, and returns it."""
        cdef int action = take_back(&self.data, &self.rule_set)
        if action < 0:
            raise IllegalPlayError(MoveReason.NOTHING_TO_UNDO())
        return move_of(action, &self.rule_set)

    def copy(self):
        return game_of(&self.data, &self.rule_set)

    def view(self, seat):
        """All that `seat` may know, and nothing else."""
        return view_of(&self.data, read_seat(seat, "seat"), &self.rule_set)

    def position(self):
        """The game as it stands, with open hands, for the solver."""
        cdef Rules rules = self.rules
        if self.data.state.landlord == NO_SEAT:
            raise PositionError(PositionReason.NO_POSITION_YET())
        if self.data.phase == DOUBLING:
            raise PositionError(PositionReason.STILL_DOUBLING())
        return position_of(self.data.state, on_table(&self.data, &self.rule_set).cards, rules)

    def to_json(self):
        """The game's record, as one line of JSON."""
        if self.data.is_joined:
            raise PositionError(TableReason.NO_HISTORY())
        return records().write(self.copy())

    @classmethod
    def from_json(cls, record):
        """Replays a record, given as text or bytes. Raises RecordError, naming the first fault."""
        return records().read(record)

    def __eq__(self, other):
        if not isinstance(other, Game):
            return NotImplemented
        return (key_of(self), self.seed, self.redeals) == (key_of(other), other.seed, other.redeals)

    def __repr__(self):
        source = "given hands" if self.seed is None else f"seed {self.seed}"
        now = f"scores {self.scores}" if self.is_over else f"seat {self.turn} to move"
        return f"<ddz.Game from {source}: {self.phase}, {self.data.move_count} moves, {now}>"

    def __copy__(self):
        return self.copy()

    def __deepcopy__(self, memo):
        return self.copy()

    def __reduce__(self):
        if self.data.is_joined:
            return reduced("View.sample", open_view(self))
        return reduced("Game", self.to_json())


@cython.final
cdef class View(GameBase):
    """View(*, seat, hand, landlord=None, bid=None, kitty=None, first_bidder=0, bids=(), doubles=(), moves=(), \
shown=None, known=None, rules='house')\n--\n
    What one seat knows of a game, which may be dealt elsewhere. A history that can't be is refused.

    `hand` is what the seat holds now. `landlord` and `bid` follow from `bids`, or are given for a game without
    bidding. `doubles` start from the seat after the landlord. `moves` are everyone's, from the landlord's first
    lead. `kitty` may be left out if it isn't known.

    `shown` is as for a Game. `known` is a dict of other seats and cards that they hold now: of a shown seat, all.
    """

    def __cinit__(
        self, *, seat, hand, landlord=None, bid=None, kitty=None, first_bidder=0, bids=(), doubles=(), moves=(),
        shown=None, known=None, rules="house",
    ):
        self.seat = read_seat(seat, "seat")
        self.rule_set = game_rules(rules)
        infoset_from_history(
            &self.data, self.seat, hand, landlord, bid, kitty, first_bidder, bids, doubles, moves, shown, known,
            &self.rule_set,
        )

    @classmethod
    def from_table(
        cls, *, seat, hand, landlord, unseen, hand_sizes, last=None, last_by=None, known=None, turn=None, rules="house"
    ):
        """The view of a game in play, from what an app shows. Numbers that can't all be true are refused.

        `unseen` is the card counter: the other two hands together. `hand_sizes` are from seat 0. `last` is the play to
        beat, and `last_by` the seat that made it. `known` is a dict of other seats and cards that they still hold, such
        as the kitty's. The seat itself is to move, unless `turn` names another.
        """
        cdef GameRules rule_set = game_rules(rules)
        cdef int viewer = read_seat(seat, "seat")
        cdef GameState infoset
        infoset_from_table(&infoset, viewer, hand, landlord, unseen, hand_sizes, last, last_by, turn, known, &rule_set)
        return view_at_table(&infoset, viewer, &rule_set)

    @property
    def hand(self):
        return hand_of(self.data.state.hands[self.seat])

    @property
    def unseen(self):
        """The cards that are neither played nor in `hand`: the other hands, and a kitty that is face down."""
        return hand_of(unseen_by(&self.data, self.seat))

    @property
    def known(self):
        """By seat, the unseen cards that are sure to be in its hand: shown, told or the kitty's. It is a dict."""
        return {
            seat: hand_of(known_in(&self.data, seat))
            for seat in range(SEATS) if seat != self.seat and known_in(&self.data, seat)
        }

    def legal_moves(self):
        """The seat's moves, in action-id order; none unless it is to move."""
        return legal_moves(self) if self.seat == self.data.state.turn else []

    def parse_move(self, move, /):
        """The Play or Bid that `after` would make of anyone's `move`. It needs no kitty, and raises as `after` does."""
        cdef GameState infoset = self.data
        if self.seat == infoset.state.turn:
            return move_of(read_legal_action(self, move), &self.rule_set)
        cdef int action = read_action(&infoset, move, &self.rule_set)
        observe_move(&infoset, self.seat, action, &self.rule_set)
        return move_of(action, &self.rule_set)

    def after(self, move, *, kitty=None):
        """The view after anyone's move. `kitty` goes with the move that ends the bidding."""
        cdef GameState infoset = self.data
        cdef Cards shown = read_kitty(kitty)
        if self.seat == infoset.state.turn:
            make_move(&infoset, read_legal_action(self, move), &self.rule_set)
        else:
            observe_move(&infoset, self.seat, read_action(&infoset, move, &self.rule_set), &self.rule_set)
        take_kitty(&infoset, self.seat, shown, self.data.phase == BIDDING)
        cdef View view = view_with(&infoset, self.seat, &self.rule_set)
        view.told = self.told
        return view

    def sample(self, *, seed=None, hands=None):
        """A Game that agrees with this view: each seat has its `known` cards, and other unseen cards are shuffled.

        With `hands`, the three as they are now, it has that deal. One of `sample_hands` will do.
        """
        cdef Rng rng = seeded(read_seed(seed), ~(<uint64_t>0))  # a stream that deals no game
        cdef GameState game, told
        cdef const GameState* infoset = &self.data
        if hands is not None:
            told, infoset = self.data, &told
            tell_hands(&told, self.seat, hands)
        sample_game(&game, infoset, self.seat, &rng)
        return game_of(&game, &self.rule_set)

    def sample_hands(self, count, *, seed=None):
        """uint8[count, 3, 15]: deals of the hands as they are now, each as often as it fits the bids and the play."""
        from ddz_core.bots.beliefs import sample_hands  # it needs NumPy and the bot's weights

        return sample_hands(self, count, read_seed(seed))

    def to_json(self):
        """All that the seat knows, as one line of JSON."""
        return records().write(self)

    @classmethod
    def from_json(cls, record):
        """Reads what `to_json` gives, as text or bytes. Raises RecordError, naming the first fault."""
        return records().read(record, is_view=True)

    def __eq__(self, other):
        if not isinstance(other, View):
            return NotImplemented
        return self.seat == other.seat and key_of(self) == key_of(other)

    def __hash__(self):
        return hash((self.seat, key_of(self)))

    def __repr__(self):
        if not self.data.is_joined:
            return call_text("ddz.View", fields_of(self))
        fields, moves = table_of(self)
        return call_text("ddz.View.from_table", fields) + "".join([f'.after("{move}")' for move in moves])

    def __reduce__(self):
        if self.data.is_joined:
            return reduced("View.from_table", *table_of(self))
        fields = fields_of(self)
        if "shown" in fields or "known" in fields:
            return reduced("View", fields, version=3)
        if "bid" in fields or "doubles" in fields:
            return reduced("View", fields, version=2)
        return reduced("View", *fields.values())


name_in_call_errors(Game)
name_in_call_errors(View)


cdef object records():
    """That module imports this one, and `json`, which is slow to import."""
    import ddz_core.game.records as module

    return module


cdef object seat_or_none(int seat):
    return None if seat == NO_SEAT else seat


cdef inline int read_legal_action(GameBase source, object move) except -1:
    """Of the seat to move, whose hand `source` must know."""
    cdef const GameState* game = &source.data
    cdef int action
    try:
        action = read_action(game, move, &source.rule_set)
    except NotationError:
        if (named := with_own_joker(move, hand_of(game.state.hands[game.state.turn]))) is move:
            raise
        action = read_action(game, named, &source.rule_set)
    # Reading text can let another thread move, so the check comes after it.
    if not is_legal(game, action, &source.rule_set):
        refuse(game, action, &source.rule_set)
    return action


cdef list legal_moves(GameBase source):
    cdef const GameState* game = &source.data
    cdef Cards hand = game.state.hands[game.state.turn]
    cdef Move[MAX_MOVES] moves
    cdef uint16_t[MAX_MOVES] ids
    if game.phase == PLAYING:
        return plays_of(moves, generate_with_pass(moves, hand, game.state.last, &source.rule_set.plays))
    return [move_of(ids[at], &source.rule_set) for at in range(legal_actions(ids, moves, game, &source.rule_set))]


cdef tuple key_of(GameBase source):
    cdef GameState game = source.data
    return (
        game.state.hands[0], game.state.hands[1], game.state.hands[2], game.kitty, game.state.landlord,
        game.first_bidder, (<char*>game.bids)[:game.bid_count], (<char*>game.moves)[:2 * game.move_count],
        game.bid, game.double_count, game.doubled, source.rules, (<char*>game.shown)[:SEATS],
        game.is_joined and (game.played[0], game.played[1], game.played[2], game.state.turn, game.table_moves),
    )


cdef dict fields_of(View view):
    """The constructor's arguments; the newer ones only if needed. Under given rules, text fixes a reading."""
    fields = {
        "seat": view.seat, "hand": str(view.hand), "landlord": view.landlord, "bid": view.bid,
        "kitty": view.kitty and str(view.kitty), "first_bidder": view.first_bidder,
        "bids": [str(bid) for bid in view.bids], "doubles": [str(bid) for bid in view.doubles],
        "moves": [str(move) for move in view.moves], "shown": view.shown, "known": told_cards(view),
        "rules": view.rules,
    }
    if view.data.bid_count or view.data.bid <= 1:
        del fields["bid"]
    for name in ("doubles", "shown", "known"):
        if not fields[name]:
            del fields[name]
    return fields


cdef str call_text(str function, dict fields):
    arguments = ", ".join([f"{name}={value!r}" for name, value in fields.items()])
    return f"{function}({arguments})".replace("'", '"')


def told_cards(View view not None):
    """The constructor's `known`, as text. It leaves out what the kitty alone tells."""
    return {
        seat: str(hand_of(view.data.state.hands[seat]))
        for seat in range(SEATS) if seat != view.seat and view.data.state.hands[seat]
    }


def table_of(View view not None):
    """The arguments of `from_table`, and the moves since then as text, that make a view without a history."""
    cdef View table = view_with(&view.data, view.seat, &view.rule_set)
    cdef int seat
    rewind(&table.data, &table.rule_set)
    for seat in range(SEATS):
        if seat != view.seat:
            table.data.state.hands[seat] = view.told[seat]
    fields = {
        "seat": table.seat, "hand": str(table.hand), "landlord": table.landlord, "unseen": str(table.unseen),
        "hand_sizes": table.hand_sizes, "last": table.last and str(table.last), "last_by": table.last_by,
        "known": told_cards(table), "turn": table.turn, "rules": table.rules,
    }
    return fields, [str(move) for move in view.moves[view.data.table_moves:]]


cdef void rewind(GameState* game, const GameRules* rules) noexcept:
    while take_back(game, rules) >= 0:
        pass


cdef View open_view(Game game):
    """Of a game without a history: a view that has been told every hand."""
    cdef View view = view_with(&game.data, 0, &game.rule_set)
    cdef GameState table = game.data
    rewind(&table, &game.rule_set)
    view.told = table.state.hands
    return view


cdef Game game_of(const GameState* state, const GameRules* rules):
    cdef Game game = <Game>allocate(<PyTypeObject*>Game, 0)
    game.data = state[0]
    game.rule_set = rules[0]
    return game


cdef View view_with(const GameState* infoset, int seat, const GameRules* rules):
    cdef View view = <View>allocate(<PyTypeObject*>View, 0)
    view.data = infoset[0]
    view.rule_set = rules[0]
    view.seat = seat
    return view


cdef View view_at_table(const GameState* infoset, int seat, const GameRules* rules):
    cdef View view = view_with(infoset, seat, rules)
    view.told = view.data.state.hands
    return view


cdef View view_of(const GameState* game, int seat, const GameRules* rules):
    cdef View view = view_with(game, seat, rules)
    hide_from(&view.data, seat)
    return view


def deal_again(Game game not None, uint64_t redeals):
    """Puts a new game from a seed where it would be after so many redeals."""
    if game.data.phase != BIDDING or not game.data.has_seed:
        raise ArgumentError(DealReason.NO_REDEAL())
    redeal(&game.data, redeals, game.rule_set.shuffle)
