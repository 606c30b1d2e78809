import pytest

import ddz

SWITCHES = ("plane_kickers", "max_equal_kickers", "adjacent_kickers", "joker_kickers", "quad_as_pairs")


def test_the_presets():
    assert {name: tuple(getattr(ddz.Rules.named(name), switch) for switch in SWITCHES) for name in ddz.PRESETS} == {
        "house": ("two", 1, False, False, False),
        "pagat": ("each", 1, False, False, False),
        "standard": ("each", 3, False, False, False),
        "loose": ("each", 4, True, True, True),
        "douzero": ("each", 4, True, True, False),
    }
    assert ddz.Rules() == ddz.Rules.named("house")


def test_changes_make_new_rules():
    standard = ddz.Rules.named("standard")
    rules = standard.without("triple_pair").without(ddz.Kind.TRIPLE_SINGLE).replace(bidding="auction")
    assert (rules.banned, rules.bidding, rules.springs) == (("triple_single", "triple_pair"), "auction", True)
    assert rules.replace(banned=(), bidding="once") == standard
    assert len({standard, rules, standard.replace(springs=False), standard.replace(bidding="auction")}) == 4


def test_rules_as_text():
    assert str(ddz.Rules()) == "house"
    assert str(ddz.Rules.named("loose").without("bomb", "pair")) == "loose without pair, bomb"
    assert str(ddz.Rules(springs=False)) == "ddz.Rules(springs=False)"


@pytest.mark.parametrize(
    ("changes", "error", "cause"),
    [
        ({"plane_kickers": "three"}, ddz.ArgumentError, "two, each"),
        ({"max_equal_kickers": 0}, ddz.ArgumentError, "1 to 4"),
        ({"max_equal_kickers": 257}, ddz.ArgumentError, "1 to 4"),
        ({"max_equal_kickers": True}, TypeError, "integer"),
        ({"joker_kickers": "no"}, TypeError, "True or False"),
        ({"banned": ["single"]}, ddz.ArgumentError, "single can't be banned"),
        ({"banned": ["pass"]}, ddz.ArgumentError, "pass can't be banned"),
        ({"banned": ["trio"]}, ddz.ArgumentError, "one of pair, triple,"),
        ({"banned": "bomb"}, TypeError, "collection of kinds"),
        ({"bidding": "never"}, ddz.ArgumentError, "once, auction"),
        ({"jokers": True}, TypeError, "jokers"),
    ],
)
def test_bad_switches(changes, error, cause):
    with pytest.raises(error, match=cause):
        ddz.Rules().replace(**changes)


def test_an_unknown_preset_lists_the_known():
    with pytest.raises(ddz.ArgumentError, match="house, pagat, standard, loose, douzero; not 'mine'"):
        ddz.legal_moves("3", rules="mine")


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("三带二", ["triple_pair"]),
        ("三帶2", ["triple_pair"]),
        ("四带二", ["four_singles", "four_pairs"]),
        ("飛機", ["plane", "plane_singles", "plane_pairs"]),
    ],
)
def test_a_kind_may_have_its_chinese_name(name, kinds):
    assert ddz.Rules().without(name) == ddz.Rules(banned=[name]) == ddz.Rules(banned=kinds)


@pytest.mark.parametrize(("name", "reason"), [("单张", "cant_be_banned"), ("五带一", "not_a_choice")])
def test_a_chinese_name_may_be_refused(name, reason):
    with pytest.raises(ddz.ArgumentError) as refusal:
        ddz.Rules().without(name)
    assert refusal.value.reason == reason
