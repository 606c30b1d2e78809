"""A bot on the site's end of the protocol: lines in, lines out."""

import json
from collections.abc import Iterator
from typing import IO, Any, Self

from ddz._players.botzone_protocol import KEEP_RUNNING, MOST_BYTES, RULES, field_of, read_list, read_object
from ddz._players.errors import BotzoneReason
from ddz._players.players import Entrant, Player, host_of
from ddz.botzone._reading import read_turn
from ddz_core.base.arguments import integer, wrong_type
from ddz_core.base.errors import RecordError
from ddz_core.base.reasons import Wanted
from ddz_core.game.bid import Bid


class Responder:
    """Answers a judge of either game. `bot` is a name as on the command line, or a function from a View to a move.

    It is a context manager, which matters only if the bot is itself a program.
    """

    __module__ = "ddz.botzone"

    def __init__(self, bot: object = "search", *, seed: int = 0) -> None:
        self._entrant, self._seed = Entrant(bot), integer(seed, "seed", 0, 2**64 - 1)
        self._entrant.load()
        self._entrant.check_rules(RULES)
        self._requests: list[Any] = []
        self._responses: list[Any] = []
        self._player: Player | None = None

    def respond(self, line: str | bytes) -> str:
        """The line `{"response": ...}`, without its end.

        A line with "requests" and "responses" starts afresh, and a bare request goes on from the line before. A line
        that is refused changes nothing. If the bot fails, it raises `ddz.arena.BotError`.
        """
        if not isinstance(line, str | bytes):
            raise wrong_type("line", Wanted.TEXT, line)
        message = read_object(line)
        if is_whole := "requests" in message:
            requests, responses = (read_list(field_of(message, field), field) for field in ("requests", "responses"))
        else:
            requests, responses = [*self._requests, message], self._responses
        view, held = read_turn(requests, responses)
        if is_whole or self._player is None:
            self.close()
            self._player = Player(self._entrant, view.seat, self._seed)
        game = view.sample(seed=0)  # it checks the move, and the bot is shown only the view
        with host_of(self._entrant):
            move = self._player.move_in(game)
        if isinstance(move, Bid):
            response: int | list[int] = move.value
        else:
            response = 0 if view.landlord is None else sorted(move.cards.pick_ids(held))
        self._requests, self._responses = requests, [*responses, response]
        return json.dumps({"response": response})

    def close(self) -> None:
        if self._player:
            self._player.close()
        self._player = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def answers(responder: Responder, stream: IO[bytes] | IO[str], keep_running: bool) -> Iterator[str]:
    """What to print after each line of the stream. It reads no line before it is asked for that line's answer."""
    was_asked = False
    while line := stream.readline(MOST_BYTES + 1):
        if line.strip() or len(line) > MOST_BYTES:
            answer, was_asked = responder.respond(line), True
            yield f"{answer}\n{KEEP_RUNNING}" if keep_running else answer
            if not keep_running:
                return
    if not was_asked:
        raise RecordError(BotzoneReason.NO_INPUT())
