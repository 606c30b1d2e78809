"""Hands and positions as SVG."""

from ddz_core.game.drawing import hand, position, sprite

__all__ = ["hand", "position", "sprite"]
