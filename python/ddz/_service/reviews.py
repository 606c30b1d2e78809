"""Opening a game from anywhere, and reviewing it."""

import io
import json

from ddz._formats.record_files import read_lines, records_in, sniffed
from ddz._formats.sources import File
from ddz._service.context import Answer, Context
from ddz._service.explanations import explanation_fields
from ddz._service.moves import move_fields
from ddz._service.errors import ServiceReason
from ddz._service.rows import row_of, without_file
from ddz.analysis._review import ReviewedMove, review, review_fields
from ddz.sessions._saves import seat_of
from ddz.sessions._written_games import read_game
from ddz_core.base.errors import DdzError, RecordError
from ddz_core.game.game import Game
from ddz_core.plays.rules import Rules

SEARCHES_IN_THE_LIMIT = 10  # so that a few hard positions leave time for the rest


def open_game(content: str | bytes, rules: Rules) -> Answer:
    """A record stays as it is. A game as a person writes it down becomes one."""
    try:
        game = read_game(_as_file(content), rules=rules)
    except DdzError as error:
        raise type(error)(without_file(error.message)) from None
    are_records, lines = sniffed(read_lines(_as_file(content)))
    record = next(records_in(lines)) if are_records else game.to_json()
    return {"record": record, "can_review": game.landlord is not None and not _is_secret(game, record)}


def review_game(context: Context, record: str) -> Answer:
    game = Game.from_json(record)
    if game.landlord is None or _is_secret(game, record):
        raise RecordError((ServiceReason.NOTHING_PLAYED if game.landlord is None else ServiceReason.NOT_OVER)())
    found = review(
        game,
        time_limit=context.time_limit / SEARCHES_IN_THE_LIMIT,
        total_time_limit=context.time_limit,
        progress=context.progress,
        solver=context.solver,
    )
    start = found.moves[0].position if found.moves else game.position()
    return review_fields(found) | {
        "seat": _seat_in(record),
        "is_over": game.is_over,
        "position": row_of(start),
        "landlord_chance": found.landlord_chance,
        "moves": [_move_fields(context, each) for each in found.moves],
    }


def _move_fields(context: Context, move: ReviewedMove) -> Answer:
    return (
        vars(move)
        | move_fields(move.move)
        | {
            "favoured": move.favoured,
            "landlord_chance": move.landlord_chance,
            "position": row_of(move.position.after(move.move)),
            "explanation": move.explanation and explanation_fields(context, move.explanation),
        }
    )


def _as_file(content: str | bytes) -> File:
    return io.StringIO(content) if isinstance(content, str) else io.BytesIO(content)


def _seat_in(record: str) -> int | None:
    return seat_of(json.loads(record.removeprefix("\ufeff")))


def _is_secret(game: Game, record: str) -> bool:
    """Whether a person is still playing it, who mustn't see the other hands."""
    return not game.is_over and _seat_in(record) is not None
