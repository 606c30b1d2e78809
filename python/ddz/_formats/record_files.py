# SHIM
from ddz._tables.record_files import *  # noqa: F403
