"""The bots that the command line names, and one of them in its seat."""

import os
import re
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from time import perf_counter

import ddz
import ddz.bots
from ddz._formats.text import printable
from ddz._players.seeds import derived
from ddz._players.user_bots import Act, described, hosting, own_bot, stand_in_bid


class BotFault(Exception):
    """A bot raised, or made an illegal move. Its text says which, and what the bot was shown."""


@dataclass(frozen=True)
class Entrant:
    """A bot by name: `greedy`, `search:1000` with an effort, or `module:callable`."""

    name: str
    ours: str | None = None
    effort: int | None = None

    @classmethod
    def named(cls, name: str) -> "Entrant":
        """It imports nothing: a module may be only where the games are played, and may not survive a fork."""
        module, _, rest = name.partition(":")
        if module.lower() in ddz.bots.NAMES and re.fullmatch(r"(\d[\d_,]{0,20})?", rest):
            effort = int(re.sub("[_,]", "", rest)) if rest else None
            ddz.bots.make(module.lower(), 0, effort=effort)
            return cls(name.lower(), module.lower(), effort)
        if module.endswith(".py") or "/" in name or "\\" in name or (not rest and os.path.isfile(f"{module}.py")):
            raise ddz.ArgumentError(f"{name!r} names a file; {_as_module(module, rest or 'act')}")
        if not all(part.isidentifier() for part in [*module.split("."), *rest.split(".")]):
            raise ddz.ArgumentError(
                f"there is no bot {name[:60]!r}; give {', '.join(ddz.bots.NAMES)}, search:EFFORT or module:callable"
            )
        return cls(name)

    def load(self) -> None:
        """Raises ArgumentError if it can't be found."""
        if self.ours is None:
            with hosting():
                own_bot(self.name)

    def seated(self, view: ddz.View, seed: int) -> Act | None:
        if self.ours is None:
            return own_bot(self.name).seated(view, seed)
        return ddz.bots.make(self.ours, seed, effort=self.effort).act


def _as_module(path: str, function: str) -> str:
    """How to name a function in a file."""
    parts = re.split(r"[/\\]", os.path.normpath(path).removesuffix(".py"))
    if all(part.isidentifier() for part in [*parts, *function.split(".")]):
        return f"for {function} in it, write {'.'.join(parts)}:{function}"
    return "it must be in or below the current folder, and for act in ./bots/mine.py, write bots.mine:act"


def host_of(*entrants: Entrant) -> AbstractContextManager[None]:
    """What their moves must be made in."""
    return nullcontext() if all(entrant.ours for entrant in entrants) else hosting()


class Player:
    """An entrant in one seat of one game. It sees nothing but that seat's views."""

    def __init__(self, entrant: Entrant, seat: int, game_seed: int) -> None:
        self._entrant, self._seat = entrant, seat
        self._seed = derived(game_seed, "seat", seat)
        self._act: Act | None = None
        self.moves, self.seconds = 0, 0.0

    def move_in(self, game: ddz.Game) -> None:
        view = game.view(self._seat)
        try:
            self._act = self._act or self._entrant.seated(view, self._seed)
            started = perf_counter()
            move = (self._act or stand_in_bid)(view)
            self.seconds += perf_counter() - started
        except (Exception, SystemExit) as error:
            raise self._fault(f"raised {described(error)}", view) from None
        if move is None:
            raise self._fault('returned None; a bot returns its move, or "pass"', view)
        try:
            game.step(move)
        except (ddz.DdzError, TypeError) as error:
            raise self._fault(f"made an illegal move: {printable(str(error))}", view) from None
        self.moves += 1

    def _fault(self, what: str, view: ddz.View) -> BotFault:
        return BotFault(f"{self._entrant.name}, in seat {self._seat}, {what}\nIt was to move in {view!r}")
