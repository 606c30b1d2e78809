import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ddz
from support import any_rules, hands
from support.reference import DECK

ROWS = np.array([ddz.Hand(cards).counts for cards in ("3334", "", "34", "BR")])
CALLS = [ddz.batch.classify, ddz.batch.legal_moves, ddz.batch.fewest_plays]


def test_the_tables_of_ids():
    plays, kinds = ddz.all_plays("house"), list(ddz.Kind)
    assert ddz.batch.pass_id("house") == len(plays) - 1
    assert np.array_equal(ddz.batch.play_counts("house"), [play.cards.counts for play in plays])
    bodies = [[kinds.index(play.kind), play.length, play.rank or 0] for play in plays]
    assert ddz.batch.play_bodies("house").tolist() == bodies


def test_classify():
    ids = ddz.batch.classify(ROWS, rules="house")
    assert ids.dtype == np.int32
    assert ids.tolist() == [41, 6737, 2**31 - 1, 6736]
    assert ddz.batch.classify(ROWS, last=0, rules="house").tolist() == [ddz.batch.NO_PLAY, *ids[1:]]


@settings(max_examples=60)
@given(st.lists(hands(most=30), min_size=1, max_size=6), any_rules, st.randoms(use_true_random=True))
def test_a_batch_matches_single_calls(cards, rules, rng):
    def classified(hand, last):
        try:
            return ddz.action_id(ddz.classify(hand, last=last, rules=rules), rules)
        except ddz.IllegalPlayError:
            return ddz.batch.NO_PLAY

    def some_lead(hand):
        return rng.choice(ddz.legal_moves(hand, rules=rules))

    pairs = [(ddz.Hand(hand), last) for hand in cards for last in (ddz.PASS, some_lead(hand))]
    pairs += [(some_lead(hand).cards, last) for hand, last in pairs]
    counts = [hand.counts for hand, _ in pairs]
    last_ids = [ddz.action_id(last, rules) for _, last in pairs]
    ids, offsets = ddz.batch.legal_moves(counts, last=last_ids, rules=rules)
    moves = [[ddz.all_plays(rules)[number] for number in row] for row in np.split(ids, offsets[1:-1])]
    assert moves == [ddz.legal_moves(hand, last=last, rules=rules) for hand, last in pairs]
    assert ddz.batch.classify(counts, last=last_ids, rules=rules).tolist() == [classified(*pair) for pair in pairs]
    fewest = [len(ddz.fewest_plays(hand, rules=rules)) for hand, _ in pairs]
    assert ddz.batch.fewest_plays(counts, rules=rules).tolist() == fewest


def test_the_output_grows_to_fit():
    counts = [ddz.Hand("3").counts] * 100 + [ddz.Hand(DECK).counts] * 40
    ids, offsets = ddz.batch.legal_moves(counts, rules="loose")
    assert np.array_equal(ids, np.concatenate([[0] * 100, np.tile(np.arange(34152), 40)]))
    assert np.diff(offsets).tolist() == [1] * 100 + [34152] * 40


@pytest.mark.parametrize(
    "counts",
    [
        ROWS.tolist(),
        *(ROWS.astype(dtype) for dtype in ("i1", "u2", ">i4", "i8", "u8", object)),
        np.asfortranarray(ROWS),
        np.repeat(ROWS, 2, axis=1)[:, ::2],
        ROWS[::-1].copy()[::-1],
        np.frombuffer(ROWS.tobytes(), np.uint8).reshape(-1, 15),
    ],
)
def test_any_integer_array_will_do(counts):
    last = np.full(8, 6737, ">u8")[::2]
    assert ddz.batch.classify(counts, last=last, rules="house").tolist() == [41, 6737, ddz.batch.NO_PLAY, 6736]
    assert ddz.batch.legal_moves(counts, last=last, rules="house")[1].tolist() == [0, 5, 5, 7, 10]
    assert ddz.batch.fewest_plays(counts).tolist() == [1, 0, 2, 1]


@pytest.mark.parametrize("counts", [[], np.empty((0, 15), int)])
def test_empty_batches(counts):
    ids, offsets = ddz.batch.legal_moves(counts, last=[], rules="house")
    assert (ids.tolist(), offsets.tolist()) == ([], [0])
    assert ddz.batch.classify(counts, rules="house").shape == ddz.batch.fewest_plays(counts).shape == (0,)


def with_count(value, rank=0):
    counts = ROWS.tolist()
    counts[2][rank] = value
    return counts


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("counts", "error", "cause"),
    [
        (ROWS[0], ddz.ArgumentError, r"shape \[N, 15\]"),
        (ROWS[None], ddz.ArgumentError, r"shape \[N, 15\]"),
        (ROWS[:, :14], ddz.ArgumentError, "15 columns"),
        ([[0] * 15, [0]], ddz.ArgumentError, "rectangular"),
        (with_count(5), ddz.ArgumentError, "row 2 of counts has 5 cards of rank 3"),
        (with_count(16), ddz.ArgumentError, "row 2 of counts has 16 cards of rank 3"),
        (with_count(2, rank=14), ddz.ArgumentError, "row 2 of counts has the red joker twice"),
        (with_count(256), ddz.ArgumentError, r"counts\[2, 0\] is far too large"),
        (with_count(2**70), ddz.ArgumentError, r"counts\[2, 0\] is far too large"),
        (with_count(-1), ddz.ArgumentError, r"counts\[2, 0\] is negative"),
        (with_count(1.5), TypeError, "integers"),
        (None, TypeError, "integers"),
        ("334", TypeError, "integers"),
    ],
)
def test_bad_counts(call, counts, error, cause):
    with pytest.raises(error, match=cause):
        call(counts, rules="house")


@pytest.mark.parametrize("call", CALLS[:2])
@pytest.mark.parametrize(
    ("last", "error", "cause"),
    [
        ([0, 0], ddz.ArgumentError, "2 ids for 4 rows"),
        ([[0] * 4], ddz.ArgumentError, r"shape \[N\]"),
        ([0, 6738, 0, 0], ddz.ArgumentError, r"last\[1\] is 6738"),
        (np.full(4, -1, np.int32), ddz.ArgumentError, r"last\[0\] is -1"),
        (2**32, ddz.ArgumentError, "far too large"),
        ([0, 0, 15, 0], ddz.IllegalPlayError, r"last\[2\]: .* pair is banned"),
        ([0.0] * 4, TypeError, "integers"),
    ],
)
def test_bad_last(call, last, error, cause):
    with pytest.raises(error, match=cause):
        call(ROWS, last=last, rules=ddz.Rules(banned=["pair"]))


@pytest.mark.parametrize("switches", list(itertools.product(["two", "each"], [1, 2, 3, 4], *[[False, True]] * 3)))
def test_the_ids_of_leads_under_every_kicker_rule(switches):
    names = ["plane_kickers", "max_equal_kickers", "adjacent_kickers", "joker_kickers", "quad_as_pairs"]
    rules = ddz.Rules(**dict(zip(names, switches, strict=True)))
    cards = [DECK, "33334445556KK2222BR", "34456789TJQKKKAAA22R", "3377778888999TTTTB"]
    ids, offsets = ddz.batch.legal_moves([ddz.Hand(hand).counts for hand in cards], rules=rules)
    table = ddz.batch.play_counts(rules)[:-1]
    for hand, row in zip(cards, np.split(ids, offsets[1:-1]), strict=True):
        assert np.array_equal(row, np.flatnonzero((table <= ddz.Hand(hand).counts).all(axis=1)))
