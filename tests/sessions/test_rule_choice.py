"""Rules that nobody has named: which moves settle them, and that the game goes on under the other set."""

import random

import pytest

import ddz
from ddz._policy.rule_choice import RuleChoice, other_rules, switch_for, under

HOUSE, STANDARD = ddz.Rules.named("house"), ddz.Rules.named("standard")
HANDS = ["3334445556789TJQKA22", "34666777888999TJQ", "5TTJJQQKKKAAA22BR"]


def test_a_play_that_one_set_allows_leaves_only_that_set():
    def left(cards):
        return list(RuleChoice.of().attempt(lambda rules: ddz.classify(cards, rules=rules)))

    assert left("333444+56") == [HOUSE, STANDARD]
    assert left("333444555+789") == left("4444+55") == [STANDARD]
    assert left("666777888+KA") == [HOUSE]


def test_the_refusal_is_that_of_the_set_which_takes_the_cards():
    with pytest.raises(ddz.IllegalPlayError) as caught:
        RuleChoice.of().attempt(lambda rules: ddz.Position("345", "678", rules=rules).after("4444+55"))
    assert caught.value.reason == "not_held"


def test_bids_settle_only_what_was_not_named():
    assert RuleChoice.of("standard").after_bids(["不叫", "叫地主"]).rules == STANDARD.replace(bidding="rob")
    assert RuleChoice.of().after_bids([ddz.DOUBLE]).rules == HOUSE.replace(doubling=True)
    assert RuleChoice.of(bidding="once", doubling=False).after_bids(["rob", "double"]).rules == HOUSE
    assert RuleChoice.of().after_bids(["不加倍", "不抢"]).rules == HOUSE.replace(bidding="rob", doubling=True)
    assert RuleChoice.of().after_bids(["bid 2", "33", "不叫", "不要"]) == RuleChoice.of()


def test_the_sets_differ_only_on_hands_with_such_a_play():
    assert RuleChoice.of().differ_on([ddz.Hand("BR"), ddz.Hand("444455")])
    assert not RuleChoice.of().differ_on([ddz.Hand("444456"), ddz.Hand("RAQQJJT999844")])
    assert not RuleChoice.of(bans=["four_singles"]).differ_on([ddz.Hand("444455")])
    assert not RuleChoice.of("house").differ_on([ddz.Hand("444455")])


def test_the_other_set_keeps_the_bans_and_the_bidding():
    assert other_rules(HOUSE.without("bomb").replace(bidding="rob")) == STANDARD.without("bomb").replace(bidding="rob")
    assert other_rules(STANDARD) == HOUSE
    assert other_rules(ddz.Rules.named("pagat")) is None


def test_a_switch_is_offered_only_if_the_game_so_far_allows_it():
    game = ddz.Game(hands=HANDS, landlord=0)
    for state in game, game.view(1), game.position():
        assert switch_for(state, "333444555+679") == STANDARD
        assert switch_for(state, "3456") is None
    for move in "333444555+67", "666777888+34", "pass", "pass":
        game.step(move)
    with pytest.raises(ddz.IllegalPlayError):
        under(game, STANDARD)


def test_cards_that_both_sets_allow_take_the_reading_of_each():
    position = ddz.Position("3", "9", last="333444555666+7788")
    assert (position.last.kind, under(position, STANDARD).last.kind) == ("plane_pairs", "plane_singles")


@pytest.mark.parametrize("start", [{}, {"first_bidder": 2}, {"landlord": 1, "bid": 2}])
@pytest.mark.parametrize("switches", [{}, {"bidding": "rob", "doubling": True}])
def test_a_game_is_the_same_after_a_switch_and_back(start, switches):
    house, standard, rng = HOUSE.replace(**switches), STANDARD.replace(**switches), random.Random(1)
    for seed in range(12):
        dealt = ddz.Game(seed=seed, rules=house, **start)
        given = ddz.Game(hands=dealt.hands, rules=house, **start)
        for game in dealt, given:
            while not game.is_over and len(game.moves) < 9:
                assert under(under(game, standard), house) == game
                assert under(game.view(0), standard) == under(game, standard).view(0)
                moves = [move for move in game.legal_moves() if "+" not in str(move)]
                game.step(ddz.PASS if ddz.PASS in moves and rng.random() < 0.7 else rng.choice(moves))
