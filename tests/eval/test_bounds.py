"""The worked hands beside the bounds. tests/solver/test_exact.py compares the bounds with minimax."""

import pytest

import ddz
from ddz_core.eval.estimate import estimate
from ddz_core.eval.shortcuts import SHORTCUTS
from ddz_core.eval.weights_file import shipped_weights


@pytest.mark.parametrize(("hands", "bound"), [("3JA 46T", "race"), ("4QK 55J", "control"), ("56K 3JK", "reserve")])
def test_a_worked_hand_needs_its_bound(hands, bound):
    def chance(*names):
        return estimate(shipped_weights(), [ddz.Position(*hands.split())], sum(SHORTCUTS[name] for name in names))[0]

    assert chance(*{"race", bound}) == 1
    assert chance(*{"race"} - {bound}) < 1
