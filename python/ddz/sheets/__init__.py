"""Puzzles on paper."""

from ddz.sheets._html import html

__all__ = ["html"]
