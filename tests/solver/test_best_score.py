"""The best score is minimax's, with springs too, whichever shortcuts the solver has."""

import pickle

import pytest

import ddz
from ddz._solver.goals import Goal, best_doublings
from ddz._solver.search import Search
from support import DATA
from support.engines import SHORTCUTS, SOLVERS, all_but, solver_with
from support.minimax import endgames
from support.score_minimax import as_solved, scored_positions, value_of_move

ON_AND_OFF = SOLVERS | {f"all but {name}": lambda name=name: solver_with(all_but(name)) for name in SHORTCUTS}
ROCKET_OR_NOT = ddz.Position("699", "89KKKABR", "22", landlord=0, turn=1, last="A", last_by=2)


def test_it_keeps_the_rocket():
    solution = ddz.solve(ROCKET_OR_NOT, best_score=True)
    assert (solution.outcome, solution.doublings, str(solution.move)) == ("win", 1, "BR")
    assert ddz.solve(ROCKET_OR_NOT).doublings is None


@pytest.mark.parametrize("name", ON_AND_OFF)
def test_scores_and_moves_are_those_of_minimax(name):
    solver = ON_AND_OFF[name]()
    for position, plays, known in scored_positions():
        solution, value = solver.solve(position, best_score=True), known[position, plays]
        assert (solution.outcome, solution.doublings) == as_solved(position, value), position
        assert value_of_move(position, plays, solution.move, known) == value, position


@pytest.mark.parametrize("name", ON_AND_OFF)
def test_springs_are_those_of_minimax(name):
    """A Game has whole hands, which are too large for minimax, so this asks as the solver does for one."""
    solver, springs = ON_AND_OFF[name](), 0
    for position, plays, known in scored_positions((0, 0)):
        value, plain = known[position, plays], solver.solve(position)
        seat, spring = (position.landlord, 1 - plays[1]) if value > 0 else (position.landlord - 1, 2 - plays[0])
        goal = Goal(seat % len(position.hands), spring=max(spring, 0))
        doublings, move = best_doublings(Search(solver._engine, None, None, 1, None), position, goal, plain.move)
        assert (plain.outcome, doublings) == as_solved(position, value), (position, plays)
        assert value_of_move(position, plays, move, known) == value, (position, plays)
        springs += doublings > solver.solve(position, best_score=True).doublings
    assert springs > 50


def test_every_move_is_scored_as_by_minimax():
    for position, plays, known in scored_positions()[::4]:
        for move, solution in ddz.analyze(position, best_score=True).items():
            value = value_of_move(position, plays, move, known)
            assert (solution.outcome, solution.doublings, solution.move) == (*as_solved(position, value), move)


def test_larger_endgames_score_as_without_shortcuts():
    plain, doubled = solver_with(["own bombs"]), 0  # which minimax has checked, and without which these take minutes
    for position in endgames(210, 16, "larger scores"):
        solution, expected = ddz.solve(position, best_score=True), plain.solve(position, best_score=True)
        assert (solution.outcome, solution.doublings) == (expected.outcome, expected.doublings), position
        doubled += solution.doublings > 0
    assert doubled > 20


def test_the_quickest_line_keeps_the_best_score():
    for position, plays, known in scored_positions()[::4]:
        solution, value = ddz.solve(position, best_score=True, shortest=True), known[position, plays]
        assert (solution.outcome, solution.doublings) == as_solved(position, value)
        assert value_of_move(position, plays, solution.move, known) == value
        assert sum(move.kind in ("bomb", "rocket") for move in solution.line) >= solution.doublings
        for move in solution.line:
            position = position.after(move)
        assert (position.winner == position.landlord) == (value > 0)


def game_after(hands, *moves, **rules):
    game = ddz.Game(hands=hands.split(), landlord=0, rules=ddz.Rules.named("standard").replace(**rules))
    for move in moves:
        game.step(move)
    return game


LANDLORDS_SPRING = "3456789TJQKA2222BR33 34445556667778889 99TTTJJJQQQKKKAAA"
PEASANTS_SPRING = "334455667788999TTJJQ 3456789TJQKA222BR 345678TJQQKKKAAA2"


@pytest.mark.parametrize(
    ("hands", "moves", "outcome", "doublings"),
    [
        (LANDLORDS_SPRING, [], "win", 3),  # the straight, the bomb, the rocket and out
        (LANDLORDS_SPRING, ["3456789TJQKA", "pass"], "loss", 3),
        (PEASANTS_SPRING, ["Q"], "win", 2),
    ],
)
def test_a_game_counts_a_spring(hands, moves, outcome, doublings):
    game = game_after(hands, *moves)
    solution = ddz.solve(game, best_score=True)
    assert (solution.outcome, solution.doublings) == (outcome, doublings)
    assert ddz.solve(game.position(), best_score=True).doublings == doublings - 1
    assert ddz.solve(game_after(hands, *moves, springs=False), best_score=True).doublings == doublings - 1
    assert ddz.analyze(game, best_score=True)[solution.move].doublings == doublings
    while not game.is_over:
        game.step(ddz.solve(game, best_score=True).move)
    assert (game.spring, game.stake) == (True, 2**doublings)


def test_at_a_limit_the_outcome_stands():
    solution = ddz.solve(ROCKET_OR_NOT, best_score=True, node_limit=ddz.solve(ROCKET_OR_NOT).nodes)
    assert (solution.outcome, solution.doublings) == ("win", None)
    assert ddz.analyze(ROCKET_OR_NOT)[solution.move].outcome == "win"


def test_a_frozen_scored_solution_loads():
    """Stored data: add a file for a new format, never change one."""
    (solution,) = pickle.loads((DATA / "solutions-2.pickle").read_bytes())
    assert solution == ddz.Solution(outcome=ddz.Outcome.WIN, move=ddz.classify("BR"), nodes=7, doublings=1)
