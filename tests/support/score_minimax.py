"""Plain minimax of the score, with no shortcut. A state is a position, and the plays that each side has made."""

import random
from functools import cache

import ddz
from support.minimax import endgames

NO_SPRING = (2, 2)  # the landlord's plays and the peasants'; more than two count as two


def value_of(position, plays, known):
    """For the landlord: plus or minus 2 to the power of the doublings from here to the end."""
    if position.is_over:
        landlord_won = position.winner == position.landlord
        is_spring = plays[1] == 0 if landlord_won else plays[0] <= 1
        return (1 if landlord_won else -1) * (2 if is_spring else 1)
    if (position, plays) not in known:
        values = [value_of_move(position, plays, move, known) for move in position.legal_moves()]
        known[position, plays] = max(values) if position.turn == position.landlord else min(values)
    return known[position, plays]


def value_of_move(position, plays, move, known):
    counts, side = list(plays), position.turn != position.landlord
    counts[side] = min(counts[side] + (move != ddz.PASS), 2)
    return value_of(position.after(move), tuple(counts), known) * (2 if move.kind in ("bomb", "rocket") else 1)


def as_solved(position, value):
    """The outcome for the side to move, and the doublings."""
    return "win" if (value > 0) == (position.turn == position.landlord) else "loss", abs(value).bit_length() - 1


@cache
def scored_positions(plays=NO_SPRING):
    """Samples of the states that follow from endgames with bombs, each with the values of all of those."""
    rng, samples = random.Random("score samples"), []
    roots = [root for root in endgames(280, 11, "score") if any(h.counts.max() == 4 or "BR" in h for h in root.hands)]
    for root in roots[:36]:
        known = {}
        value_of(root, plays, known)
        states = [state for state in known if plays == NO_SPRING or state[1][0] <= 1 or state[1][1] == 0]
        states.sort(key=lambda state: sum(map(len, state[0].hands)) + 2 * abs(known[state]) * rng.random())
        samples += [(*state, known) for state in states[-25:]]
    return samples
