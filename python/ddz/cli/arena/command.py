"""`ddz arena`."""

import sys
from contextlib import ExitStack

import click

from ddz.cli.options import (
    SEEDS,
    ban_option,
    chosen_rules,
    encoding_option,
    jobs_option,
    json_option,
    rules_option,
    scheduler_option,
)

DEFAULT_DEALS = 1000


@click.command()
@click.argument("bots", metavar="BOT BOT [BOT]", nargs=-1)
@click.option(
    "--deals",
    type=click.IntRange(1, 10**12),
    metavar="N",
    help=f"How many deals to play. Default: {DEFAULT_DEALS:,}, or all of the file.",
)
@click.option("--seed", type=SEEDS, default=0, metavar="N", help="Fixes the deals and the bots' choices. Default: 0.")
@click.option("--bidding", is_flag=True, help="Bid for the landlord, and play each deal in all six seatings.")
@rules_option
@ban_option
@click.option("--file", "path", metavar="FILE", help="Take the deals from a file; - is standard input.")
@encoding_option
@click.option("--save", metavar="FILE", help="Write each game's record on a line of this new file.")
@json_option
@jobs_option
@scheduler_option
def arena(
    bots: tuple[str, ...],
    deals: int | None,
    seed: int,
    bidding: bool,
    rules_name: str | None,
    bans: tuple[str, ...],
    path: str | None,
    encoding: str | None,
    save: str | None,
    as_json: bool,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Measure bots against each other.

    Two bots play each deal from both sides, and three play it in all six seatings. It reports the share of
    wins, the average score and ADP, by role and with 95% intervals, and the time a move.

    A BOT is random, greedy, search, search:EFFORT, or module:callable for your own: a function from a ddz.View to
    a move, a class with such a method act, or an agent written for DouZero.

    A FILE has three hands on each line, or is JSON Lines, CSV or TSV with the columns hands (or hand0, hand1,
    hand2), landlord and kitty. Saved games do too.

    \b
    Examples:
      ddz arena greedy random
      ddz arena search:1000 greedy --deals 200 --save games.jsonl
      ddz arena mine:act greedy search --bidding
    """
    from ddz._players.players import Entrant
    from ddz.arena._matches import Match
    from ddz.cli.arena.run import ArenaRun

    if len(bots) not in (2, 3):
        raise click.UsageError("Give two or three bots, as in: ddz arena search greedy")
    if encoding is not None and path is None:
        raise click.UsageError("--encoding needs --file.")
    match = Match(tuple(map(Entrant.named, bots)), chosen_rules(rules_name, bans), bidding, save is not None)
    with ExitStack() as stack:
        run = ArenaRun(match, seed, deals or (DEFAULT_DEALS if path is None else None), stack)
        if path is not None:
            run.read_from(path, encoding)
        if save is not None:
            run.save_to(save)
        sys.exit(run.run(jobs, scheduler, as_json))
