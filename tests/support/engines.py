"""Solvers with other parts than the public one has."""

import importlib
import random

import ddz
from ddz_core.base.cpu import has_avx2
from ddz_core.eval.shortcuts import SHORTCUTS
from ddz_core.eval.weights import FEWEST_BYTES, MOST_BYTES, Weights
from ddz_core.eval.weights_file import shipped_weights

BUILDS = ["plain", "avx2"] if has_avx2() else ["plain"]
ZERO_WEIGHTS = bytes(FEWEST_BYTES)


def random_weights(seed):
    """No byte is 0, so every row has a step and its numbers."""
    return random.Random(seed).randbytes(MOST_BYTES).replace(b"\0", b"\1")


def build(name=BUILDS[-1]):
    return importlib.import_module(f"ddz_core.search.engine_{name}")


def solver_with(shortcuts=SHORTCUTS, *, memory=1 << 28, weights=None, build_name=BUILDS[-1]):
    module, solver = build(build_name), ddz.Solver()
    solver._engine = module.Engine(
        Weights(weights) if weights else shipped_weights(), memory, sum(SHORTCUTS[name] for name in shortcuts)
    )
    return solver


def all_but(*names):
    return [name for name in SHORTCUTS if name not in names]


def alone(name):
    """With the shortcuts that it works through, if any."""
    if name == "locked bombs":
        return {name, "race", "own bombs"}
    if name == "feeding":
        return {name, "run-out"}
    return {name, "race"} if name in ("control", "reserve", "no spare play") else {name}


SOLVERS = {
    "as shipped": ddz.Solver,
    "no shortcut": lambda: solver_with([]),
    **{f"only {name}": lambda name=name: solver_with(alone(name)) for name in SHORTCUTS},
    "all but the race": lambda: solver_with(all_but("race")),
    "a tiny table": lambda: solver_with(all_but("race"), memory=1000),
    "random weights": lambda: solver_with(weights=random_weights(1)),
    "zero weights": lambda: solver_with(weights=ZERO_WEIGHTS),
    "the plain build": lambda: solver_with(build_name="plain"),
}


def stalling_solver(**options):
    """One that takes years over a whole deal, however good the shipped one gets: it has no shortcut and no network."""
    return solver_with([], weights=ZERO_WEIGHTS, **options)
