"""The routes. Each is one call of the library."""

import json
from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, HTMLResponse

from ddz._i18n.page import texts
from ddz._service import advice, explanations, games, lines, practice, reviews, rows
from ddz._service import positions as solving
from ddz.svg._drawing import sprite
from ddz.web import limits, requests, responses
from ddz.web.answers import answer
from ddz.web.searches import Call, Searches

_REFUSED: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": responses.Message, "description": "Bad input, or a limit of the server's."}
}

api = APIRouter(prefix="/api", responses=_REFUSED)
page = APIRouter(responses=_REFUSED, tags=["the page"])


async def _run(request: Request, call: Call, time_limit: float | None = None) -> Response:
    searches: Searches = request.app.state.searches
    return await searches.run(request, call, time_limit)


@api.post("/solve", response_model=responses.Solved, tags=["positions"])
async def solve(request: Request, body: requests.SolveRequest) -> Response:
    """Who wins with open hands, as `ddz solve --json` prints it."""
    row, options = body.model_extra or {}, {"shortest": body.shortest, "best_score": body.best_score}
    return await _run(request, lambda it: solving.solve(it, row, every_move=body.all, **options), body.time_limit)


@api.post("/hint", response_model=responses.Hint, tags=["positions"])
async def hint(request: Request, body: requests.HintRequest) -> Response:
    """The move to show a person: the quickest win or the longest defence, if a short search finds that."""
    return await _run(request, lambda it: solving.hint(it, body.position, best_score=body.best_score), body.time_limit)


@api.post("/line", response_model=responses.FollowedLine, tags=["positions"])
async def line(request: Request, body: requests.LineRequest) -> Response:
    """The position after some moves, and its legal moves."""
    return await _run(request, lambda it: lines.follow(it, body.position, body.moves, drop_misfits=body.drop_misfits))


@api.post("/explain", response_model=responses.Explanation, tags=["positions"])
async def explain(request: Request, body: requests.ExplainRequest) -> Response:
    """Why a move wins or loses."""
    return await _run(request, lambda it: explanations.why(it, body.position, body.move), body.time_limit)


@api.post("/read/position", response_model=responses.Read, tags=["text"])
async def read_position(request: Request, body: requests.ReadRequest) -> Response:
    """One position, from text in any form that a file of puzzles may have."""
    return await _run(request, lambda it: rows.read_position(it, body.text, body.ruled()))


@api.post("/read/cards", response_model=responses.Cards, tags=["text"])
async def read_cards(request: Request, body: requests.CardsRequest) -> Response:
    """Cards in any notation, as our letters."""
    return await _run(request, lambda _: rows.read_cards(body.text))


@api.post("/puzzle", response_model=responses.Puzzle, tags=["puzzles"])
async def puzzle(request: Request, body: requests.PuzzleRequest) -> Response:
    """The puzzle of a seed."""
    wanted = body.model_dump(include={"level", "cards", "players", "seed"})
    return await _run(request, lambda it: practice.puzzle(it, **wanted, rules=body.ruled()), body.time_limit)


@api.post("/puzzle/attempt", response_model=responses.Attempt, tags=["puzzles"])
async def attempt(request: Request, body: requests.AttemptRequest) -> Response:
    """Judges the next move of the seat that moved first. If it keeps the win, the solver answers for the others."""
    return await _run(request, lambda it: practice.attempt(it, body.position, body.moves, body.move))


@api.post("/game/deal", response_model=responses.Game, tags=["games"])
async def deal(request: Request, body: requests.DealRequest) -> Response:
    """A new game against two bots, up to the person's first turn."""
    return await _run(request, lambda _: games.deal(body.ruled(), body.level, body.seed))


@api.post("/game/turn", response_model=responses.Game, tags=["games"])
async def take_turn(request: Request, body: requests.TurnRequest) -> Response:
    """Makes the person's move, if one is given, and lets the bots answer. Only built-in levels ever play."""
    return await _run(request, lambda _: games.take_turn(body.record, body.move))


@api.post("/game/hint", response_model=responses.Move, tags=["games"])
async def game_hint(request: Request, body: requests.GameRequest) -> Response:
    """The strongest bot's move for the person, from their view alone."""
    return await _run(request, lambda _: games.hint(body.record))


@api.post("/read/game", response_model=responses.Opened, tags=["text"])
async def read_game(request: Request, body: requests.OpenRequest) -> Response:
    """A record, from a record or from a game as a person writes it down, which is read under these rules."""
    return await _run(request, lambda _: reviews.open_game(body.base64 or body.text, body.ruled()))


@api.post("/review", response_model=responses.Review, tags=["games"])
async def review(request: Request, body: requests.ReviewRequest) -> Response:
    """Who was winning after each move, with each mistake explained."""
    return await _run(request, lambda it: reviews.review_game(it, body.record), body.time_limit)


@api.post("/view", response_model=responses.SeatTable, tags=["advice"])
async def view(request: Request, body: requests.SeatRequest) -> Response:
    """A game elsewhere, as one seat sees it after these moves."""
    return await _run(request, lambda _: advice.view(body.seated()))


@api.post("/advise", response_model=responses.Advice, tags=["advice"])
async def advise(request: Request, body: requests.SeatRequest) -> Response:
    """That seat's moves with their chances, and what the others probably hold, as `ddz advise --json` prints it."""
    return await _run(request, lambda it: advice.advise(it, body.seated()))


@api.get("/limits", response_model=responses.Limits, tags=["the server"])
async def stated_limits(request: Request) -> Response:
    """What this server allows. It also serves as a check that the server is up."""
    searches: Searches = request.app.state.searches
    fixed = {"body_bytes": limits.BODY_BYTES, "requests": limits.REQUESTS}
    return answer(vars(searches.limits) | {"default_time_limit": searches.limits.default_time_limit} | fixed)


@page.head("/", include_in_schema=False)
@page.get("/", response_class=HTMLResponse)
async def index() -> Response:
    """The page. Its modules and styles are under /page/."""
    return FileResponse(Path(__file__).with_name("page") / "index.html")


@page.get("/cards.svg", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}})
async def cards() -> Response:
    """The cards, as one sprite."""
    return Response(sprite(), media_type="image/svg+xml")


@page.get("/texts/{language}.json", response_model=dict[str, list[str]])
async def page_texts(language: Literal["en", "ru", "zh"]) -> Response:
    """By English text, the page's translations in each plural form."""
    return Response(json.dumps(texts(language), ensure_ascii=False), media_type="application/json")
