"""MAX_MOVES sizes buffers on the stack, so no hand of up to 20 cards may have more moves.

A card more never takes a move away, and every play is legal under one of the two loosest rule sets,
so hands of just 20 cards under those two bound all the rest.
"""

import re
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import ddz

# plane_kickers: the most leads, and a hand that has them
RECORDS = {"two": (372, "56789TTTJJJQQQKKKAAA"), "each": (521, "3456789TJJJQQQKKKAAA")}


def loosest(plane_kickers):
    return ddz.Rules.named("loose").replace(plane_kickers=plane_kickers)


@pytest.mark.parametrize("plane_kickers", RECORDS)
def test_the_record_hand_fits(plane_kickers):
    most, hand = RECORDS[plane_kickers]
    source = (Path(__file__).parents[2] / "src/ddz_core/plays/movegen.pxd").read_text()
    assert len(ddz.legal_moves(hand, rules=loosest(plane_kickers))) == most
    assert most + 1 <= int(re.search(r"MAX_MOVES = (\d+)", source)[1])


def every_hand():
    """All vectors of counts that sum to 20, in batches."""
    low = np.array(list(product(range(5), repeat=7)), np.uint8)
    high = np.array(list(product(*[range(5)] * 6, range(2), range(2))), np.uint8)
    high_by_size = [high[high.sum(axis=1) == size] for size in range(21)]
    for start in low[low.sum(axis=1) <= 20]:
        ends = high_by_size[20 - start.sum()]
        yield np.hstack([np.broadcast_to(start, (len(ends), 7)), ends])


@pytest.mark.exhaustive
@pytest.mark.parametrize("plane_kickers", RECORDS)
def test_no_hand_beats_the_record(plane_kickers):
    rules = loosest(plane_kickers)
    most = max(np.diff(ddz.batch.legal_moves(counts, rules=rules)[1]).max() for counts in every_hand())
    assert most == RECORDS[plane_kickers][0]
