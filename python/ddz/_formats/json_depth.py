# SHIM
from ddz_core.base.json_depth import *  # noqa: F403
