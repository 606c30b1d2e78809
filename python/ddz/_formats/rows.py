# SHIM
from ddz._tables.blocks import *  # noqa: F403
