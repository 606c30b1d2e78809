"""`--tree` and `--shortest`."""

import json

import pytest

import ddz
from ddz.analysis import _strategy as strategy
from support import HARD_DEAL

PUZZLE = "RAQQJJT999844 B22AAT886633"


def after(position, moves):
    for move in moves:
        position = position.after(move)
    return position


def is_landlords_turn(position):
    return position.turn == position.landlord


def every_defence(position):
    for move in position.legal_moves():
        following = position.after(move)
        if is_landlords_turn(following) == is_landlords_turn(position):
            yield from ([str(move), *more] for more in every_defence(following))
        else:
            yield [str(move)]


def check(position, branches, landlord_wins):
    """Plays a whole strategy out, with no solver: it must meet each defence once, and win every game."""
    if position.is_over:
        assert (branches, position.winner == position.landlord) == ([], landlord_wins)
        return
    assert is_landlords_turn(position) != landlord_wins
    assert sorted(each for branch in branches for each in branch["defences"]) == sorted(every_defence(position))
    for branch in branches:
        for defence in branch["defences"]:
            left = after(position, defence + branch["answer"])
            assert left.is_over == branch["ends_game"]
            check(left, branch["branches"], landlord_wins)


@pytest.mark.parametrize("flags", ["", "--shortest"])
@pytest.mark.parametrize(
    ("hands", "landlord"),
    [
        ("3455KK 3455A", 0),
        ("3456 778", 0),
        ("4QQAA 72 8KK", 0),
        ("3KK2 4AA 55B", 1),
        ("34K 56 7A", 2),
        ("345 6K 7A", 0),
    ],
)
def test_the_tree_wins_against_every_defence(cli, hands, landlord, flags):
    status, out, _ = cli(f"solve {hands} --landlord {landlord} --tree 50 --json {flags}")
    answer = json.loads(out)
    position = ddz.Position(*hands.split(), landlord=landlord)
    landlord_wins = (answer["outcome"] == "win") == is_landlords_turn(position)
    assert status == 0
    check(after(position, answer["tree"]["moves"]), answer["tree"]["branches"], landlord_wins)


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
    status, out, _ = cli(f"solve {HARD_DEAL} --landlord 0 --time-limit 0.001 --tree 1 --json")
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
