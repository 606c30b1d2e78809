"""`ddz grade` for one position."""

from collections.abc import Callable

import ddz
from ddz._i18n.language import Language
from ddz._i18n.terms import THEME_NAMES
from ddz._policy.rule_choice import RuleChoice, shared_time
from ddz._shapes.declaring import printed
from ddz.analysis import idea_title
from ddz.cli import LIMIT_REACHED
from ddz.cli.messages import spoken
from ddz.cli.solve import announced, under_each
from ddz.cli.terminal.progress import progress_line
from ddz.puzzles import Grade, grade
from ddz.puzzles._results import graded_fields


def grade_one(
    read: Callable[[ddz.Rules], ddz.Position], choice: RuleChoice, time_limit: float | None, as_json: bool
) -> int:
    """Prints the grade, or one for each rule set if they differ. Returns the exit status."""
    positions, language = announced(read, choice, as_json), spoken()
    with progress_line() as progress:
        grades = {
            position.rules: grade(position, time_limit=seconds, progress=progress)
            for position, seconds in shared_time(positions, time_limit)
        }
    if as_json:
        print(printed(graded_fields(positions[0], grades[positions[0].rules])))
    else:
        print(*under_each({rules: grade_lines(each, language) for rules, each in grades.items()}, language), sep="\n")
    return LIMIT_REACHED if any(each.outcome == ddz.Outcome.UNKNOWN for each in grades.values()) else 0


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
    if facts.ideas:
        names = language.items(language.message(idea_title(idea)) for idea in facts.ideas)
        details.append(language.say("ideas: {names}", names=names))
    verdict = language.say("level {level} of 5 (difficulty {points})", level=facts.level, points=facts.difficulty)
    return [verdict, *(f"  {line}" for line in details)]
