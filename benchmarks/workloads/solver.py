"""The work of the solver and its evaluator."""

import numpy as np

import ddz
from benchmarks.workloads.inputs import RULES, Workload, deals, leads, name_of
from ddz_core.eval.shortcuts import SHORTCUTS
from ddz_core.eval.weights_file import shipped_weights
from ddz_core.search.engine import Engine


def kernels() -> dict[str, Workload]:
    """What the gate counts in instructions, since nodes don't show the cost of a node."""

    def solving(positions: list[ddz.Position], **goal: bool) -> Workload:
        return Workload(len(positions), lambda: [ddz.solve(each, node_limit=1000, **goal) for each in positions])

    counts = np.array([[hand.counts for hand in deal] for deal in deals(200)])
    small = np.array([[hand.counts for hand in deal] for deal in deals(1000, (6, 6))])
    return {
        "batch solves": Workload(len(small), lambda: ddz.batch.solve(small, rules=RULES)),
        "small solves": solving(leads(200, (6, 5, 5))),
        "large solves": solving(leads(10, (20, 17)) + leads(10, (20, 17, 17))),
        "shortest solves": solving(leads(20, (20, 17)), shortest=True),
        "batch estimates": Workload(len(counts), lambda: ddz.batch.estimate(counts, landlord=0, rules=RULES)),
    }


def endgames() -> dict[str, tuple[list[ddz.Position], dict[str, bool]]]:
    """Positions, and the options to solve them with."""
    plain = {name_of(sizes): (leads(40, sizes), {}) for sizes in [(14, 14), (20, 17), (12, 10, 10), (20, 17, 17)]}
    return plain | {
        "shortest 8 v 7 v 7": (leads(40, (8, 7, 7)), {"shortest": True}),
        "shortest 20 v 17": (leads(40, (20, 17)), {"shortest": True}),
        "best score 20 v 17": (leads(40, (20, 17)), {"best_score": True}),
    }


def solver_without(shortcut: str | None) -> ddz.Solver:
    """A solver that has all the shortcuts but one."""
    solver, switched_on = ddz.Solver(), sum(bit for name, bit in SHORTCUTS.items() if name != shortcut)
    solver._engine = Engine(shipped_weights(), 1 << 28, switched_on)
    return solver
