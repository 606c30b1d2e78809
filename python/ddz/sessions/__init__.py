"""A play-along, advice turn by turn and a game against bots, as objects that any front end can show."""

from ddz.sessions._advisor import Advisor
from ddz.sessions._game import GameSession
from ddz.sessions._play_along import Advice, PlayAlong

__all__ = ["Advice", "Advisor", "GameSession", "PlayAlong"]
