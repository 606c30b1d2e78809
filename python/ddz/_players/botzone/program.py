"""A program that speaks Botzone's protocol, as a bot."""

import json
import shlex
import sys
import warnings
from collections.abc import Sequence
from numbers import Real
from time import monotonic
from typing import IO, Any, Self

from ddz._parallel.processes import ChildProcess
from ddz._players.botzone.protocol import (
    KEEP_RUNNING,
    MOST_BYTES,
    RULES,
    Transcript,
    field_of,
    is_site_play,
    read_bid,
    read_ids,
    read_object,
    take,
    transcript_of,
)
from ddz._players.errors import BotError, ProgramReason, ending_of
from ddz._players.user_bots import Assisted
from ddz.compat._bids import has_one_round
from ddz_core.base.arguments import integer, wrong_type
from ddz_core.base.enums import Phase
from ddz_core.base.errors import ArgumentError, DdzError, IllegalPlayError, PositionError, Wanted
from ddz_core.game.bid import Bid
from ddz_core.game.errors import TableReason
from ddz_core.game.game import View
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play
from ddz_core.plays.rules import Rules

TIME_LIMIT = 30.0
MEMORY_LIMIT = 256  # megabytes, as on the site. A program is told it, and not held to it
MOST_LINES = 1000
GRACE = 0.25  # seconds after its answer, in which a program ends or asks to keep running
_ENDING_SECONDS = 1.0  # after the end of its output, for its status


class Program(Assisted):
    """A bot whose moves come from a program, which is run without a shell. Close it, or use it in a `with`.

    `command` is a list of words, or text that is split as a shell would split it. `game` is which of the site's two
    games the program plays: by default the second if there is bidding, and else the first. `time_limit` is for one
    move, in seconds, with the program's start.

    `stand_in_moves` counts the moves that `greedy` has made for it.
    """

    __module__ = "ddz.botzone"

    def __init__(
        self, command: str | Sequence[str], *, game: int | None = None, time_limit: float = TIME_LIMIT
    ) -> None:
        self._command = _words(command)
        self._game = None if game is None else integer(game, "game", 1, 2)
        if isinstance(time_limit, bool) or not isinstance(time_limit, Real):
            raise wrong_type("time_limit", ProgramReason.WANTED_SECONDS, time_limit)
        if not time_limit > 0:
            raise ArgumentError(ProgramReason.BAD_TIME_LIMIT(argument="time_limit"))
        self._time_limit: float = float(min(time_limit, 1e9))
        self._process: ChildProcess | None = None
        self._requests: list[dict[str, Any]] = []
        self._responses: list[Any] = []
        self._carried: dict[str, Any] = {}

    def act(self, view: View) -> Play | Bid:
        """The program's move. If it fails, or its move is illegal on the site, this raises `ddz.arena.BotError`.

        `greedy` makes the moves that the protocol can't ask for. With a warning, it also takes the place of a play
        that the site has and the view's rules lack.
        """
        if not isinstance(view, View):
            raise wrong_type("view", Wanted.VIEW, view)
        check_rules(view.rules)
        if not view.legal_moves():
            raise PositionError(ProgramReason.NOT_TO_MOVE(seat=view.seat))
        if not view.has_history:
            raise PositionError(TableReason.NO_HISTORY())
        game = self._game or (2 if view.landlord is None or view.bids else 1)
        if view.phase != Phase.PLAYING and not (game == 2 and view.landlord is None and has_one_round(view)):
            return self._stand_in(view)
        transcript = transcript_of(view, game)
        try:
            return self._move(view, game, self._ask(transcript), transcript.dealt)
        except BaseException as error:
            self.close()
            if isinstance(error, DdzError) and not isinstance(error, BotError):
                raise BotError(ProgramReason.BAD_ANSWER(cause=error.message)) from None
            raise

    def close(self) -> None:
        """Kills the program if it is running. Another `act` would start it again."""
        if self._process:
            self._process.close()
        self._process = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_process": None}

    def _ask(self, transcript: Transcript) -> object:
        requests, responses, _ = transcript
        if self._requests != requests[:-1] or [*map(_suitless, self._responses)] != [*map(_suitless, responses)]:
            self.close()  # it is another game, or a move was taken back or replaced
            self._responses = responses
            self._carried.pop("data", None)
        self._requests = requests
        line = requests[-1] if self._process else self._whole_line()
        self._process = self._process or _started(self._command)
        answer, keeps_running = _exchange(self._process, json.dumps(line), self._time_limit)
        if not keeps_running:
            self.close()
        self._carried.pop("data", None)  # it lasts for one turn, and "globaldata" until it is replaced
        self._carried |= {field: answer[field] for field in ("data", "globaldata") if field in answer}
        return field_of(answer, "response")

    def _whole_line(self) -> dict[str, Any]:
        """What a new process is sent."""
        seconds = int(self._time_limit) if self._time_limit.is_integer() else self._time_limit
        limits = {"time_limit": seconds, "memory_limit": MEMORY_LIMIT}
        return {"requests": self._requests, "responses": self._responses, **self._carried, **limits}

    def _move(self, view: View, game: int, response: object, dealt: list[int]) -> Play | Bid:
        move: Play | Bid
        if view.landlord is None:
            response = read_bid(response, "response")
            move = view.parse_move(Bid(response) if response else PASS)
        else:
            response = read_ids(response, "response")
            played = {card for ids in self._responses if isinstance(ids, list) for card in ids}
            cards = take(response, [card for card in dealt if card not in played])
            try:
                move = view.parse_move(cards)
            except IllegalPlayError:
                if not (cards and is_site_play(cards, view.last, game)):
                    raise
                warnings.warn(str(ProgramReason.REPLACED(cards=cards)), RuntimeWarning, stacklevel=1)
                move = self._stand_in(view)
        self._responses.append(response)
        return move


def _started(command: str | list[str]) -> ChildProcess:
    try:
        return ChildProcess(command)
    except (OSError, ValueError) as error:
        program, detail = command if isinstance(command, str) else command[0], getattr(error, "strerror", None)
        raise BotError(ProgramReason.CANT_START(program=program, detail=detail or str(error))) from None


def _exchange(process: ChildProcess, line: str, seconds: float) -> tuple[dict[str, Any], bool]:
    """The answer, and whether the program keeps running.

    Raises BotError if there is no answer, and RecordError if it is no JSON object.
    """
    output = _Output(seconds)
    has_finished = process.ask(f"{line}\n".encode(), output.read, output.seconds_left)
    if not (has_finished or output.has_answer):
        raise BotError(ProgramReason.NO_ANSWER(seconds=seconds))
    if output.is_too_much:
        raise BotError(ProgramReason.TOO_MUCH(most=MOST_BYTES, lines=MOST_LINES))
    if not (output.text.strip() or output.keeps_running) and (status := process.status(_ENDING_SECONDS)) is not None:
        raise BotError(ProgramReason.ENDED(ending=ending_of(status)))
    return read_object(output.text), has_finished and output.keeps_running


class _Output:
    """What a program prints for one move."""

    def __init__(self, seconds: float) -> None:
        self._deadline = monotonic() + seconds
        self.text = b""
        self.has_answer = self.keeps_running = self.is_too_much = False

    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    def read(self, stream: IO[bytes]) -> None:
        for _ in range(MOST_LINES + 1):
            line = stream.readline(MOST_BYTES + 1)
            self.keeps_running = line.strip() == KEEP_RUNNING.encode()
            if self.keeps_running or not line:
                return
            if self.has_answer:
                continue
            self.text += line
            if len(self.text) > MOST_BYTES:
                break
            # The object was on one line, or this closes one that is laid out on several.
            is_whole = line.rstrip().endswith(b"}") and (line.startswith(b"}") or line.strip() == self.text.strip())
            if is_whole and self.seconds_left() > 0:
                self.has_answer, self._deadline = True, monotonic() + GRACE
        self.is_too_much = not self.has_answer


def check_rules(rules: Rules) -> None:
    """Under others, the program would be shown plays that it can't read, or would often make illegal ones."""
    switches = "plane_kickers", "max_equal_kickers", "quad_as_pairs", "banned"
    if any(getattr(rules, switch) != getattr(RULES, switch) for switch in switches):
        raise ArgumentError(ProgramReason.OTHER_RULES(argument="rules"))


def _suitless(response: int | list[int]) -> int | Hand:
    return response if isinstance(response, int) else Hand.from_ids(response)


def _words(command: object) -> str | list[str]:
    """On Windows text stays text, since there a program splits its own command line."""
    if isinstance(command, str):
        try:
            words = command.strip() if sys.platform == "win32" else shlex.split(command)
        except ValueError:
            words = []
    elif isinstance(command, list | tuple) and all(isinstance(word, str) for word in command):
        words = list(command)
    else:
        raise wrong_type("command", ProgramReason.WANTED_COMMAND, command)
    if not words:
        raise ArgumentError(ProgramReason.BAD_COMMAND(command=str(command)))
    return words
