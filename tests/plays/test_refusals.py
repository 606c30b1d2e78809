import pytest

import ddz


@pytest.mark.parametrize(
    ("cards", "rules", "rule"),
    [
        ("34", "house", "a pair or both jokers"),
        ("3456", "house", "a straight needs at least 5 ranks"),
        ("3344", "house", "a pair chain needs at least 3 ranks"),
        ("34568", "house", "ranks of a straight must be in a row"),
        ("333555", "house", "ranks of a plane must be in a row"),
        ("333555+46", "house", "ranks of a plane must be in a row"),
        ("JQKA2", "house", "no 2 and no joker"),
        ("AAA222", "house", "no 2 and no joker"),
        ("334", "house", "single cards and pairs don't mix"),
        ("33+44", "house", "only a triple, a plane or four of a rank takes kickers"),
        ("33345", "house", "a triple takes one card or one pair"),
        ("333BR", "house", "the jokers are not a pair"),
        ("33334", "house", "four of a rank takes two single cards or two pairs"),
        ("33344439", "house", "a kicker can't have a rank of the body"),
        ("333+3", "house", "a kicker can't have a rank of the body"),
        ("3334445", "house", "a plane of 2 triples takes 2 single cards or 2 pairs"),
        ("3334445556", "standard", "a plane of 3 triples takes 3 single cards or 3 pairs"),
        ("333444555666777888999", "loose", "more than 20 cards"),
        ("333444555789", "house", "two kickers, however long"),
        ("666777888KA", "standard", "one kicker for each triple"),
        ("333344", "pagat", "single kickers must be of different ranks"),
        ("3334445556668888", "standard", "at most 3 single kickers"),
        ("333444555+666", "standard", "would lengthen the plane"),
        ("7777BR", "standard", "jokers can't both be kickers"),
        ("66668888", "douzero", "can't be two kicker pairs"),
        ("33344", ddz.Rules(banned=["triple_pair"]), "triple_pair is banned"),
    ],
)
def test_a_refusal_names_the_rule(cards, rules, rule):
    with pytest.raises(ddz.IllegalPlayError, match=rule):
        ddz.classify(cards, rules=rules)


@pytest.mark.parametrize(
    ("cards", "last", "rule"),
    [
        ("33", "33", "33 doesn't beat 33: its rank must be higher"),
        ("44", "3", "a reply must be a single, a bomb or the rocket"),
        ("456789", "34567", "same length, 5 ranks"),
        ("22", "3333", "only a higher bomb"),
        ("2222", "BR", "nothing beats the rocket"),
        ("333444555666", "777888999+JQK", r"444555666\+333 doesn't beat .* must be higher"),
    ],
)
def test_a_weak_reply_names_the_rule(cards, last, rule):
    with pytest.raises(ddz.IllegalPlayError, match=rule):
        ddz.classify(cards, last=last, rules="loose")


@pytest.mark.parametrize(
    "call",
    [
        lambda: ddz.classify("333444555789"),
        lambda: ddz.classify("333344", rules=ddz.Rules(banned=["bomb"])),
        lambda: ddz.legal_moves("3", last="333344"),
        lambda: ddz.legal_moves("3", last=ddz.classify("333344", rules="standard")),
        lambda: ddz.action_id("333344", "house"),
        lambda: ddz.Position("5", "6", last="333344"),
        lambda: ddz.Position("333344", "6").after("333344"),
    ],
)
def test_a_play_of_standard_gets_a_hint(call):
    with pytest.raises(ddz.IllegalPlayError, match=r"^[^\n]*It is legal under the standard rules$"):
        call()


@pytest.mark.parametrize(
    ("cards", "rules"), [("7777BR", "house"), ("333344", "pagat"), ("333344", ddz.Rules(banned=["four_singles"]))]
)
def test_no_hint_where_it_would_not_apply(cards, rules):
    with pytest.raises(ddz.IllegalPlayError) as refusal:
        ddz.classify(cards, rules=rules)
    assert "standard" not in str(refusal.value)
