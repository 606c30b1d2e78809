import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ddz
from support import any_rules, described, hands, reference, table, texts


def test_leads_and_replies():
    assert texts(ddz.legal_moves("3334BR")) == ["3", "4", "B", "R", "33", "333", "333+4", "333+B", "333+R", "BR"]
    assert texts(ddz.legal_moves("3444455BR", last="44")) == ["55", "4444", "BR", "pass"]
    assert ddz.legal_moves("2222", last="BR") == ddz.legal_moves("", last="3") == [ddz.PASS]
    assert ddz.legal_moves("334", last=ddz.PASS) == ddz.legal_moves("334")
    assert ddz.legal_moves("") == []


def test_the_hand_and_the_last_play_may_share_cards():
    assert texts(ddz.legal_moves("BR", last="B")) == ["R", "BR", "pass"]


@settings(max_examples=80)
@given(hands(ranks=6), any_rules, st.randoms(use_true_random=True))
def test_moves_match_the_reference(hand, rules, rng):
    check_against_the_reference(hand, rules, rng)


@settings(max_examples=15)
@given(
    st.sets(st.sampled_from(reference.LETTERS), min_size=7, max_size=11), any_rules, st.randoms(use_true_random=True)
)
def test_straights_match_the_reference(letters, rules, rng):
    check_against_the_reference(reference.in_order(letters), rules, rng)


def check_against_the_reference(hand, rules, rng):
    leads = ddz.legal_moves(hand, rules=rules)
    assert described(leads) == described(reference.legal_moves(hand, None, rules))
    for last in rng.sample(leads, min(len(leads), 10)):
        replies = ddz.legal_moves(hand, last=last, rules=rules)
        assert described(replies) == described(reference.legal_moves(hand, last, rules))
        assert replies[:-1] == [play for play in leads if play.beats(last)]


def perft(position, depth):
    """How many sequences of `depth` moves there are."""
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(perft(position.after(move), depth - 1) for move in moves)


@pytest.mark.parametrize("row", table("perft.tsv"), ids=lambda row: f"{row['rules']} {row['hands']}")
def test_perft(row):
    position = ddz.Position(*row["hands"].split(), landlord=0, rules=row["rules"])
    counts = [int(count) for count in row["counts"].split()]
    assert [perft(position, depth + 1) for depth in range(len(counts))] == counts
