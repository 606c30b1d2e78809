"""Whole games that have come down to given hands."""

import ddz

DECK = ddz.Hand.from_ids(range(54))


def late_game(hands, moves="", kitty=None):
    """Seat 0, the landlord, leads with these hands left; then come `moves`, separated by commas.

    The other cards went singly: each seat took the lead once, and the others passed.
    """
    gone = list(str(DECK - ddz.Hand("".join(hands))))
    opening, first_take, low, second_take, last_take = (gone.pop(at) for at in (0, 4, 0, -5, -1))
    runs = []
    for size in 18 - len(hands[0]), 15 - len(hands[1]), 16 - len(hands[2]):
        runs.append([gone.pop(0) for _ in range(size)])
    runs[1].append(low)
    runs[2].reverse()
    dealt = [opening + last_take, first_take, second_take]
    game = ddz.Game(
        hands=["".join([*each, *dealt[seat], *hands[seat]]) for seat, each in enumerate(runs)], landlord=0, kitty=kitty
    )
    game.step(opening)
    for seat, take in (1, first_take), (2, second_take), (0, last_take):
        game.step(take)
        for card in runs[seat]:
            for move in "pass", "pass", card:
                game.step(move)
    for move in ["pass", "pass", *filter(None, moves.split(","))]:
        game.step(move.strip())
    return game
