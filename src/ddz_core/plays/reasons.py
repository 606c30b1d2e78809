# SHIM
from ddz_core.plays.errors import CardsReason as CardsReason
from ddz_core.plays.errors import Holder as Holder
from ddz_core.plays.errors import PlayReason as PlayReason
from ddz_core.plays.errors import PlayRule as PlayRule
