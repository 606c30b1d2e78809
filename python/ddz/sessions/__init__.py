"""A play-along, advice turn by turn and a game against bots, for any front end to show; and games from files."""

from ddz.sessions._advisor import Advisor
from ddz.sessions._game import GameSession
from ddz.sessions._game_files import read_game
from ddz.sessions._play_along import Advice, PlayAlong

__all__ = ["Advice", "Advisor", "GameSession", "PlayAlong", "read_game"]
