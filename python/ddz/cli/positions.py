"""The arguments of a command that takes one position, or a file of them."""

import os
from collections.abc import Callable, Mapping

import click

import ddz
from ddz.cli._reasons import CommandReason
from ddz.cli.options import check_flags, last_option
from ddz.cli.speech import say

_BETWEEN_HANDS = ("/", "|", "v", "vs", "vs.")
_PARAMETERS = (
    click.argument("hands", metavar="HAND HAND [HAND]", nargs=-1),
    click.option("--landlord", type=int, metavar="SEAT", help="The landlord's seat. Needed with three hands; else 0."),
    click.option("--turn", type=int, metavar="SEAT", help="The seat to move. Default: 0."),
    last_option,
    click.option("--last-by", type=int, metavar="SEAT", help="The seat that played --last. Needed with three hands."),
)


def position_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command `hands`, `landlord`, `turn`, `last` and `last_by`."""
    for parameter in reversed(_PARAMETERS):
        command = parameter(command)
    return command


def check_hands_and_flags(
    hands: tuple[str, ...], clashes: Mapping[str, tuple[str, ...]], needs: Mapping[str, tuple[str, ...]]
) -> None:
    """`clashes` and `needs` are the command's own, as for `check_flags`."""
    _check_hands(hands)
    given = check_flags(
        {**clashes, "--csv": ("--json",)}, {**needs, "--file": ("--csv", "--encoding", "--jobs", "--scheduler")}
    )
    if hands and "--file" in given:
        raise click.UsageError(say("Give hands or --file, not both."))


def _check_hands(hands: tuple[str, ...]) -> None:
    """Says how to write what was probably meant, where the arguments aren't a hand each."""
    if len(hands) == 1 and (hands[0] == "-" or os.path.isfile(hands[0])):
        raise ddz.ArgumentError(CommandReason.FILE_FOR_HANDS())
    if len(hands) > 3:
        raise ddz.PositionError(CommandReason.TOO_MANY_HANDS(count=len(hands)))
    if len(hands) == 1 or any(hand.lower() in _BETWEEN_HANDS for hand in hands):
        raise ddz.PositionError(CommandReason.HANDS_NOT_APART())
