"""Files of puzzles."""

from ddz.puzzles._read import Puzzle, read

__all__ = ["Puzzle", "read"]
