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


def is_sure(position, *names):
    return estimate(shipped_weights(), [position], sum(SHORTCUTS[name] for name in names))[0] in (0, 1)


@pytest.mark.parametrize(
    ("position", "bounds"),
    [
        (ddz.Position("9KK", "33AA2"), ["run-out"]),
        (ddz.Position("557799", "3344KKAA"), ["run-out"]),
        (ddz.Position("99TT", "334788QK2", "66", landlord=0, turn=1), ["run-out", "feeding"]),
        (ddz.Position("99TT", "334788QQK2", "66", landlord=0), ["run-out", "feeding"]),
        (ddz.Position("557799", "AA", "3468TQQ2", landlord=0), ["run-out"]),
    ],
)
def test_a_worked_hand_needs_its_run_out(position, bounds):
    assert is_sure(position, *bounds)
    assert not is_sure(position, *bounds[:-1])


def test_the_second_peasant_does_not_count_on_a_feed_that_the_landlord_could_go_out_on():
    position = ddz.Position("559", "A", "366", landlord=0)
    assert ddz.solve(position).outcome == "loss"  # by another way
    assert not is_sure(position, "run-out", "feeding")
