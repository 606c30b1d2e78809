import io
import json
import pickle

import pytest

import ddz
from ddz.compat.douzero import to_cards
from ddz.puzzles._files import game_of, open_deals

GAMES = [ddz.Game(seed=seed, landlord=0) for seed in range(300)]


@pytest.mark.parametrize("form", ["array", "indented", "lines"])
def test_douzeros_deals(form):
    keys = ("landlord", "landlord_up", "landlord_down", "three_landlord_cards")
    cards = [(game.hands[0], game.hands[2], game.hands[1], game.kitty) for game in GAMES]
    deals = [dict(zip(keys, map(to_cards, each), strict=True)) for each in cards]
    text = (
        "\n".join(map(json.dumps, deals))
        if form == "lines"
        else json.dumps(deals, indent=2 if form == "indented" else None)
    )
    with open_deals(io.StringIO(text)) as file:
        rows = pickle.loads(pickle.dumps(list(file)))
    for row, game in zip(rows, GAMES, strict=True):
        found = game_of(row, ddz.Rules(), bidding=False)
        assert (found.hands, found.kitty, found.landlord) == (game.hands, game.kitty, 0)
    assert game_of(rows[0], ddz.Rules(), bidding=True).hands[0] == GAMES[0].hands[0] - GAMES[0].kitty
