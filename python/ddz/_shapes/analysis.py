"""Moves, explanations, reviews and advice, as JSON."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Literal, Self, cast

from ddz._shapes.declaring import ABSENT, Absent, PrintedAsText, copied, for_page, inline, shape
from ddz._shapes.positions import PositionJson, RulesJson
from ddz._solver.solutions import Outcome
from ddz.analysis._advise import AdvisedMove, GameAdvice
from ddz.analysis._explain import Explanation
from ddz.analysis._judgements import Judgement
from ddz.analysis._reviewed import Review, ReviewedBid, ReviewedMove, Side
from ddz_core.base.enums import Kind
from ddz_core.base.errors import Message
from ddz_core.game.bid import Bid
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play

KindOfBid = Literal["bid", "call", "rob", "double", "super double"]
LandlordChance = Annotated[float, "1 or 0 if the winner is known, and else an estimate."]


@shape
class MoveJson(PrintedAsText):
    """A move, with all that a page needs to draw it, since a page knows no rule."""

    move: Play | Bid
    cards: Hand
    kind: Kind | KindOfBid
    declines: Annotated[KindOfBid | Absent, "For a pass before the first lead."] = ABSENT

    @classmethod
    def of(cls, move: Play | Bid, legal: Iterable[Play | Bid] = ()) -> Self:
        """A pass that is among `legal` bids also says which kind of bid it declines."""
        if isinstance(move, Bid):
            return cls(move=move, cards=Hand(""), kind=_kind_of(move))
        bid = next((each for each in legal if isinstance(each, Bid)), None) if move == PASS else None
        return cls(move=move, cards=move.cards, kind=move.kind, declines=ABSENT if bid is None else _kind_of(bid))

    def __str__(self) -> str:
        return str(self.move)


def _kind_of(bid: Bid) -> KindOfBid:
    return cast(KindOfBid, "bid" if bid.value else str(bid))


@shape
class MadeMoveJson(PrintedAsText):
    """A move, and who made it."""

    seat: int
    move: MoveJson = inline()

    def __str__(self) -> str:
        return str(self.move)


def made_in_turn(start: Position, moves: Iterable[Play]) -> list[MadeMoveJson]:
    return [
        MadeMoveJson(seat=(start.turn + at) % len(start.hands), move=MoveJson.of(move)) for at, move in enumerate(moves)
    ]


@shape
class CardsPart:
    """Cards that a message names."""

    cards: Hand | Play


@shape
class SeatPart:
    """In place of a seat's number or, with `role`, of those words for a player."""

    seat: int
    role: str | Absent = ABSENT


Part = str | CardsPart | SeatPart
Wordings = Annotated[dict[str, list[Part]] | Absent, "By language, if `mul` is asked for: the message in parts."]


@shape
class SentenceJson:
    """A statement: its reason and values for a program, and its message for a person."""

    reason: str
    values: dict[str, object]
    message: str
    parts: Annotated[Sequence[str], "The message again, as words and plays in turn."] = for_page()
    wordings: Wordings = for_page(default=ABSENT)

    @classmethod
    def of(cls, message: Message, _position: Position | None = None) -> Self:
        """In English."""
        values = {name: _value(each) for name, each in message.values.items()}
        return cls(reason=message.reason, values=values, message=str(message), parts=[str(message)])


def _value(value: object) -> object:
    if isinstance(value, Message):
        return SentenceJson.of(value)
    return list(map(_value, value)) if isinstance(value, tuple) else value


Worded = Callable[[Message, Position | None], SentenceJson]  # the position is for a statement that names a player
Ideas = Annotated[Sequence[SentenceJson], "Those that are proved, the main one first. The reason is the idea's name."]


def _ideas(ideas: Iterable[Message], worded: Worded) -> list[SentenceJson]:
    return [worded(idea, None) for idea in ideas]


@shape
class HintJson:
    """A move for a person, and what speaks for it from their seat."""

    move: MoveJson = inline()
    ideas: Ideas

    @classmethod
    def of(cls, move: Play | Bid, legal: Iterable[Play | Bid], ideas: Iterable[Message], worded: Worded) -> Self:
        return cls(move=MoveJson.of(move, legal), ideas=_ideas(ideas, worded))


@shape
class ExplanationJson:
    """Why a move wins or loses. The fields are those of `ddz.analysis.Explanation`."""

    move: MoveJson
    outcome: Outcome
    reason: SentenceJson
    line: Sequence[MadeMoveJson]
    refutation: MadeMoveJson | None
    refuted_by: int | None
    better: MoveJson | None
    winner: int | None
    plan: Sequence[Play]
    regains: Sequence[Play]
    remarks: Sequence[SentenceJson]
    ideas: Ideas

    @classmethod
    def of(cls, found: Explanation, worded: Worded = SentenceJson.of) -> Self:
        refutation = None
        if found.refutation is not None and found.refuted_by is not None:
            refutation = MadeMoveJson(seat=found.refuted_by, move=MoveJson.of(found.refutation))
        return cls(
            move=MoveJson.of(found.move),
            outcome=found.outcome,
            reason=worded(found.reason, found.position),
            line=made_in_turn(found.position, found.line),
            refutation=refutation,
            refuted_by=found.refuted_by,
            better=None if found.better is None else MoveJson.of(found.better),
            winner=found.winner,
            plan=found.plan,
            regains=found.regains,
            remarks=[worded(remark, found.position) for remark in found.remarks],
            ideas=_ideas(found.ideas, worded),
        )


@shape
class ReviewedMoveJson:
    """The fields of `ddz.analysis.ReviewedMove`, and how the game stands after the move."""

    seat: int
    move: Play
    cards: Hand = for_page()
    kind: Kind = for_page()
    before: Outcome
    after: Outcome
    mistake: Annotated[bool | None, "Null if the move was not judged."]
    better: Play | None
    doublings_lost: int | None
    best: Play | None
    foreseeable: bool | None
    chance: float | None
    advised: Play | None
    advised_chance: float | None
    landlord_chance: LandlordChance
    explanation: ExplanationJson | None
    is_forced: bool
    chance_lost: Annotated[float | None, "From the mover's seat, against its best move. Null at a limit."]
    judgement: Judgement | None
    is_close: bool
    played_chance: float | None
    preferred: MoveJson | None
    preferred_chance: float | None
    ideas: Ideas
    favoured: Side = for_page()
    position: PositionJson = for_page()

    @classmethod
    def of(cls, found: ReviewedMove, worded: Worded) -> Self:
        return copied(
            cls,
            found,
            cards=found.move.cards,
            kind=found.move.kind,
            explanation=found.explanation and ExplanationJson.of(found.explanation, worded),
            position=PositionJson.of(found.position.after(found.move)),
            preferred=None if found.preferred is None else MoveJson.of(found.preferred),
            ideas=_ideas(found.ideas, worded),
        )


@shape
class ReviewedBidJson:
    """The fields of `ddz.analysis.ReviewedBid`."""

    seat: int
    move: MoveJson
    declines: Bid
    points_lost: float | None
    judgement: Judgement | None
    is_close: bool
    played_points: float | None
    preferred: MoveJson | None
    preferred_points: float | None

    @classmethod
    def of(cls, found: ReviewedBid) -> Self:
        preferred = None if found.preferred is None else MoveJson.of(found.preferred, [found.declines])
        return copied(cls, found, move=MoveJson.of(found.move, [found.declines]), preferred=preferred)


@shape
class SummaryJson:
    """The fields of `ddz.analysis.Summary`."""

    seat: int
    has_won: bool | None
    score: int | None
    could_win: Annotated[bool | None, "With open cards, at the first lead. Null if that is unknown."]
    choices: int
    chance_lost: float
    accuracy: float | None
    inaccuracies: int
    errors: int
    blunders: int
    costliest: Annotated[Sequence[int], "Up to three of the moves, by index, the worst first."]
    marked_bids: Sequence[int]


@shape
class PlayerSummaryJson:
    """The fields of `ddz.analysis.PlayerSummary`."""

    name: str
    games: int
    wins: int
    score: int
    accuracy: float | None
    inaccuracies: int
    errors: int
    blunders: int


@shape
class ReviewJson:
    """The fields of `ddz.analysis.Review`. A game without a landlord has no moves, and null for the first lead."""

    hands: Sequence[Hand] | None
    landlord: int | None
    favoured: Side | None
    moves: Sequence[ReviewedMoveJson]
    landlord_chance: LandlordChance | None
    unjudged: Annotated[Sequence[int], "The moves, by index, that a limit kept from being judged."]
    unscored: Annotated[Sequence[int], "Those for which it kept the lost doublings from being counted."]
    is_cut_short: bool
    bids: Annotated[Sequence[ReviewedBidJson], "The doubles too."]
    accuracy: Annotated[Sequence[float | None], "By seat, from 0 to 100."]
    winner: int | None
    scores: Sequence[int] | None
    summaries: Annotated[Sequence[SummaryJson], "By seat."]
    rules: RulesJson | Absent = inline()

    @staticmethod
    def of(review: Review, worded: Worded = SentenceJson.of) -> "ReviewJson":
        moves = [ReviewedMoveJson.of(each, worded) for each in review.moves]
        rules = ABSENT if review.rules is None else RulesJson.of(review.rules)
        bids = [ReviewedBidJson.of(each) for each in review.bids]
        summaries = [copied(SummaryJson, review.summary(seat)) for seat in range(3)]
        return copied(ReviewJson, review, moves=moves, bids=bids, summaries=summaries, rules=rules)


@shape
class AdvisedMoveJson:
    """The fields of `ddz.analysis.AdvisedMove`."""

    move: Play | Bid
    chance: float
    points: float
    is_sure: Annotated[bool | None, "Null if the search reached its limit first."]
    is_sure_if_partner_passes: bool | None
    ideas: Ideas

    @classmethod
    def of(cls, found: AdvisedMove, worded: Worded) -> Self:
        return copied(cls, found, ideas=_ideas(found.ideas, worded))


@shape
class HiddenHandJson:
    """What another seat probably holds."""

    seat: int
    size: int
    chances: Annotated[Sequence[float], "By rank, low to high: that it has any."]
    counts: Sequence[float]
    bomb: float


@shape
class AdviceJson:
    """A seat's moves, best first, and what the others probably hold."""

    move: Play | Bid | None
    is_sure: bool
    is_cut_short: bool
    hand: Hand
    unseen: Hand
    moves: Sequence[AdvisedMoveJson]
    others: Sequence[HiddenHandJson]
    rules: RulesJson = inline()

    @classmethod
    def of(cls, advice: GameAdvice, worded: Worded = SentenceJson.of) -> Self:
        moves = [AdvisedMoveJson.of(each, worded) for each in advice.moves]
        others = [copied(HiddenHandJson, each) for each in advice.others]
        return copied(cls, advice, moves=moves, others=others, rules=RulesJson.of(advice.rules))
