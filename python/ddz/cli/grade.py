"""`ddz grade` for one position."""

import json
import sys

import ddz
from ddz._i18n.language import Language
from ddz._i18n.puzzle_terms import THEME_NAMES
from ddz.cli import LIMIT_REACHED
from ddz.cli.answers import description, standard_note
from ddz.cli.terminal.progress import progress_line
from ddz.puzzles import Grade, grade
from ddz.puzzles._writing import graded_fields


def grade_one(position: ddz.Position, time_limit: float | None, as_json: bool, language: Language) -> int:
    if not as_json:
        print(description(position, language), flush=True)
    if note := standard_note(position):
        print(note, file=sys.stderr)
    with progress_line() as progress:
        facts = grade(position, time_limit=time_limit, progress=progress)
    print(
        json.dumps(graded_fields(position, facts), default=str) if as_json else "\n".join(grade_lines(facts, language))
    )
    return LIMIT_REACHED if facts.outcome == ddz.Outcome.UNKNOWN else 0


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
