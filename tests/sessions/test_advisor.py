import pickle

import pytest

import ddz
from support.games import HANDS, moments


@pytest.mark.parametrize("switches", [{}, {"bidding": "auction"}, {"bidding": "rob", "doubling": True}])
@pytest.mark.parametrize("seat", range(3))
def test_it_follows_a_game_and_takes_it_all_back(switches, seat):
    for seed in range(5):
        games = [game.copy() for game in moments(seed, hands=HANDS, first_bidder=1, rules=ddz.Rules(**switches))]
        advisor, moves = ddz.sessions.Advisor(games[0].view(seat)), [game.copy().undo() for game in games[1:]]
        for move, before, game in zip(moves, games[:-1], games[1:], strict=True):
            landlord = advisor.landlord_after(move)
            assert landlord == (game.landlord if before.landlord is None else None)
            advisor.step(str(move), kitty=None if landlord is None else game.kitty)
            assert advisor.view == game.view(seat)
        advisor = eval(repr(pickle.loads(pickle.dumps(advisor))))
        for move, game in zip(moves[::-1], games[-2::-1], strict=True):
            assert (advisor.undo(), advisor.view) == (move, game.view(seat))
        with pytest.raises(ddz.IllegalPlayError, match="no move has been made"):
            advisor.undo()


def test_a_given_bid_outlasts_an_undo():
    view = ddz.View(seat=1, hand=HANDS[1], landlord=0, bid=3)
    advisor = ddz.sessions.Advisor(view.after("3"))
    assert advisor.advice(effort=20).move in advisor.view.legal_moves()
    advisor.undo()
    assert advisor.view == view


def test_a_kitty_that_wasnt_given_cant_be_put_back():
    advisor = ddz.sessions.Advisor(view := ddz.View(seat=0, hand=HANDS[0] + "2BR", bids=["bid 3"]))
    with pytest.raises(ddz.IllegalPlayError, match="kitty"):
        advisor.undo()
    assert advisor.view == view
