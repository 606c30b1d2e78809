"""The exact solver and its evaluator. docs/search.md explains how the files fit together."""
