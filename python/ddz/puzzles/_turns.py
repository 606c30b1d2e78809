# SHIM
from ddz.puzzles._main_line import *  # noqa: F403
