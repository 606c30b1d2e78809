"""How many times as fast as a peer we mean to be."""

from typing import NamedTuple


class Target(NamedTuple):
    label: str
    task: str  # a benchmark's group
    ours: str
    peer: str
    ratio: int


TARGETS = [
    Target("the leads of a 20-card hand", "leads", "ddz", "OpenSpiel", 10),
    Target("the same in a NumPy batch", "leads", "ddz.batch", "OpenSpiel", 44),
    Target("the replies to a play", "replies", "ddz", "OpenSpiel", 3),
    Target("classifying a play", "classify", "ddz", "DouZero", 10),
    Target("a move of a `Game`", "moves", "ddz.Game", "OpenSpiel", 3),
    Target("a move of a `VecEnv`", "moves", "ddz.VecEnv", "OpenSpiel", 45),
    Target("the same with DouZero's features", "DouZero obs", "ddz.VecEnv", "DouZero", 300),
    Target("a move of a random playout", "moves", "ddz.batch", "OpenSpiel", 45),
    Target("a move of the DouZero drop-in", "DouZero obs", "ddz.compat", "DouZero", 15),
    Target("a move of the RLCard drop-in", "RLCard obs", "ddz.compat", "RLCard", 10),
]
