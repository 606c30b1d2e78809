"""The exact solver and its evaluator. docs/internals/search.md explains how the files fit together."""
