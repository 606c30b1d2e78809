# SHIM
from ddz._tables.json_values import *  # noqa: F403
