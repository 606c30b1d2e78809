"""Puts the commands together."""

import sys
from typing import Any

import click

from ddz import DdzError
from ddz.cli import BAD_INPUT
from ddz.cli.arena.command import arena
from ddz.cli.classify import classify
from ddz.cli.messages import explain
from ddz.cli.moves import moves
from ddz.cli.play.command import play
from ddz.cli.review.command import review
from ddz.cli.rules import rules
from ddz.cli.solve.command import solve


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Bad input is explained here, while the context still says which command's flags a message may name."""
        try:
            return super().invoke(ctx)
        except DdzError as error:
            print(f"error: {explain(error)}", file=sys.stderr)
            sys.exit(BAD_INPUT)


@click.group(
    cls=_Commands,
    commands=[solve, classify, moves, rules, play, review, arena],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="ddz", message="ddz %(version)s")
def app() -> None:
    """Dou Dizhu: legal moves, an exact endgame solver, and bots to play against.

    The cards are 3 4 5 6 7 8 9 T J Q K A 2, then B and R for the black and the red joker.
    10, Chinese and Russian are read too.

    \b
    Examples:
      ddz solve RAQQJJT999844 B22AAT886633
      ddz play

    Exit status: 0 answered (a loss too), 1 the run failed, 2 bad input, 3 a limit was reached, 130 interrupted.
    """
