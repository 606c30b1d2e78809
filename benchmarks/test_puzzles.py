"""The generator's speed on one core, and what its puzzles look like. tools/grades.py measures what the grades mean."""

import time
from collections import Counter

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


@pytest.mark.parametrize("level", [2, 3])
@pytest.mark.parametrize("rules", ["house", "standard"])
@pytest.mark.parametrize("players", [2, 3])
def test_likeness(measure, players, rules, level):
    """The targets: a single wins at least 35%, a four with kickers at most 10%, and at most 20% have a four."""

    @measure
    def _(full):
        started = time.process_time()
        made = list(ddz.puzzles.generate(200 if full else 1, players=players, rules=rules, level=level, seed=314159))
        seconds = time.process_time() - started
        answers = Counter(puzzle.grade.move.kind for puzzle in made)
        fours = sum(any(4 in Counter(hand).values() for hand in puzzle.position.hands) for puzzle in made)
        return {
            "a single wins": answers["single"] / len(made),
            "a four with kickers wins": (answers["four_singles"] + answers["four_pairs"]) / len(made),
            "some hand has a four": fours / len(made),
            "CPU seconds a puzzle": seconds / len(made),
        }


def test_grade(measure):
    @measure
    def _(full):
        positions = [puzzle.position for puzzle in ddz.puzzles.generate(30 if full else 1, cards=10)]
        started = time.process_time()
        levels = [ddz.puzzles.grade(position).level for position in positions]
        return {"ms a grade": 1000 * (time.process_time() - started) / len(levels)}
