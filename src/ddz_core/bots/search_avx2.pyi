from ddz_core.bots.search_plain import *  # noqa: F403
