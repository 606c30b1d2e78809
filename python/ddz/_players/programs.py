"""External programs as players, named `PROTOCOL:COMMAND`. Such a name must come from the user, never from a file."""

from collections.abc import Callable
from importlib import import_module
from typing import Protocol

import ddz

# Each protocol's class, as `module:name`. It is called with the command, once for each seat of each game.
PROTOCOLS: dict[str, str] = {}


class Program(Protocol):
    def act(self, view: ddz.View) -> object:
        """Its move. What it raises is reported as the bot's fault."""

    def close(self) -> None:
        """Called once, when its game is over or is given up."""


def program_class(protocol: str) -> Callable[[str], Program]:
    module, _, name = PROTOCOLS[protocol].partition(":")
    found: Callable[[str], Program] = getattr(import_module(module), name)
    return found
