"""`--tree` and `--shortest`."""

import json

import pytest

import ddz
from ddz.analysis import _strategy as strategy

PUZZLE = "RAQQJJT999844 B22AAT886633"


def after(position, moves):
    for move in moves:
        position = position.after(move)
    return position


def test_json_has_the_fields_of_the_library(cli):
    assert json.loads(cli("solve 34 R --tree 2 --json").out)["tree"] == {
        "depth": 2,
        "moves": [],
        "branches": [{"defences": [["3"], ["4"]], "answer": ["R"], "ends_game": True, "branches": []}],
    }


def test_like_defences_share_a_line(cli):
    assert cli("solve 3456 R --tree 2").out.splitlines()[-2:] == [
        "if landlord -> peasant",
        "if 3, 4, 5, 6 -> R, and out",
    ]


def test_the_depth_is_kept(cli):
    tree = json.loads(cli(f"solve {PUZZLE} --tree 2 --json").out)["tree"]
    second = [inner for branch in tree["branches"] for inner in branch["branches"]]
    assert (tree["depth"], tree["moves"], bool(second)) == (2, ["8"], True)
    assert not any(branch["branches"] for branch in second)


def test_a_tree_that_is_too_big_keeps_its_whole_levels(cli, monkeypatch):
    monkeypatch.setattr(strategy, "MOST_DEFENCES", 6)
    status, out, err = cli(f"solve {PUZZLE} --tree 3")
    assert (status, err) == (3, "note: the tree stops at depth 1, since level 2 would take it past 6 defences\n")
    assert out == cli(f"solve {PUZZLE} --tree 1").out


def test_no_tree_without_an_outcome(cli):
    status, out, _ = cli(f"solve {PUZZLE} --time-limit 0 --tree 1 --json")
    assert (status, json.loads(out)["tree"]) == (3, None)


@pytest.mark.parametrize("flags", ["", "--all"])
def test_the_quickest_win(cli, flags):
    answer = json.loads(cli(f"solve 34567R 8 --shortest --json {flags}").out)
    assert (answer["plays_to_win"], answer["is_shortest"], answer["line"][0]) == (2, True, answer["move"])
    assert after(ddz.Position("34567R", "8"), answer["line"]).winner == 0


@pytest.mark.parametrize("flags", ["", "--all"])
def test_the_longest_defence(cli, flags):
    status, out, _ = cli(f"solve 55J 7JKK --shortest {flags}")
    assert status == 0
    assert "  holds out longest: J\n  the winner's plays: 4\n  line: J, K, " in out


def test_a_limit_after_the_outcome_keeps_it(cli, monkeypatch):
    solve = ddz.Solver.solve
    monkeypatch.setattr(ddz.Solver, "solve", lambda solver, position, **_: solve(solver, position))
    status, out, _ = cli(f"solve {PUZZLE} --shortest")
    assert status == 3
    assert out.splitlines()[-2:] == [
        "win for the landlord: play 8",
        "  the time limit was reached: the outcome is certain, but the line may not be the shortest",
    ]
