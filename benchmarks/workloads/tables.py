"""A bot that sees only the table at each turn, against itself with the history."""

import ddz
from benchmarks.workloads.inputs import RULES

_ON_THE_TABLE = ("seat", "hand", "landlord", "unseen", "hand_sizes", "last", "last_by", "rules")


def table_only(view: ddz.View, knows_kitty: bool) -> ddz.View:
    table = {name: getattr(view, name) for name in _ON_THE_TABLE}
    return ddz.View.from_table(**table, known=view.known if knows_kitty else None)


def share_won(bot: str, deals: range, knows_kitty: bool) -> float:
    """Each deal is played from both sides."""
    wins = 0
    for seed in deals:
        player = ddz.bots.make(bot, seed)
        for seats in (0,), (1, 2):
            game = ddz.Game(seed=seed, landlord=0, rules=RULES)
            while not game.is_over:
                view = game.view(game.turn)
                game.step(player.act(table_only(view, knows_kitty) if game.turn in seats else view))
            wins += game.winner in seats
    return wins / (2 * len(deals))
