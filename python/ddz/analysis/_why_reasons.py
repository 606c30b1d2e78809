# SHIM
from ddz.analysis._errors import Player as Player
from ddz.analysis._errors import Why as Why
from ddz.analysis._errors import player as player
