# SHIM
from ddz_core.game.errors import DealReason as DealReason
from ddz_core.game.errors import HistoryReason as HistoryReason
from ddz_core.game.errors import MoveReason as MoveReason
from ddz_core.game.errors import PositionReason as PositionReason
