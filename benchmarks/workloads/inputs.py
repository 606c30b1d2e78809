"""Seeded inputs, and the loops over them that both the benchmarks and the CI gate run."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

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


def _each(call: Callable[..., object], hands: list[ddz.Hand]) -> Workload:
    def run(rules: ddz.Rules = RULES) -> None:
        for hand in hands:
            call(hand, rules=rules)

    return Workload(len(hands), run)


def _at_once(call: Callable[..., object], hands: list[ddz.Hand], **options: object) -> Workload:
    counts = np.array([hand.counts for hand in hands])
    return Workload(len(hands), lambda: call(counts, rules=RULES, **options))


def kernels() -> dict[str, Workload]:
    hands, turns = [turn.hand for turn in lead_turns()], reply_turns()
    pairs = [(turn.hand, turn.last) for turn in turns]
    last_ids = np.array([ddz.action_id(turn.last, RULES) for turn in turns], np.int32)

    def replies(legal_moves: Callable[..., object] = ddz.legal_moves, rules: ddz.Rules = RULES) -> None:
        for hand, last in pairs:
            legal_moves(hand, last=last, rules=rules)

    return {
        "leads": _each(ddz.legal_moves, hands),
        "batch leads": _at_once(ddz.batch.legal_moves, hands),
        "replies": Workload(len(pairs), replies),
        "batch replies": _at_once(ddz.batch.legal_moves, [turn.hand for turn in turns], last=last_ids),
        "classify": _each(ddz.classify, played_cards()),
        "batch classify": _at_once(ddz.batch.classify, played_cards()),
        "fewest plays": _each(ddz.fewest_plays, hands[:200]),
        "batch fewest plays": _at_once(ddz.batch.fewest_plays, hands[:200]),
    }


def leads(count: int, sizes: Sequence[int]) -> list[ddz.Position]:
    """The landlord's lead, in hands of these sizes."""
    return [ddz.Position(*deal, landlord=0, rules=RULES) for deal in deals(count, sizes)]


def name_of(sizes: Sequence[int]) -> str:
    return " v ".join(map(str, sizes))


def searches() -> dict[str, Workload]:
    """The work of the solver and its evaluator, which node counts don't show."""

    def solving(positions: list[ddz.Position]) -> Workload:
        return Workload(len(positions), lambda: [ddz.solve(position, node_limit=1000) for position in positions])

    counts = np.array([[hand.counts for hand in deal] for deal in deals(200)])
    return {
        "small solves": solving(leads(200, (6, 5, 5))),
        "large solves": solving(leads(10, (20, 17)) + leads(10, (20, 17, 17))),
        "batch estimates": Workload(len(counts), lambda: ddz.batch.estimate(counts, landlord=0, rules=RULES)),
    }


def endgames() -> dict[str, tuple[list[ddz.Position], bool]]:
    """Positions, and whether to find their quickest wins."""
    plain = {name_of(sizes): (leads(40, sizes), False) for sizes in [(14, 14), (20, 17), (12, 10, 10), (20, 17, 17)]}
    return plain | {"shortest 8 v 7 v 7": (leads(40, (8, 7, 7)), True)}
