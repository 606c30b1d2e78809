"""Our own features, against the manual's table."""

import numpy as np
import pytest

import ddz
from support.games import after, moments

APPS = ddz.Rules.named("standard").replace(bidding="rob", doubling=True)


def plane(cards):
    counts = ddz.Hand(cards or "").counts
    return [count > at for count in counts[:13] for at in range(4)] + list(counts[13:])


def one_hot(value, values):
    return [value == each for each in values]


def state_of(view):
    seats = [(view.seat + at) % 3 for at in range(3)]
    kitty = view.kitty or ddz.Hand()
    played = view.played[view.landlord or 0]
    left = ddz.Hand.from_counts([had - min(had, gone) for had, gone in zip(kitty.counts, played.counts, strict=True)])
    bids = set(zip(view.bidders, map(str, view.bids), strict=True))
    doubles = {((view.landlord + 1 + at) % 3, str(bid)) for at, bid in enumerate(view.doubles)}
    parts = [
        *map(plane, [view.hand, view.unseen, kitty, left, view.last, *(view.played[seat] for seat in seats)]),
        *(one_hot(view.hand_sizes[seat], range(21)) for seat in seats),
        one_hot(view.phase, ["bidding", "doubling", "playing", "over"]),
        *(one_hot(seat, seats) for seat in (view.turn, view.landlord, view.last_by, *view.bidders[:1])),
        [] if view.bids else [0, 0, 0],
        [(seat, bid) in bids for seat in seats for bid in ("pass", "bid 1", "bid 2", "bid 3", "call", "rob")],
        [(seat, bid) in doubles for seat in seats for bid in ("pass", "double")],
        one_hot(view.bid, [1, 2, 3, 4, 8]),
        one_hot(view.bombs, range(15)),
    ]
    return [entry for part in parts for entry in part]


@pytest.mark.parametrize(
    "start", [{"rules": APPS, "first_bidder": 1}, {"rules": "house"}, {"rules": APPS, "landlord": 2, "bid": 8}]
)
def test_every_seat_at_every_moment(start):
    for seed in range(4):
        games = [game.copy() for game in moments(seed, **start)]
        views = [game.view(seat) for game in games for seat in range(3)]
        features = ddz.encode(views, features="full").features
        assert features.state.tolist() == list(map(state_of, views))
        recent = [[plane(move) for move in [*[None] * 15, *view.moves][-15:]] for view in views]
        assert features.history.reshape(-1, 15, 54).tolist() == recent

        # A VecEnv has the hidden cards, and must show none of them.
        env = ddz.VecEnv(len(games) - 1, rules=start["rules"], bidding=True, features="full")
        movers = ddz.encode([game.view(game.turn) for game in games[:-1]], features="full")
        assert np.array_equal(env.reset(games=games[:-1]).features.state, movers.features.state)


def test_douzeros_features_tell_calls_robs_and_doubles_apart():
    games = [after(moves, rules=APPS) for moves in ("", "pass, call, rob", "pass, pass, call")]
    features = ddz.encode([game.view(game.turn) for game in games]).features
    assert features.moves.tolist() == [plane(cards) for cards in ("", "4", "", "44", "", "444")]
    assert features.state[1, 108:120].tolist() == [0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("rules", "bidding", "count"),
    [
        ({}, False, 1),
        ({}, True, 4),
        ({"bidding": "rob"}, False, 1),
        ({"bidding": "rob"}, True, 7),
        ({"doubling": True}, False, 7),
    ],
)
def test_action_count(rules, bidding, count):
    assert ddz.VecEnv(1, rules=ddz.Rules(**rules), bidding=bidding).action_count == 6737 + count
