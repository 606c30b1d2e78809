from ddz_core.search.engine_plain import *  # noqa: F403
