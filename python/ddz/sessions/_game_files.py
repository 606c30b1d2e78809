"""A file of games: our records, other programs' logs, or one game as a person writes it down."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, NoReturn

from ddz._tables.errors import FileReason
from ddz._tables.files import File, Line, check_encoding, check_file, name_of, reading
from ddz._tables.json_values import as_json, decoded
from ddz._tables.record_files import read_lines, record_with, records_in, sniffed
from ddz.sessions._errors import LogReason, SessionReason, WrittenReason
from ddz.sessions._game_logs import BotzoneLog, DouZeroHistory, is_botzone_log, is_douzero_history
from ddz.sessions._saves import seat_of
from ddz.sessions._written_games import WrittenGame, limited
from ddz_core.base.errors import DdzError, RecordError
from ddz_core.game.game import Game
from ddz_core.plays.rules import Rules

MOST_OF_A_LOG = 1_000_000  # characters; Botzone's have all that the programs printed


@dataclass(frozen=True)
class FoundGame:
    read: Callable[[Rules], Game]  # a bad game raises only here, so that it spoils no other
    has_rules: bool = True  # whether it has its own, so that those given to `read` count for nothing
    record: str | None = None  # if it is one of ours
    fields: dict[str, Any] = field(default_factory=dict)  # of that record
    names: tuple[str, ...] | None = None  # by seat
    me: int | None = None  # the person's seat
    text: str = ""  # what the person wrote
    forfeited: int | None = None  # the seat of a program that failed, where the log ends

    def record_of(self, game: Game) -> str:
        """For what `read` gave. Ours stays as it was, with all its fields, and any other keeps who played."""
        if self.record is not None:
            return self.record
        players = {name: value for name, value in (("names", self.names), ("me", self.me)) if value is not None}
        return record_with(game, players).rstrip()


def read_game(file: File, *, rules: Rules | str = "house", encoding: str | None = None) -> Game:
    """The game in a file, which is a path or is open. Text can be given as `io.StringIO(text)`.

    The file has a record, a match log of Botzone's, a history of DouZero's, or a game as a person writes it down: three
    labelled hands, the kitty if it is known, and the moves so far. Only that last is read under `rules`, since the
    others have their own. An error in it has its `line_number`.
    """
    rules = Game(seed=0, rules=rules).rules
    found = only_game_in(file, encoding)
    with reading(file):
        return found.read(rules)


def only_game_in(file: File, encoding: str | None = None) -> FoundGame:
    found, *others = islice(games_in(file, encoding), 2)
    if others:
        raise RecordError(SessionReason.SEVERAL_GAMES(file=name_of(file)))
    return found


def games_in(file: File, encoding: str | None = None) -> Iterator[FoundGame]:
    """There is at least one. What is wrong with the whole file raises, and names the file."""
    check_file(file)
    check_encoding(encoding)
    with reading(file):
        is_json, lines = sniffed(read_lines(file, encoding, MOST_OF_A_LOG))
        if not is_json:
            yield _written(limited(lines))
            return
        for text in records_in(lines, MOST_OF_A_LOG):
            yield from _games_of(text)


def _written(lines: list[Line]) -> FoundGame:
    text = "\n".join(line.text for line in lines)
    try:
        game = WrittenGame(lines)
    except DdzError as error:
        return FoundGame(partial(_raise, error), False, text=text)
    return FoundGame(game.under, False, names=game.names, me=game.me, text=text)


def _raise(error: DdzError, _: Rules) -> NoReturn:
    raise error


def _games_of(text: str) -> Iterator[FoundGame]:
    """JSON that is no other program's is taken for a record, whose reader says what is wrong with it."""
    value = None
    with suppress(DdzError):
        value = decoded(as_json(text))
    is_a_list = isinstance(value, list) and bool(value) and all(map(_is_a_log, value))
    if isinstance(value, list) and is_a_list:
        yield from map(_of_log, value)
    elif _is_a_log(value):
        yield _of_log(value)
    else:
        fields = value if isinstance(value, dict) else {}
        yield FoundGame(lambda _: Game.from_json(text), True, text, fields, _names_in(fields), _me_in(fields))


def _is_a_log(value: object) -> bool:
    return is_botzone_log(value) or is_douzero_history(value)


def _of_log(value: Any) -> FoundGame:
    try:
        log = BotzoneLog(value) if is_botzone_log(value) else DouZeroHistory(value)
        forfeited = log.forfeited() if isinstance(log, BotzoneLog) else None
    except DdzError as error:
        return FoundGame(partial(_refuse, error))
    return FoundGame(partial(_under_own_rules, log), names=log.names, forfeited=forfeited)


def _under_own_rules(log: BotzoneLog | DouZeroHistory, rules: Rules) -> Game:
    """Other programs write these formats too, so a game that their owner would refuse is tried under `rules`."""
    try:
        return log.under(log.rules)
    except DdzError as error:
        with suppress(DdzError):
            return log.under(rules)
        _refuse(error, rules)


def _refuse(error: DdzError, _: Rules) -> NoReturn:
    """A history is read as the lines of a written game, whose numbers would mean nothing to its owner."""
    message = error.message
    if message.reason == FileReason.AT_LINE:
        message = message.values["cause"]
    elif message.reason == WrittenReason.AT_MOVE:
        message = LogReason.AT_MOVE(number=message.values["number"], cause=message.values["cause"])
    raise RecordError(message) from None


def _names_in(fields: dict[str, Any]) -> tuple[str, ...] | None:
    match fields:
        case {"names": [str(), str(), str()] as names} | {"arena": {"bots": [str(), str(), str()] as names}}:
            return tuple(names)
    return None


def _me_in(fields: dict[str, Any]) -> int | None:
    match fields:
        case {"me": 0 | 1 | 2 as seat} if "play" not in fields:
            return int(seat)
    return seat_of(fields)
