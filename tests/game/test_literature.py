"""Published results, in fewer games than benchmarks/literature.py plays."""

import pytest

import literature
from peers import peer


def test_the_landlords_share_among_random_players():
    assert literature.random_landlord(50_000) == pytest.approx(0.346, abs=0.015)


def test_the_share_of_rlcards_rule_bot():
    peer("douzero.evaluation.rlcard_agent")
    assert literature.rule_bot(600) == pytest.approx(0.943, abs=0.015)
