"""`ddz generate`. The generator loads only when it runs."""

from __future__ import annotations

import itertools
import json
import sys
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any

import click

from ddz._i18n import LANGUAGES
from ddz._i18n.language import Language
from ddz.cli import LIMIT_REACHED
from ddz.cli.messages import as_note
from ddz.cli.options import SEEDS, RuleFlags, check_flags, jobs_option, rule_options, scheduler_option
from ddz.cli.sheet import html_option, print_sheet, title_option
from ddz.cli.speech import follow, say
from ddz.cli.terminal.progress import ProgressBar

if TYPE_CHECKING:
    from collections.abc import Generator

    from ddz.puzzles import Puzzle
    from ddz.puzzles._generate import Harvest


@click.command()
@click.option("--count", "-n", default=10, metavar="N", help="How many puzzles. Default: 10.")
@click.option("--cards", default=10, metavar="N", help="The cards in the longest hand, from 2 to 20. Default: 10.")
@click.option("--players", default=2, metavar="N", help="Two hands or three. Default: 2.")
@click.option("--level", type=int, metavar="N", help="From 1, the easiest, to 5. Default: a mixture.")
@click.option("--theme", metavar="NAME", help="The first move's idea: break_bomb, break_straight, pass, feed_partner.")
@rule_options()
@click.option("--any-rules", is_flag=True, help="Only puzzles whose answer is the same under every rule set.")
@click.option("--seed", type=SEEDS, default=0, metavar="N", help="Another seed gives other puzzles. Default: 0.")
@click.option("--time-limit", type=float, metavar="SECONDS", help="Stop after this long, with the puzzles so far.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each puzzle, with its whole grade.")
@html_option
@title_option
@jobs_option
@scheduler_option
def generate(
    count: int,
    theme: str | None,
    rule_flags: RuleFlags,
    time_limit: float | None,
    as_json: bool,
    as_html: bool,
    title: str | None,
    jobs: int | None,
    scheduler: str | None,
    **wishes: Any,
) -> None:
    """Make new puzzles, each won by just one first move.

    Seat 0 is to move. From level 2 the obvious move loses. The output is CSV that ddz solve --file
    reads, with each puzzle's level and answer. A seed gives the same puzzles with any number of jobs.

    \b
    Examples:
      ddz generate --count 20 --cards 10 --level 3 > levels.csv
      ddz generate --players 3 --theme feed_partner --rules standard --seed 7
      ddz generate --count 16 --any-rules --html > sheet.html
    """
    from ddz.puzzles._generate import Harvest
    from ddz.puzzles._request import checked_request

    check_flags({"--html": ("--json",)}, {"--html": ("--title",)})
    follow(theme)
    harvest = Harvest(checked_request(rules=rule_flags.rules(), theme=theme and _theme_named(theme), **wishes), count)
    with closing(_puzzles(harvest, time_limit, jobs, scheduler)) as puzzles:
        if as_html:
            print_sheet(puzzles, title)
        else:
            _print_rows(puzzles, as_json)
    if harvest.made < count:
        note = say(
            "the time limit was reached: {made:,} of {count:,} puzzles were made", made=harvest.made, count=count
        )
        print(as_note(note), file=sys.stderr)
        sys.exit(LIMIT_REACHED)


def _theme_named(text: str) -> str:
    """A theme may be typed as it is printed in any language. Other text is left for the generator to refuse."""
    from ddz._i18n.puzzle_terms import THEME_NAMES

    def plain(name: str) -> str:
        return "".join(filter(str.isalpha, name.casefold())).replace("ё", "е")

    for theme, name in THEME_NAMES.items():
        if plain(text) in map(plain, [theme, *(Language(code).say(name) for code in LANGUAGES)]):
            return theme
    return text


def _puzzles(
    harvest: Harvest, time_limit: float | None, jobs: int | None, scheduler: str | None
) -> Generator[Puzzle, None, None]:
    from ddz.cli.workers import ordered_map
    from ddz.puzzles._generate import Clock

    bar = ProgressBar("puzzles")
    clock = Clock(time_limit, lambda made: bar.show(made, made / harvest.count))
    with ordered_map(harvest.work, jobs, scheduler) as workers, bar:
        for puzzle in harvest.puzzles(workers.batches(itertools.count()), clock):
            if sys.stdout.isatty():
                bar.hide()
            yield puzzle


def _print_rows(puzzles: Iterator[Puzzle], as_json: bool) -> None:
    from ddz._formats import csv_output
    from ddz.puzzles._writing import cells_of, puzzle_columns, puzzle_fields

    for index, puzzle in enumerate(puzzles):
        fields, columns = puzzle_fields(puzzle), puzzle_columns(puzzle.position.rules)
        if not index and not as_json:
            print(csv_output.line(columns))
        row = json.dumps(fields, default=str) if as_json else csv_output.line(map(cells_of(fields).get, columns))
        print(row, flush=True)
