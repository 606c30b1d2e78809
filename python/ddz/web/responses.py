"""What the routes give, for OpenAPI. The library makes the JSON, and the tests hold it to these."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from ddz._solver.solutions import Outcome
from ddz_core.base.enums import Kind, Phase

Side = Literal["landlord", "peasants"]
KindOfBid = Literal["bid", "call", "rob", "double"]


class _Response(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Message(_Response):
    """A refusal, or a note."""

    reason: str
    message: str


class Sentence(Message):
    parts: list[str] = Field(description="The message again, as words and plays in turn.")


class Move(_Response):
    move: str
    cards: str
    kind: Kind | KindOfBid
    declines: KindOfBid | None = Field(None, description="For a pass before the first lead.")


class MadeMove(Move):
    seat: int


class _Rules(_Response):
    rules: str
    ban: list[Kind]
    switches: dict[str, Any] = {}


class Position(_Rules):
    hands: list[str]
    landlord: int
    turn: int
    last: str | None
    last_by: int | None


class SolvedMove(_Response):
    outcome: Outcome = Field(description="For the side to move.")
    move: str | None
    plays_to_win: int | None = None
    line: list[str] = []
    is_shortest: bool = False
    doublings: int | None = None


class Solved(SolvedMove, Position):
    nodes: int
    moves: list[SolvedMove] = []
    notes: list[Message] = []


class Read(_Response):
    position: Position
    notes: list[Message]


class Cards(_Response):
    cards: str


class Line(_Response):
    start: Position
    moves: list[MadeMove]
    position: Position
    to_beat: Move | None
    legal: list[Move]
    winner: int | None
    sides: list[Side]


class FollowedLine(Line):
    dropped: list[str]
    notes: list[Message]


class Hint(_Response):
    outcome: Outcome
    best: Move | None
    doublings: int | None


class Explanation(_Response):
    move: Move
    outcome: Outcome
    refutation: MadeMove | None
    better: Move | None
    line: list[MadeMove]
    reason: Sentence
    remarks: list[Sentence]


class Attempt(_Response):
    outcome: Outcome
    line: Line


class Table(_Response):
    """What the person's seat may see."""

    seat: int
    phase: Phase
    turn: int
    hand: str
    hand_sizes: list[int]
    unseen: str
    landlord: int | None
    kitty: str | None
    bid: int
    bombs: int
    stake: int
    doubled: list[bool]
    spring: bool
    history: list[MadeMove]
    legal: list[Move] = Field(description="For another seat's turn, only the bids and the pass.")
    scores: list[int] | None


class GameTable(Table):
    redeals: int
    hands: list[str] | None = Field(description="Only when the game is over.")


class Game(_Rules):
    record: str = Field(description="It has every hand.")
    level: str
    tables: list[GameTable] = Field(description="After the person's move, and after each of the bots'.")


class Opened(_Response):
    record: str
    can_review: bool = Field(description="It has a landlord, and no person is still playing it.")


class _Standing(_Response):
    position: Position
    favoured: Side | Literal["unknown"]
    landlord_chance: float = Field(description="1 or 0 if the winner is known, and else the evaluator's guess.")


class ReviewedMove(MadeMove, _Standing):
    """With how the game stands after it."""

    before: Outcome
    after: Outcome
    mistake: bool | None
    better: str | None
    doublings_lost: int | None
    best: str | None
    explanation: Explanation | None
    foreseeable: bool | None
    chance: float | None
    advised: str | None
    advised_chance: float | None


class Review(_Standing):
    """With how the game stands at the first lead."""

    hands: list[str]
    landlord: int
    seat: int | None = Field(description="The person's, if the record says.")
    is_over: bool
    moves: list[ReviewedMove]


class Puzzle(_Response):
    position: Position


class SeatTable(Table):
    needs_kitty: bool = Field(description="The last move makes the seat the landlord, and waits for the kitty.")


class AdvisedMove(_Response):
    move: str
    chance: float
    points: float
    is_sure: bool | None
    is_sure_if_partner_passes: bool | None


class HiddenHand(_Response):
    seat: int
    size: int
    chances: list[float] = Field(description="By rank, low to high: that it has any.")
    counts: list[float]
    bomb: float


class Advice(_Response):
    move: str | None
    is_sure: bool
    hand: str
    unseen: str
    moves: list[AdvisedMove]
    others: list[HiddenHand]


class Limits(_Response):
    time_limit: float
    default_time_limit: float
    searches: int
    memory_mb: int
    body_bytes: int
    requests: int
