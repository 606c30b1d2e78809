"""What the routes take. The library checks the values; these give the shapes, to it and to OpenAPI."""

from typing import Annotated, Any

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, WithJsonSchema

from ddz._service.advice import Seat
from ddz._service.rows import rules_of
from ddz.bots import LEVELS
from ddz.web import limits
from ddz_core.plays.rules import PRESETS, Rules

_PRESET = {"type": "string", "enum": list(PRESETS), "default": "house"}
_SEAT = {"type": ["integer", "null"], "minimum": 0, "maximum": 2}
_ROW: dict[str, Any] = {
    "type": "object",
    "description": "A position, as a row of a JSON Lines file has it. A file's other names and forms are read too.",
    "properties": {
        "hands": {"type": "array", "items": {"type": "string"}, "minItems": 2, "maxItems": 3},
        "landlord": _SEAT | {"description": "Needed with three hands."},
        "turn": _SEAT | {"default": 0},
        "last": {"type": ["string", "null"], "description": "The play to beat."},
        "last_by": _SEAT | {"description": "Needed with three hands and a play to beat."},
        "rules": _PRESET,
        "ban": {"type": "array", "items": {"type": "string"}},
    },
    "examples": [{"hands": ["RAQQJJT999844", "B22AAT886633"]}],
}

Row = Annotated[dict[str, Any], WithJsonSchema(_ROW)]
Moves = Annotated[list[str], Field(max_length=limits.MOVES)]
Seconds = Annotated[float | None, Field(ge=0, allow_inf_nan=False, description="The most seconds to search for.")]
Seed = Annotated[int, Field(ge=0, lt=2**64)]
Record = Annotated[str, Field(description="A game's record, as text, since its seed may not fit a double.")]


class _Request(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class _UnderRules(_Request):
    rules: Annotated[str, WithJsonSchema(_PRESET)] = "house"
    ban: Annotated[list[str], Field(max_length=20)] = []

    def ruled(self) -> Rules:
        return rules_of(self.rules, self.ban)


class _UnderGameRules(_UnderRules):
    bidding: Annotated[str, WithJsonSchema({"type": "string", "enum": ["once", "auction", "rob"]})] = "once"
    doubling: bool = False

    def ruled(self) -> Rules:
        return super().ruled().replace(bidding=self.bidding, doubling=self.doubling)  # type: ignore[arg-type]


def _with_row(schema: dict[str, Any]) -> None:
    schema |= _ROW | {"properties": _ROW["properties"] | schema["properties"]}


class SolveRequest(_Request):
    model_config = ConfigDict(extra="allow", json_schema_extra=_with_row)

    time_limit: Seconds = None
    all: bool = Field(False, description="Solve every legal move.")
    shortest: bool = False
    best_score: bool = False


class ReadRequest(_UnderRules):
    text: str


class CardsRequest(_Request):
    text: str


class LineRequest(_Request):
    position: Row
    moves: Moves = []
    drop_misfits: bool = Field(False, description="Stop at the first move that can't be made, and don't refuse it.")


class HintRequest(_Request):
    position: Row
    best_score: bool = False
    time_limit: Seconds = None


class ExplainRequest(_Request):
    position: Row
    move: str
    time_limit: Seconds = None


class PuzzleRequest(_UnderRules):
    level: int = Field(ge=1, le=5)
    cards: int = Field(10, description="The most in a hand.")
    players: int = 2
    seed: Seed = 0
    time_limit: Seconds = None


class AttemptRequest(_Request):
    position: Row
    moves: Moves = []
    move: str


class DealRequest(_UnderGameRules):
    level: Annotated[str, WithJsonSchema({"type": "string", "enum": list(LEVELS)})] = LEVELS[-1]
    seed: Seed | None = None


class SeatRequest(_UnderGameRules):
    hand: str = Field(description="As dealt; the landlord's may have the kitty in it.")
    seat: int = 0
    landlord: int | None = Field(None, description="Without it, the moves start with the bids.")
    kitty: str | None = None
    first_bidder: int = 0
    moves: Moves = []

    def seated(self) -> Seat:
        fields = self.model_dump(include={"hand", "seat", "landlord", "kitty", "first_bidder", "moves"})
        return Seat(**fields, rules=self.ruled())


class GameRequest(_Request):
    record: Record


class OpenRequest(_UnderRules):
    text: str = ""
    base64: Base64Bytes | None = Field(None, strict=False, description="In place of `text`: bytes in any encoding.")


class ReviewRequest(GameRequest):
    time_limit: Seconds = None


class TurnRequest(GameRequest):
    move: str | None = None
