"""Move generation, classification and fewest plays: a call at a time, and in a batch."""

from collections.abc import Callable

import numpy as np

import ddz
from benchmarks.workloads.inputs import RULES, Workload, lead_turns, played_cards, reply_turns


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
