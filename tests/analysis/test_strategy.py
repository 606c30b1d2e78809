import pickle

import pytest

import ddz
from support import DATA

PUZZLE = ddz.Position("RAQQJJT999844", "B22AAT886633")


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
            yield from ((move, *more) for more in every_defence(following))
        else:
            yield (move,)


def check(position, branches, landlord_wins):
    """Plays a whole strategy out, with no solver: it must meet each defence once, and win every game."""
    if position.is_over:
        assert (branches, position.winner == position.landlord) == ((), landlord_wins)
        return
    assert is_landlords_turn(position) != landlord_wins
    met = [each for branch in branches for each in branch.defences]
    assert sorted(met, key=repr) == sorted(every_defence(position), key=repr)
    for branch in branches:
        for defence in branch.defences:
            left = after(position, defence + branch.answer)
            assert left.is_over == branch.ends_game
            check(left, branch.branches, landlord_wins)


@pytest.mark.parametrize("shortest", [False, True])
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
def test_the_tree_wins_against_every_defence(hands, landlord, shortest):
    position = ddz.Position(*hands.split(), landlord=landlord)
    tree = ddz.strategy(position, depth=50, shortest=shortest)
    assert (tree.outcome, tree.depth, tree.stopped) == (ddz.solve(position).outcome, 50, None)
    check(after(position, tree.moves), tree.branches, (tree.outcome == "win") == is_landlords_turn(position))


def test_without_an_outcome_it_is_empty():
    tree = ddz.strategy(PUZZLE, time_limit=0)
    assert (tree.outcome, tree.depth, tree.moves, tree.branches, tree.stopped) == ("unknown", 0, (), (), "time_limit")


def test_a_time_limit_keeps_the_whole_levels():
    class Tiring(ddz.Solver):
        def solve(self, position, **options):
            return super().solve(position, **options | ({"node_limit": 0} if len(position.hands[0]) < 10 else {}))

    tree = ddz.strategy(PUZZLE, depth=9, solver=Tiring())
    assert (tree.stopped, tree.depth < 9, len(tree.moves)) == ("time_limit", True, 1)
    assert tree.branches == (ddz.strategy(PUZZLE, depth=tree.depth).branches if tree.depth else ())


def test_progress_comes_between_quick_searches(monkeypatch):
    monkeypatch.setattr("ddz._policy.budget.REPORT_INTERVAL", 0)
    reports = []
    ddz.strategy(ddz.Position("3456", "R"), depth=1, progress=reports.append)
    assert [(each.moves_done, each.moves_total) for each in reports] == [(done, 4) for done in range(4)]


def test_it_is_a_value():
    tree = ddz.strategy(ddz.Position("3456", "R"))
    _, frozen, *_ = pickle.loads((DATA / "analysis-1.pickle").read_bytes())
    assert {eval(repr(tree)), pickle.loads(pickle.dumps(tree)), frozen} == {tree}


@pytest.mark.parametrize("hands", [("33QQ", "8TK"), ("3345QQ2R", "68TKA"), ("3355699AA", "478JQK")])
def test_each_answer_of_a_small_tree_is_the_quickest(hands):
    position = ddz.Position(*hands)
    tree = ddz.strategy(position, depth=1)
    answers = [(position, tree.moves[0])] + [
        (position.after(tree.moves[0]).after(defence[0]), branch.answer[0])
        for branch in tree.branches
        for defence in branch.defences
    ]
    for before, move in answers:
        assert ddz.analyze(before, shortest=True)[move].plays_to_win == ddz.solve(before, shortest=True).plays_to_win
