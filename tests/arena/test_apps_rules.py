import json
import os

import numpy as np
import pytest

import ddz
from ddz import arena
from ddz.arena import BotSpec

APPS = ddz.Rules.named("standard").replace(bidding="rob", doubling=True)

with_and_without_bidding = pytest.mark.parametrize("bidding", [False, True])


@with_and_without_bidding
def test_the_figures_are_those_of_the_saved_games_and_resume(bidding, tmp_path):
    options = {"deals": 20, "rules": APPS, "bidding": bidding, "save": tmp_path / "f", "resume": True, "jobs": 1}
    result = arena.run(["greedy", "random"], **options)
    games = [ddz.Game.from_json(line) for line in (tmp_path / "f").read_text().splitlines()]
    scores, bots = np.array([game.scores for game in games]), np.concatenate(result.per_deal.bots)
    assert any(len(set(game.scores)) == 3 for game in games)  # only one peasant doubled
    assert result.bots[0].overall.score.mean == pytest.approx((scores * (bots == 0)).sum() / len(games))
    assert sum(bot.overall.wins.mean for bot in result.bots) == pytest.approx(1)
    assert arena.run(["greedy", "random"], **options) == result


@with_and_without_bidding
def test_equal_bots_win_half(bidding):
    result = arena.run(["greedy"] * 2, deals=20, rules=APPS, bidding=bidding, jobs=1)
    assert [(bot.overall.wins.mean, bot.overall.score.mean) for bot in result.bots] == [(0.5, 0)] * 2


@with_and_without_bidding
def test_a_policy_calls_robs_and_doubles(bidding):
    def highest(view):
        return max(view.legal_moves(), key=lambda move: ddz.action_id(move, view.rules))

    policy = BotSpec(lambda step: step.moves[step.offsets[1:] - 1], kind="policy", name="highest")
    options = {"deals": 10, "rules": APPS, "bidding": bidding, "jobs": 1}
    assert arena.run([policy, "random"], **options) == arena.run([highest, "random"], **options)


@with_and_without_bidding
def test_greedy_calls_and_doubles_for_an_agent_of_douzero(bidding):
    agent = BotSpec(lambda position: lambda infoset: infoset.legal_actions[0], kind="douzero_factory")
    assert arena.run([agent, "random"], deals=3, rules=APPS, bidding=bidding, jobs=1).games == (18 if bidding else 6)


def test_a_crash_after_calls_and_doubles_has_its_position():
    def view_at(fail, **options):
        def bot(view):
            return fail() if len(view.moves) > 2 else str(max(view.legal_moves(), key=lambda move: move != ddz.PASS))

        with pytest.raises(arena.BotError) as raised:
            arena.run([bot, "random"], rules=APPS, bidding=True, jobs=1, **options)
        return raised.value.view

    assert view_at(lambda: os._exit(1), move_time_limit=600) == view_at(lambda: None)


def test_a_given_games_bid_counts():
    def scores(bid):
        return arena.run(["greedy", "random"], deals=[ddz.Game(seed=1, landlord=0, bid=bid)], jobs=1).per_deal.scores

    assert scores(3).tolist() == (3 * scores(1)).tolist()


def test_the_flags(cli):
    flags = "--rules standard --bidding --bidding-rule rob --doubling"
    printed = json.loads(cli(f"arena greedy random --deals 5 -j 1 --json {flags}").out)
    result = arena.run(["greedy", "random"], deals=5, rules=APPS, bidding=True, jobs=1)
    assert "rules: standard --bidding-rule rob --doubling," in cli(f"arena greedy random --deals 1 -j 1 {flags}").out
    assert printed["switches"] == result.switches == {"bidding": "rob", "doubling": True}
    assert printed["bots"][0]["overall"]["score"]["mean"] == result.bots[0].overall.score.mean
