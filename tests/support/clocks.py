"""Clocks that stand in for the one that searches read."""

from itertools import count


def set_clock(monkeypatch, now):
    for module in "ddz._solver.search", "ddz._policy.budget":
        monkeypatch.setattr(f"{module}.perf_counter", now)


def slow_down(monkeypatch):
    """As on a very busy machine: an hour passes whenever the time is asked."""
    set_clock(monkeypatch, count(0.0, 3600.0).__next__)
