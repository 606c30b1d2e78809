"""The generator's speed on one core. tools/grades.py measures what the grades mean."""

import time

import pytest

import ddz

# What is asked for, and the most CPU seconds that it may take, where there is a target.
REQUESTS = {
    "level 3": ({"count": 100, "cards": 10, "level": 3}, 10),
    "level 5": ({"count": 20, "cards": 10, "level": 5}, 60),
    "three hands": ({"count": 20, "cards": 10, "level": 3, "players": 3}, None),
    "15 cards": ({"count": 10, "cards": 15, "level": 3}, None),
    "20 cards": ({"count": 5, "cards": 20, "level": 3}, None),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_generate(measure, name):
    request, target = REQUESTS[name]

    @measure
    def _(full):
        started = time.process_time()
        made = list(ddz.puzzles.generate(**(request if full else request | {"count": 1, "cards": 10})))
        seconds = time.process_time() - started
        figures = {"puzzles": len(made), "CPU seconds": seconds, "a puzzle": seconds / len(made)}
        return figures | ({"target, seconds": target} if target else {})


def test_grade(measure):
    @measure
    def _(full):
        positions = [puzzle.position for puzzle in ddz.puzzles.generate(30 if full else 1, cards=10)]
        started = time.process_time()
        levels = [ddz.puzzles.grade(position).level for position in positions]
        return {"ms a grade": 1000 * (time.process_time() - started) / len(levels)}
