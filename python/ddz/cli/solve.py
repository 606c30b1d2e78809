"""`ddz solve` for one position."""

import shutil
import sys
from dataclasses import replace
from time import perf_counter
from typing import NamedTuple

import ddz
from ddz._formats.position_setup import Setup
from ddz._i18n.language import Language
from ddz._policy.rule_choice import RuleChoice, shared_time
from ddz._policy.solving import SolveOptions, SolveResult
from ddz._shapes.declaring import fields_of, printed
from ddz._shapes.positions import SolvedJson
from ddz.analysis import Explanation, Strategy, explain
from ddz.analysis._errors import AnalysisReason
from ddz.analysis._strategy import Planner, limit_note, strategy_fields
from ddz.cli import LIMIT_REACHED
from ddz.cli.answers import (
    answer_lines,
    description,
    explanation_lines,
    strategy_lines,
    under_each,
    verdict,
)
from ddz.cli.messages import as_note, spoken
from ddz.cli.terminal.layout import hanging
from ddz.cli.terminal.progress import progress_line


class _Solved(NamedTuple):
    """All that was asked about a position under one rule set."""

    answer: SolveResult
    strategy: Strategy | None
    why: Explanation | None

    @property
    def is_cut_short(self) -> bool:
        return self.answer.is_cut_short or (self.why is not None and self.why.is_cut_short)


def solve_one(
    hands: tuple[str, ...],
    setup: Setup,
    choice: RuleChoice,
    options: SolveOptions,
    depth: int | None,
    why: str | None,
    as_json: bool,
) -> int:
    """Prints the answer, or one for each rule set if they differ. Returns the exit status."""

    def read(rules: ddz.Rules) -> ddz.Position:
        position = replace(setup, rules=rules).position(hands)
        _check_move(position, why)
        return position

    language = spoken()
    positions = [choice.first(read)] if as_json else choice.positions(read)
    if not as_json:
        print(description(positions, language), flush=True)
    solved = {
        position.rules: _solve(position, replace(options, time_limit=seconds), depth, why)
        for position, seconds in shared_time(positions, options.time_limit)
    }
    if as_json:
        print(printed(_fields(solved[positions[0].rules], depth)))
    else:
        lines = under_each({rules: _lines(each, language) for rules, each in solved.items()}, language)
        print(*lines, sep="\n", flush=True)
    limits = [limit for each in solved.values() if each.strategy and (limit := limit_note(each.strategy))]
    for limit in dict.fromkeys(limits):
        print(as_note(limit), file=sys.stderr)
    return LIMIT_REACHED if limits or any(each.is_cut_short for each in solved.values()) else 0


def _check_move(position: ddz.Position, why: str | None) -> None:
    try:
        if why is not None:
            position.parse_move(why)
    except ddz.DdzError as error:
        raise error.within(AnalysisReason.IN_ARGUMENT, argument="why") from None


def _solve(position: ddz.Position, options: SolveOptions, depth: int | None, why: str | None) -> _Solved:
    with progress_line() as progress:
        solver, started = ddz.Solver(), perf_counter()
        said = None
        if why is not None:  # first, since one move may be solved in a time that is too short for the position
            said = explain(
                position, why, time_limit=options.time_limit, threads=options.threads, progress=progress, solver=solver
            )
            if options.time_limit is not None:
                options = replace(options, time_limit=max(options.time_limit - (perf_counter() - started), 0))
        planner = Planner(options, progress, solver)
        answer = planner.answer(position)
        return _Solved(answer, planner.strategy(answer, depth) if depth and answer.best.move else None, said)


def _fields(solved: _Solved, depth: int | None) -> dict[str, object]:
    fields = fields_of(SolvedJson.of(solved.answer))
    if depth:
        fields["tree"] = solved.strategy and strategy_fields(solved.strategy)
    if solved.why:
        from ddz._shapes.analysis import ExplanationJson  # only this mode of the command needs those shapes

        fields["why"] = ExplanationJson.of(solved.why)
    return fields


def _lines(solved: _Solved, language: Language) -> list[str]:
    lines, columns = answer_lines(solved.answer, language), shutil.get_terminal_size().columns
    if solved.strategy:
        lines += strategy_lines(solved.strategy, solved.answer.position, language)
    if sys.stdout.isatty():
        lines = [part for line in lines for part in hanging(line, columns)]
    if solved.why:
        lines += ["", verdict(solved.why, language), *explanation_lines(solved.why, language, columns)]
    return lines
