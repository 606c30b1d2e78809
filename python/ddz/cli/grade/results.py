"""A grade as `ddz grade` prints it, alone or for a row of a file."""

import json
from collections.abc import Callable

import ddz
from ddz._formats.rows import Row
from ddz._i18n.language import Language
from ddz._i18n.puzzle_terms import THEME_NAMES
from ddz.analysis._rules_note import rules_note
from ddz.cli.solve.file_results import Result, RowSolver, Task, row_text
from ddz.puzzles import Grade, grade
from ddz.puzzles._rows import Fields
from ddz.puzzles._writing import GRADE_FIELDS, cells_of, graded_fields


def grade_lines(facts: Grade, language: Language) -> list[str]:
    """The verdict, and then the facts behind it."""
    if facts.outcome == ddz.Outcome.UNKNOWN:
        return [language.say("unknown: the time limit was reached")]
    if facts.move is None or facts.obvious_move is None:
        return [language.say("no level: every move loses against best play")]
    details = [language.say("winning moves: {plays}", plays=language.plays(facts.winning_moves))]
    if facts.move == facts.obvious_move:
        details.append(language.say("the obvious move wins: {play}", play=language.cards(facts.move)))
    else:
        details.append(language.say("the obvious move loses: {play}", play=language.cards(facts.obvious_move)))
        details.append(language.say("the answer's place in the natural order: {place}", place=facts.place))
    details += [
        language.say("turns with just one good move: {turns}", turns=facts.only_moves),
        language.say("turns at which the obvious move loses: {turns}", turns=facts.traps),
        language.say("line: {moves}", moves=language.items(map(language.cards, facts.line))),
    ]
    if facts.themes:
        names = language.items(language.say(THEME_NAMES[theme]) for theme in facts.themes)
        details.append(language.say("theme: {names}", names=names))
    verdict = language.say("level {level} of 5 (difficulty {points})", level=facts.level, points=facts.difficulty)
    return [verdict, *(f"  {line}" for line in details)]


class RowGrader(RowSolver):
    """In the place of a RowSolver, it gives grades. Text has a line for each."""

    def __call__(self, task: Task, checkpoint: Callable[[], None]) -> Result:
        line, values, fault, code = task
        try:
            row = Fields.of(Row(line, values, fault))
            position = row.position(self.flags)
        except ddz.DdzError as error:
            return Result(line, fault=error.message)
        facts = grade(position, time_limit=self.options.time_limit, progress=lambda _: checkpoint())
        results = {"line_number": line} | graded_fields(position, facts)
        if self.format == "json":
            text = json.dumps(results | {"input": values}, default=str)
        elif self.format == "csv":
            text = self.csv_line(values, cells_of(results))
        else:
            language = Language(code)
            text = row_text(line, row.name, position, grade_lines(facts, language)[:1], language)
        return Result(line, text, facts.outcome == ddz.Outcome.UNKNOWN, rules_note(position))

    def result_columns(self) -> list[str]:
        return ["line_number", *GRADE_FIELDS]
