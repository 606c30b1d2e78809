import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ddz
from support import any_rules, hands, reference, texts


def checked_length(hand, rules):
    plays = ddz.fewest_plays(hand, rules=rules)
    assert sum((ddz.classify(play, rules=rules).cards for play in plays), ddz.Hand()) == ddz.Hand(hand)
    assert ddz.batch.fewest_plays([ddz.Hand(hand).counts], rules=rules).tolist() == [len(plays)]
    return len(plays)


def test_the_plays_come_in_id_order():
    assert texts(ddz.fewest_plays("34567999KBR")) == ["999+K", "34567", "BR"]
    assert ddz.fewest_plays("") == []


@pytest.mark.parametrize(
    ("hand", "rules", "fewest"),
    [
        ("3455667789", "house", 2),  # the longest straight is a trap
        ("333344", "house", 2),
        ("333344", "standard", 1),
        ("7777BR", "standard", 2),
        ("7777BR", "loose", 1),
        ("33445566778899TTJJQQKKAA", "house", 2),
        (reference.DECK, ddz.Rules(banned=reference.KINDS[1:]), 54),
        (reference.DECK, ddz.Rules(banned=set(reference.KINDS[1:]) - {"four_pairs"}), 54 - 6 * 7),
    ],
)
def test_known_answers(hand, rules, fewest):
    assert checked_length(hand, rules) == fewest


@settings(max_examples=60)
@given(hands(most=14, ranks=6), any_rules)
def test_matches_the_reference(hand, rules):
    assert checked_length(hand, rules) == reference.fewest_plays(hand, rules)


@settings(max_examples=40)
@given(st.permutations(reference.DECK), st.integers(1, 26), any_rules)
def test_no_first_play_does_better(deck, size, rules):
    """With this true of every hand, the answer is exact by induction; it reaches sizes that the reference can't."""
    hand = ddz.Hand(reference.in_order(deck[:size]))
    rests = [(hand - play).counts for play in ddz.legal_moves(hand, rules=rules)]
    assert checked_length(hand, rules) == 1 + ddz.batch.fewest_plays(rests, rules=rules).min()


@pytest.mark.parametrize("rules", ddz.PRESETS)
def test_the_quick_floor_holds_for_hands_of_triples_and_fours(rules):
    """By the same induction. In such hands whole triples go as kickers."""
    generator = random.Random(rules)
    for _ in range(150):
        ranks = generator.sample(reference.DECK[:52:4], generator.randint(4, 8))
        cards = [card for card in reference.DECK if card in ranks or card in "BR"]
        hand = ddz.Hand(reference.in_order(generator.sample(cards, generator.randint(8, min(len(cards), 20)))))
        rests = [(hand - play).counts for play in ddz.legal_moves(hand, rules=rules)]
        assert checked_length(hand, rules) == 1 + ddz.batch.fewest_plays(rests, rules=rules).min(), hand


@pytest.mark.parametrize("rules", ddz.PRESETS)
def test_the_whole_deck(rules):
    """Enumerating all pairs of long plays shows that three are too few."""
    assert checked_length(reference.DECK, rules) == 4
