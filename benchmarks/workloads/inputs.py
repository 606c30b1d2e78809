"""Seeded deals, turns and positions, which the workloads share."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import ddz

RULES = ddz.Rules.named("standard")

# OpenSpiel lacks some plays of these kinds, so the games that it has to follow leave them out.
_LEFT_OUT = {"plane_singles", "plane_pairs", "four_singles", "four_pairs"}


class Turn(NamedTuple):
    """A moment of a game: the deal, the moves so far, and what they lead to."""

    deal: tuple[ddz.Hand, ...]
    moves: tuple[ddz.Play, ...]
    hand: ddz.Hand
    last: ddz.Play | None


class Workload(NamedTuple):
    calls: int
    run: Callable[[], object]


def deals(count: int, sizes: Sequence[int] = (20, 17, 17)) -> Iterator[tuple[ddz.Hand, ...]]:
    rng = random.Random(f"deals {list(sizes)}")
    for _ in range(count):
        deck = rng.sample(range(54), 54)
        yield tuple(ddz.Hand.from_ids(deck.pop() for _ in range(size)) for size in sizes)


@cache
def lead_turns() -> list[Turn]:
    """The landlord's first lead, in 1,000 deals."""
    return [Turn(deal, (), deal[0], None) for deal in deals(1000)]


@cache
def reply_turns() -> list[Turn]:
    """Every reply of 40 games of random play."""
    rng, turns = random.Random("replies"), []
    for deal in deals(40):
        position, moves = ddz.Position(*deal, landlord=0, rules=RULES), ()
        while not position.is_over:
            hand = position.hands[position.turn]
            if position.last is not None:
                turns.append(Turn(deal, moves, hand, position.last))
            move = rng.choice([move for move in position.legal_moves() if _every_peer_has(move, hand)])
            position, moves = position.after(move), (*moves, move)
    return turns


def _every_peer_has(move: ddz.Play, hand: ddz.Hand) -> bool:
    return move.kind not in _LEFT_OUT and not (move.length > 1 and hand.counts[move.rank] == 4)


@cache
def played_cards() -> list[ddz.Hand]:
    """The cards of one random lead from each of the 1,000 hands."""
    rng = random.Random("plays")
    return [rng.choice(ddz.legal_moves(turn.hand, rules=RULES)).cards for turn in lead_turns()]


def leads(count: int, sizes: Sequence[int]) -> list[ddz.Position]:
    """The landlord's lead, in hands of these sizes."""
    return [ddz.Position(*deal, landlord=0, rules=RULES) for deal in deals(count, sizes)]


def name_of(sizes: Sequence[int]) -> str:
    return " v ".join(map(str, sizes))
