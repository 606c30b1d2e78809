"""`ddz generate`. The generator loads only when it runs."""

import itertools
import sys
from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Any

from ddz._shapes.declaring import printed
from ddz._tables import csv_output
from ddz.cli import LIMIT_REACHED
from ddz.cli.messages import as_note, follow, say
from ddz.cli.options import RuleFlags, check_flags
from ddz.cli.sheet import print_sheet
from ddz.cli.terminal.progress import ProgressBar
from ddz.cli.themes import idea_named, theme_named
from ddz.cli.workers import ordered_map
from ddz.puzzles import Puzzle
from ddz.puzzles._attempts import checked_request
from ddz.puzzles._generate import Clock, Harvest
from ddz.puzzles._results import cells_of, puzzle_columns, puzzle_fields


def run_generate(
    count: int,
    theme: str | None,
    idea: str | None,
    rule_flags: RuleFlags,
    time_limit: float | None,
    as_json: bool,
    as_html: bool,
    title: str | None,
    jobs: int | None,
    scheduler: str | None,
    **wishes: Any,
) -> None:

    check_flags({"--html": ("--json",)}, {"--html": ("--title",)})
    follow(theme, idea)
    choice = rule_flags.choice()
    if as_html and not choice.is_settled:  # a sheet is for people, and has room for one answer
        wishes["any_rules"] = True
    wishes |= {"theme": theme and theme_named(theme), "idea": idea and idea_named(idea)}
    harvest = Harvest(checked_request(rules=choice.rules, **wishes), count)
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


def _puzzles(
    harvest: Harvest, time_limit: float | None, jobs: int | None, scheduler: str | None
) -> Generator[Puzzle, None, None]:

    bar = ProgressBar("puzzles")
    clock = Clock(time_limit, lambda made: bar.show(made, made / harvest.count))
    with ordered_map(harvest.work, jobs, scheduler) as workers, bar:
        for puzzle in harvest.puzzles(workers.batches(itertools.count()), clock):
            if sys.stdout.isatty():
                bar.hide()
            yield puzzle


def _print_rows(puzzles: Iterator[Puzzle], as_json: bool) -> None:

    for index, puzzle in enumerate(puzzles):
        fields, columns = puzzle_fields(puzzle), puzzle_columns(puzzle.position)
        if not index and not as_json:
            print(csv_output.line(columns))
        row = printed(fields) if as_json else csv_output.line(map(cells_of(fields).get, columns))
        print(row, flush=True)
