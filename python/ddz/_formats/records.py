# SHIM
from ddz_core.game.records import MAX_DEPTH as MAX_DEPTH
from ddz_core.game.records import MAX_SIZE as MAX_SIZE
from ddz_core.game.records import read as read
from ddz_core.game.records import write as write
