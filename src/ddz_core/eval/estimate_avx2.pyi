from ddz_core.eval.estimate_plain import *  # noqa: F403
