"""At a limit there is an estimate, beside what is proved and never in its place."""

import pickle

import pytest

import ddz
from ddz._policy.advice import advised_move
from ddz._policy.solving import best_solution
from ddz.sessions import Advice, PlayAlong
from support import DATA
from support.engines import ZERO_WEIGHTS, solver_with, stalling_solver
from support.minimax import endgames
from support.positions import leads

DEAL = leads(1, (20, 17, 17))[0]  # for the stalling solver

# tests/data/solutions-3.pickle holds these. It is stored data: add a file for a new format, never change one.
VALUES = [
    ddz.Solution(outcome=ddz.Outcome.UNKNOWN, move=None, nodes=5, chance=0.25, likely_move=ddz.classify("777+4")),
    ddz.Progress(seconds=0.5, nodes=9, moves_done=1, moves_total=3, chance=0.75, likely_move=ddz.PASS),
    Advice(outcome=ddz.Outcome.UNKNOWN, chance=0.5, likely_move=ddz.classify("3")),
]


class Enough(Exception):
    pass


def first_estimate(call, **options):
    def stop(progress):
        if progress.chance is not None:
            raise Enough(progress)

    with pytest.raises(Enough) as stopped:
        call(DEAL, progress=stop, **options)
    return stopped.value.args[0]


def test_estimates_are_stored_whole():
    frozen = pickle.loads((DATA / "solutions-3.pickle").read_bytes())
    for copies in frozen, pickle.loads(pickle.dumps(VALUES)), eval(repr(VALUES)):
        assert copies == VALUES
        assert [(each.chance, str(each.likely_move)) for each in copies] == [
            (0.25, "777+4"),
            (0.75, "pass"),
            (0.5, "3"),
        ]


def test_older_solutions_have_what_follows_from_them():
    unknown, won, progress, _ = pickle.loads((DATA / "solutions-1.pickle").read_bytes())
    assert (unknown.chance, unknown.likely_move, progress.chance, progress.likely_move) == (None,) * 4
    assert (won.chance, won.likely_move) == (1.0, won.move)


@pytest.mark.parametrize("chance", [1.5, float("nan"), "half"])
def test_a_damaged_chance_is_refused(chance):
    with pytest.raises(ddz.ArgumentError, match="chance"):
        ddz._restore(3, "Solution", "unknown", None, 5, None, (), False, None, chance, None)


def test_a_proof_gives_certainty():
    for position in endgames(30, 12, "certain"):
        solution = ddz.solve(position, node_limit=10**6)
        assert (solution.chance, solution.likely_move) == (float(solution.outcome == "win"), solution.move)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    "limit", [{"node_limit": 0}, {"node_limit": 1}, {"node_limit": 5000}, {"time_limit": 0}, {"time_limit": 0.01}]
)
def test_every_limit_gives_a_move(limit, threads):
    solution = stalling_solver().solve(DEAL, threads=threads, **limit)
    assert (solution.outcome, solution.move) == ("unknown", None)
    assert 0 < solution.chance < 1
    assert solution.likely_move in DEAL.legal_moves()
    assert threads > 1 or solution.nodes <= limit.get("node_limit", 10**9)


def test_under_a_node_limit_neither_the_clock_nor_the_build_matters(monkeypatch):
    monkeypatch.setattr("ddz._solver.search.REPORT_INTERVAL", 0)
    solutions = []
    for position in leads(12, (20, 17, 17)):
        solutions.append(ddz.solve(position, node_limit=2000))
        assert ddz.solve(position, node_limit=2000, time_limit=1000, progress=lambda _: None) == solutions[-1]
        assert solver_with(build_name="plain").solve(position, node_limit=2000) == solutions[-1]
    assert "unknown" in [solution.outcome for solution in solutions]


def test_the_estimate_mostly_names_the_winner_and_a_winning_move():
    right = []
    for position in leads(150, (14, 12, 12)):
        engine = ddz.Solver()._engine
        engine.use_rules_of(position)
        chance, move, _, _ = engine.estimate(position, 100)
        truth = ddz.solve(position.after(move), node_limit=20_000).outcome
        if truth != "unknown":
            right.append((chance > 0.5) == (truth == "loss"))
    assert sum(right) > 0.9 * len(right) > 100


def test_an_estimate_never_goes_against_the_table():
    for position in endgames(40, 20, "table"):
        solver = solver_with(weights=ZERO_WEIGHTS)
        wins = [move for move, each in solver.analyze(position).items() if each.outcome == "win"]
        guess = solver.solve(position, node_limit=0)
        assert (guess.chance > 0.5) == bool(wins), position
        assert not wins or guess.likely_move in wins, position


def test_each_unproved_move_has_its_chance():
    solutions = stalling_solver().analyze(DEAL, node_limit=3000)
    assert all(each.likely_move == move for move, each in solutions.items())
    assert all((0 < each.chance < 1) == (each.outcome == "unknown") for each in solutions.values())
    best = best_solution(list(solutions.values()))
    assert best.chance == solutions[best.likely_move].chance == max(each.chance for each in solutions.values())


def test_the_moves_chances_are_for_the_side_that_makes_them():
    right = []
    for position in endgames(60, 16, "sides"):
        truths, guesses = ddz.analyze(position), ddz.analyze(position, node_limit=0)
        right += [(guesses[move].chance > 0.5) == (truth.outcome == "win") for move, truth in truths.items()]
    assert sum(right) > 0.9 * len(right)


@pytest.mark.parametrize("threads", [1, 2])
def test_reports_have_the_estimate_while_the_proof_goes_on(threads):
    report = first_estimate(stalling_solver().solve, threads=threads)
    assert 0 < report.chance < 1
    assert report.likely_move in DEAL.legal_moves()


def test_play_along_goes_on_from_the_estimate():
    ours, theirs = (PlayAlong(DEAL, seat=seat).advice(time_limit=0) for seat in (DEAL.turn, (DEAL.turn + 1) % 3))
    assert (ours.outcome, ours.move, theirs.likely_move) == ("unknown", None, None)
    assert ours.likely_move == advised_move(DEAL, time_limit=0).likely_move is not None
    assert ours.chance + theirs.chance == pytest.approx(1)


def test_an_estimate_that_ends_in_a_proof_gives_the_outcome():
    """And a batch gives the same. Only those proofs take more nodes than the limit leaves for the usual search."""
    seeds, by_estimate = range(185, 215), 0
    positions = [ddz.Game(seed=seed, landlord=0, rules="standard").position() for seed in seeds]
    counts = [[hand.counts for hand in position.hands] for position in positions]
    rules = positions[0].rules
    outcomes, moves = ddz.batch.solve(counts, landlord=0, rules=rules, node_limit=2500)
    for position, outcome, move in zip(positions, outcomes, moves, strict=True):
        solution = ddz.solve(position, node_limit=2500)
        assert solution.outcome == ("unknown", "win", "loss")[outcome]
        assert solution.nodes == 2500 or solution.outcome != "unknown"
        if solution.outcome != "unknown" and solution.nodes > 1750:
            by_estimate += 1
            assert ddz.action_id(solution.move, rules) == move
            assert solution.outcome == ddz.solve(position).outcome != ddz.solve(position.after(solution.move)).outcome
    assert by_estimate >= 2
