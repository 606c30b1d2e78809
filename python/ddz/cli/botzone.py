"""`ddz botzone`."""

import sys

import click

from ddz.cli.options import SEEDS


@click.command()
@click.argument("bot", default="search", metavar="[BOT]")
@click.option("--keep-running", is_flag=True, help="Ask to stay alive, and answer each later request as it comes.")
@click.option("--seed", type=SEEDS, default=0, metavar="N", help="Fixes the bot's choices. Default: 0.")
def botzone(bot: str, keep_running: bool, seed: int) -> None:
    """Play on Botzone: read a judge's line, and print the answer.

    It plays both of the site's games. BOT is random, greedy, search, search:EFFORT or module:callable, and by default
    search. To seat a Botzone program here, give ddz arena or ddz play the bot "botzone:COMMAND".

    \b
    Examples:
      ddz botzone
      ddz botzone search:100000 --keep-running
      ddz botzone my_bot:act
    """
    from ddz import ArgumentError
    from ddz._players.errors import BotError
    from ddz.botzone._responder import Responder, answers
    from ddz.cli.errors import CommandReason
    from ddz.cli.messages import as_error

    if sys.stdin is None:
        raise ArgumentError(CommandReason.INPUT_CLOSED())
    with Responder(bot, seed=seed) as responder:
        try:
            for answer in answers(responder, getattr(sys.stdin, "buffer", sys.stdin), keep_running):
                print(answer, flush=True)
        except BotError as fault:
            sys.exit(as_error(fault))
