# SHIM
from ddz._notation.moves import *  # noqa: F403
