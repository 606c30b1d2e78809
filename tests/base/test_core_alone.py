"""The core needs nothing of the package."""

import pytest

from support import fresh_python

IMPORTS = """
import sys
from ddz_core.game.game import Game, View
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
game = Game(seed=1, landlord=0)
view = game.view(1)
"""


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("Hand('3 3 10')", "33T"),
        ("Position('3 B', '4').parse_move('王')", "B"),
        ("Game.from_json(game.to_json()) == game", "True"),
        ("View.from_json(view.to_json()) == view", "True"),
        ("Position('3', '4')._repr_svg_()[:4]", "<svg"),
        ("view.sample_hands(2, seed=1).sum()", "108"),
    ],
)
def test_it_works_without_the_package(expression, expected):
    code = f"{IMPORTS}print({expression}, 'ddz' in sys.modules)".encode("ascii", "backslashreplace").decode()
    assert fresh_python(code).split() == [expected, "False"]


def test_its_values_pickle_before_the_package_is_imported():
    assert fresh_python(f"{IMPORTS}import pickle; print(pickle.loads(pickle.dumps(view)) == view)").strip() == "True"
