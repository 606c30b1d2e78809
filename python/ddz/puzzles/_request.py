# SHIM
from ddz.puzzles._attempts import *  # noqa: F403
