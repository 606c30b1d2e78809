# SHIM
from ddz.puzzles._grades import *  # noqa: F403
