"""The table of routes, and that of the files that a page needs beside its own."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from ddz._i18n import LANGUAGES
from ddz._i18n.page import texts
from ddz._service import advice, games, positions, practice, reviews
from ddz._service.context import Context, Limits, NoRequest
from ddz._shapes.analysis import AdviceJson, HintJson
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
    takes_file: bool = False  # or a collection of any size

    def most_bytes(self, limits: Limits) -> int:
        return limits.file_bytes if self.takes_file else limits.body_bytes


def stated_limits(context: Context, _request: NoRequest) -> Limits:
    """What this server allows. It also serves as a check that the server is up."""
    return context.limits


_ROUTES: list[Route[Any, Any]] = [
    Route("solve", positions.SolveRequest, positions.SolveAnswer, positions.solve),
    Route("hint", positions.HintRequest, positions.HintAnswer, positions.hint),
    Route("line", positions.LineRequest, positions.LineAnswer, positions.follow),
    Route("explain", positions.ExplainRequest, positions.ExplainAnswer, positions.explain_move),
    Route("puzzle", positions.PuzzleRequest, positions.PuzzleAnswer, positions.puzzle),
    Route("puzzle/attempt", positions.AttemptRequest, positions.AttemptAnswer, positions.attempt),
    Route("read/position", positions.ReadRequest, positions.ReadAnswer, positions.read_position),
    Route("read/cards", positions.TextRequest, positions.CardsAnswer, positions.read_cards),
    Route("read/game", reviews.OpenRequest, reviews.OpenAnswer, reviews.open_game, takes_file=True),
    Route("read/games", reviews.OpenRequest, reviews.OpenedGamesAnswer, reviews.open_games, takes_file=True),
    Route("game/deal", games.DealRequest, games.GameJson, games.deal),
    Route("game/turn", games.TurnRequest, games.GameJson, games.take_turn),
    Route("game/hint", games.RecordRequest, HintJson, games.hint),
    Route("review", reviews.ReviewRequest, reviews.ReviewAnswer, reviews.review_game, counts_nodes=True),
    Route("review/summaries", reviews.SummariesRequest, reviews.SummariesJson, reviews.summarize, counts_nodes=True),
    Route("review/players", reviews.PlayersRequest, reviews.PlayersAnswer, reviews.sum_up, takes_file=True),
    Route("exercise", practice.ExerciseRequest, practice.ExerciseAnswer, practice.pose),
    Route("exercise/attempt", practice.AnswerRequest, practice.VerdictAnswer, practice.judge),
    Route("practice", practice.PlanRequest, practice.PlanAnswer, practice.plan, takes_file=True),
    Route("ideas", NoRequest, practice.IdeasAnswer, practice.list_ideas),
    Route("view", advice.SeatRequest, advice.SeatTableJson, advice.view),
    Route("advise", advice.SeatRequest, AdviceJson, advice.advise_seat, counts_nodes=True),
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
