"""A program that speaks the protocol, as a bot."""

import json
import shlex
import sys
import warnings
from collections.abc import Sequence
from numbers import Real
from typing import Any, Self

from ddz._players._reasons import BotError
from ddz._players.user_bots import Assisted
from ddz.botzone._lines import field_of, read_bid, read_ids, take
from ddz.botzone._plays import RULES, is_site_play
from ddz.botzone._process import Process
from ddz.botzone._reasons import ProgramReason
from ddz.botzone._writing import Transcript, transcript_of
from ddz.compat._bids import has_one_round
from ddz_core.base.arguments import integer, wrong_type
from ddz_core.base.enums import Phase
from ddz_core.base.errors import ArgumentError, DdzError, IllegalPlayError, PositionError
from ddz_core.base.reasons import Wanted
from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play
from ddz_core.plays.rules import Rules

TIME_LIMIT = 30.0
MEMORY_LIMIT = 256  # megabytes, as on the site. A program is told it, and not held to it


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
        self._process: Process | None = None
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
        process = self._process = self._process or Process(self._command)
        answer = process.ask(json.dumps(line), self._time_limit)
        if not process.keeps_running:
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
