"""Matches in DouZero's engine, or in our drop-in for it, as its paper plays them."""

from collections.abc import Callable
from typing import Any

import ddz
from ddz.compat.douzero import to_cards

POSITIONS = ("landlord", "landlord_down", "landlord_up")

AgentFor = Callable[[str], Any]


def wins_from_both_sides(engine: Any, seed: int, agent: AgentFor, opponent: AgentFor) -> list[int]:
    """On the seed's deal: whether the agent wins as the landlord, and as both peasants."""
    game, wins = ddz.Game(seed=seed, landlord=0), []
    for side, seats in {"landlord": POSITIONS[:1], "farmer": POSITIONS[1:]}.items():
        env = engine({seat: (agent if seat in seats else opponent)(seat) for seat in POSITIONS})
        cards = map(to_cards, (*game.hands, game.kitty))
        env.card_play_init(dict(zip((*POSITIONS, "three_landlord_cards"), cards, strict=True)))
        while not env.game_over:
            env.step()
        wins.append(env.num_wins[side])
    return wins
