"""Views of a game that is joined in the middle."""

import json
import pickle
import random

import numpy as np
import pytest

import ddz
from ddz.compat.douzero import to_infoset
from ddz.sessions import Advisor
from support import DATA
from support.games import moments, turns
from support.minimax import random_rules
from support.tables import SHOWN_ON_A_TABLE, TABLE, from_table

VIEW = ddz.View.from_table(**TABLE)
# In tests/data/tables-1.jsonl, and with a sample of the last in tables-1.pickle.
FROZEN = [VIEW, VIEW.after("666+4").after("pass").after("BR"), ddz.View.from_table(**TABLE | {"turn": 2})]
FIRST_TRICK = {"seat": 2, "hand": "8899QQKKKKAAAA222", "landlord": 0, "rules": "house", "known": None}


def facts(view):
    return [getattr(view, name) for name in (*SHOWN_ON_A_TABLE, "is_over", "winner")], view.legal_moves()


@pytest.mark.parametrize("seed", range(12))
def test_every_true_table_is_taken_and_goes_on_as_the_game_does(seed):
    rng = random.Random(seed)
    start = {"landlord": seed % 3, "rules": random_rules(rng), "shown": {1: 2} if seed % 4 == 0 else None}
    games = [game.copy() for game in moments(seed, **start)]
    moves = games[-1].moves
    for at, game in enumerate(games[:-1]):
        seat = rng.randrange(3)
        view = from_table(game.view(seat))
        assert facts(view) == facts(game.view(seat))
        assert (view.has_history, view.moves) == (False, game.moves[at - len(view.moves) :])
        for move, later in zip(moves[at : at + 8], games[at + 1 :], strict=False):
            view = view.after(move)
            assert facts(view) == facts(later.view(seat))
        first = view.turn - len(view.moves)
        assert view.played == tuple(sum(view.moves[(each - first) % 3 :: 3], ddz.Hand()) for each in range(3))
        assert view.spring <= later.spring
        assert ddz.View.from_json(view.to_json()) == pickle.loads(pickle.dumps(view)) == eval(repr(view)) == view


def test_the_same_moves_at_other_tables_are_other_views():
    changes = [{}, {"known": None}, {"last_by": 2}, {"turn": 2}, {"hand_sizes": (8, 10, 9)}, {"landlord": 2}]
    changes.append({"unseen": "3345799JJQQAA22BR"})
    assert len({ddz.View.from_table(**TABLE | each) for each in changes}) == len(changes)


def test_frozen_samples():
    lines = (DATA / "tables-1.jsonl").read_text().splitlines()
    assert [ddz.View.from_json(line) for line in lines] == FROZEN
    assert [view.to_json() for view in FROZEN] == lines
    *views, game = pickle.loads((DATA / "tables-1.pickle").read_bytes())
    assert (views, game.view(1).unseen, game.turn) == (FROZEN, VIEW.unseen, 2)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"hand_sizes": (9, 10)}, "table_size_count"),
        ({"hand_sizes": (9, 10, 8, 1)}, "table_size_count"),
        ({"hand_sizes": (17, 10, 0)}, "out_of_range"),
        ({"hand_sizes": (9, 18, 8)}, "out_of_range"),
        ({"hand_sizes": (9, 9, 8)}, "table_own_size"),
        ({"hand_sizes": (9, 10, 9)}, "table_unseen_size"),
        ({"unseen": "3345899KKQQAA22BR"}, "too_many_of_a_rank"),
        ({"unseen": "3355899JJQQAA22BR"}, "too_many_of_a_rank"),
        ({"last_by": None}, "table_last_by_needed"),
        ({"last_by": 1}, "last_by_mover"),
        ({"last": None}, "last_by_without_last"),
        ({"last": "555+37"}, "not_a_play"),
        ({"hand_sizes": (3, 10, 14), "last_by": 2}, "table_last_too_long"),
        ({"known": {0: "KK"}}, "known_not_unseen"),
        ({"known": {0: "B", 2: "B"}}, "known_not_unseen"),
        ({"known": {2: "3345899JJ"}}, "known_too_many"),
        ({"known": {1: "A"}}, "known_not_held"),
        ({"known": {3: "A"}}, "out_of_range"),
    ],
)
def test_numbers_that_cant_all_be_true(changes, reason):
    with pytest.raises(ddz.DdzError) as caught:
        ddz.View.from_table(**TABLE | changes)
    assert caught.value.reason == reason


@pytest.mark.parametrize(
    ("gone", "sizes", "last", "last_by", "turn", "reason"),
    [
        ("", (20, 17, 17), None, None, 2, "table_landlord_leads"),
        ("4", (20, 16, 17), "4", 1, 2, "table_landlord_leads"),
        ("34", (19, 16, 17), "4", 0, 2, "table_only_first_lead"),
        ("34", (19, 16, 17), None, None, 0, "table_only_first_lead"),
        ("3", (19, 17, 17), None, None, 2, "table_no_lead_yet"),
        ("34", (19, 16, 17), "3", 1, 2, "table_beats_nothing"),
        ("344", (19, 15, 17), "44", 1, 2, "table_beats_nothing"),
    ],
)
def test_an_order_of_play_that_cant_be(gone, sizes, last, last_by, turn, reason):
    unseen = ddz.Hand.from_ids(range(54)) - FIRST_TRICK["hand"] - gone
    with pytest.raises(ddz.PositionError) as caught:
        ddz.View.from_table(**FIRST_TRICK, unseen=unseen, hand_sizes=sizes, last=last, last_by=last_by, turn=turn)
    assert caught.value.reason == reason


def test_a_counter_with_ones_own_cards_is_named():
    with pytest.raises(ddz.PositionError, match="leave the seat's own hand out"):
        ddz.View.from_table(**TABLE | {"unseen": TABLE["unseen"] + TABLE["hand"]})


def test_a_move_must_fit_what_is_known():
    view = ddz.View.from_table(**TABLE | {"known": {0: "B", 2: "3345899J"}}).after("pass")
    for move in "BR", "QQQ+3":
        with pytest.raises(ddz.IllegalPlayError):
            view.after(move)
    view = ddz.View.from_table(**TABLE | {"last": None, "last_by": None, "turn": 2, "known": {0: "B", 2: "3345899"}})
    for move, holder in ("B", 0), ("QQ", 2):
        with pytest.raises(ddz.IllegalPlayError, match=f"seat {holder} is known to hold"):
            view.after(move)


def test_damaged_records_are_refused():
    record = json.loads(FROZEN[1].to_json())
    for change in {"known": ["A2"]}, {"moves": ["3"]}, {"moves": [3]}, {"hand_sizes": [9, 10, 9]}, {"version": 2}:
        with pytest.raises(ddz.RecordError):
            ddz.View.from_json(json.dumps(record | change))


@pytest.mark.parametrize("name", ["random", "greedy", "level1", "search:20"])
def test_every_bot_plays_from_the_table(name):
    bot = ddz.bots.make(name, 0)
    for view in map(from_table, turns(3, landlord=1)):
        assert bot.act(view) in view.legal_moves() == sorted(bot.values(view), key=view.legal_moves().index)


def test_sampled_deals_fit_the_table():
    view = ddz.View.from_table(**TABLE | {"known": {0: "A2", 2: "99R"}})
    deals = view.sample_hands(300, seed=1)
    assert (deals.sum(axis=2) == view.hand_sizes).all()
    assert (deals[:, 0] + deals[:, 2] == view.unseen.counts).all()
    assert all((deals[:, seat] >= np.array(cards.counts)).all() for seat, cards in view.known.items())
    assert len(np.unique(deals, axis=0)) > 20


def test_a_sampled_game_is_played_and_taken_back_to_the_table():
    game, bot = VIEW.sample(seed=4), ddz.bots.make("greedy")
    start = game.copy()
    assert ("A2" in game.hands[0], game.position().last) == (True, VIEW.last)
    while not game.is_over:
        view = game.view(game.turn)
        assert eval(repr(view)) == view
        game.step(bot.act(view))
    assert pickle.loads(pickle.dumps(game)) == game
    for _ in game.moves[1:]:
        game.undo()
    assert game == start
    for call in game.undo, game.to_json:
        with pytest.raises(ddz.DdzError):
            call()


def test_an_advisor_goes_back_to_the_table_and_forgets_nothing():
    advisor, views = Advisor(VIEW), []
    for move in "pass", "pass", "AA":
        views.append(advisor.view)
        advisor.step(move)
    advisor = pickle.loads(pickle.dumps(advisor)).with_rules("loose").with_rules("standard")
    assert (advisor.view.known, advisor.undo()) == ({0: ddz.Hand("2")}, ddz.classify("AA"))
    for view in reversed(views):
        assert advisor.view == view
        if view != VIEW:
            advisor.undo()
    with pytest.raises(ddz.IllegalPlayError):
        advisor.undo()


@pytest.mark.parametrize("features", ["douzero", "full", "known"])
def test_features_have_no_card_that_nobody_saw_played(features):
    other = ddz.View.from_table(**TABLE | {"unseen": "3345799JJQQAA22BR"})  # an 8 has gone in place of a 7
    first, second = ddz.encode([VIEW, other], features=features).features.state
    assert np.count_nonzero(first != second) == 2  # in the plane of the unseen cards


def test_an_infoset_gives_each_move_to_its_player():
    view = ddz.View.from_table(**TABLE | {"last_by": 2})
    infoset = to_infoset(view)
    assert infoset.played_cards == {"landlord": [], "landlord_up": [3, 5, 5, 5], "landlord_down": []}
    assert (ddz.compat.douzero.get_obs(infoset)["x_no_action"] == ddz.encode([view]).features.state[0]).all()
