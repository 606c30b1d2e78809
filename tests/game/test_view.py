import pickle
from collections import Counter
from itertools import islice, repeat
from math import comb

import pytest

import ddz
from support.games import HANDS, after, moments

STARTS = [
    {"first_bidder": 1},
    {"rules": ddz.Rules.named("loose").replace(bidding="auction")},
    {"landlord": 2, "rules": "standard"},
    {"hands": HANDS, "rules": "loose"},
    {"hands": [HANDS[0] + "2BR", *HANDS[1:]], "landlord": 0},
]
EVERY_START = pytest.mark.parametrize("start", STARTS, ids=["once", "auction", "landlord", "hands", "no kitty"])


def shown(view):
    """Everything that a view gives away."""
    fields = [getattr(view, name) for name in dir(view) if not name.startswith("_")]
    samples = view.sample(seed=1).to_json()
    return (
        [field for field in fields if not callable(field)],
        view.legal_moves(),
        samples,
        pickle.dumps(view),
        hash(view),
    )


@EVERY_START
def test_a_view_from_one_hand_equals_the_games_own(start):
    for seed in range(6):
        for game in moments(seed, **start):
            for seat in range(3):
                view = ddz.View(
                    seat=seat,
                    hand=str(game.hands[seat]),
                    landlord=None if game.bids else game.landlord,
                    kitty=game.kitty,
                    first_bidder=game.first_bidder,
                    bids=game.bids,
                    moves=[str(move) for move in game.moves],
                    rules=game.rules,
                )
                assert view == game.view(seat)
                assert view.legal_moves() == (game.legal_moves() if seat == game.turn else [])
                assert (view.hand_sizes, view.scores) == (tuple(map(len, game.hands)), game.scores)
                if game.landlord is not None:
                    assert view.unseen == game.hands[seat - 1] + game.hands[seat - 2]


@EVERY_START
def test_a_view_follows_everyones_moves(start):
    for seed in range(10):
        views, redeals = None, 0
        for game in moments(seed, **start):
            if views and game.redeals == redeals:
                kitty = None if game.moves else game.kitty
                views = [view.after(game.copy().undo(), kitty=kitty) for view in views]
                assert views == [game.view(seat) for seat in range(3)]
            else:
                views, redeals = [game.view(seat) for seat in range(3)], game.redeals


@pytest.mark.parametrize("moves", ["", "pass, bid 1", "bid 3", "bid 3, 3, 4, 8, 2, pass"])
def test_hidden_cards_make_no_difference(moves):
    swapped = [HANDS[0], HANDS[1].replace("QQ", "AA"), HANDS[2].replace("AAAA", "AAQQ")]
    one, other = after(moves), after(moves, hands=swapped)
    assert one.view(0) == other.view(0)
    assert shown(one.view(0)) == shown(other.view(0))
    assert one.view(1) != other.view(1)


def test_neither_the_seed_nor_a_face_down_kitty_shows():
    dealt = after("pass, pass, pass, bid 1", seed=9)
    assert shown(dealt.view(1)) == shown(after("bid 1", hands=dealt.hands).view(1))
    other_kitty = [HANDS[0], HANDS[1], HANDS[2].replace("KKK", "2BR")]
    assert shown(after("bid 1").view(1)) == shown(after("bid 1", hands=other_kitty).view(1))


@EVERY_START
def test_a_sample_is_a_whole_game_that_agrees(start):
    for seed in range(4):
        for number, game in enumerate(moments(seed, **start)):
            view = game.view(number // 2 % 3)
            sample = view.sample(seed=number)
            assert sample.view(view.seat) == view
            assert ddz.Game.from_json(sample.to_json()) == sample == view.sample(seed=number)


def test_samples_are_even_and_give_the_landlord_the_kitty():
    view = after("bid 3, B, pass, pass, 333+4").view(1)  # 2 and R are left of the kitty
    free = view.unseen - "2R"
    samples = [view.sample(seed=seed).hands[0] for seed in range(6000)]
    assert all("2R" in hand for hand in samples)
    drawn = view.hand_sizes[0] - 2
    for rank, copies in Counter(free).items():
        seen = Counter(list(hand - "2R").count(rank) for hand in samples)
        for held in range(copies + 1):
            expected = 6000 * comb(copies, held) * comb(len(free) - copies, drawn - held) / comb(len(free), drawn)
            assert abs(seen[held] - expected) < 4 * expected**0.5


def test_samples_during_the_bidding_vary_the_kitty_too():
    view = after("").view(0)
    holders = Counter(
        next((seat for seat, hand in enumerate(view.sample(seed=seed).hands) if "R" in hand), "kitty")
        for seed in range(3700)
    )
    assert holders == pytest.approx({1: 1700, 2: 1700, "kitty": 300}, abs=100)
    assert view.sample() != view.sample()


def test_a_kitty_that_was_missed_is_drawn_for_a_sample():
    view = ddz.View(seat=1, hand=HANDS[1], bids=["bid 3"], moves=["3"])
    sample = view.sample(seed=0)
    assert view.kitty is None
    assert view == after("").view(1).after("bid 3").after("3")
    assert sample.kitty in sample.hands[0] + "3"
    assert ddz.Game.from_json(sample.to_json()) == sample


@pytest.mark.parametrize(
    ("changes", "error", "cause"),
    [
        ({"hand": "345"}, ddz.PositionError, "the hand has 3 cards, but after these moves seat 1 holds 17"),
        ({"moves": ["3", "4"]}, ddz.PositionError, "give the hand as it is now"),
        ({"moves": ["pass"]}, ddz.IllegalPlayError, r"moves\[0\]: seat 0 leads, and a leader can't pass"),
        ({"moves": ["9", "pass", "8"]}, ddz.IllegalPlayError, r"moves\[2\]: 8 doesn't beat 9"),
        ({"moves": ["T"]}, ddz.IllegalPlayError, r"moves\[0\]: seat 0 can't have T"),
        ({"moves": ["B", "pass", "pass", "B"]}, ddz.IllegalPlayError, r"moves\[3\]: seat 0 can't have B"),
        ({"moves": ["333444555666777888", "pass", "pass", "999"]}, ddz.IllegalPlayError, "only 2 left"),
        ({"moves": ["3", "pass", "R"], "kitty": "2BR"}, ddz.IllegalPlayError, "must still hold 2BR of the kitty"),
        ({"moves": ["333444555666777888"], "kitty": "2BR"}, ddz.IllegalPlayError, "must still hold 2BR"),
        ({"moves": ["3", "x?"]}, ddz.NotationError, r"moves\[1\]"),
        ({"moves": ["3", 4]}, TypeError, r"moves\[1\]"),
        ({"moves": "33"}, TypeError, "moves must be a list"),
        ({"moves": repeat("pass")}, ddz.IllegalPlayError, r"moves\[0\]"),
        ({"moves": ["3"], "landlord": None}, ddz.IllegalPlayError, "no landlord yet"),
        ({"kitty": "TBR"}, ddz.PositionError, "5 cards of rank T"),
        ({"kitty": "2BR", "landlord": None}, ddz.PositionError, "face down"),
        ({"kitty": "AAA", "landlord": 1, "hand": HANDS[1] + "2BR"}, ddz.PositionError, "don't hold the kitty AAA"),
        ({"bids": ["pass", "bid 3"]}, ddz.PositionError, "make seat 1 the landlord"),
        ({"bids": ["bid 1"]}, ddz.PositionError, "make nobody the landlord"),
        ({"bids": ["bid 2", "bid 1"]}, ddz.IllegalPlayError, r"bids\[1\]: seat 1 can't bid 1"),
        ({"bids": ["bid 3", "pass"]}, ddz.IllegalPlayError, r"bids\[1\]: the bidding is over"),
        ({"bids": repeat("pass")}, ddz.IllegalPlayError, r"bids\[3\]: the game is over"),
        ({"seat": 3}, ddz.PositionError, "seat must be from 0 to 2"),
    ],
)
def test_a_history_that_cannot_be_is_refused(changes, error, cause):
    with pytest.raises(error, match=cause):
        ddz.View(**({"seat": 1, "hand": HANDS[1], "landlord": 0} | changes))


@pytest.mark.parametrize(
    ("moves", "move", "kitty", "cause"),
    [
        ("bid 3, 3", "A", None, "seat 1 doesn't hold A"),
        ("bid 3", "J", None, "seat 0 can't have J"),
        ("bid 3", "3", "2BR", "only with the move that ends the bidding"),
        ("pass", "bid 3", None, "the kitty that it takes must be given"),
        ("pass", "bid 3", "TBR", "5 cards of rank T"),
        ("", "bid 3", "JBR", "5 cards of rank J"),
    ],
)
def test_after_refuses_what_cannot_be(moves, move, kitty, cause):
    view = after(moves).view(1)
    with pytest.raises(ddz.DdzError, match=cause):
        view.after(move, kitty=kitty)
    assert view == after(moves).view(1)


@EVERY_START
def test_views_rebuild_from_repr_and_pickle(start):
    for game in islice(moments(1, **start), 0, None, 2):
        view = game.view(0)
        assert eval(repr(view)) == pickle.loads(pickle.dumps(view)) == view
