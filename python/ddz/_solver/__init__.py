"""The calls that drive the search: `solve`, `analyze` and `solve_many`."""
