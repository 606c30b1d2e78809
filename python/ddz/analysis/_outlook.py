"""What the seat to move can prove: from the cards that it sees, and with open hands by short solves too."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple, Self

from ddz._policy.budget import Budget
from ddz._solver.solutions import Outcome
from ddz.analysis._errors import Idea
from ddz.analysis._run_outs import run_out_of
from ddz_core.base.enums import BOMBS, Kind, Rank
from ddz_core.base.errors import Message
from ddz_core.game.game import View
from ddz_core.game.position import Position
from ddz_core.plays.fewest_plays import fewest_plays
from ddz_core.plays.hand import Hand
from ddz_core.plays.legal import legal_moves
from ddz_core.plays.play import PASS, Play

WITH_KICKERS = (
    *(Kind.TRIPLE_SINGLE, Kind.TRIPLE_PAIR, Kind.PLANE_SINGLES),
    *(Kind.PLANE_PAIRS, Kind.FOUR_SINGLES, Kind.FOUR_PAIRS),
)
SMALL = (Kind.SINGLE, Kind.PAIR)

_SOLVE_NODES, _ALL_NODES = 10_000, 60_000  # for one question, and for all those about one position


class Claim(NamedTuple):
    """It `is_decisive` if it is proved to make the difference between a win and a loss, and isn't only true."""

    idea: Idea
    why: Message
    is_decisive: bool = False


class Holding(NamedTuple):
    """Another seat, which holds `size` of these `cards`."""

    seat: int
    cards: Hand
    size: int

    @property
    def is_known(self) -> bool:
        return len(self.cards) == self.size


def holdings_in(view: View) -> list[Holding]:
    """The other two seats, in playing order."""
    seats, known = [(view.seat + step) % 3 for step in (1, 2)], view.known
    found = []
    for seat, other in seats, seats[::-1]:
        size, cards = view.hand_sizes[seat], known.get(seat, Hand())
        found.append(Holding(seat, cards if len(cards) == size else view.unseen - known.get(other, Hand()), size))
    return found


class Outlook:
    """A hidden hand is taken to hold whatever it may, so "nothing beats it" is true of every deal."""

    def __init__(self, state: Position | View, hand: Hand, others: list[Holding], budget: Budget | None) -> None:
        """`others` are in playing order."""
        self.hand, self.last, self.rules = hand, state.last, state.rules
        self.position = state if isinstance(state, Position) else None
        self._seat, landlord = state.turn, state.landlord
        self.foes = [each for each in others if landlord in (each.seat, self._seat)]
        self.partner = next((each for each in others if each not in self.foes), None)
        self.leader = next((each for each in others if each.seat == state.last_by), None)  # who made the play to beat
        self.follows_partner = self.partner is not None and self.leader == self.partner
        self.follows_foe = self.last is not None and not self.follows_partner
        self.is_before_landlord = self.partner is not None and others[0].seat == landlord
        self.direct_foes = [] if others[0] == self.partner else self.foes  # they answer before a partner can
        self.plays = self.plays_of(hand, self.last)
        self.bombs = [play for play in self.plays_of(hand) if play.kind in BOMBS]  # the rocket too
        self.sure_wins: Collection[Play] = ()  # the moves that are known to win in every deal
        self._budget = budget and budget.part(node_limit=_ALL_NODES)
        self._bare_rules = self.rules.without(*WITH_KICKERS)
        # No cached methods, which would refer to this object, and so keep the solver's table until a collection.
        self._answers: dict[Play, list[Play]] = {}
        self._groups: dict[Hand, list[Play]] = {}
        self._wins: dict[Position, bool | None] = {}

    @classmethod
    def of_position(cls, position: Position, budget: Budget) -> Self:
        hands = position.hands
        seats = [(position.turn + step) % len(hands) for step in range(1, len(hands))]
        return cls(position, hands[position.turn], [Holding(at, hands[at], len(hands[at])) for at in seats], budget)

    @classmethod
    def of_view(cls, view: View, sure_wins: Collection[Play] = ()) -> Self:
        outlook = cls(view, view.hand, holdings_in(view), None)
        outlook.sure_wins = sure_wins
        return outlook

    # By the cards.

    def plays_of(self, cards: Hand, last: Play | None = None) -> list[Play]:
        return [play for play in legal_moves(cards, last=last, rules=self.rules) if play != PASS]

    def replies(self, other: Holding, play: Play) -> list[Play]:
        return [reply for reply in self.plays_of(other.cards, play) if len(reply.cards) <= other.size]

    def answers(self, play: Play) -> list[Play]:
        """The other side's plays that beat it, low to high."""
        if play not in self._answers:
            found = {reply: None for foe in self.foes for reply in self.replies(foe, play)}
            self._answers[play] = sorted(
                found, key=lambda reply: (reply.kind in BOMBS, reply.kind == Kind.ROCKET, height(reply))
            )
        return self._answers[play]

    def plain_answers(self, play: Play) -> list[Play]:
        """Those of its own shape."""
        return [reply for reply in self.answers(play) if reply.kind == play.kind or play.kind in BOMBS]

    def is_top(self, play: Play) -> bool:
        """Whether nothing of theirs beats it, or only a bomb."""
        return not self.plain_answers(play)

    def may_go_out_on(self, play: Play) -> bool:
        """Whether a foe's whole hand may beat it."""
        return any(len(reply.cards) == foe.size for foe in self.foes for reply in self.replies(foe, play))

    def ranks_below(self, play: Play) -> set[Rank]:
        """Those of the others' singles or pairs that this single or pair could follow."""
        size, others = len(play.cards), [*self.foes, *filter(None, [self.partner])]
        held = [Counter(other.cards) for other in others if other.size >= size]
        return {rank for counts in held for rank, count in counts.items() if count >= size and rank < height(play)}

    def is_stranded(self, play: Play) -> bool:
        """Whether it can follow nothing, so that it can only be led."""
        return play.kind in SMALL and not self.ranks_below(play)

    def groups(self, cards: Hand) -> list[Play]:
        """As a player sorts a hand: into the fewest plays, with no kickers yet."""
        if cards not in self._groups:
            self._groups[cards] = fewest_plays(cards, rules=self._bare_rules)
        return self._groups[cards]

    def broken_by(self, play: Play, cards: Hand) -> tuple[Play, ...]:
        """The groups of those cards that it breaks up, if that costs a play."""
        rest = cards - play
        if len(self.groups(rest)) + len(self.groups(play.cards)) <= len(self.groups(cards)):
            return ()
        return tuple(group for group in self.groups(cards) if group not in rest and group not in play.cards)

    def bombs_split_by(self, play: Play, cards: Hand) -> tuple[Play, ...]:
        """The bombs and the rocket among these cards of the hand, of which it takes only a part."""
        rest = cards - play
        return tuple(bomb for bomb in self.bombs if bomb in cards and bomb not in rest and bomb not in play.cards)

    def is_loose(self, play: Play, cards: Hand) -> bool:
        """Whether it is a single or a pair that no other cards need."""
        return play.kind in SMALL and max(play.cards) not in cards - play and not self.broken_by(play, cards)

    def is_weak(self, play: Play, cards: Hand) -> bool:
        """Whether it is loose, and so low that its owner is glad to be rid of it."""
        return height(play) < Rank.ACE and self.is_loose(play, cards)

    def run_from(self, play: Play) -> tuple[Play, ...]:
        """Plays that empty the hand, of which only the last can be beaten. Empty if none are found."""
        if play.cards == self.hand:
            return (play,)
        if self.answers(play):
            return ()
        left = self.hand - play
        splits_bomb = partial(self.bombs_split_by, cards=left)
        rest = run_out_of(left, None, self.rules, lambda each: bool(self.answers(each)))
        if self.position is None and any(map(splits_bomb, rest)):  # in a real game, a whole bomb doubles the stake
            whole = run_out_of(left, None, self.rules, lambda each: bool(self.answers(each) or splits_bomb(each)))
            rest = whole or rest
        return (play, *rest) if rest else ()

    # By the solver. Without open hands, or beyond a short search, each of these is False.

    def wins(self, move: Play) -> bool:
        return self.position is not None and self.is_won(self.position.after(move))

    def loses(self, move: Play) -> bool:
        return self.position is not None and self.is_lost(self.position.after(move))

    def is_won(self, position: Position) -> bool:
        """For the side of this seat, whoever is to move."""
        return self._solved(position) is True

    def is_lost(self, position: Position) -> bool:
        return self._solved(position) is False

    def _solved(self, position: Position) -> bool | None:
        if position not in self._wins:
            self._wins[position] = self._solve(position)
        return self._wins[position]

    def _solve(self, position: Position) -> bool | None:
        if position.winner is not None:
            return position.same_side(position.winner, self._seat)
        if self._budget is None or self._budget.is_spent:
            return None
        outcome = self._budget.search(position, nodes=_SOLVE_NODES).outcome
        if outcome == Outcome.UNKNOWN:
            return None
        return (outcome == Outcome.WIN) == position.same_side(position.turn, self._seat)

    def turns_after(self, play: Play) -> Iterator[Position]:
        """With open hands, the position of each other seat in turn, if those before it pass."""
        if self.position is None or play.cards == self.hand:
            return
        position = self.position.after(play)
        while position.turn != self._seat and position.last is not None:
            yield position
            position = position.after(PASS)

    def refutes(self, reply: Play, move: Play) -> bool:
        """Whether a foe who answers before a partner can wins with that reply to the move."""
        seats = [foe.seat for foe in self.direct_foes]
        turns = [turn for turn in self.turns_after(move) if turn.turn in seats and reply in turn.legal_moves()]
        return any(self.is_lost(turn.after(reply)) for turn in turns)

    def loses_without(self, cards: Play, move: Play) -> bool:
        """Whether the move would lose if the hand lacked those other cards."""
        if (position := self.position) is None:
            return False
        hands = [hand - cards if seat == self._seat else hand for seat, hand in enumerate(position.hands)]
        changed = Position(
            *hands,
            landlord=position.landlord,
            turn=self._seat,
            last=self.last,
            last_by=position.last_by,
            rules=self.rules,
        )
        return self.is_lost(changed.after(move))


def height(play: Play) -> int:
    """Among plays of one shape."""
    return play.rank or 0


def same_shape(play: Play, other: Play) -> bool:
    return (play.kind, play.length) == (other.kind, other.length)


def body_of(play: Play) -> Hand:
    """Its cards but for the kickers."""
    return Hand() if play == PASS else Hand(str(play).partition("+")[0])


def one_of_each_height(plays: list[Play]) -> tuple[Play, ...]:
    """So that a sentence doesn't list the same triple with each of its kickers."""
    return tuple({(play.kind, play.length, play.rank): play for play in reversed(plays)}.values())[::-1]
