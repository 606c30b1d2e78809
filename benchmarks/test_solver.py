"""The solver and its evaluator, on seeded random deals under `standard`."""

import itertools
import random
import statistics
import subprocess
import sys
import time
from collections import Counter

import numpy as np
import pytest

import ddz
from benchmarks.workloads.inputs import RULES, leads, name_of
from benchmarks.workloads.solver import SHORTCUTS, solver_without

DUELS = [(size, size) for size in (5, 8, 11, 14, 17)] + [(20, 17)]
TRIOS = [(size + 2, size, size) for size in (4, 7, 10, 13)] + [(20, 17, 17)]
WHOLE_DEAL = TRIOS[-1]


def timed(call, position, **options):
    start = time.perf_counter()
    return call(position, **options), time.perf_counter() - start


@pytest.mark.parametrize("sizes", DUELS + TRIOS, ids=name_of)
def test_by_size(measure, sizes):
    @measure
    def _(full):
        runs = [timed(ddz.solve, each, time_limit=2 if full else 0.05) for each in leads(100 if full else 2, sizes)]
        median, tail = np.percentile([seconds for _, seconds in runs], [50, 90]) * 1e3
        unsolved = statistics.mean(solution.outcome == "unknown" for solution, _ in runs)
        return {"hands": len(sizes), "cards": sum(sizes), "median ms": median, "90% ms": tail, "past 2 s": unsolved}


@pytest.mark.parametrize("sizes", [(5, 5), (5, 5, 5)], ids=name_of)
def test_small_call(measure, sizes):
    @measure
    def _(full):
        solver, positions = ddz.Solver(), leads(20_000 if full else 10, sizes)
        start = time.perf_counter()
        for position in positions:
            solver.solve(position)
        return {"µs a call": (time.perf_counter() - start) / len(positions) * 1e6}


@pytest.mark.parametrize("sizes", [(15, 15), (10, 9, 9)], ids=name_of)
def test_what_each_shortcut_is_worth(measure, sizes):
    """Nodes in all, as a multiple of those with every shortcut. The limit makes the largest figures floors."""

    @measure
    def _(full):
        def nodes(left_out, goal):
            positions = leads((20 if goal else 200) if full else 2, sizes)
            options = dict.fromkeys(goal, True) | {"node_limit": 500_000 if full else 1000}
            return sum(solver_without(left_out).solve(position, **options).nodes for position in positions)

        goals = dict.fromkeys(SHORTCUTS, ())
        goals |= dict.fromkeys(["fewest plays", "idle partner", "no spare play"], ("shortest",))
        goals |= dict.fromkeys(["own bombs", "locked bombs"], ("best_score",))
        base = {goal: nodes(None, goal) for goal in set(goals.values())}
        return {name: nodes(name, goal) / base[goal] for name, goal in goals.items()}


@pytest.mark.parametrize("sizes", [(20, 17), (12, 10, 10)], ids=name_of)
def test_best_score(measure, sizes):
    @measure
    def _(full):
        ratios = [
            timed(ddz.solve, each, best_score=True, time_limit=5)[1] / timed(ddz.solve, each, time_limit=5)[1]
            for each in leads(100 if full else 2, sizes)
        ]
        return {"times the plain solve, geometric mean": statistics.geometric_mean(ratios)}


@pytest.mark.parametrize("sizes", [(20, 17), (12, 10, 10)], ids=name_of)
def test_shortest(measure, sizes):
    @measure
    def _(full):
        positions, limit = leads(100 if full else 2, sizes), 5 if full else 0.05
        runs = [
            [timed(ddz.solve, each, shortest=ask, time_limit=limit)[1] for ask in (True, False)] for each in positions
        ]
        return {
            "ms, geometric mean": statistics.geometric_mean(quickest for quickest, _ in runs) * 1e3,
            "90% ms": np.percentile([quickest for quickest, _ in runs], 90) * 1e3,
            "times the plain solve": statistics.geometric_mean(quickest / plain for quickest, plain in runs),
        }


def test_estimates_at_a_limit(measure):
    """On the whole deals that 5,000 nodes leave unknown, and a million prove.

    The chances are calibrated if in each band the favourite wins about as often as they say.
    """

    @measure
    def _(full):
        limit, enough = (5000, 1_000_000) if full else (1, 2000)
        guesses, moves = [], []
        for position in leads(1000 if full else 10, WHOLE_DEAL):
            guess, solver = ddz.solve(position, node_limit=limit), ddz.Solver()
            if guess.outcome != "unknown" or (truth := solver.solve(position, node_limit=enough).outcome) == "unknown":
                continue
            guesses.append((max(guess.chance, 1 - guess.chance), (guess.chance > 0.5) == (truth == "win")))
            if truth == "win":
                moves.append(solver.solve(position.after(guess.likely_move), node_limit=3 * enough).outcome == "loss")
        chances, right = np.array(guesses).T
        figures = {"deals": len(right), "winner named": right.mean(), "won deals": len(moves)}
        figures["move proved to win"] = sum(moves) / max(len(moves), 1)
        for low, high in itertools.pairwise([0.5, 0.8, 0.95, 0.99, 1]):
            if (band := (low <= chances) & (chances < high)).any():
                figures |= {
                    f"from {low:.0%}: deals": band.sum(),
                    f"from {low:.0%}: said": chances[band].mean(),
                    f"from {low:.0%}: won": right[band].mean(),
                }
        return figures


def test_batch_solve(measure):
    """The fastest of five rounds, at 6 v 6."""

    @measure
    def _(full):
        positions = leads(50_000 if full else 10, (6, 6))
        counts = np.array([[hand.counts for hand in position.hands] for position in positions])
        runs = [
            [timed(lambda all_of: list(map(ddz.solve, all_of)), positions)[1]]
            + [timed(ddz.batch.solve, counts, rules=RULES, threads=threads)[1] for threads in (1, 2)]
            for _ in range(5)
        ]
        loop, one, two = np.min(runs, axis=0)
        return {"µs a row": one / len(counts) * 1e6, "times a loop": loop / one, "two threads against one": one / two}


def test_whole_deals(measure):
    @measure
    def _(full):
        runs = [
            timed(ddz.solve, each, time_limit=1 if full else 0.01) for each in leads(200 if full else 2, WHOLE_DEAL)
        ]
        return {"solved in a second": statistics.mean(solution.outcome != "unknown" for solution, _ in runs)}


def test_kept_table(measure):
    """The winner follows the solver to the end of the game, and the loser plays at random."""

    @measure
    def _(full):
        rng, kept, fresh = random.Random("kept"), 0, 0
        for position in leads(100 if full else 2, (10, 9, 9)):
            solver = ddz.Solver()
            solution = solver.solve(position)
            while True:
                won = solution.outcome == "win"
                position = position.after(solution.move if won else rng.choice(position.legal_moves()))
                if position.is_over:
                    break
                solution = solver.solve(position)
                kept, fresh = kept + solution.nodes, fresh + ddz.solve(position).nodes
        return {"share of the nodes of new solves": kept / fresh}


def test_analysis_after_a_solve(measure):
    @measure
    def _(full):
        kept, fresh = Counter(), Counter()
        for position in leads(100 if full else 2, (10, 9, 9)):
            solver = ddz.Solver()
            outcome = solver.solve(position).outcome
            kept[outcome] += sum(each.nodes for each in solver.analyze(position).values())
            fresh[outcome] += sum(ddz.solve(position.after(move)).nodes for move in position.legal_moves())
        return {f"share of the nodes of new solves, in a {outcome}": kept[outcome] / fresh[outcome] for outcome in kept}


def test_two_threads(measure):
    """On the 15 slowest of the whole deals that one thread finishes."""

    @measure
    def _(full):
        seconds = {}
        for position in leads(60 if full else 3, WHOLE_DEAL):
            solution, one = timed(ddz.solve, position, time_limit=5 if full else 0.02)
            if not full or solution.outcome != "unknown":
                seconds[position] = one
        pairs = [
            (seconds[position], timed(ddz.solve, position, threads=2, time_limit=10 if full else 0.02)[1])
            for position in sorted(seconds, key=seconds.get)[-15:]
        ]
        return {
            "positions": len(pairs),
            "speed-up, geometric mean": statistics.geometric_mean(one / two for one, two in pairs),
            "in total": sum(one for one, _ in pairs) / sum(two for _, two in pairs),
        }


def test_time_limit(measure):
    """Each limit is tried on the first deal that outlasts it. A limit that none reaches isn't counted."""

    @measure
    def _(full):
        limits = [0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3] if full else [0.01]
        positions, late = leads(1000 if full else 10, WHOLE_DEAL), []
        for limit, threads in itertools.product(limits, (1, 2)):
            while positions:
                solution, seconds = timed(ddz.solve, positions[0], time_limit=limit, threads=threads)
                if solution.outcome == "unknown":
                    late.append(seconds - limit)
                    break
                del positions[0]
        return {"limits reached": len(late), "ms past the limit, at most": max(late, default=0) * 1e3}


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("memory_mb", [64, 256])
def test_memory(measure, memory_mb):
    """One `Solver` takes deal after deal, until it has searched more nodes than its table can hold."""

    @measure
    def _(full):
        code = f"""
import itertools, re, ddz
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
ddz.solve(ddz.Position("3", "4"))
before, solver, seeds = peak(), ddz.Solver(memory_mb={memory_mb}), itertools.count()
nodes = {memory_mb * 80_000 if full else 1000}
while nodes > 0:
    position = ddz.Game(seed=next(seeds), landlord=0, rules="standard").position()
    nodes -= solver.solve(position, threads=2, node_limit=nodes).nodes
print(peak() - before)
"""
        return {"MB added at the peak": int(subprocess.check_output([sys.executable, "-c", code])) / 1024}


@pytest.mark.parametrize("sizes", [(20, 17), (12, 10, 10), WHOLE_DEAL], ids=name_of)
def test_evaluator(measure, sizes):
    @measure
    def _(full):
        positions = leads((200 if sizes == WHOLE_DEAL else 1000) if full else 2, sizes)
        counts = np.array([[hand.counts for hand in position.hands] for position in positions])
        chances, seconds = timed(ddz.batch.estimate, counts, landlord=0, rules=RULES)
        outcomes = np.array([ddz.solve(each, node_limit=1_000_000 if full else 1000).outcome for each in positions])
        solved, right = np.sum(outcomes != "unknown"), np.sum(outcomes == np.where(chances > 0.5, "win", "loss"))
        return {"solved": solved, "winner named": right / max(solved, 1), "µs a row": seconds / len(counts) * 1e6}
