"""`ddz solve` for one position."""

import json
import shutil
import sys
from dataclasses import replace
from time import perf_counter

import ddz
from ddz._i18n.language import Language
from ddz.analysis._explain import explanation_fields
from ddz.analysis._reasons import AnalysisReason
from ddz.analysis._solving import SolveOptions, move_made
from ddz.analysis._strategy import Planner, limit_note, strategy_fields
from ddz.cli import LIMIT_REACHED
from ddz.cli.answers import answer_lines, description, explanation_lines, standard_note, strategy_lines, verdict
from ddz.cli.messages import as_note
from ddz.cli.terminal.layout import hanging
from ddz.cli.terminal.progress import progress_line


def solve_one(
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
            fields["why"] = explanation_fields(said)
        print(json.dumps(fields, default=str))
    else:
        lines = [*answer_lines(answer, language), *(strategy_lines(strategy, position, language) if strategy else ())]
        columns = shutil.get_terminal_size().columns
        if sys.stdout.isatty():
            lines = [part for line in lines for part in hanging(line, columns)]
        if said:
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
