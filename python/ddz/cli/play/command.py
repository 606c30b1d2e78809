"""`ddz play`."""

import click

from ddz.cli.options import SEEDS, RuleFlags, lang_option, review_limit_option, rule_options
from ddz.cli.speech import say


@click.command()
@click.argument("path", metavar="[FILE]", required=False)
@click.option(
    "--bot",
    metavar="BOT",
    help="Who plays the other two seats: level1 (a beginner) to level5, or any bot of ddz arena. Default: level5.",
)
@click.option("--seed", type=SEEDS, metavar="N", help="Fixes the cards, and who bids first. Default: drawn.")
@click.option(
    "--landlord",
    type=int,
    metavar="SEAT",
    help="Skip the bidding: the landlord is you (0), or the next (1) or last (2) to play.",
)
@click.option("--bid", type=int, metavar="N", help="What a game with --landlord is played for. Default: 1.")
@rule_options(whole_games=True)
@click.option("--save", metavar="FILE", help="Keep the game in this new file, and not in your folder of games.")
@review_limit_option
@lang_option
def play(
    path: str | None,
    bot: str | None,
    seed: int | None,
    landlord: int | None,
    bid: int | None,
    rule_flags: RuleFlags,
    save: str | None,
    time_limit: float,
) -> None:
    """Play a game against two bots.

    It is saved at each of your turns, on quit and on Ctrl-C. With a FILE it resumes that game, and without one
    it offers to resume your last. During the game, help lists the cards and the commands.

    \b
    Examples:
      ddz play
      ddz play --bot level2 --rules standard --lang zh
      ddz play --seed 7 --save seven.json
      ddz play seven.json
    """
    from ddz.cli.play.series import Series, unfinished_game
    from ddz.cli.review.reviewer import Reviewer
    from ddz.cli.terminal.dialogue import Command, Dialogue
    from ddz.cli.terminal.screen import Screen
    from ddz.sessions._saves import Save

    is_new = (seed, landlord, bid) != (None, None, None) or bool(rule_flags)
    if path is not None and is_new:
        raise click.UsageError(
            say("A saved game has its cards and rules, so FILE goes with no --seed, --rules, --ban or the like.")
        )
    if path == "-":
        raise click.UsageError(say("Standard input is for your moves, so FILE can't be -."))
    screen = Screen()
    series = Series(screen, bot, Reviewer(time_limit), landlord, bid)
    if path is not None:
        first: Save | None = Save.read(path)
    else:
        try:
            first = None if is_new or save is not None else unfinished_game(Dialogue(screen, ("help", "quit")))
        except Command:
            return
    if first is None:
        series.start(rule_flags.rules(), seed, save)
    else:
        series.resume(first, save)
