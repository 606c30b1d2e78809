"""Dou Dizhu: cards, legal moves and an exact endgame solver."""

from ddz._pickles import _restore as _restore
from ddz_core.enums import Kind, Rank
from ddz_core.errors import ArgumentError, DdzError, IllegalPlayError, NotationError, PositionError
from ddz_core.hand import Hand
from ddz_core.legal import classify, legal_moves, readings
from ddz_core.plays import PASS, Play
from ddz_core.position import Position
from ddz_core.rules import PRESETS, Rules

__all__ = [
    "PASS",
    "PRESETS",
    "ArgumentError",
    "DdzError",
    "Hand",
    "IllegalPlayError",
    "Kind",
    "NotationError",
    "Play",
    "Position",
    "PositionError",
    "Rank",
    "Rules",
    "classify",
    "legal_moves",
    "readings",
]
