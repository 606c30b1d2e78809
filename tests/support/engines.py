"""Solvers with other parts than the public one has."""

import importlib

import ddz
from ddz._formats.weights import PATH, read_weights
from ddz_core.base.cpu import has_avx2
from ddz_core.eval.weights import SHORTCUTS, Weights

BUILDS = ["plain", "avx2"] if has_avx2() else ["plain"]


def build(name=BUILDS[-1]):
    return importlib.import_module(f"ddz_core.search.engine_{name}")


def solver_with(shortcuts=SHORTCUTS, *, memory=1 << 28, weights=None, build_name=BUILDS[-1]):
    module, solver = build(build_name), ddz.Solver()
    solver._engine = module.Engine(
        Weights(weights or read_weights(PATH)), memory, sum(SHORTCUTS[name] for name in shortcuts)
    )
    return solver


def all_but(*names):
    return [name for name in SHORTCUTS if name not in names]
