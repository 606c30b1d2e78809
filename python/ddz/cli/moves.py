"""`ddz moves`."""

import json
import shutil
import sys

import click

import ddz
from ddz.cli.messages import note_lookalikes
from ddz.cli.options import RuleFlags, json_option, lang_option, last_option, rule_options
from ddz.cli.speech import follow
from ddz.cli.terminal.listing import by_kind


@click.command()
@click.argument("cards", metavar="HAND...", nargs=-1, required=True)
@last_option
@rule_options()
@json_option
@lang_option
def moves(
    cards: tuple[str, ...],
    last: str | None,
    rule_flags: RuleFlags,
    as_json: bool,
) -> None:
    """List a hand's leads, or its replies to a play.

    When piped, it prints a move a line.

    \b
    Examples:
      ddz moves 33345567BR
      ddz moves 33345567BR --last 44
    """
    language = follow(*cards, last)
    rules = rule_flags.rules()
    hand = ddz.Hand(" ".join(cards))
    note_lookalikes(" ".join(cards), last)
    plays = ddz.legal_moves(hand, last=last, rules=rules)
    if as_json:
        print(json.dumps({"hand": str(hand), "moves": [str(play) for play in plays]}))
    elif sys.stdout.isatty():
        for line in by_kind(plays, language, shutil.get_terminal_size().columns):
            print(line)
    else:
        for play in plays:
            print(language.cards(play))
