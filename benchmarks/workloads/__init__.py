"""Seeded inputs, and the loops over them that the benchmarks time and the gate counts."""
