"""Bots in other engines' seats: in a VecEnv, and in DouZero's GameEnv."""

import pickle
import random

import numpy as np
import pytest

import ddz
from ddz.compat import douzero
from support.games import moments, random_actions
from support.peers import peer

GREEDY = ddz.bots.make("greedy")
POSITIONS = ["landlord", "landlord_down", "landlord_up"]
RULES = ddz.Rules.named("douzero").replace(springs=False)


@pytest.mark.parametrize("skip_forced", [False, True])
@pytest.mark.parametrize(("seats", "bidding"), [([1, 2], False), ([0], False), ([0, 2], True), ([1], True)])
def test_a_vecenv_moves_for_its_opponents(seats, bidding, skip_forced):
    opponents = dict.fromkeys(seats, "greedy")
    env = ddz.VecEnv(8, rules="house", bidding=bidding, skip_forced=skip_forced, opponents=opponents)
    step, rng, plays, ended = env.reset(), np.random.default_rng(0), ddz.all_plays("house"), 0
    moves = [*plays, *map(ddz.Bid, (1, 2, 3))]
    for _ in range(60):
        assert not {*step.seat} & {*seats}
        games, actions = [env.game(slot) for slot in range(8)], random_actions(step, rng)
        step = env.step(actions)
        for slot, game in enumerate(games):
            game.step(moves[actions[slot]])
            while not game.is_over and (game.turn in seats or (skip_forced and len(game.legal_moves()) == 1)):
                game.step(GREEDY.act(game.view(game.turn)))
            assert (step.done[slot], *step.rewards[slot]) == (game.is_over, *game.scores)
            assert game.is_over or game == env.game(slot)
            ended += game.is_over
    assert ended > 8


@pytest.mark.parametrize(
    "opponents",
    [
        {0: "random", 1: ddz.bots.make("random", 5)},
        {"landlord": "search:20"},
        {"peasants": "greedy"},
        {1: "level2", 2: "search:20+score"},
        {"landlord_down": "random", "landlord_up": ddz.bots.make("search", 3, effort=20)},
    ],
    ids=str,
)
def test_any_of_our_bots_plays_a_seat_or_a_role_as_it_would_alone(opponents):
    def bot_of(game):
        role = None if game.landlord is None else POSITIONS[(game.turn - game.landlord) % 3]
        side = None if role in (None, "landlord") else "peasants"
        bot = opponents.get(game.turn) or opponents.get(role) or opponents.get(side)
        return ddz.bots.make(bot, 0) if isinstance(bot, str) else bot

    rules = ddz.Rules(bidding="rob", doubling=True)
    env = ddz.VecEnv(4, rules=rules, bidding=True, opponents=opponents, threads=2)
    step, rng, ended = env.reset(), np.random.default_rng(0), 0
    while ended < 6:
        games, actions = [env.game(slot) for slot in range(4)], random_actions(step, rng)
        step = env.step(actions)
        for game, action in zip(games, actions, strict=True):
            assert bot_of(game) is None
            game.step(ddz.decode_action(action, rules))
            while not game.is_over and bot_of(game):
                game.step(bot_of(game).act(game.view(game.turn)))
        assert env.finished() == {slot: game for slot, game in enumerate(games) if step.done[slot]}
        assert all(game.is_over or game == env.game(slot) for slot, game in enumerate(games))
        ended += step.done.sum()


def test_a_game_that_asks_nothing_is_dropped():
    at_once = ["33344455566677789TJQ", "3456789TTTJJJQQQK", "8899KKKAAAA2222BR"]
    usual = ddz.Game(seed=1, landlord=0).hands
    env = ddz.VecEnv(1, rules="standard", opponents={0: "greedy"})
    step = env.reset(deals=[[ddz.Hand(hand).counts for hand in hands] for hands in (at_once, usual)])
    assert (step.done[0], step.seat[0], env.game(0).hands[1:]) == (False, 1, usual[1:])


def test_threads_leave_the_opponents_as_they_are():
    histories = []
    for threads in 1, 2:
        env = ddz.VecEnv(512, rules="house", opponents={1: "greedy", 2: "greedy"}, threads=threads)
        step, rng = env.reset(), np.random.default_rng(0)
        for _ in range(15):
            step = env.step(random_actions(step, rng))
        histories.append(env.history()[0].tolist())
    assert histories[0] == histories[1]


@pytest.mark.parametrize(
    ("opponents", "error", "message"),
    [
        ("greedy", TypeError, "a dict of seats and names"),
        ({3: "greedy"}, ddz.PositionError, "from 0 to 2"),
        ({1: "clever"}, ddz.ArgumentError, "one of random, greedy, search, .*; not 'clever'"),
        ({1: 7}, TypeError, "one of our bots"),
        ({"farmer": "greedy"}, ddz.ArgumentError, "one of landlord, peasants"),
        ({1: "greedy", "landlord": "greedy"}, ddz.ArgumentError, "seats or roles, not both"),
        ({"peasants": "greedy", "landlord_up": "random"}, ddz.ArgumentError, "two bots"),
        ({"peasants": "greedy", "landlord": GREEDY}, ddz.ArgumentError, "leave you a seat"),
        (dict.fromkeys(range(3), "greedy"), ddz.ArgumentError, "leave you a seat"),
    ],
)
def test_bad_opponents(opponents, error, message):
    with pytest.raises(error, match=message):
        ddz.VecEnv(1, rules="house", opponents=opponents)


class Spy:
    def act(self, view):
        self.view = view
        return str(view.legal_moves()[0])


def test_an_agent_shows_its_bot_the_view():
    def known(view):
        return view.seat, view.hand, view.moves, view.rules, douzero.to_infoset(view).three_landlord_cards

    agent = douzero.Agent(Spy())
    for seed in range(10):
        for game in moments(seed, landlord=0, rules=RULES):
            # DouZero's moves are bare cards, so a game with a second reading is another game.
            if game.is_over or any(len(ddz.readings(move.cards, rules=RULES)) > 1 for move in game.moves):
                break
            view = game.view(game.turn)
            assert agent.act(douzero.to_infoset(view)) == douzero.to_cards(view.legal_moves()[0])
            assert known(agent.bot.view) == known(view)


class Blindfold:
    """An agent that is denied the other hands, and whose moves are checked."""

    def __init__(self, agent):
        self.agent = agent

    def act(self, infoset):
        del infoset.other_hand_cards, infoset.all_handcards
        move = self.agent.act(infoset)
        assert move in infoset.legal_actions
        return move


def their_game(hands, agents, kitty=""):
    env = peer("douzero.env.game").GameEnv(dict(zip(POSITIONS, agents, strict=True)))
    cards = map(douzero.to_cards, [*hands, kitty])
    env.card_play_init(dict(zip([*POSITIONS, "three_landlord_cards"], cards, strict=True)))
    while not env.game_over:
        env.step()
    return env.card_play_action_seq


@pytest.mark.parametrize("name", ddz.bots.NAMES)
def test_an_agent_in_douzeros_engine(name):
    agent = douzero.Agent(ddz.bots.make(name, 1, effort=100 if name == "search" else None))
    agent, other = Blindfold(pickle.loads(pickle.dumps(agent))), peer("douzero.evaluation.random_agent").RandomAgent()
    random.seed(0)
    for seed in range(12):
        game = ddz.Game(seed=seed, landlord=0)
        assert their_game(game.hands, [other if seat == seed % 3 else agent for seat in range(3)], game.kitty)


class Script:
    """Makes some moves, and then leaves it to the greedy bot."""

    def __init__(self, *moves):
        self.moves, self.agent = list(moves), douzero.Agent(GREEDY)

    def act(self, infoset):
        return douzero.to_cards(self.moves.pop(0)) if self.moves else self.agent.act(infoset)


def test_an_agent_goes_on_after_a_reply_that_only_douzero_allows():
    hands = ["777888999JQK6TTJQK2B", "333444555AAA66T22", "3456789TJJQQKKA2R"]
    scripts = [Script("777888999JQK"), Script("333444555AAA"), Script()]
    assert len(their_game(hands, [*map(Blindfold, scripts)])) > 4


def test_an_agent_passes_where_douzero_lacks_its_reply():
    hands = ["333444555AAA66TJQK2B", "777888999JQK6TT22", "3456789TJJQQKKA2R"]
    view = ddz.Game(hands=hands, landlord=0, rules=RULES).view(1).after("333444555AAA")
    assert str(GREEDY.act(view)).startswith("777888999")
    assert their_game(hands, [Script("333444555AAA"), Blindfold(Script()), Script()])[1] == []


def test_an_agent_refuses_what_is_wrong():
    class Cheat:
        def act(self, view):
            return "pass"

    with pytest.raises(TypeError, match="bot must be something with act"):
        douzero.Agent("greedy")
    with pytest.raises(TypeError, match="must be an InfoSet"):
        douzero.Agent(GREEDY).act(None)
    with pytest.raises(ddz.IllegalPlayError):
        douzero.Agent(Cheat()).act(douzero.to_infoset(ddz.Game(seed=1, landlord=0, rules=RULES).view(0)))
