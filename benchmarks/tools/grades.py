"""Whether grades mean something: `python -m benchmarks.tools.grades players`, and `published FILE`."""

import argparse
import random
from collections.abc import Callable
from functools import cache
from statistics import fmean, stdev

import ddz
from ddz_core.bots.move_order import natural_order

SLIPS = 0.3
WALKS = 8  # through each puzzle
RANDOM_TWINS = 10  # of each published puzzle
NODE_LIMIT = 2_000_000


def slips(moves: int) -> list[float]:
    """The greedy bot, but now and then any legal move."""
    return [SLIPS / moves + (1 - SLIPS) * (place == 0) for place in range(moves)]


def wavers(moves: int) -> list[float]:
    """The greedy bot's first choice half the time, its second a quarter, and so on."""
    return [0.5 ** min(place + 1, moves - 1) for place in range(moves)]


PLAYERS: dict[str, Callable[[int], list[float]]] = {"slips": slips, "wavers": wavers}


def successes(puzzle: ddz.Position, rng: random.Random) -> list[float]:
    """Each player's chance to win against the solver's longest defence, which is not the grade's main line.

    A walk makes only good moves, and is weighted by the chance of that, so rare successes are measured too.
    """
    solver = ddz.Solver()
    analyzed, defence = cache(solver.analyze), cache(lambda position: solver.solve(position, shortest=True).move)

    def walk(player: Callable[[int], list[float]]) -> float:
        position, chance = puzzle, 1.0
        while not position.is_over:
            if not position.same_side(puzzle.turn, position.turn):
                position = position.after(defence(position))
                continue
            moves = [move for move, _ in natural_order(position)]
            weights = [
                weight * (analyzed(position)[move].outcome == "win")
                for move, weight in zip(moves, player(len(moves)), strict=True)
            ]
            chance *= sum(weights)
            position = position.after(rng.choices(moves, weights)[0])
        return chance

    return [fmean(walk(player) for _ in range(WALKS)) for player in PLAYERS.values()]


def with_error(values: list[float]) -> str:
    return f"{fmean(values):.3g} ± {stdev(values) / len(values) ** 0.5:.2g}"


def players(count: int, cards: int, hands: int, seed: int) -> None:
    rng = random.Random(seed)
    print("level", *(f"{name}, % won" for name in PLAYERS), sep="\t")
    for level in range(1, 6):
        puzzles = ddz.puzzles.generate(count, cards=cards, players=hands, level=level, seed=seed)
        columns = zip(*(successes(puzzle.position, rng) for puzzle in puzzles), strict=True)
        print(level, *(with_error([100 * each for each in column]) for column in columns), sep="\t", flush=True)


def random_twin(position: ddz.Position, rng: random.Random) -> ddz.puzzles.Grade:
    """Of a won lead with the same sizes, seats and rules."""
    while True:
        ids = iter(rng.sample(range(54), 54))
        hands = [ddz.Hand.from_ids([next(ids) for _ in hand]) for hand in position.hands]
        twin = ddz.Position(*hands, landlord=position.landlord, turn=position.turn, rules=position.rules)
        if (grade := ddz.puzzles.grade(twin, node_limit=NODE_LIMIT)).level:
            return grade


def published(path: str, seed: int) -> None:
    rng = random.Random(seed)
    graded = [
        (each.position, ddz.puzzles.grade(each.position, node_limit=NODE_LIMIT)) for each in ddz.puzzles.read(path)
    ]
    won = [(position, grade) for position, grade in graded if grade.level]
    twins = [[random_twin(position, rng) for _ in range(RANDOM_TWINS)] for position, _ in won]
    print(f"{len(won)} of {len(graded)} are won and were graded")
    for field in "level", "difficulty":
        ours = [getattr(grade, field) for _, grade in won]
        theirs = [fmean(getattr(grade, field) for grade in grades) for grades in twins]
        above = sum(one > other for one, other in zip(ours, theirs, strict=True))
        print(f"{field}: {with_error(ours)}, random {with_error(theirs)}; {above} are above the mean of their twins")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    commands = parser.add_subparsers(dest="command", required=True)
    fresh = commands.add_parser("players", help="how often simple players solve fresh puzzles of each level")
    for name, default in ("count", 100), ("cards", 10), ("hands", 2):
        fresh.add_argument(f"--{name}", type=int, default=default)
    commands.add_parser("published", help="a file's puzzles beside random won positions").add_argument("path")
    options = vars(parser.parse_args())
    {"players": players, "published": published}[options.pop("command")](**options)


if __name__ == "__main__":
    main()
