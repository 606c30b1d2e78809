"""Matches and leagues between bots, with intervals, ratings and a sequential test."""

from ddz._players.errors import BotError
from ddz.arena._calls import BotSpec, league, run
from ddz.arena._results import BotResult, DealResults, Interval, Result, RoleResult, SprtResult
from ddz.arena._statistics import Sprt

__all__ = [
    "BotError",
    "BotResult",
    "BotSpec",
    "DealResults",
    "Interval",
    "Result",
    "RoleResult",
    "Sprt",
    "SprtResult",
    "league",
    "run",
]
