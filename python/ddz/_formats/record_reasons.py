# SHIM
from ddz_core.game.errors import RecordReason as RecordReason
