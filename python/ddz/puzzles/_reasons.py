# SHIM
from ddz.puzzles._errors import *  # noqa: F403
