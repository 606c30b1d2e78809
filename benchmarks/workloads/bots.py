"""The bots' moves, for both the benchmarks and the CI gate. A call is one move."""

import ddz
from benchmarks.workloads import beliefs
from benchmarks.workloads.inputs import RULES, Workload


def greedy_views(games: int) -> list[ddz.View]:
    """Every turn of so many games between greedy bots, with the bidding."""
    bot, views = ddz.bots.make("greedy"), []
    for seed in range(games):
        game = ddz.Game(seed=seed, rules=RULES)
        while not game.is_over:
            views.append(game.view(game.turn))
            game.step(bot.act(views[-1]))
    return views


def moves(name: str, games: int, effort: int | None = None) -> Workload:
    bot, views = ddz.bots.make(name, 0, effort=effort), greedy_views(games)

    def run() -> None:
        for view in views:
            bot.act(view)

    return Workload(len(views), run)


def kernels() -> dict[str, Workload]:
    """What the gate counts."""
    return {
        "greedy bot": moves("greedy", 20),
        "search bot": moves("search", 2, effort=1000),
        "sample hands": beliefs.deals(200),
    }
