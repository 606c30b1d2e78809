"""Players that bid and play from a `View` alone, under any rule set."""

from ddz.bots._bots import LEVELS, NAMES, Bot, Forecast, SearchBot, make

__all__ = ["LEVELS", "NAMES", "Bot", "Forecast", "SearchBot", "make"]
