"""Hands and positions as SVG, with the cards of `cards.svg`."""

from ddz.svg._drawing import hand, position, sprite

__all__ = ["hand", "position", "sprite"]
