"""`ddz review`."""

import json
import sys
from collections.abc import Callable, Iterator
from itertools import chain, islice

import click

import ddz
from ddz.analysis._review import review_fields
from ddz.cli import BAD_INPUT, LIMIT_REACHED
from ddz.cli._reasons import CommandReason
from ddz.cli.messages import as_error, as_note
from ddz.cli.options import (
    RuleFlags,
    encoding_option,
    games_folder,
    json_option,
    lang_option,
    review_limit_option,
    rule_options,
    threads_option,
)
from ddz.cli.speech import follow, follow_save, say
from ddz_core.base.errors import Message


@click.command()
@click.argument("path", metavar="[FILE]", required=False)
@click.option("--game", "only", type=click.IntRange(min=1), metavar="N", help="Only the Nth game of the file, from 1.")
@rule_options()
@encoding_option
@review_limit_option
@threads_option
@json_option
@lang_option
def review(
    path: str | None,
    only: int | None,
    rule_flags: RuleFlags,
    encoding: str | None,
    time_limit: float,
    threads: int,
    as_json: bool,
) -> None:
    """Find the mistakes of a game.

    The solver marks each move that turned a win into a loss with open cards, and gives a move that kept the win.
    It explains why, and says whether the player could have seen it. It also marks each move that kept the win but
    gave up points.

    FILE has a game's record, or one a line; - is standard input. Without it, it takes the latest in your
    folder of games.

    FILE may also be a game as you write it down: three labelled hands, the kitty if you know it, and then the
    moves, on lines or between commas. That is read under --rules; a record has its own.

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
    for number, found in _chosen(_games(path, rule_flags.rules, encoding), path, only):
        try:
            game = found if isinstance(found, ddz.Game) else ddz.Game.from_json(found)
        except ddz.RecordError as error:
            place, file = CommandReason.IN_GAME if number else CommandReason.IN_FILE, name_of(path)
            print(as_error(error.within(place, file=file, number=number)), file=sys.stderr)
            is_bad = True
            continue
        fields = json.loads(found) if isinstance(found, str) else {}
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


def _games(path: str, rules: Callable[[], ddz.Rules], encoding: str | None) -> Iterator[str | ddz.Game]:
    """The records of a file, or the one game that is written down in it."""
    from ddz._formats.record_files import read_lines, records_in, sniffed
    from ddz._formats.sources import reading
    from ddz.sessions._written_games import limited, written_game

    notes: list[Message] = []
    with reading(path):
        are_records, lines = sniffed(read_lines(path, encoding, notes))
        if are_records:
            yield from records_in(lines)
            return
        written = limited(lines)
    follow(*(line.text for line in written))
    for note in notes:
        print(as_note(note), file=sys.stderr)
    chosen = rules()
    with reading(path):
        game = written_game(written, chosen)
    yield game


def _chosen(
    games: Iterator[str | ddz.Game], path: str, only: int | None
) -> Iterator[tuple[int | None, str | ddz.Game]]:
    """Those to review, each with its number unless the file has no other."""
    from ddz._formats.sources import name_of

    numbered = enumerate(games, start=1)
    if only is None:
        first = list(islice(numbered, 2))
        yield from chain(first, numbered) if len(first) > 1 else [(None, first[0][1])]
        return
    number = 0
    for number, game in numbered:
        if number == only:
            yield number, game
            return
    raise ddz.ArgumentError(CommandReason.NO_SUCH_GAME(number=only, file=name_of(path), last=number))
