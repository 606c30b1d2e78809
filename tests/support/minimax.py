"""Plain minimax over `ddz.Position`, with no shortcut, and seeded endgames that provoke the solver's.

The moves themselves are checked against `reference.py`, which is too slow for this many positions.
"""

import random
from functools import cache
from typing import NamedTuple

import ddz

# The cards that hands are drawn from.
THEMES = {
    "the whole deck": "3456789TJQKA2" * 4 + "BR",
    "singles": "3456789TJQKA2" * 2 + "BR",
    "pairs": "33446688TTQQAA22" * 2 + "B",
    "bombs": "5599KK" * 2 + "3J2BR",
    "straights across gaps": "34567899TJQKA2" * 2,
    "chains at the top": "TJQKA2" * 4 + "9BR",
    "planes and kickers": "667788" * 2 + "345TQ2BR",
}


class Truth(NamedTuple):
    landlord_wins: bool
    plays: int


def random_rules(rng):
    if rng.random() < 0.4:
        return ddz.Rules.named(rng.choice(list(ddz.PRESETS)))
    return ddz.Rules(
        plane_kickers=rng.choice(["two", "each"]),
        max_equal_kickers=rng.randint(1, 4),
        adjacent_kickers=rng.random() < 0.5,
        joker_kickers=rng.random() < 0.5,
        quad_as_pairs=rng.random() < 0.5,
        banned=rng.sample([kind for kind in ddz.Kind if kind not in ("single", "pass")], rng.choice([0, 1, 2, 5])),
    )


def endgames(count, cards, seed):
    """Leads with about that many cards in all, half of them with three hands."""
    rng = random.Random(seed)
    for number in range(count):
        deck = list(list(THEMES.values())[number // 2 % len(THEMES)])
        rng.shuffle(deck)
        if rng.random() < 0.3:  # so that cards of one rank tend to stay together
            order = {letter: rng.random() for letter in sorted(set(deck))}
            deck.sort(key=lambda letter: order[letter] + 0.2 * rng.random())
        players = 2 + number % 2
        size = min(cards, len(deck))
        cuts = [0, *(size * seat // players + rng.randint(-1, 1) for seat in range(1, players)), size]
        hands = ["".join(deck[cuts[seat] : cuts[seat + 1]]) for seat in range(players)]
        yield ddz.Position(
            *hands, landlord=rng.randrange(players), turn=rng.randrange(players), rules=random_rules(rng)
        )


def truth_of(position, known):
    """Adds every unfinished position that can follow to `known`."""
    if position.is_over:
        return Truth(position.winner == position.landlord, 0)
    if position not in known:
        is_landlord, wins, losses = position.turn == position.landlord, [], []
        for move in position.legal_moves():
            after = truth_of(position.after(move), known)
            if after.landlord_wins == is_landlord:
                wins.append(after.plays + (move is not ddz.PASS))
            else:
                losses.append(after.plays)
        known[position] = Truth(is_landlord, min(wins)) if wins else Truth(not is_landlord, max(losses))
    return known[position]


def outcome_of(position, truth):
    """For the side to move in `position`."""
    return "win" if truth.landlord_wins == (position.turn == position.landlord) else "loss"


@cache
def solved_games():
    """For each of some endgames: a sample of the positions that can follow, and the truth about all of them."""
    rng, games = random.Random("samples"), []
    for root in endgames(42, 12, "minimax"):
        known = {}
        truth_of(root, known)
        largest = sorted(known, key=lambda position: sum(map(len, position.hands)) + 4 * rng.random())
        games.append((largest[-120:], known))
    return games
