"""The calls that open games, review one, and sum up the players of many."""

import io
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

from ddz._service.context import Context, PastedText, TimedRequest, offering_other_rules, without_file
from ddz._service.errors import ServiceReason
from ddz._service.practice import ExerciseJson
from ddz._service.tables import SEATS, Record, StakeJson
from ddz._service.wording import MessageJson
from ddz._shapes.analysis import LandlordChance, PlayerSummaryJson, ReviewJson
from ddz._shapes.declaring import Length, Within, copied, inline, shape
from ddz._shapes.positions import PositionJson, RulesJson
from ddz._tables.files import File
from ddz.analysis._review import review
from ddz.analysis._reviewed import Review, Side, Summary, summarize_players
from ddz.puzzles._exercises import exercises
from ddz.sessions._game_files import FoundGame, games_in, only_game_in
from ddz.sessions._saves import seat_of
from ddz_core.base.errors import ArgumentError, DdzError, RecordError
from ddz_core.game.game import Game
from ddz_core.plays.hand import Hand

OUTLINE_NODES = 300  # for each search of an outline
_MOST = 300  # of a game's moves

Count = Annotated[int, Within(0, _MOST)]
Names = Annotated[Sequence[str] | None, "The players', by seat, if the file has them."]


@shape
class OpenRequest:
    text: str = ""
    base64: Annotated[bytes | None, "In place of `text`: bytes in any encoding."] = None
    rules: RulesJson = inline()


@shape
class OpenAnswer:
    record: str
    can_review: Annotated[bool, "It has a landlord, and no person is still playing it."]


@shape
class OpenedGameJson:
    """One game of a file, or why it can't be read."""

    record: str | None = None
    can_review: bool = False
    names: Names = None
    refusal: MessageJson | None = None


@shape
class OpenedGamesAnswer:
    games: Sequence[OpenedGameJson]


def open_game(context: Context, request: OpenRequest) -> OpenAnswer:
    """A record, from a record, a Botzone log, a DouZero history, or a written game, which is read under these rules."""
    with _naming_no_file():
        return copied(OpenAnswer, _opened(only_game_in(_file_of(context, request)), request))


def open_games(context: Context, request: OpenRequest) -> OpenedGamesAnswer:
    """As read/game, for a file of any number of games. One that is refused spoils no other, unless it is alone."""
    games = []
    with _naming_no_file():
        all_found = list(games_in(_file_of(context, request)))
        for found in all_found:
            context.check()
            try:
                games.append(_opened(found, request))
            except DdzError as error:
                if len(all_found) == 1:
                    raise
                games.append(OpenedGameJson(refusal=context.wording.message(without_file(error.message))))
    return OpenedGamesAnswer(games=games)


def _file_of(context: Context, request: OpenRequest) -> File:
    if request.base64 and request.text:
        raise ArgumentError(ServiceReason.FIELDS_DISAGREE(field="text", other="base64"))
    return io.BytesIO(request.base64) if request.base64 else PastedText(context, request.text)


@contextmanager
def _naming_no_file() -> Iterator[None]:
    try:
        yield
    except DdzError as error:
        raise type(error)(without_file(error.message)) from None


def _opened(found: FoundGame, request: OpenRequest) -> OpenedGameJson:
    game = offering_other_rules(request.rules.to_rules(), found.read)
    return OpenedGameJson(
        record=found.record_of(game),
        can_review=game.landlord is not None and not _is_secret(game, found),
        names=found.names,
    )


def _is_secret(game: Game, found: FoundGame) -> bool:
    """Whether a person is still playing it, who mustn't see the other hands."""
    return not game.is_over and seat_of(found.fields) is not None


@shape
class SummariesRequest(TimedRequest):
    record: Record


@shape
class ReviewRequest(SummariesRequest):
    outline: Annotated[bool, "Only who is winning, at once: estimated where a short search proves nothing."] = False


@shape
class ReviewAnswer(ReviewJson):
    """A review, with how the game stands at the first lead."""

    hands: Sequence[Hand]
    landlord: int
    favoured: Side
    landlord_chance: LandlordChance
    rules: RulesJson = inline()
    position: PositionJson
    seat: Annotated[int | None, "The person's, if the record says."]
    names: Names
    is_over: bool
    stake: StakeJson
    exercises: Annotated[Sequence[ExerciseJson], "One for each marked move and bid."]


def review_game(context: Context, request: ReviewRequest) -> ReviewAnswer:
    """Each move and bid judged from its seat, and who was winning with open cards."""
    game, source = _to_review(request.record)
    found = _reviewed(context, game, is_outline=request.outline)
    return copied(
        ReviewAnswer,
        ReviewJson.of(found, context.wording.sentence),
        position=PositionJson.of(found.moves[0].position if found.moves else game.position()),
        seat=source.me,
        names=source.names,
        is_over=game.is_over,
        stake=StakeJson.of(game.view(0)),
        exercises=list(map(ExerciseJson.of, exercises(game, found))),
    )


def _to_review(record: str) -> tuple[Game, FoundGame]:
    game, found = Game.from_json(record), only_game_in(io.StringIO(record))
    if game.landlord is None:
        raise RecordError(ServiceReason.NOTHING_PLAYED())
    if _is_secret(game, found):
        raise RecordError(ServiceReason.NOT_OVER())
    return game, found


def _reviewed(context: Context, game: Game, *, is_outline: bool = False) -> Review:
    return review(
        game,
        explain=not is_outline,
        node_limit=OUTLINE_NODES if is_outline else None,
        total_time_limit=context.time_limit,
        progress=context.report,
        solver=context.solver,
    )


@shape
class SeatSummaryJson:
    """What a player's totals need of one seat of one game."""

    name: Annotated[str | None, "If the record has it."] = None
    role: Annotated[int, Within(0, 2), "Counted in playing order from the landlord, who is 0."]
    has_won: bool | None = None
    score: int | None = None
    choices: Count
    chance_lost: Annotated[float, Within(0, _MOST)]
    inaccuracies: Count
    errors: Count
    blunders: Count


@shape
class SummariesJson:
    summaries: Annotated[Sequence[SeatSummaryJson], Length(len(SEATS))]


def summarize(context: Context, request: SummariesRequest) -> SummariesJson:
    """Of a game's review, what review/players needs."""
    game, source = _to_review(request.record)
    found = _reviewed(context, game)
    if any(each.chance_lost is None for each in found.moves):
        raise RecordError(ServiceReason.NOT_ALL_JUDGED())
    summaries = [
        copied(
            SeatSummaryJson,
            found.summary(seat),
            name=source.names and source.names[seat],
            role=(seat - (game.landlord or 0)) % len(SEATS),
        )
        for seat in SEATS
    ]
    return SummariesJson(summaries=summaries)


@shape
class PlayersRequest:
    games: Annotated[Sequence[SummariesJson], "The answers of review/summaries."]


@shape
class PlayerJson(PlayerSummaryJson):
    """Players whom the records don't name have an empty name, and are told apart by their `role`."""

    role: int | None


@shape
class PlayersAnswer:
    players: Sequence[PlayerJson]


def sum_up(_context: Context, request: PlayersRequest) -> PlayersAnswer:
    """A summary for each player of many games, in order of appearance."""
    seats = [seat for game in request.games for seat in game.summaries]
    keys = [json.dumps([seat.name, None] if seat.name else [None, seat.role]) for seat in seats]
    players = []
    for total in summarize_players(zip(keys, map(_as_summary, seats), strict=True)):
        name, role = json.loads(total.name)
        players.append(copied(PlayerJson, total, name=name or "", role=role))
    return PlayersAnswer(players=players)


def _as_summary(seat: SeatSummaryJson) -> Summary:
    return copied(Summary, seat, seat=seat.role, could_win=None, accuracy=None, costliest=(), marked_bids=())
