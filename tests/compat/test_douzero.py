"""The drop-in beside DouZero itself. Those tests that need it are skipped where it isn't installed."""

import copy
import pickle
import queue
import random
from itertools import chain

import numpy as np
import pytest

import ddz
from ddz.compat import douzero as ours
from support import DATA
from support.games import HANDS, after, random_actions
from support.peers import peer

RULES = ddz.Rules.named("douzero")
POSITIONS = ["landlord", "landlord_down", "landlord_up"]
FORK_FIELDS = ["bid_info", "bid_count", "bid_over", "multiply_info", "spring"]
KINDS_OF_TYPES = dict(enumerate(["pass", "single", "pair", "triple", "bomb", "rocket", "triple_single", "triple_pair"]))
KINDS_OF_TYPES |= dict(enumerate(["straight", "pair_chain", "plane", "plane_singles", "plane_pairs"], 8))
KINDS_OF_TYPES |= {13: "four_singles", 14: "four_pairs"}


def deal(hands=HANDS, kitty="2BR"):
    lists = [ours.to_cards(hand) for hand in (hands[0] + kitty, *hands[1:], kitty)]
    return dict(zip([*POSITIONS, "three_landlord_cards"], lists, strict=True))


def assert_same_obs(mine, theirs):
    assert mine.keys() == theirs.keys()
    assert mine["position"] == theirs["position"]
    assert sorted(mine["legal_actions"]) == sorted(map(list, {*map(tuple, theirs["legal_actions"])}))
    rows = [theirs["legal_actions"].index(move) for move in mine["legal_actions"]]
    for key in ("x_batch", "z_batch", "x_no_action", "z"):
        wanted = theirs[key][rows] if key.endswith("batch") else theirs[key]
        assert (mine[key].dtype, mine[key].shape, mine[key].tobytes()) == (wanted.dtype, wanted.shape, wanted.tobytes())


def fields(infoset):
    shared = {name: value for name, value in vars(infoset).items() if name not in FORK_FIELDS}
    return shared | {"legal_actions": {*map(tuple, infoset.legal_actions)}}


def privates(env):
    """What forks read."""
    hands = [info.player_hand_cards for info in env._env.info_sets.values()]
    counts = env._env.num_wins, env._env.num_scores, env._env.played_cards
    return env._acting_player_position, env._game_bomb_num, env._game_over and env._game_winner, hands, counts


@pytest.mark.parametrize("objective", ["wp", "adp", "logadp"])
def test_in_lockstep_with_douzero(objective):
    theirs, mine, rng = peer("douzero.env.env").Env(objective), ours.Env(objective), random.Random(objective)
    for _ in range(25):
        seed = rng.getrandbits(32)
        np.random.seed(seed)
        their_obs = theirs.reset()
        np.random.seed(seed)
        my_obs = mine.reset()
        while my_obs:
            assert_same_obs(my_obs, their_obs)
            assert fields(mine.infoset) == fields(theirs.infoset)
            assert_same_obs(ours.get_obs(mine.infoset), their_obs)
            assert ours.get_obs(theirs.infoset)["x_batch"].tobytes() == their_obs["x_batch"].tobytes()
            move = rng.choice(my_obs["legal_actions"])
            (my_obs, *my_result), (their_obs, *their_result) = mine.step(move), theirs.step(move)
            assert repr(my_result) == repr(their_result)
            assert privates(mine) == privates(theirs)
            assert mine._env.last_move == theirs._env.get_last_move()
            assert mine._env.last_two_moves == theirs._env.get_last_two_moves()
            assert repr(ours._cards2array(move)) == repr(peer("douzero.env.env")._cards2array(move))
        assert their_obs is None
        assert fields(mine.infoset) == fields(theirs.infoset)


def test_the_vector_features_are_douzeros():
    get_obs = peer("douzero.env.env").get_obs
    env, rng = ddz.VecEnv(10, rules=RULES, bidding=True, features="douzero"), np.random.default_rng(0)
    step, plays = env.reset(), ddz.all_plays(RULES)
    for _ in range(100):
        for at in np.flatnonzero(step.landlord >= 0):
            infoset, rows = ours.to_infoset(env.game(at).view(step.seat[at])), slice(*step.offsets[at : at + 2])
            infoset.legal_actions = [ours.to_cards(plays[move]) for move in step.moves[rows]]
            obs = get_obs(infoset)
            assert step.features.state[at].tolist() == [*obs["x_no_action"], *[0] * 111][:430]
            assert np.array_equal(step.features.history[at], obs["z"])
            assert np.array_equal(step.features.moves[rows], obs["x_batch"][:, -54:])
        step = env.step(random_actions(step, rng))


def test_douzero_misreads_only_the_plays_that_the_docs_list():
    move_type, misread = peer("douzero.env.move_detector").get_move_type, {}
    for cards in {play.cards for play in ddz.all_plays(RULES)}:
        play, numbers = ddz.classify(cards, rules=RULES), ours.to_cards(cards)
        kind = KINDS_OF_TYPES.get(move_type(numbers)["type"], "none")
        if kind == play.kind == "plane_singles":  # it compares these by their highest triple
            triples = np.flatnonzero(cards.counts == 3)
            kind = "too high" if triples[-1] != play.rank + play.length - 1 else kind
        if kind != play.kind:
            misread.setdefault((play.kind, kind), []).append(play)
    assert {case: len(plays) for case, plays in misread.items()} == {
        ("plane_singles", "none"): 3838,
        ("plane_singles", "too high"): 46,
    }
    for play in chain(*misread.values()):
        assert ddz.Hand(str(play).partition("+")[2]).counts.max() >= 3


@pytest.mark.parametrize(
    ("last", "reading", "reply", "is_legal"),
    [
        ("3334445556667888", "333444555666+7888", "999TTTJJJQQQKA2B", True),
        ("777888999JQK", "777888999+JQK", "333444555AAA", False),
        ("666777888999", "777888999+666", "TTTJJJQQQ345", True),
    ],
)
def test_where_the_docs_say_that_douzero_differs(last, reading, reply, is_legal):
    theirs = peer("douzero.env.game").GameEnv(players=None)
    theirs.acting_player_position, theirs.card_play_action_seq = "landlord", [ours.to_cards(last)]
    theirs.info_sets["landlord"].player_hand_cards = ours.to_cards(reply)
    assert (ours.to_cards(reply) in theirs.get_legal_card_play_actions()) != is_legal
    assert (ddz.Hand(reply) in [move.cards for move in ddz.legal_moves(reply, last=reading, rules=RULES)]) == is_legal


class Sorted:
    """Shows an agent its moves in one order, so that its random choices are the same on both engines."""

    def __init__(self, agent):
        self.agent = agent

    def act(self, infoset):
        infoset.legal_actions = sorted(map(list, {*map(tuple, infoset.legal_actions)}))
        return self.agent.act(infoset)


def test_its_agents_play_the_same_games_on_both_engines():
    peer("rlcard")
    agents = peer("douzero.evaluation.simulation").load_card_play_models(
        dict(zip(POSITIONS, ["rlcard", "random", "rlcard"], strict=True))
    )
    names = ["acting_player_position", "bomb_num", "card_play_action_seq", "game_over", "last_move_dict", "last_pid"]
    names += ["num_scores", "num_wins", "played_cards", "player_utility_dict", "three_landlord_cards"]
    logs = []
    for engine in (ours.GameEnv, peer("douzero.env.game").GameEnv):
        env, log = engine({position: Sorted(agent) for position, agent in agents.items()}), []
        random.seed(0)
        for seed in range(20):
            log.append(copy.deepcopy([getattr(env, name) for name in names]))
            game = ddz.Game(seed=seed, landlord=0)
            env.card_play_init(deal([str(game.hands[0] - game.kitty), *game.hands[1:]], str(game.kitty)))
            while not env.game_over:
                log.append(copy.deepcopy([fields(env.game_infoset), env.get_last_move(), env.get_last_two_moves()]))
                env.step()
                log.append(copy.deepcopy([getattr(env, name) for name in names]))
            log.append([env.get_winner(), env.get_bomb_num(), env.info_sets["landlord_up"].player_hand_cards])
            env.reset()
        logs.append(log)
    assert logs[0] == logs[1]


def test_its_evaluation_loop_runs_unchanged(monkeypatch):
    simulation, results = peer("douzero.evaluation.simulation"), queue.SimpleQueue()
    monkeypatch.setattr(simulation, "GameEnv", ours.GameEnv)
    simulation.mp_simulate([deal()] * 10, dict.fromkeys(POSITIONS, "random"), results)
    landlord_wins, farmer_wins, landlord_score, farmer_score = results.get_nowait()
    assert (landlord_wins + farmer_wins, landlord_score) == (10, -2 * farmer_score)


def test_each_set_of_cards_is_listed_once_in_our_order():
    view = after("", landlord=0, rules=RULES).view(0)
    listed = [ours.from_cards(move) for move in ours.to_infoset(view).legal_actions]
    assert len(listed) == len({move.cards for move in view.legal_moves()}) < len(view.legal_moves())
    assert listed == [move.cards for move in view.legal_moves() if ddz.classify(move.cards, rules=RULES) == move]


def test_the_infoset_of_a_view_shows_no_hidden_card():
    swapped = [HANDS[0], HANDS[1].replace("QQ", "AA"), HANDS[2].replace("AAAA", "AAQQ")]
    one, other = (ours.to_infoset(after("bid 3, 3, 4, 8", hands=hands).view(0)) for hands in (HANDS, swapped))
    assert vars(one) == vars(other)
    assert ours.to_infoset(after("pass, bid 3").view(0)).player_position == "landlord_up"


@pytest.mark.parametrize(
    ("moves", "options", "bids", "spring"),
    [
        ("bid 1, pass, bid 2", {}, [1, 0, 2], True),
        ("bid 3, 3, 4", {}, [3, -1, -1], True),
        ("3, pass, pass, 4", {"landlord": 0}, [1, 0, 0], True),
        ("3, 4, pass, 5", {"landlord": 0}, [1, 0, 0], False),
        ("bid 1, pass, bid 2, pass, pass", {"rules": RULES.replace(bidding="auction")}, [2, 0, 0], True),
    ],
)
def test_the_fields_of_the_resnet_fork(moves, options, bids, spring):
    info = ours.to_infoset(after(moves, **options).view(1))
    assert [getattr(info, name) for name in FORK_FIELDS] == [bids, max(bids), True, [1, 1, 1], spring]
    assert info.all_handcards == {name: [] for name in POSITIONS} | {info.player_position: info.player_hand_cards}


def test_under_the_apps_rules_there_is_an_infoset_once_the_play_begins():
    game = after("call, rob, rob, pass", rules=RULES.replace(bidding="rob", doubling=True))
    while game.phase == "doubling":
        with pytest.raises(ddz.PositionError, match="doubling"):
            ours.to_infoset(game.view(game.turn))
        game.step("double")
    info = ours.to_infoset(game.view(2))
    assert (info.player_position, info.bid_info, info.card_play_action_seq) == ("landlord", [3, -1, -1], [])
    assert len(ours.get_obs(info)["x_batch"]) == len(info.legal_actions) > 0


def test_a_deal_can_be_put_into_an_env_through_its_engine():
    env = ours.Env("wp")
    env._env.card_play_init(deal())
    env.infoset = env._game_infoset
    env.step([3])
    assert (env.infoset.player_hand_cards, env._env.last_move) == (ours.to_cards(HANDS[1]), [3])


def test_an_env_of_the_first_release_opens_and_goes_on():
    env = pickle.loads((DATA / "douzero-env-1.pickle").read_bytes())
    assert env.step([])[0]["position"] == env.infoset.player_position == "landlord_up"


class Script:
    def __init__(self, *moves):
        self.moves = list(moves)

    def act(self, infoset):
        held = infoset.player_hand_cards.copy()
        infoset.player_hand_cards.clear()
        assert len(held) == 20
        return self.moves.pop(0)


def test_an_agents_illegal_move_is_refused_and_it_can_be_asked_again():
    env = ours.GameEnv({"landlord": Script([14], [3])})
    env.card_play_init(deal())
    with pytest.raises(ddz.IllegalPlayError, match="doesn't hold A"):
        env.step()
    env.step()
    assert env.card_play_action_seq == [[3]]


def infoset_with(**changes):
    infoset = ours.to_infoset(after("bid 3, 3").view(1))
    vars(infoset).update(changes)
    return infoset


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: ours.Env("score"), ddz.ArgumentError, "objective"),
        (lambda: ours.Env("wp").step([]), ddz.ArgumentError, "call reset first"),
        (lambda: ours.GameEnv({}).step(), ddz.ArgumentError, "call card_play_init first"),
        (lambda: ours.GameEnv({}).card_play_init({}), ddz.ArgumentError, "lacks landlord"),
        (lambda: ours.GameEnv({}).card_play_init(deal(HANDS[:1] * 3)), ddz.PositionError, "cards of rank 3"),
        (lambda: ours.from_cards([15]), ddz.ArgumentError, "not 15"),
        (lambda: ours.from_cards([3] * 50), ddz.ArgumentError, "5 cards of rank 3"),
        (lambda: ours.from_cards(["3"]), TypeError, "integer"),
        (lambda: ours.from_cards("3"), TypeError, "a list"),
        (lambda: ours.to_infoset(ddz.Game()), TypeError, "a View"),
        (lambda: ours.to_infoset(ddz.Game().view(0)), ddz.PositionError, "no bidding"),
        (lambda: ours.get_obs(None), TypeError, "an InfoSet"),
        (lambda: ours.get_obs(ours.InfoSet("landlord")), TypeError, "a list"),
        (lambda: ours.get_obs(infoset_with(player_position="x")), ddz.ArgumentError, "player_position"),
        (lambda: ours.get_obs(infoset_with(bomb_num=15)), ddz.ArgumentError, "bomb_num"),
        (lambda: ours.get_obs(infoset_with(num_cards_left_dict={"landlord": 21})), ddz.ArgumentError, "cards left"),
    ],
)
def test_bad_input_is_refused(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
