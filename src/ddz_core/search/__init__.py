"""The exact solver and its evaluator. docs/solver.md explains how the files fit together."""
