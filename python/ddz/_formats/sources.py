# SHIM
from ddz._tables.files import *  # noqa: F403
