# SHIM
from ddz.puzzles._files import *  # noqa: F403
