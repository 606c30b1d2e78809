"""Puzzles: reading files of them, grading them, and making new ones."""

from ddz.puzzles._generate import generate
from ddz.puzzles._grades import THEMES, Grade, grade
from ddz.puzzles._read import Puzzle, read

__all__ = ["THEMES", "Grade", "Puzzle", "generate", "grade", "read"]
