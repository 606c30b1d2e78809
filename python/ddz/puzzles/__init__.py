"""Puzzles: reading files of them, grading them, making new ones, and practising one's own mistakes."""

from ddz.puzzles._exercises import Exercise, Verdict, due, exercises
from ddz.puzzles._generate import generate
from ddz.puzzles._grades import THEMES, Grade, grade
from ddz.puzzles._read import Puzzle, read
from ddz.puzzles._schedule import MissedIdea, Schedule, missed_ideas

__all__ = [
    "THEMES",
    "Exercise",
    "Grade",
    "MissedIdea",
    "Puzzle",
    "Schedule",
    "Verdict",
    "due",
    "exercises",
    "generate",
    "grade",
    "missed_ideas",
    "read",
]
