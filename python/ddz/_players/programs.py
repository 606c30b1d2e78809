"""External programs as players, named `PROTOCOL:COMMAND`. Such a name must come from the user, never from a file."""

from importlib import import_module
from typing import Protocol

from ddz_core.game.game import View
from ddz_core.plays.rules import Rules

# Each protocol's Launcher, as `module:name`.
PROTOCOLS = {
    "botzone": "ddz.botzone._seating:EITHER",
    "botzone1": "ddz.botzone._seating:FIRST",
    "botzone2": "ddz.botzone._seating:SECOND",
}


class Program(Protocol):
    def act(self, view: View) -> object:
        """Its move. What it raises is reported as the bot's fault."""

    def close(self) -> None:
        """Called once, when its game is over or is given up."""


class Launcher(Protocol):
    def check(self, command: str, rules: Rules) -> None:
        """Raises ArgumentError if it can't play under these rules, or the command is none. It runs nothing."""

    def start(self, command: str, time_limit: float) -> Program:
        """Called once for each seat of each game. The limit is for a move, and is infinite if the user set none."""


def launcher_of(protocol: str) -> Launcher:
    module, _, name = PROTOCOLS[protocol].partition(":")
    found: Launcher = getattr(import_module(module), name)
    return found
