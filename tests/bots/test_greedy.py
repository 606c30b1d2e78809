"""The greedy bot's rules, one position each."""

import pytest

import ddz
from support.late_games import late_game

BOT = ddz.bots.make("greedy")


@pytest.mark.parametrize(
    ("hands", "moves", "wanted"),
    [
        pytest.param(["34567", "KK", "AA"], "", "34567", id="goes out"),
        pytest.param(["345679Q2", "8TKKA", "8TJJA"], "", "34567", id="leads its chain whole"),
        pytest.param(["3R", "4", "5"], "", "R", id="leads its sure play before its last"),
        pytest.param(["4568JQK", "356789TK", "33JJAA22"], "4", "K", id="replies without breaking a chain"),
        pytest.param(["34579JJQQKA", "34688TTTT", "5679QKA"], "JJ", "pass", id="keeps its bomb"),
        pytest.param(["3K", "579TTTT", "468J"], "K", "TTTT", id="bombs a foe that is nearly out"),
        pytest.param(["3457799JQ", "46A", "568TJ2"], "3, A", "pass", id="lets its partner's play stand"),
        pytest.param(["3457", "369TJ2", "K"], "4, 2, pass, pass", "3", id="feeds a partner with one card"),
        pytest.param(["3K", "4699A2", "578"], "3, 2, pass, pass", "99", id="leads no single to a foe with one card"),
    ],
)
def test_play(hands, moves, wanted):
    game = late_game(hands, moves)
    assert str(BOT.act(game.view(game.turn))) == wanted


@pytest.mark.parametrize(
    ("hand", "bids", "wanted"),
    [
        ("3456789TJQKA222BR", [], "bid 3"),
        ("3344668899JJQQKK5", [], "pass"),
        ("3456789TJQKKAA22Q", [], "bid 1"),
        ("3456789TJQKKAA22Q", ["bid 1"], "pass"),
    ],
)
def test_bid(hand, bids, wanted):
    assert str(BOT.act(ddz.View(seat=len(bids), hand=hand, bids=bids))) == wanted
