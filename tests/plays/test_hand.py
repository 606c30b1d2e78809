import numpy as np
import pytest

import ddz
from support.reference import DECK, in_order


def test_a_hand_is_a_collection_of_ranks():
    hand = ddz.Hand("3 3 3 4 10 J")
    assert (str(hand), len(hand)) == ("3334TJ", 6)
    assert list(hand) == [*[ddz.Rank.THREE] * 3, ddz.Rank.FOUR, ddz.Rank.TEN, ddz.Rank.JACK]
    assert all(part in hand for part in ("33", "", ddz.Rank.TEN, ddz.Hand("4J"), ddz.classify("3334")))
    assert not any(part in hand for part in ("44", "3333", ddz.Rank.RED_JOKER))
    assert not ddz.Hand()
    assert len(ddz.Hand(DECK)) == 54


def test_adding_and_taking_away():
    hand = ddz.Hand("3334")
    assert hand + "3R" == "3R" + hand == ddz.Hand("33334R")
    assert hand - ddz.classify("33") == "333344" - hand == ddz.Hand("34")
    assert hand - ddz.PASS == hand
    with pytest.raises(ddz.ArgumentError, match="5 cards of rank 3"):
        hand + "33"
    with pytest.raises(ddz.ArgumentError, match="8 cards of rank 3"):
        ddz.Hand(DECK) + DECK
    with pytest.raises(ddz.ArgumentError, match="3334 doesn't hold 44"):
        hand - "44"
    with pytest.raises(TypeError):
        hand + 3


def test_counts():
    hand = ddz.Hand("33342R")
    assert hand.counts.dtype == np.uint8
    assert hand.counts.tolist() == [3, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1]
    assert hand.counts[ddz.Rank.TWO] == 1
    assert ddz.Hand.from_counts(hand.counts) == ddz.Hand.from_counts(hand.counts.tolist()) == hand
    hand.counts[0] = 0
    assert str(hand) == "33342R"


@pytest.mark.parametrize(
    ("counts", "error", "cause"),
    [
        ([0] * 14, ddz.ArgumentError, "15 entries"),
        ([5] + [0] * 14, ddz.ArgumentError, "count of 3 must be from 0 to 4, not 5"),
        ([0] * 14 + [2], ddz.ArgumentError, "count of R must be from 0 to 1"),
        ([-1] * 15, ddz.ArgumentError, "not -1"),
        ([10**5000] * 15, ddz.ArgumentError, "huge"),
        ([1.0] * 15, TypeError, "integer, not float"),
        (np.zeros((15, 2), int), TypeError, "integer"),
        ("3" * 15, TypeError, "sequence of integers"),
        (None, TypeError, "sequence of integers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_counts(counts, error, cause):
    with pytest.raises(error, match=cause):
        ddz.Hand.from_counts(counts)


def test_card_ids():
    assert str(ddz.Hand.from_ids([0, 1, 53])) == "33R"
    assert [str(ddz.Hand.from_ids([number])) for number in np.arange(54)] == list(in_order(DECK))
    assert ddz.Hand("33B").pick_ids([52, 7, 3, 0, 1, 53]) == [52, 3, 0]
    with pytest.raises(ddz.ArgumentError, match="lack 3B"):
        ddz.Hand("33B").pick_ids([0, 53])


@pytest.mark.parametrize("call", [ddz.Hand.from_ids, ddz.Hand("3").pick_ids])
@pytest.mark.parametrize(("ids", "cause"), [([54], "0 to 53"), ([-1], "0 to 53"), ([0, 0], "twice")])
def test_bad_card_ids(call, ids, cause):
    with pytest.raises(ddz.ArgumentError, match=cause):
        call(ids)
