"""Dou Dizhu: cards, legal moves, whole games and an exact endgame solver."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from ddz._solver.solutions import Outcome, Progress, Solution
from ddz._solver.solver import Solver, analyze, estimate, solve
from ddz_core.base.enums import Kind, Phase, Rank
from ddz_core.base.errors import (
    ArgumentError,
    DdzError,
    IllegalPlayError,
    NotationError,
    PositionError,
    Reason,
    RecordError,
)
from ddz_core.game.actions import action_id, decode_action
from ddz_core.game.bid import CALL, DOUBLE, ROB, SUPER_DOUBLE, Bid
from ddz_core.game.game import Game, View
from ddz_core.game.position import Position
from ddz_core.plays.action_ids import all_plays
from ddz_core.plays.fewest_plays import fewest_plays
from ddz_core.plays.hand import Hand
from ddz_core.plays.legal import classify, legal_moves, readings
from ddz_core.plays.play import PASS, Play
from ddz_core.plays.rules import PRESETS, Rules

__all__ = [
    "CALL",
    "DOUBLE",
    "PASS",
    "PRESETS",
    "ROB",
    "SUPER_DOUBLE",
    "ArgumentError",
    "Bid",
    "Collector",
    "DdzError",
    "Features",
    "Game",
    "Hand",
    "IllegalPlayError",
    "Kind",
    "NotationError",
    "Outcome",
    "Phase",
    "Play",
    "Position",
    "PositionError",
    "Progress",
    "Rank",
    "Reason",
    "RecordError",
    "Rules",
    "Solution",
    "Solver",
    "Step",
    "Trajectories",
    "VecEnv",
    "View",
    "action_id",
    "advise",
    "all_plays",
    "analysis",
    "analyze",
    "arena",
    "batch",
    "bots",
    "botzone",
    "classify",
    "decode_action",
    "encode",
    "estimate",
    "explain",
    "fewest_plays",
    "legal_moves",
    "puzzles",
    "readings",
    "review",
    "sessions",
    "sheets",
    "solve",
    "solve_many",
    "strategy",
    "svg",
]

# These load on first use, since most programs need few of them, and NumPy takes longer to import than all the rest.
_LAZY_MODULES = ("analysis", "arena", "batch", "bots", "botzone", "compat", "puzzles", "sessions", "sheets", "svg")
_LAZY_NAMES = {
    **dict.fromkeys(("Features", "Step", "VecEnv", "encode"), "_vecenv"),
    **dict.fromkeys(("Collector", "Trajectories"), "_trajectories"),
    **dict.fromkeys(("advise", "explain", "review", "strategy"), "analysis"),
    "solve_many": "_solver.many",
    "_restore": "_pickles",  # every pickle names it
}

if TYPE_CHECKING:
    from ddz import analysis, arena, batch, bots, botzone, puzzles, sessions, sheets, svg
    from ddz import compat as compat
    from ddz._pickles import _restore as _restore
    from ddz._solver.many import solve_many
    from ddz._trajectories import Collector, Trajectories
    from ddz._vecenv import Features, Step, VecEnv, encode
    from ddz.analysis import advise, explain, review, strategy

    __version__: str
else:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return _import_module("importlib.metadata").version("ddz")
        if name in _LAZY_NAMES:
            globals()[name] = getattr(_import_module(f"ddz.{_LAZY_NAMES[name]}"), name)
            return globals()[name]
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module 'ddz' has no attribute {name!r}")
        return _import_module(f"ddz.{name}")


def __dir__() -> list[str]:
    return [*__all__, *(name for name in globals() if name.startswith("__"))]
