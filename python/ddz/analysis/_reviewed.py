"""What a review holds: each move and bid, and what they add up to for a seat and for a player."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from ddz._solver.solutions import Outcome
from ddz._solver.solver import estimate
from ddz._storage.values import Value
from ddz.analysis._errors import AnalysisReason
from ddz.analysis._explain import Explanation
from ddz.analysis._judgements import Judgement, accuracy_of
from ddz.analysis._worded import WordedValue
from ddz_core.base.arguments import integer, wrong_type
from ddz_core.base.errors import Message
from ddz_core.game.bid import Bid
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules

Side = Literal["landlord", "peasants", "unknown"]

_SEATS = range(3)
_MOST_COSTLIEST = 3


@dataclass(frozen=True, kw_only=True, repr=False)
class ReviewedMove(WordedValue):
    """A move, made in `position`. `before` and `after` are the outcomes for the mover's side.

    From the mover's own seat, the bot gives it `played_chance`, which is `chance_lost` less than its best move's. If
    that stands clear of the bot's noise, the move has a `judgement`, and if a second look didn't bear it out, it
    `is_close`. Either way `preferred` is the better move, with its `preferred_chance` and the `ideas` behind it.
    A forced move loses nothing. The chances are None without the bot, and at a limit. The rest is by open cards.

    `mistake` says whether it turned a win into a loss, and is None if it isn't judged. For a mistake, `better` is a
    move that kept the win, if one was found within the limits: the quickest, if a short search finds that.

    For a move that kept the win, `doublings_lost` is how many doublings of the best score it gave up, a spring
    included; if any, `best` is a move that kept them. It is None for other moves, and at a limit.

    A mistake has its `explanation`, and the `chance` that the bot gives it from the mover's seat. It is `foreseeable`
    if, from there, a move that kept the win is sure or looks clearly better: that is `advised`, with its
    `advised_chance`. If not, it was bad luck. These are None for other moves, and at a limit.

    `estimate` is the solver's chance for the landlord after the move, where it proved nothing.
    """

    __module__ = "ddz.analysis"

    seat: int
    move: Play
    before: Outcome
    after: Outcome
    mistake: bool | None
    better: Play | None
    position: Position
    doublings_lost: int | None = None
    best: Play | None = None
    explanation: Explanation | None = None
    foreseeable: bool | None = None
    chance: float | None = None
    advised: Play | None = None
    advised_chance: float | None = None
    chance_lost: float | None = None
    judgement: Judgement | None = None
    is_close: bool = False
    played_chance: float | None = None
    preferred: Play | None = None
    preferred_chance: float | None = None
    ideas: tuple[Message, ...] = ()
    estimate: float | None = field(default=None, compare=False)

    @property
    def is_forced(self) -> bool:
        """Whether it was the only legal move."""
        return len(self.position.legal_moves()) == 1

    @property
    def landlord_chance(self) -> float:
        """For a graph: 1 or 0 if the winner after the move is known, and else an estimate."""
        return _landlord_chance(self.favoured, self.estimate, self.position.after(self.move))

    @property
    def favoured(self) -> Side:
        """Who wins after the move."""
        if self.after == Outcome.UNKNOWN:
            return "unknown"
        return side_of((self.after == Outcome.WIN) == landlord_moves(self.position))


@dataclass(frozen=True, kw_only=True, repr=False)
class ReviewedBid(Value):
    """A bid, a call, a rob or a double, or a pass that `declines` one.

    It is judged as a ReviewedMove is, but by the points that its seat can expect.
    """

    __module__ = "ddz.analysis"

    seat: int
    move: Play | Bid
    declines: Bid
    points_lost: float | None = None
    judgement: Judgement | None = None
    is_close: bool = False
    played_points: float | None = None
    preferred: Play | Bid | None = None
    preferred_points: float | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Summary(Value):
    """A game for one seat. `has_won` and `score` are None if it is unfinished.

    `could_win` says whether its side wins the deal with open cards, and is None if that is unknown. `costliest` has the
    indexes in the review's `moves` of its three worst marked moves, the worst first, and `marked_bids` those in `bids`.
    The counts of marks are of both. `chance_lost` is the sum over its `choices`, the plays that were judged.
    """

    __module__ = "ddz.analysis"

    seat: int
    has_won: bool | None
    score: int | None
    could_win: bool | None
    choices: int
    chance_lost: float
    accuracy: float | None
    inaccuracies: int
    errors: int
    blunders: int
    costliest: tuple[int, ...]
    marked_bids: tuple[int, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class PlayerSummary(Value):
    """The sums over a player's `games`. One who has two seats of a game has played two."""

    __module__ = "ddz.analysis"

    name: str
    games: int
    wins: int
    score: int
    accuracy: float | None
    inaccuracies: int
    errors: int
    blunders: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Review(Value):
    """The `hands` at the first lead, the side that is `favoured` there, and the `moves` from there on.

    A game without a landlord has no moves, and None for the rest but its `rules`. Those are None only in a pickle
    that was made without them. `bids` has the doubles too. `winner` and `scores` are None until the game is over.
    `estimate` is as that of a move, at the first lead.
    """

    __module__ = "ddz.analysis"

    hands: tuple[Hand, ...] | None
    landlord: int | None
    favoured: Side | None
    moves: tuple[ReviewedMove, ...]
    rules: Rules | None = field(default=None, compare=False)  # each move's position has them too
    bids: tuple[ReviewedBid, ...] = ()
    winner: int | None = None
    scores: tuple[int, ...] | None = None
    estimate: float | None = field(default=None, compare=False)

    @property
    def accuracy(self) -> tuple[float | None, ...]:
        """By seat, from 0 to 100. It is None for a seat that had no choice of play, or none that was judged."""
        return tuple(self.summary(seat).accuracy for seat in _SEATS)

    def summary(self, seat: int) -> Summary:
        seat = integer(seat, "seat", 0, 2)
        moves = {at: each for at, each in enumerate(self.moves) if each.seat == seat and each.judgement}
        bids = {at: each for at, each in enumerate(self.bids) if each.seat == seat and each.judgement}
        marks = Counter([each.judgement for each in moves.values()] + [each.judgement for each in bids.values()])
        own = [each.chance_lost for each in self.moves if each.seat == seat and not each.is_forced]
        lost = [chance for chance in own if chance is not None]
        is_landlord = seat == self.landlord
        return Summary(
            seat=seat,
            has_won=None if self.winner is None else (self.winner == self.landlord) == is_landlord,
            score=None if self.scores is None else self.scores[seat],
            could_win=None if self.favoured in (None, "unknown") else self.favoured == side_of(is_landlord),
            choices=len(lost),
            chance_lost=math.fsum(lost),
            accuracy=accuracy_of(math.fsum(lost), len(lost)),
            inaccuracies=marks[Judgement.INACCURACY],
            errors=marks[Judgement.ERROR],
            blunders=marks[Judgement.BLUNDER],
            costliest=tuple(sorted(moves, key=lambda at: -(moves[at].chance_lost or 0))[:_MOST_COSTLIEST]),
            marked_bids=tuple(bids),
        )

    @property
    def landlord_chance(self) -> float | None:
        """As that of a move, at the first lead."""
        if self.hands is None or self.landlord is None or self.favoured is None:
            return None
        if self.moves:
            return _landlord_chance(self.favoured, self.estimate, self.moves[0].position)
        start = Position(*self.hands, landlord=self.landlord, turn=self.landlord, rules=self.rules or Rules())
        return _landlord_chance(self.favoured, self.estimate, start)

    @property
    def unjudged(self) -> tuple[int, ...]:
        """The indexes in `moves` of those that may or may not be mistakes, since a limit came first."""
        return tuple(at for at, each in enumerate(self.moves) if each.mistake is None)

    @property
    def unscored(self) -> tuple[int, ...]:
        """The indexes in `moves` of those that kept the win, and may or may not have given up points."""
        return tuple(
            at for at, each in enumerate(self.moves) if each.after == Outcome.WIN and each.doublings_lost is None
        )

    @property
    def is_cut_short(self) -> bool:
        """Whether a limit left an outcome or a better move unknown, or stopped the bot part of the way."""
        losses = [*(each.points_lost for each in self.bids), *(each.chance_lost for each in self.moves)]
        if len({lost is None for lost in losses}) > 1:
            return True
        return self.favoured == "unknown" or any(
            each.favoured == "unknown" or (each.mistake and each.better is None) for each in self.moves
        )


def summarize_players(games: Iterable[tuple[str, Summary]]) -> tuple[PlayerSummary, ...]:
    """From pairs of a player's name and their summary of one game. The players come in order of appearance."""
    by_name: dict[str, list[Summary]] = {}
    if not isinstance(games, Iterable) or isinstance(games, str | bytes):
        raise wrong_type("games", AnalysisReason.WANTED_NAMED_SUMMARIES, games)
    for game in games:
        match game:
            case [str() as name, Summary() as summary]:
                by_name.setdefault(name, []).append(summary)
            case _:
                raise wrong_type("games", AnalysisReason.WANTED_NAMED_SUMMARIES, game)
    return tuple(
        PlayerSummary(
            name=name,
            games=len(own),
            wins=sum(bool(each.has_won) for each in own),
            score=sum(each.score or 0 for each in own),
            accuracy=accuracy_of(sum(each.chance_lost for each in own), sum(each.choices for each in own)),
            inaccuracies=sum(each.inaccuracies for each in own),
            errors=sum(each.errors for each in own),
            blunders=sum(each.blunders for each in own),
        )
        for name, own in by_name.items()
    )


def _landlord_chance(favoured: Side, searched: float | None, position: Position) -> float:
    """A review that was stored without the search's estimate has the evaluator's."""
    if favoured != "unknown":
        return float(favoured == "landlord")
    return for_landlord(estimate(position), position) if searched is None else searched


def for_landlord(chance: float, position: Position) -> float:
    """From the chance of the side to move."""
    return chance if landlord_moves(position) else 1 - chance


def side_of(landlord_wins: bool | None) -> Side:
    if landlord_wins is None:
        return "unknown"
    return "landlord" if landlord_wins else "peasants"


def landlord_moves(position: Position) -> bool:
    return position.turn == position.landlord
