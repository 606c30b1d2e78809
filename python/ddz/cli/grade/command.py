"""`ddz grade`. The grader loads only when it runs."""

import json
import sys
from typing import Any

import click

import ddz
from ddz._formats.position_setup import Setup
from ddz.analysis._solving import SolveOptions
from ddz.cli import LIMIT_REACHED
from ddz.cli.messages import note_lookalikes
from ddz.cli.options import (
    RuleFlags,
    csv_option,
    encoding_option,
    jobs_option,
    json_option,
    rule_options,
    scheduler_option,
    time_limit_option,
)
from ddz.cli.positions import check_hands_and_flags, position_options
from ddz.cli.sheet import html_option, print_sheet, title_option
from ddz.cli.solve.answers import description, standard_note
from ddz.cli.speech import follow, say
from ddz.cli.terminal.progress import progress_line


@click.command()
@position_options
@rule_options()
@time_limit_option
@json_option
@click.option("--file", "path", metavar="FILE", help="Grade each row of a file; - is standard input.")
@csv_option
@html_option
@title_option
@encoding_option
@jobs_option
@scheduler_option
def grade(
    hands: tuple[str, ...],
    rule_flags: RuleFlags,
    time_limit: float | None,
    as_json: bool,
    path: str | None,
    as_csv: bool,
    as_html: bool,
    title: str | None,
    encoding: str | None,
    jobs: int | None,
    scheduler: str | None,
    **seats: Any,
) -> None:
    """Say how hard a puzzle is for a person, from 1 to 5.

    It counts the turns on the main line at which the obvious move loses, or just one move wins.
    A lost position has no level. Hands and files are as for ddz solve.

    \b
    Examples:
      ddz grade RAQQJJT999844 B22AAT886633
      ddz grade --file levels.csv --csv
    """
    from ddz.cli.grade.results import RowGrader, grade_lines
    from ddz.puzzles._writing import graded_fields

    language = follow(*hands, seats["last"])
    check_hands_and_flags(hands, {"--html": ("--json", "--csv")}, {"--html": ("--title",)})
    if not hands and path is None:
        raise click.UsageError(say("Give two or three hands, or --file."))
    setup, options = Setup(rule_flags.rules(), **seats), SolveOptions(time_limit=time_limit)
    options.check()
    note_lookalikes(*hands, seats["last"])
    if as_html:
        from ddz.cli.grade.sheet import graded, puzzles_of

        puzzles = [ddz.puzzles.Puzzle(setup.position(hands))] if path is None else puzzles_of(path, encoding, setup)
        printed = print_sheet(graded(puzzles, time_limit, 1 if hands else jobs, scheduler), title)
        is_cut_short = any(each.grade and each.grade.outcome == ddz.Outcome.UNKNOWN for each in printed)
        sys.exit(LIMIT_REACHED if is_cut_short else 0)
    if path is not None:
        from ddz.cli.solve.file import solve_file

        grader = RowGrader(setup, options, "json" if as_json else "csv" if as_csv else "text")
        sys.exit(solve_file(path, encoding, grader, language, jobs, scheduler))
    position = setup.position(hands)
    if not as_json:
        print(description(position, language), flush=True)
    if note := standard_note(position):
        print(note, file=sys.stderr)
    with progress_line() as progress:
        facts = ddz.puzzles.grade(position, time_limit=time_limit, progress=progress)
    print(
        json.dumps(graded_fields(position, facts), default=str) if as_json else "\n".join(grade_lines(facts, language))
    )
    sys.exit(LIMIT_REACHED if facts.outcome == ddz.Outcome.UNKNOWN else 0)
