import hashlib
import importlib
import os

import numpy as np
import pytest

import ddz
from ddz_core.eval.weights_file import LAYOUT, PATH, shipped_weights
from support import fresh_python
from support.engines import BUILDS
from support.minimax import endgames
from support.positions import leads


def test_it_names_most_winners():
    positions = leads(150, (10, 8, 8))
    guesses = [(ddz.estimate(each), ddz.solve(each).outcome) for each in positions if 0 < ddz.estimate(each) < 1]
    assert len(guesses) > 50
    assert np.mean([(chance > 0.5) == (outcome == "win") for chance, outcome in guesses]) > 0.85


def test_seats_can_be_turned():
    hands = "3557TJQQ2", "4466899K", "378TKAA2"
    turned = [ddz.Position(*(hands * 2)[3 - by : 6 - by], landlord=by, turn=(by + 1) % 3) for by in range(3)]
    assert len({ddz.estimate(position) for position in turned}) == 1


@pytest.mark.parametrize("name", BUILDS)
def test_the_numbers_are_the_same_everywhere(name):
    """New weights or bounds change the digest."""
    chances = importlib.import_module(f"ddz_core.eval.estimate_{name}").estimate(
        shipped_weights(), leads(100, (20, 17, 17)) + leads(100, (9, 9))
    )
    assert hashlib.sha256(repr(chances).encode()).hexdigest()[:16] == "04ebeb7f388c0ad3"


@pytest.mark.parametrize("players", [2, 3])
def test_a_batch_gives_the_same_numbers(players):
    positions = []
    for lead in endgames(2400, 20, "batch"):
        position = ddz.Position(*lead.hands, landlord=lead.landlord, turn=lead.turn, rules="loose")
        if len(lead.hands) == players:
            positions.append(position.after(position.legal_moves()[0]) if len(positions) % 2 else position)
    chances = ddz.batch.estimate(
        [[hand.counts for hand in position.hands] for position in positions],
        landlord=[position.landlord for position in positions],
        turn=[position.turn for position in positions],
        last=[ddz.action_id(position.last or ddz.PASS, "loose") for position in positions],
        last_by=[position.last_by or 0 for position in positions],
        rules="loose",
    )
    assert chances.tolist() == [ddz.estimate(position) for position in positions]


def rows(*positions):
    return [[ddz.Hand(hand).counts for hand in position.split()] for position in positions]


def test_a_batch_has_the_defaults_of_a_position():
    assert ddz.batch.estimate(rows("3 4", "34 5"), rules="house").tolist() == [1, 0]
    assert ddz.batch.estimate(rows("3 4", "6 5"), last=1, rules="house").tolist() == [0, 1]
    assert ddz.batch.estimate([], rules="house").shape == (0,)


@pytest.mark.parametrize(
    ("counts", "options", "cause"),
    [
        (rows("3 4 5"), {}, "row 0: with three hands, landlord must be given"),
        (rows(*["3 4"] * 1500, "333 33"), {}, "row 1500: the hands have 5 cards of rank 3"),
        ([[[9] * 15] * 2], {}, "row 0: the hand of seat 0 has"),
        (np.zeros((1, 2, 15), int), {}, "is empty"),
        (np.zeros((1, 15), int), {}, "shape"),
        (rows("3 4"), {"turn": 2}, "turn"),
        (rows("3 4"), {"turn": np.array([-1], np.int32)}, "turn"),
        (rows("3 4"), {"landlord": np.array([-1], np.int32)}, "landlord"),
        (rows("3 4"), {"turn": [0, 1]}, "turn"),
        (rows("3 4"), {"last": 10**6}, "last"),
    ],
)
def test_a_bad_batch_is_refused(counts, options, cause):
    with pytest.raises(ddz.DdzError, match=cause):
        ddz.batch.estimate(counts, rules="house", **options)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda good: b"", "not in the format"),
        (lambda good: b"x" + good[1:], "not in the format"),
        (lambda good: good[:8] + bytes(4) + good[12:], "another network"),
        (lambda good: good[:10], "too short"),
        (lambda good: good[:-1], "too short"),
        (lambda good: good + b"\n", "too long"),
        (lambda good: good[:-1] + bytes([good[-1] ^ 1]), "checksum"),
    ],
)
def test_damaged_weights_are_refused(tmp_path, damage, cause):
    path = tmp_path / "weights"
    LAYOUT.write(str(path), LAYOUT.read(PATH))
    assert LAYOUT.read(str(path)) == LAYOUT.read(PATH)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(ddz.DdzError, match=cause):
        LAYOUT.read(str(path))


def test_the_weights_are_small_and_load_on_first_need():
    assert os.path.getsize(PATH) < 2_000_000
    code = """
import ddz, ddz_core.eval.weights_file
ddz_core.eval.weights_file.PATH += ".missing"
position = ddz.Position("3", "4")
try:
    ddz.solve(position)
except ddz.DdzError as error:
    print(error)
"""
    assert "can't be read" in fresh_python(code)
