"""`ddz solve`. The modes that most runs don't need load when they are asked for."""

import json
import shutil
import sys
from dataclasses import replace
from time import perf_counter

import click

import ddz
from ddz._formats.position_setup import Setup
from ddz._i18n.language import Language
from ddz.analysis._reasons import AnalysisReason
from ddz.analysis._solving import SolveOptions, move_made
from ddz.analysis._strategy import MOST_DEFENCES, Planner, limit_note, strategy_fields
from ddz.cli import LIMIT_REACHED
from ddz.cli.messages import as_note, note_lookalikes
from ddz.cli.options import (
    RuleFlags,
    csv_option,
    encoding_option,
    jobs_option,
    json_option,
    lang_option,
    rule_options,
    scheduler_option,
    threads_option,
    time_limit_option,
)
from ddz.cli.positions import check_hands_and_flags, position_options
from ddz.cli.solve.answers import answer_lines, description, standard_note, strategy_lines
from ddz.cli.speech import follow, say
from ddz.cli.terminal.layout import hanging
from ddz.cli.terminal.progress import progress_line

_CLASHES = {
    "--interactive": ("--file", "--tree", "--all", "--json", "--why"),
    "--file": ("--tree", "--why"),
}


@click.command()
@position_options
@rule_options()
@time_limit_option
@threads_option
@click.option("--all", "every_move", is_flag=True, help="Solve every legal move.")
@json_option
@lang_option
@click.option("--shortest", is_flag=True, help="Find the quickest win, or the longest defence, and a whole game.")
@click.option("--best-score", is_flag=True, help="Win by the most, or lose by the least: count the bombs too.")
@click.option(
    "--tree",
    "depth",
    type=click.IntRange(min=1),
    metavar="DEPTH",
    help=f"Answer every defence, this many levels deep, up to {MOST_DEFENCES:,} defences.",
)
@click.option("--why", metavar="MOVE", help="Explain a move: its refutation if it loses, and the plan if it wins.")
@click.option("--interactive", "-i", is_flag=True, help="Play along, move by move. Without hands, it asks for them.")
@click.option("--file", "path", metavar="FILE", help="Solve each row of a file; - is standard input.")
@csv_option
@encoding_option
@jobs_option
@scheduler_option
def solve(
    hands: tuple[str, ...],
    landlord: int | None,
    turn: int | None,
    last: str | None,
    last_by: int | None,
    rule_flags: RuleFlags,
    time_limit: float | None,
    threads: int,
    every_move: bool,
    as_json: bool,
    shortest: bool,
    best_score: bool,
    depth: int | None,
    why: str | None,
    interactive: bool,
    path: str | None,
    as_csv: bool,
    encoding: str | None,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Solve an endgame with open hands, exactly.

    Says whether the side to move wins against any defence, and with which move. The hands are in
    playing order, and their seats count from 0. Quote a hand that has spaces.

    A FILE has the hands of a puzzle on each line, or is JSON Lines, CSV or TSV with the columns hands
    (or hand0, hand1, hand2), landlord, turn, last, last_by, rules, ban and name. A flag stands in for
    an empty or missing cell.

    \b
    Examples:
      ddz solve RAQQJJT999844 B22AAT886633
      ddz solve RAQQJJT999844 B22AAT886633 --tree 1
      ddz solve RAQQJJT999844 B22AAT886633 --why QQ
      ddz solve RAQQJJT999844 B22AAT886633 --interactive
      ddz solve 3KK2 4AA --last 5 --all
      ddz solve 3KK2 4AA 55B --landlord 0 --rules standard
      ddz solve --file levels.csv --csv
    """
    language = follow(*hands, last, why)
    check_hands_and_flags(hands, _CLASHES, {})
    if not hands and path is None and not interactive:
        raise click.UsageError(say("Give two or three hands, or --file, or --interactive."))
    setup = Setup(rule_flags.rules(), landlord, turn, last, last_by)
    options = SolveOptions(
        time_limit=time_limit, threads=threads, every_move=every_move, shortest=shortest, best_score=best_score
    )
    options.check()
    note_lookalikes(*hands, last, why)
    if path is not None:
        from ddz.cli.solve.file import solve_file
        from ddz.cli.solve.file_results import RowSolver

        solver = RowSolver(setup, options, "json" if as_json else "csv" if as_csv else "text")
        sys.exit(solve_file(path, encoding, solver, language, jobs, scheduler))
    elif interactive:
        from ddz.cli.solve.play_along import play_along

        play_along(setup.position(hands) if hands else None, setup, options, ask_rules=not rule_flags)
    else:
        options = replace(options, prefers_quick=not as_json or depth is not None)
        sys.exit(_solve_one(setup.position(hands), options, depth, why, as_json, language))


def _solve_one(
    position: ddz.Position, options: SolveOptions, depth: int | None, why: str | None, as_json: bool, language: Language
) -> int:
    move = None if why is None else _asked_move(position, why)
    if not as_json:
        print(description(position, language), flush=True)
    if note := standard_note(position):
        print(note, file=sys.stderr)

    with progress_line() as progress:
        solver, started = ddz.Solver(), perf_counter()
        said = None
        if move is not None:  # first, since one move may be solved in a time that is too short for the position
            said = ddz.analysis.explain(
                position, move, time_limit=options.time_limit, threads=options.threads, progress=progress, solver=solver
            )
            if options.time_limit is not None:
                options = replace(options, time_limit=max(options.time_limit - (perf_counter() - started), 0))
        planner = Planner(options, progress, solver)
        answer = planner.answer(position)
        strategy = planner.strategy(answer, depth) if depth and answer.best.move else None

    if as_json:
        fields = answer.fields() | ({"tree": strategy and strategy_fields(strategy)} if depth else {})
        if said:
            from ddz.analysis._explain import explanation_fields

            fields["why"] = explanation_fields(said)
        print(json.dumps(fields, default=str))
    else:
        lines = [*answer_lines(answer, language), *(strategy_lines(strategy, position, language) if strategy else ())]
        columns = shutil.get_terminal_size().columns
        if sys.stdout.isatty():
            lines = [part for line in lines for part in hanging(line, columns)]
        if said:
            from ddz.cli.terminal.explanations import explanation_lines, verdict

            lines += ["", verdict(said, language), *explanation_lines(said, language, columns)]
        print(*lines, sep="\n", flush=True)
    if strategy and (limit := limit_note(strategy)):
        print(as_note(limit), file=sys.stderr)
        return LIMIT_REACHED
    return LIMIT_REACHED if answer.is_cut_short or (said and said.is_cut_short) else 0


def _asked_move(position: ddz.Position, why: str) -> ddz.Play:
    try:
        return move_made(position, why)
    except ddz.DdzError as error:
        raise error.within(AnalysisReason.IN_ARGUMENT, argument="why") from None
