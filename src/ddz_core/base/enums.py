"""Ranks, kinds of play, phases and rewards, in the order in which the kernels number them."""

from enum import IntEnum, StrEnum

LETTERS = "3456789TJQKA2BR"


class Rank(IntEnum):
    """A card's rank, low to high. It indexes a vector of counts."""

    __module__ = "ddz"

    THREE = 0
    FOUR = 1
    FIVE = 2
    SIX = 3
    SEVEN = 4
    EIGHT = 5
    NINE = 6
    TEN = 7
    JACK = 8
    QUEEN = 9
    KING = 10
    ACE = 11
    TWO = 12
    BLACK_JOKER = 13
    RED_JOKER = 14

    def __repr__(self) -> str:
        return f"ddz.Rank.{self.name}"


class Kind(StrEnum):
    """A kind of play, in action-id order."""

    __module__ = "ddz"

    SINGLE = "single"
    PAIR = "pair"
    TRIPLE = "triple"
    TRIPLE_SINGLE = "triple_single"
    TRIPLE_PAIR = "triple_pair"
    STRAIGHT = "straight"
    PAIR_CHAIN = "pair_chain"
    PLANE = "plane"
    PLANE_SINGLES = "plane_singles"
    PLANE_PAIRS = "plane_pairs"
    FOUR_SINGLES = "four_singles"
    FOUR_PAIRS = "four_pairs"
    BOMB = "bomb"
    ROCKET = "rocket"
    PASS = "pass"

    def __repr__(self) -> str:
        return f"ddz.Kind.{self.name}"


BOMBS = (Kind.BOMB, Kind.ROCKET)


class Phase(StrEnum):
    """How far a game has come. Under rules with `doubling`, DOUBLING comes between BIDDING and PLAYING."""

    __module__ = "ddz"

    BIDDING = "bidding"
    PLAYING = "playing"
    OVER = "over"
    DOUBLING = "doubling"

    def __repr__(self) -> str:
        return f"ddz.Phase.{self.name}"


RANKS = tuple(Rank)
KINDS = tuple(Kind)
REWARDS = ("score", "wp", "adp", "logadp")
