# SHIM
from ddz.puzzles._results import *  # noqa: F403
