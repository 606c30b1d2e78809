"""The solver gives minimax's answers, whichever shortcuts, table, weights and build it has."""

from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import ddz
from support import any_rules, hands, reference
from support.engines import BUILDS, SHORTCUTS, SOLVERS, all_but, alone, solver_with
from support.minimax import endgames, outcome_of, solved_games, truth_of
from support.positions import leads

# These only refine other rules, so their gain shows beside all the others, and in larger games.
REFINEMENTS = ("locked bombs", "idle partner", "no spare play")


@pytest.mark.parametrize("name", SOLVERS)
def test_outcomes_and_moves_are_those_of_minimax(name):
    solver = SOLVERS[name]()
    for positions, known in solved_games():
        for position in positions:
            solution = solver.solve(position)
            assert solution.outcome == outcome_of(position, known[position]), position
            assert outcome_of(position, truth_of(position.after(solution.move), known)) == solution.outcome, position


@pytest.mark.parametrize("name", SOLVERS)
def test_shortest_lines_are_those_of_minimax(name):
    solver = SOLVERS[name]()
    for positions, known in solved_games():
        for position in positions[::6]:
            solution, truth = solver.solve(position, shortest=True), known[position]
            assert (solution.plays_to_win, solution.is_shortest) == (truth.plays, True), position
            assert solution.move == solution.line[0]
            plays = truth.plays
            for move in solution.line:
                plays -= move != ddz.PASS and outcome_of(position, truth) == "win"
                position = position.after(move)
                assert truth_of(position, known) == (truth.landlord_wins, plays)
            assert position.is_over


def test_every_move_is_valued_as_by_minimax():
    for positions, known in solved_games():
        for position in positions[::20]:
            solutions = ddz.analyze(position, shortest=True)
            assert list(solutions) == position.legal_moves()
            for move, solution in solutions.items():
                truth = truth_of(position.after(move), known)
                outcome = outcome_of(position, truth)
                assert (solution.outcome, solution.move, solution.line[0]) == (outcome, move, move)
                assert solution.plays_to_win == truth.plays + (outcome == "win" and move != ddz.PASS)


def test_a_sure_estimate_is_never_wrong():
    sure = 0
    for _, known in solved_games():
        for position, truth in known.items():
            if (chance := ddz.estimate(position)) in (0, 1):
                assert ("loss", "win")[int(chance)] == outcome_of(position, truth), position
                sure += 1
    assert sure > 10_000


@cache
def larger_games():
    """Too large for minimax in Python, so answered by the search with no shortcut, which is checked above."""
    solver = solver_with([])
    return [(position, solver.solve(position).outcome) for position in endgames(700, 18, "larger")]


@pytest.mark.parametrize("name", [name for name in SOLVERS if name != "no shortcut"])
def test_larger_endgames(name):
    solver = SOLVERS[name]()
    for position, outcome in larger_games()[:: 1 if name == "as shipped" else 5]:
        assert solver.solve(position).outcome == outcome, position


@pytest.mark.parametrize("best_score", [False, True])
def test_larger_shortest_wins(best_score):
    """Against the search with two shortcuts that minimax has checked, and without which these take minutes."""
    plain = solver_with(["fewest plays", "own bombs"])
    for position, _ in larger_games()[::5]:
        ours, theirs = (solve(position, shortest=True, best_score=best_score) for solve in (ddz.solve, plain.solve))
        is_fixed = best_score and ours.outcome == "loss"  # then the length depends on which best move was taken
        assert ours.doublings == theirs.doublings, position
        assert is_fixed or ours.plays_to_win == theirs.plays_to_win, position


@pytest.mark.parametrize("name", REFINEMENTS)
def test_each_refinement_saves_nodes(name):
    if name == "locked bombs":
        hands = ["33455789TJQKAAA2222 334677999JJJQKKAB", "34556667888899TJQA2R 3445577TTJQKKAA22"]
        positions, goal = [ddz.Position(*each.split(), rules="standard") for each in hands], {"best_score": True}
    else:
        positions, goal = leads(12, (9, 7, 7)) + leads(12, (14, 12)), {"shortest": True}

    def nodes(shortcuts):
        return sum(solver_with(shortcuts).solve(each, node_limit=5000, **goal).nodes for each in positions)

    assert nodes(SHORTCUTS) < nodes(all_but(name))


@pytest.mark.parametrize("name", all_but(*REFINEMENTS))
def test_those_endgames_provoke_each_shortcut(name):
    options = {"shortest": name == "fewest plays", "best_score": name == "own bombs", "node_limit": 20_000}

    def nodes(shortcuts):
        return [solver_with(shortcuts).solve(each, **options).nodes for each, _ in larger_games()[::9]]

    base = alone(name) - {name} | ({"race"} if name == "fewest plays" else set())
    gains = [without - with_it for with_it, without in zip(nodes(base | {name}), nodes(base), strict=True)]
    assert sum(gain > 0 for gain in gains) > sum(gain < 0 for gain in gains)


@pytest.mark.parametrize("memory", [20_000, 1 << 28])
@pytest.mark.parametrize("threads", [2, 5])
def test_threads_agree_with_one(threads, memory):
    solver, shared = solver_with(all_but("race"), memory=memory), 0
    for position in endgames(49, 26, "threads"):
        solution, expected = solver.solve(position, threads=threads), ddz.analyze(position)
        assert solution.outcome == expected[solution.move].outcome == ddz.solve(position).outcome, position
        shared += solution.nodes > 1000
    assert shared >= 5


def test_threads_agree_on_the_shortest_win():
    for position in endgames(14, 24, "threads"):
        quickest = solver_with(all_but("race")).solve(position, shortest=True, threads=2)
        assert quickest.plays_to_win == ddz.solve(position, shortest=True).plays_to_win, position


def test_all_builds_search_alike():
    for position in endgames(28, 30, "builds"):
        assert len({solver_with(build_name=name).solve(position, node_limit=2000) for name in BUILDS}) == 1


@settings(max_examples=200)
@given(st.lists(hands(most=6, ranks=4), min_size=2, max_size=3), any_rules, st.randoms(use_true_random=False))
def test_against_the_naive_reference(cards, rules, rng):
    deck, dealt = reference.DECK, []
    for hand in cards:
        dealt.append(reference.minus(hand, reference.minus(hand, deck))[: 12 // len(cards)])
        deck = reference.minus(deck, dealt[-1])
    assume(all(dealt))
    position = ddz.Position(*dealt, landlord=rng.randrange(len(dealt)), turn=rng.randrange(len(dealt)), rules=rules)
    for _ in range(rng.randrange(3)):
        position = position.after(rng.choice(position.legal_moves()))
        assume(not position.is_over)
    winning = reference.winning_moves(position)
    solution = ddz.solve(position)
    assert solution.outcome == ("win" if winning else "loss")
    assert not winning or str(solution.move) in winning
    assert [str(move) for move, each in ddz.analyze(position).items() if each.outcome == "win"] == winning
