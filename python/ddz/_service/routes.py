"""The table of routes, and that of the files that a page needs beside its own."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from ddz._i18n import LANGUAGES
from ddz._i18n.page import texts
from ddz._service import games, positions
from ddz._service.context import Context, Limits
from ddz._shapes.analysis import AdviceJson, MoveJson
from ddz._shapes.declaring import shape
from ddz_core.game.drawing import sprite

JSON = "application/json"

_Request = TypeVar("_Request")
_Answer = TypeVar("_Answer")


@dataclass(frozen=True)
class Route(Generic[_Request, _Answer]):
    """The call's docstring describes the route in OpenAPI."""

    name: str
    request: type[_Request]
    answer: type[_Answer]
    call: Callable[[Context, _Request], _Answer]
    counts_nodes: bool = False  # its budget is in nodes, so time is only a guard, and by default the longest allowed


@shape
class NoRequest:
    """Of a route that takes nothing."""


def stated_limits(context: Context, _request: NoRequest) -> Limits:
    """What this server allows. It also serves as a check that the server is up."""
    return context.limits


_ROUTES: list[Route[Any, Any]] = [
    Route("solve", positions.SolveRequest, positions.SolveAnswer, positions.solve),
    Route("hint", positions.HintRequest, positions.HintJson, positions.hint),
    Route("line", positions.LineRequest, positions.LineAnswer, positions.follow),
    Route("explain", positions.ExplainRequest, positions.ExplainAnswer, positions.explain_move),
    Route("puzzle", positions.PuzzleRequest, positions.PuzzleAnswer, positions.puzzle),
    Route("puzzle/attempt", positions.AttemptRequest, positions.AttemptAnswer, positions.attempt),
    Route("read/position", positions.ReadRequest, positions.ReadAnswer, positions.read_position),
    Route("read/cards", positions.TextRequest, positions.CardsAnswer, positions.read_cards),
    Route("read/game", games.OpenRequest, games.OpenAnswer, games.open_game),
    Route("game/deal", games.DealRequest, games.GameJson, games.deal),
    Route("game/turn", games.TurnRequest, games.GameJson, games.take_turn),
    Route("game/hint", games.RecordRequest, MoveJson, games.hint),
    Route("review", games.ReviewRequest, games.ReviewAnswer, games.review_game, counts_nodes=True),
    Route("view", games.SeatRequest, games.SeatTableJson, games.view),
    Route("advise", games.SeatRequest, AdviceJson, games.advise_seat, counts_nodes=True),
    Route("limits", NoRequest, Limits, stated_limits),
]
ROUTES = {route.name: route for route in _ROUTES}


@dataclass(frozen=True)
class MadeFile:
    """One that is the same for every request, so that a static site can have it ready."""

    media_type: str
    description: str
    make: Callable[[], str]


def _texts_json(code: str) -> str:
    return json.dumps(texts(code), ensure_ascii=False)


_TEXTS = "By English text, the page's translations in each plural form."
FILES = {
    "cards.svg": MadeFile("image/svg+xml", "The cards, as one sprite.", sprite),
    **{f"texts/{code}.json": MadeFile(JSON, _TEXTS, partial(_texts_json, code)) for code in LANGUAGES},
}
