"""What the bots that play for the score won't risk, and what no level does to its partner."""

import random

import pytest

import ddz
from support.late_games import DECK, late_game

ROCKET = ddz.classify("BR")


def after_partners_eight():
    """The ace is a sure win, and the rocket can still be played after it."""
    return ddz.View(seat=2, hand="3456789TTJQKAA2BR", landlord=0, kitty="9TJ", moves=["7", "8"], rules="standard")


@pytest.mark.parametrize("name", ["level5", "search:4000+score"])
def test_it_keeps_a_sure_win_that_is_worth_as_much(name):
    view = after_partners_eight()
    sure = {each.move for each in ddz.advise(view).moves if each.is_sure}
    assert ROCKET not in sure
    assert {ddz.bots.make(name, seed).act(view) for seed in range(4)} <= sure


@pytest.mark.parametrize("effort", [20, None])
def test_so_does_advice_for_the_score(effort):
    assert ddz.advise(after_partners_eight(), objective="score", effort=effort).is_sure


def test_without_a_bomb_nothing_can_be_gained_by_giving_up_a_sure_win():
    tried = 0
    for seed in range(120):
        cards = random.Random(seed).sample(str(DECK).replace("R", ""), 14)
        view = late_game(["".join(cards[:6]), "".join(cards[6:10]), "".join(cards[10:])]).view(0)
        moves = ddz.advise(view, effort=1).moves
        if {each.is_sure for each in moves} == {True, False} and 4 not in (view.hand + view.unseen).counts:
            tried += 1
            move = ddz.bots.make("search+score", seed, effort=4000).act(view)
            assert move in {each.move for each in moves if each.is_sure}, view
    assert tried >= 10


def partners_tricks(count):
    """Views of a peasant who could bomb its partner."""
    bot = ddz.bots.make("greedy")
    for seed in range(10_000):
        game = ddz.Game(seed=seed, landlord=0, rules=ddz.Rules.named("standard").replace(shuffle=False))
        while not game.is_over and count:
            view = game.view(game.turn)
            if game.turn and game.last_by and game.last and bombs_in(view.legal_moves()):
                count -= 1
                yield view
                break
            game.step(bot.act(view))
        if not count:
            return


def bombs_in(moves):
    return [move for move in moves if move.kind in ("bomb", "rocket")]


@pytest.mark.parametrize(("level", "count"), [("level1", 150), ("level3", 150), ("level5", 120)])
def test_no_level_bombs_its_partner_at_a_cost(level, count):
    bombed = 0
    for seed, view in enumerate(partners_tricks(count)):
        for bomb in bombs_in([ddz.bots.make(level, seed).act(view)]):
            chances = ddz.bots.make("search", seed).values(view)
            assert max(chances.values()) - chances[bomb] <= 0.05, view
            bombed += 1
    assert bombed  # it still does where that costs nothing
