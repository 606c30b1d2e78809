"""`ddz review`."""

import json
import sys
from collections.abc import Iterator
from itertools import chain, islice

import click

import ddz
from ddz.analysis._review import review_fields
from ddz.cli import BAD_INPUT, LIMIT_REACHED
from ddz.cli._reasons import CommandReason
from ddz.cli.messages import as_error
from ddz.cli.options import games_folder, json_option, lang_option, review_limit_option, threads_option
from ddz.cli.speech import follow_save, say


@click.command()
@click.argument("path", metavar="[FILE]", required=False)
@click.option("--game", "only", type=click.IntRange(min=1), metavar="N", help="Only the Nth game of the file, from 1.")
@review_limit_option
@threads_option
@json_option
@lang_option
def review(path: str | None, only: int | None, time_limit: float, threads: int, as_json: bool) -> None:
    """Find the mistakes of a saved game.

    The solver marks each move that turned a win into a loss with open cards, and gives a move that kept the win.
    It also marks each move that kept the win but gave up points.

    FILE has a game's record, or one a line; - is standard input. Without it, it takes the latest in your
    folder of games.

    \b
    Examples:
      ddz review
      ddz review games.jsonl --game 3 --time-limit 10
    """
    from ddz._formats.sources import name_of
    from ddz.cli.review.reviewer import Reviewer, show_review
    from ddz.cli.terminal.screen import Screen
    from ddz.sessions._save_files import latest_save
    from ddz.sessions._saves import lang_of, seat_of

    reviewer, screen = Reviewer(time_limit, threads), Screen()
    if path is None and (path := latest_save(games_folder())) is None:
        raise click.UsageError(say("ddz play has saved no game yet, so give a FILE."))
    is_bad = is_cut_short = False
    for number, record in _chosen(path, only):
        try:
            game = ddz.Game.from_json(record)
        except ddz.RecordError as error:
            place, file = CommandReason.IN_GAME if number else CommandReason.IN_FILE, name_of(path)
            print(as_error(error.within(place, file=file, number=number)), file=sys.stderr)
            is_bad = True
            continue
        fields = json.loads(record)
        follow_save(lang_of(fields))
        result = reviewer.review(game)
        is_cut_short |= result.is_cut_short
        if as_json:
            print(json.dumps({"game": number or 1} | review_fields(result), default=str), flush=True)
            continue
        if number:
            screen.write()
            screen.say("Game {number}", number=number, style="bold")
        show_review(screen, result, seat_of(fields))
    sys.exit(BAD_INPUT if is_bad else LIMIT_REACHED if is_cut_short else 0)


def _chosen(path: str, only: int | None) -> Iterator[tuple[int | None, str]]:
    """The records to review, each with its number unless the file has no other."""
    from ddz._formats.record_files import read_records
    from ddz._formats.sources import name_of

    records = enumerate(read_records(path), start=1)
    if only is None:
        first = list(islice(records, 2))
        yield from chain(first, records) if len(first) > 1 else [(None, first[0][1])]
        return
    number = 0
    for number, record in records:
        if number == only:
            yield number, record
            return
    raise ddz.ArgumentError(CommandReason.NO_SUCH_GAME(number=only, file=name_of(path), last=number))
