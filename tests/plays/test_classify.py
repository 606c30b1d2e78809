import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ddz
from support import any_rules, described, hands, reference, table, texts


@pytest.mark.parametrize(
    ("text", "kind", "length", "rank"),
    [
        ("R", "single", 1, "RED_JOKER"),
        ("22", "pair", 1, "TWO"),
        ("333", "triple", 1, "THREE"),
        ("777+4", "triple_single", 1, "SEVEN"),
        ("JJJ+33", "triple_pair", 1, "JACK"),
        ("6789T", "straight", 5, "SIX"),
        ("TTJJQQ", "pair_chain", 3, "TEN"),
        ("333444", "plane", 2, "THREE"),
        ("JJJQQQ+2R", "plane_singles", 2, "JACK"),
        ("666777888+KA", "plane_singles", 3, "SIX"),
        ("666777+3322", "plane_pairs", 2, "SIX"),
        ("7777+K2", "four_singles", 1, "SEVEN"),
        ("6666+88JJ", "four_pairs", 1, "SIX"),
        ("3333", "bomb", 1, "THREE"),
        ("BR", "rocket", 1, "BLACK_JOKER"),
    ],
)
def test_each_kind(text, kind, length, rank):
    play = ddz.classify(ddz.Hand(text))
    assert (str(play), play.length, play.cards) == (text, length, ddz.Hand(text))
    assert play.kind is ddz.Kind(kind)
    assert play.rank is ddz.Rank[rank]
    assert play == ddz.Play(kind, length=length, rank=ddz.Rank[rank], cards=text)


@pytest.mark.parametrize("row", table("classify.tsv"), ids=lambda row: f"{row['rules']} {row['cards']}")
def test_cases(row):
    if row["play"] == "illegal":
        assert ddz.readings(row["cards"], rules=row["rules"]) == []
        with pytest.raises(ddz.IllegalPlayError):
            ddz.classify(row["cards"], rules=row["rules"])
    else:
        assert str(ddz.classify(row["cards"], rules=row["rules"])) == row["play"]


@pytest.mark.parametrize("row", table("beats.tsv"), ids=lambda row: f"{row['play']} {row['over']}")
def test_comparison(row):
    play, over = (ddz.classify(row[column], rules=row["rules"]) for column in ("play", "over"))
    assert play.beats(over) == play.beats(row["over"], rules=row["rules"]) == (row["beats"] == "yes")


def test_the_pass():
    assert (str(ddz.PASS), ddz.PASS.kind, ddz.PASS.length, ddz.PASS.rank) == ("pass", "pass", 0, None)
    assert ddz.classify(ddz.PASS.cards) == ddz.classify("pass", last="3") == ddz.PASS
    assert not ddz.PASS.beats("3")
    assert not ddz.classify("BR").beats(ddz.PASS)
    assert ddz.readings("") == []
    with pytest.raises(ddz.IllegalPlayError, match="no cards"):
        ddz.classify("")


def test_several_readings():
    cards = "333444555666"
    assert texts(ddz.readings(cards, rules="loose")) == [cards, "444555666+333", "333444555+666"]
    assert texts(ddz.readings("666+333444555", rules="loose")) == ["333444555+666"]
    assert str(ddz.classify("777888999TTT", last="333444555+JQK", rules="loose")) == "888999TTT+777"
    lowest = ddz.readings(cards, rules="loose")[-1]
    assert ddz.classify(lowest, rules="loose") == lowest
    all_cards = {play.cards for play in ddz.all_plays("loose")}
    assert sum(len(ddz.readings(cards, rules="loose")) > 1 for cards in all_cards) == 468


def test_text_alone_does_not_fix_a_play():
    house, standard = (ddz.classify("333444555666+7788", rules=rules) for rules in ("house", "standard"))
    assert (house.kind, standard.kind) == ("plane_pairs", "plane_singles")
    assert house != standard
    with pytest.raises(ddz.IllegalPlayError, match="one kicker for each triple"):
        ddz.classify(house, rules="standard")


@pytest.mark.parametrize(
    ("kind", "length", "rank", "cards"),
    [
        ("pair", 1, 0, "44"),
        ("pair", 2, 0, "3344"),
        ("straight", 5, 8, "JQKA2"),
        ("straight", 15, 14, "R"),
        ("triple_single", 1, 0, "3333"),
        ("rocket", 1, 14, "BR"),
        ("single", 1, 0, ""),
        ("pass", 0, None, "3"),
    ],
)
def test_a_play_is_checked(kind, length, rank, cards):
    with pytest.raises(ddz.IllegalPlayError):
        ddz.Play(kind, length=length, rank=rank, cards=cards)


@settings(max_examples=600)
@given(hands(most=22), any_rules)
def test_readings_match_the_reference(cards, rules):
    wanted = reference.readings(cards, rules)
    assert described(ddz.readings(cards, rules=rules)) == described(wanted)
    if not wanted:
        with pytest.raises(ddz.IllegalPlayError, match=r"is not a play under .* rules: \w"):
            ddz.classify(cards, rules=rules)


@settings(max_examples=60)
@given(any_rules, st.sampled_from(["two", "each"]), st.randoms(use_true_random=True))
def test_plays_of_looser_rules_match_the_reference(rules, plane_kickers, rng):
    """Random cards are seldom a long plane; these are all plays, or miss by a switch."""
    plays = ddz.all_plays(ddz.Rules.named("loose").replace(plane_kickers=plane_kickers))[:-1]
    for play in rng.sample(plays, 50):
        wanted = reference.readings(str(play.cards), rules)
        assert described(ddz.readings(play.cards, rules=rules)) == described(wanted)
