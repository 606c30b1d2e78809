"""Two results of Zha et al., "DouZero" (ICML 2021). benchmarks/ repeats them in more games."""

import random

import numpy as np
import pytest

import ddz
from ddz.compat import douzero
from support.games import random_actions
from support.peers import peer


def test_the_landlords_share_among_random_players():
    env, rng = ddz.VecEnv(50_000, rules="standard", reward="wp"), np.random.default_rng(0)
    step, results = env.reset(), np.zeros(len(env))
    while not results.all():  # only each slot's first game counts, so that short ones aren't favoured
        step = env.step(random_actions(step, rng))
        results = np.where(results, results, step.rewards[:, 0])
    assert np.mean(results > 0) == pytest.approx(0.346, abs=0.015)


def test_the_share_of_rlcards_rule_bot():
    rule_bot = peer("douzero.evaluation.rlcard_agent").RLCardAgent
    random_bot = peer("douzero.evaluation.random_agent").RandomAgent()
    random.seed(0)
    wins = []
    for seed in range(600):
        game = ddz.Game(seed=seed, landlord=0)
        for side, roles in {"landlord": douzero.POSITIONS[:1], "farmer": douzero.POSITIONS[1:]}.items():
            env = douzero.GameEnv({role: rule_bot(role) if role in roles else random_bot for role in douzero.POSITIONS})
            hands = dict(zip(douzero.POSITIONS, map(douzero.to_cards, game.hands), strict=True))
            env.card_play_init(hands | {"three_landlord_cards": douzero.to_cards(game.kitty)})
            while not env.game_over:
                env.step()
            wins.append(env.get_winner() == side)
    assert np.mean(wins) == pytest.approx(0.943, abs=0.015)
