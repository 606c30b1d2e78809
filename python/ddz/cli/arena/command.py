"""`ddz arena`."""

from typing import Any

import click

from ddz.cli.options import (
    SEEDS,
    encoding_option,
    jobs_option,
    json_option,
    lang_option,
    rule_options,
    scheduler_option,
)


@click.command()
@click.argument("bots", metavar="BOT BOT [BOT...]", nargs=-1)
@click.option(
    "--deals",
    type=click.IntRange(1, 10**12),
    metavar="N",
    help="How many deals to play. Default: 1,000, up to 100,000 with --sprt, or all of the file.",
)
@click.option("--seed", type=SEEDS, default=0, metavar="N", help="Fixes the deals and the bots' choices. Default: 0.")
@click.option("--bidding", is_flag=True, help="Bid for the landlord, and play each deal in all six seatings.")
@rule_options(whole_games=True)
@click.option("--file", "path", metavar="FILE", help="Take the deals from a file; - is standard input.")
@encoding_option
@click.option("--save", metavar="FILE", help="Write each game's record on a line of this new file.")
@click.option("--resume", is_flag=True, help="Go on from the file of --save, if it exists.")
@click.option(
    "--league", is_flag=True, help="Play each pair, and rate the bots. Four or more bots are a league anyway."
)
@click.option("--plot", metavar="FILE", help="Draw a league's ratings in this .png, .svg or .pdf file.")
@click.option(
    "--sprt",
    type=(float, float),
    metavar="ELO0 ELO1",
    help="Stop once it is settled whether the first bot is better by ELO0 or by ELO1.",
)
@click.option("--alpha", type=float, metavar="P", help="The test's chance of a false yes. Default: 0.05.")
@click.option("--beta", type=float, metavar="P", help="The test's chance of a false no. Default: 0.05.")
@click.option(
    "--move-time-limit", type=float, metavar="SECONDS", help="End the match if a bot takes longer for a move."
)
@click.option("--arrays", metavar="FILE", help="Write each deal's results to this .npz file, as NumPy's arrays.")
@lang_option
@json_option
@jobs_option
@scheduler_option
def arena(**options: Any) -> None:
    """Measure bots against each other.

    Two bots play each deal from both sides, and three play it in all six seatings. It reports the share of
    wins, the average score and ADP, by role and with 95% intervals, and the time a move.

    A BOT is random, greedy, search, search:EFFORT, or module:callable for your own: a function from a ddz.View to
    a move, a class with such a method act, or an agent written for DouZero. To say which, put
    function:, factory:, douzero:, douzero_factory: or policy: before it. A policy moves in many games at once.

    Add +score to search, and it plays for points. The bots level1 to level5 are made for people to play against.

    A FILE has three hands on each line, or is JSON Lines, CSV or TSV with the columns hands (or hand0, hand1,
    hand2), landlord and kitty. Saved games do too.

    \b
    Examples:
      ddz arena greedy random
      ddz arena search:1000 greedy --deals 200 --save games.jsonl
      ddz arena mine:act greedy search --bidding
      ddz arena search:1000 greedy --sprt 0 20
      ddz arena random greedy search:100 search:1000 --deals 200
    """
    from ddz.cli.matches import arena

    arena(**options)
