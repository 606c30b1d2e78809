"""Unshuffled deals, super doubles and shown hands."""

import itertools
import json
import pickle
import random
from collections import Counter

import numpy as np
import pytest

import ddz
from ddz.sessions import Advisor
from support import DATA, reference, table
from support.games import HANDS, after, finished, moments, random_actions

UNSHUFFLED = ddz.Rules(shuffle=False)
SUPER = ddz.Rules(doubling=True, super_double=True)
APPS = ddz.Rules.named("standard").replace(bidding="rob", doubling=True, super_double=True, shuffle=False)
TIMES = {"pass": 1, "double": 2, "super double": 4}
STARTS = [
    {"rules": APPS, "first_bidder": 2, "shown": {0: 5}},
    {"rules": UNSHUFFLED, "shown": {1: 2, 2: 3}},
    {"rules": SUPER, "landlord": 1, "shown": {1: 4}},
    {"hands": HANDS, "shown": {0: 2, 1: 2, 2: 2}},
]
# In tests/data/records-3.jsonl, views-2.jsonl and games-3.pickle.
FROZEN_GAME = after("call, pass, pass, super double, pass, double, 33, TT", rules=APPS, shown={0: 5, 1: 2})
FROZEN_VIEW = FROZEN_GAME.view(2)


def bombs_in(hands):
    return sum(list(Counter(hand).values()).count(4) + ("B" in hand and "R" in hand) for hand in map(str, hands))


def test_unshuffled_deals_are_as_the_references():
    rng, count = random.Random(0), 3000
    games = [ddz.Game(seed=seed, landlord=seed % 3, rules=UNSHUFFLED) for seed in range(count)]
    theirs = []
    for number in range(count):
        *hands, kitty = reference.unshuffled_deal(rng)
        hands[number % 3] += kitty
        theirs.append(bombs_in(hands))
    ours = [bombs_in(game.hands) for game in games]
    assert np.mean(ours) == pytest.approx(3.5, abs=0.12)
    assert (np.mean(ours), np.std(ours)) == pytest.approx((np.mean(theirs), np.std(theirs)), abs=0.12)
    assert np.mean([game.hands[2].counts for game in games[::3]], axis=0)[:13] == pytest.approx(4 * 17 / 54, abs=0.15)


@pytest.mark.parametrize("row", table("unshuffled-deals-1.tsv"), ids=lambda row: f"{row['seed']}-{row['redeals']}")
def test_a_seed_keeps_its_unshuffled_deal(row):
    game = after("pass," * 3 * int(row["redeals"]), seed=int(row["seed"]), rules=UNSHUFFLED)
    assert " ".join(map(str, game.hands)) == row["hands"]


@pytest.mark.parametrize("landlord", range(3))
def test_scores_are_the_references(landlord):
    for number, words in enumerate(itertools.product(TIMES, repeat=3)):
        shown = [{}, {0: 5}, {1: 2, 2: 3}][number % 3]
        game = after(",".join(words), seed=number, landlord=landlord, bid=2, shown=shown, rules=SUPER)
        assert list(map(str, game.doubles)) == list(words)
        while not game.is_over:
            game.step(game.legal_moves()[0])
        times = {(landlord + 1 + at) % 3: TIMES[word] for at, word in enumerate(words)}
        assert game.stake == 2 * max(shown.values(), default=1) * 2 ** (game.bombs + game.spring)
        assert game.scores == reference.settlement_by_times(game.stake, landlord, times, game.winner == landlord)
        assert game.doubled == tuple(times[seat] > 1 for seat in range(3))


def test_the_largest_scores_are_exact():
    hands = ["33336666999QQQQ22229", "44447777TTTTKKKKB", "55558888JJJJAAAAR"]
    game = ddz.Game(hands=hands, landlord=0, bid=8, shown={0: 5}, rules=APPS)
    for move in ["super double"] * 3 + [rank * 4 for rank in "3456789TJQKA"]:
        game.step(move)
    env = ddz.VecEnv(1, rules=APPS)
    env.reset(games=[game])
    game.step("2222")
    assert game.scores == (8 * 5 * 2**13 * 32, -8 * 5 * 2**13 * 16, -8 * 5 * 2**13 * 16)
    assert env.step([ddz.action_id("2222", APPS)]).rewards.tolist() == [list(game.scores)]
    game.undo()
    assert ddz.advise(game.view(0), effort=10, objective="score").moves[0].points == game.stake * 2 * 32


@pytest.mark.parametrize("start", STARTS)
def test_undo_records_and_views_at_every_moment(start):
    for seed in range(3):
        games = [game.copy() for game in moments(seed, **start)]
        for before, game in itertools.pairwise(games[:16]):
            undone = game.copy()
            move = undone.undo()
            assert (undone, undone.shown) == (before, start["shown"])
            for seat in range(3 * (game.redeals == before.redeals)):
                advisor = Advisor(before.view(seat))
                advisor.step(move, kitty=game.kitty if before.landlord is None else None)
                assert advisor.view == game.view(seat)
                assert (advisor.undo(), advisor.view) == (move, before.view(seat))
        for game in games[:9] + games[-1:]:
            assert ddz.Game.from_json(game.to_json()) == game == pickle.loads(pickle.dumps(game))
            for view in map(game.view, range(3)):
                assert ddz.View.from_json(view.to_json()) == view == pickle.loads(pickle.dumps(view))
                assert eval(repr(view)) == view == view.sample(seed=seed).view(view.seat)
                for seat in view.shown.keys() - {view.seat}:
                    assert view.known.get(seat, ddz.Hand()) == game.hands[seat]
                    assert (view.sample_hands(40, seed=0)[:, seat] == game.hands[seat].counts).all()


def test_a_redeal_keeps_the_hand_shown():
    game = after("pass, pass, pass", seed=1, shown={2: 5})
    assert (game.redeals, game.view(0).known) == (1, {2: game.hands[2]})


def test_frozen_samples():
    assert (DATA / "records-3.jsonl").read_text() == FROZEN_GAME.to_json() + "\n"
    assert (DATA / "views-2.jsonl").read_text() == FROZEN_VIEW.to_json() + "\n"
    assert ddz.Game.from_json((DATA / "records-3.jsonl").read_text()) == FROZEN_GAME
    assert ddz.View.from_json((DATA / "views-2.jsonl").read_text()) == FROZEN_VIEW
    assert pickle.loads((DATA / "games-3.pickle").read_bytes()) == [APPS, ddz.SUPER_DOUBLE, FROZEN_GAME, FROZEN_VIEW]
    env = pickle.loads((DATA / "vecenv-2.pickle").read_bytes())
    assert (env.game(1).shown, env.observe().features.state.shape) == ({1: 3}, (2, 678))


def test_released_options_keep_their_versions():
    game = finished(0, rules=ddz.Rules(doubling=True), shown={})
    assert [json.loads(each.to_json())["version"] for each in (game, game.view(0))] == [2, 1]


def test_the_super_double_has_the_next_id():
    spellings = ["super double", "Super-Double", "超级加倍", "超級加倍。", "суперудвоение", "Супер дубль"]
    assert {ddz.action_id(text, "house") for text in spellings} == {ddz.action_id(ddz.DOUBLE, "house") + 1}
    assert eval(repr(ddz.SUPER_DOUBLE)) == ddz.decode_action(6744, "house") == ddz.SUPER_DOUBLE
    assert ddz.Game(seed=0, landlord=0, rules=SUPER).legal_moves() == [ddz.PASS, ddz.DOUBLE, ddz.SUPER_DOUBLE]
    assert [ddz.VecEnv(1, rules=rules).action_count for rules in (ddz.Rules(doubling=True), SUPER)] == [6744, 6745]


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: ddz.Rules(super_double=True), "super_double_alone"),
        (lambda: after("super double", landlord=0), "no_doubling"),
        (lambda: after("super double", landlord=0, rules=ddz.Rules(doubling=True)), "no_super_double"),
        (lambda: after("3", landlord=0, rules=SUPER), "double_or_pass"),
        (lambda: after("what", landlord=0, rules=SUPER), "unreadable_double"),
        (lambda: after("pass, pass, pass, super double", landlord=0, rules=SUPER), "doubling_over"),
        (lambda: ddz.Game(shown={3: 2}), "out_of_range"),
        (lambda: ddz.Game(shown={0: 1}), "out_of_range"),
        (lambda: ddz.Game(shown={0: 6}), "out_of_range"),
        (lambda: ddz.View(seat=0, hand=HANDS[0], shown={1: 2}), "shown_hand_unknown"),
        (lambda: ddz.View(seat=0, hand=HANDS[0], shown={1: 2}, known={1: HANDS[0]}), "known_not_unseen"),
        (lambda: after("", shown={0: 2}).view(1).after("bid 3"), "kitty_needed"),
        (lambda: after("", shown={2: 2}).view(1).after("bid 3", kitty="KBR"), "kitty_is_held"),
        (lambda: after("", landlord=0, shown={0: 2}).view(1).after("K"), "cant_have"),
        (lambda: after("", landlord=0, shown={2: 2}).view(1).after("K"), "cant_have"),
    ],
)
def test_refusals(call, reason):
    with pytest.raises(ddz.DdzError) as caught:
        call()
    assert caught.value.reason == reason


def test_a_vecenv_plays_the_same_games():
    env, rng = ddz.VecEnv(8, rules=APPS, bidding=True, features="known", shown={1: 3}), np.random.default_rng(0)
    step, ended = env.reset(), 0
    for _ in range(60):
        games = [env.game(slot) for slot in range(len(env))]
        views = [game.view(game.turn) for game in games]
        assert (ddz.encode(views, features="known").features.state == step.features.state).all()
        assert (ddz.encode(views, features="full").features.state == step.features.state[:, :555]).all()
        for view, known in zip(views, step.features.state[:, 555:], strict=True):
            sizes = [len(view.known.get((view.seat + way) % 3, "")) for way in (1, 2)]
            assert known[:108].reshape(2, 54).sum(axis=1).tolist() == sizes
            assert known[108:].sum() == 1 + view.doubles.count(ddz.SUPER_DOUBLE)
        step = env.step(random_actions(step, rng))
        for slot, game in env.finished().items():
            assert ddz.Game.from_json(game.to_json()).scores == tuple(step.rewards[slot])
            ended += game.shown == {1: 3}
    assert ended > 3


@pytest.mark.parametrize("name", ["greedy", "level4", "search:300"])
def test_bots_super_double_a_strong_hand_only(name):
    bot = ddz.bots.make(name, 0)
    strong = ddz.View(seat=1, hand="QQQKKKKAAAA2222BR", landlord=0, rules=SUPER)
    weak = ddz.View(seat=1, hand="3344566789TTJJQKK", landlord=0, rules=SUPER)
    assert (bot.act(strong), bot.act(weak)) == (ddz.SUPER_DOUBLE, ddz.PASS)


@pytest.mark.parametrize("landlord", [None, 0])
def test_the_beliefs_know_of_an_unshuffled_deck(landlord):
    true, sampled = [], []
    for seed in range(300):
        game = ddz.Game(seed=seed, landlord=landlord, rules=UNSHUFFLED)
        true.append(bombs_in(game.hands[::2]))
        deals = game.view(1).sample_hands(10, seed=seed)[:, ::2]
        sampled.append(((deals == 4).sum() + deals[:, :, 13:].all(axis=2).sum()) / len(deals))
    assert np.mean(sampled) == pytest.approx(np.mean(true), abs=0.25)
    assert np.corrcoef(true, sampled)[0, 1] > 0.1
