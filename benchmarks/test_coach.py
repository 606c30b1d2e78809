"""Whether reviews tell weak players from strong ones, what they cost, and how many moves have an idea."""

import os
import time
from collections import Counter
from statistics import fmean, median, stdev

import pytest

import ddz
from ddz.analysis._judgements import accuracy_of, judged

GAMES, TIMED_GAMES = 50, 20
FIRST_SEED = 1000  # the marks' thresholds were chosen on deals below 200
PUZZLES = "DDZ_PUZZLES"  # the variable that names a file of published puzzles, to use in place of ours


def played(landlord, seed):
    """Against two peasants of level 4, without bidding."""
    game = ddz.Game(seed=seed, landlord=0, rules="standard")
    bots = [ddz.bots.make(name, 3 * seed + seat + 2) for seat, name in enumerate([landlord, "level4", "level4"])]
    while not game.is_over:
        game.step(bots[game.turn].act(game.view(game.turn)))
    return game


def landlords_verdicts(game):
    """Those of a review, at a fifth of its cost."""
    game = game.copy()
    while game.moves:
        move = game.undo()
        if game.turn == 0 and len(game.legal_moves()) > 1:
            yield judged(game.view(0), move)


@pytest.mark.parametrize("landlord", [*ddz.bots.LEVELS, "search"])
def test_marks(measure, landlord):
    """The targets: a mark in 80% of level1's lost games, at most 0.3 a game for search, and accuracy rises by level."""

    @measure
    def _(full):
        games = [played(landlord, seed) for seed in range(FIRST_SEED, FIRST_SEED + (GAMES if full else 2))]
        verdicts = [list(landlords_verdicts(game)) for game in games]
        marks = [sum(each.judgement is not None for each in own) for own in verdicts]
        lost = [count for count, game in zip(marks, games, strict=True) if game.winner != 0]
        accuracies = [accuracy_of(sum(each.lost for each in own), len(own)) for own in verdicts]
        return {
            "games lost": len(lost),
            "of those, with a mark": sum(map(bool, lost)) / max(len(lost), 1),
            "marks a game": fmean(marks),
            "accuracy": fmean(accuracies),
            "its standard error": stdev(accuracies) / len(accuracies) ** 0.5,
        }


def test_review_time(measure):
    """The target is 2 s for a typical game."""

    @measure
    def _(full):
        seconds = []
        for seed in range(TIMED_GAMES if full else 1):
            game, started = played("level3", seed), time.process_time()
            ddz.review(game)
            seconds.append(time.process_time() - started)
        return {
            "CPU seconds, the median": median(seconds),
            "the most": max(seconds),
            "share within 2 s": fmean(each <= 2 for each in seconds),
        }


def test_ideas(measure):
    """The target is 80% of the winning moves and of the losing ones, on published puzzles."""

    @measure
    def _(full):
        if path := os.environ.get(PUZZLES):
            puzzles = list(ddz.puzzles.read(path))
        else:
            puzzles = [each for players in (2, 3) for each in ddz.puzzles.generate(40 if full else 1, players=players)]
        found = {"win": Counter(), "loss": Counter()}
        for puzzle in puzzles:
            solver = ddz.Solver()
            for move, solution in solver.analyze(puzzle.position).items():
                idea = ddz.analysis.main_idea(puzzle.position, move, solver=solver)
                found[solution.outcome][idea and idea.reason] += 1
        figures = {}
        for outcome, ideas in found.items():
            moves, _ = ideas.total(), ideas.pop(None, 0)
            figures[f"{outcome}: moves"] = moves
            figures[f"{outcome}: with an idea"] = ideas.total() / moves
            figures[f"{outcome}: with the commonest idea"] = max(ideas.values(), default=0) / moves
        return figures
