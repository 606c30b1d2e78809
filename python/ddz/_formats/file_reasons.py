# SHIM
from ddz._tables.errors import *  # noqa: F403
