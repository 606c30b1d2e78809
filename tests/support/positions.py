"""Seeded random positions."""

import random

import ddz
from support.reference import DECK


def leads(count, sizes, rules="standard"):
    """The landlord's lead, in hands of these sizes."""
    rng, positions = random.Random(f"deals {list(sizes)}"), []
    for _ in range(count):
        deck = rng.sample(range(54), 54)
        hands = [ddz.Hand.from_ids(deck.pop() for _ in range(size)) for size in sizes]
        positions.append(ddz.Position(*hands, landlord=0, rules=rules))
    return positions


def duels(count, size=6):
    rng = random.Random(size)
    deals = (rng.sample(DECK, 2 * size) for _ in range(count))
    return [ddz.Position("".join(cards[:size]), "".join(cards[size:])) for cards in deals]
