"""A sheet to print, as one HTML document that loads nothing else."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files
from typing import NamedTuple

from ddz._i18n import LANGUAGES
from ddz._i18n.language import Language
from ddz._i18n.terms import THEME_NAMES
from ddz.analysis._ideas import idea_title
from ddz.puzzles._grades import TOP_LEVEL, Grade, grade
from ddz.puzzles._read import Puzzle
from ddz.sheets._errors import SheetReason
from ddz_core.base.arguments import choice, wrong_type
from ddz_core.base.errors import Subject, Wanted, printable
from ddz_core.game.drawing import row, sprite
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play

MOST_OTHER_WINS = 12  # that an answer lists; a hand of 20 cards may have hundreds


class _Entry(NamedTuple):
    name: str
    position: Position
    grade: Grade


def html(puzzles: Iterable[Puzzle | Position], *, title: str | None = None, lang: str = "en") -> str:
    """The puzzles with drawn cards, and then their answers from a new page on. Save it as UTF-8.

    `lang` is "en", "ru" or "zh". A puzzle without a name gets its number, and one without a grade is graded here.
    """
    language = Language(LANGUAGES[choice(lang, "lang", LANGUAGES)])
    if not isinstance(title, str | None):
        raise wrong_type("title", Wanted.STRING, title)
    if isinstance(puzzles, str | bytes) or not isinstance(puzzles, Iterable):
        raise wrong_type("puzzles", Wanted.LIST, puzzles)
    entries = [_entry(index, puzzle) for index, puzzle in enumerate(puzzles)]
    is_mixed = len({entry.position.rules for entry in entries}) > 1
    heading = _text(title or language.say("Dou Dizhu puzzles"))
    task = language.say("All hands are open, and play goes down the rows. Find the move that wins against any defence.")
    legend = language.say("The winning side's moves are in bold. T is the ten, B the black joker and R the red one.")
    answers = language.say("Answers")
    parts = [
        f'<!DOCTYPE html>\n<html lang="{lang}">\n<head>\n<meta charset="utf-8">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{heading}</title>\n<style>\n{files('ddz.sheets').joinpath('sheet.css').read_text('utf-8')}</style>",
        f"</head>\n<body>\n<div hidden>{sprite()}</div>",
        f"<header><h1>{heading}</h1><p>{_text(task)}</p>",
        "" if is_mixed or not entries else _rules(entries[0].position, language),
        "</header>\n<main>",
        *(_puzzle(entry, language, is_mixed) for entry in entries),
        '</main>\n<section id="answers">',
        f"<header><h1>{_text(answers)}</h1><p>{_text(legend)}</p></header>\n<table>",
        *(_answer(entry, language) for entry in entries),
        "</table>\n</section>\n</body>\n</html>\n",
    ]
    return "\n".join(parts)


def _entry(index: int, puzzle: Puzzle | Position) -> _Entry:
    if isinstance(puzzle, Position):
        puzzle = Puzzle(puzzle)
    elif not isinstance(puzzle, Puzzle):
        raise wrong_type(Subject.ITEM(argument="puzzles", index=index), SheetReason.WANTED_PUZZLE, puzzle)
    return _Entry(str(puzzle.name or index + 1), puzzle.position, puzzle.grade or grade(puzzle.position))


def _text(text: str) -> str:
    return escape(printable(text))


def _rules(position: Position, language: Language) -> str:
    rules = language.labelled(language.say("rules"), language.rules(position.rules))
    return f'<p class="remark">{_text(rules)}</p>'


def _puzzle(entry: _Entry, language: Language, with_rules: bool) -> str:
    position, level = entry.position, entry.grade.level
    marks = language.say("level {level}", level=level) + f" {'●' * level}{'○' * (TOP_LEVEL - level)}" if level else ""
    rows = []
    for seat, hand in enumerate(position.hands):
        label = _text(language.role(seat, position.landlord, len(position.hands)))
        if len(position.hands) == 3 and seat != position.landlord:
            label = language.say("peasant ({role})", role=label)
        if seat == position.turn:
            to_move = language.labelled(label, language.say("to move"))
            label = f"<b>▸ {to_move}</b>"
        held = _labelled(label, hand, language)
        if position.last is not None and seat == position.last_by:
            held += _labelled(language.say("just played"), position.last, language)
        elif position.last is not None and seat != position.turn and (seat - 1) % 3 == position.last_by:
            passed = language.say("passed")
            held += f'<p class="seat">{passed}</p>'
        rows.append(f'<div class="seats">{held}</div>')
    heading = f'<h2><span>{_text(entry.name)}</span><span class="level">{marks}</span></h2>'
    return f"<article>{heading}{_rules(position, language) * with_rules}{''.join(rows)}</article>"


def _labelled(label: str, cards: Hand | Play, language: Language) -> str:
    return f'<div><p class="seat">{label}</p>{row(cards, language.cards(cards))}</div>'


def _answer(entry: _Entry, language: Language) -> str:
    facts, move = entry.grade, entry.grade.move
    name = f'<th scope="row"><div>{_text(entry.name)}</div></th>'
    if move is None or facts.obvious_move is None:
        lost = (
            language.say("every move loses against best play") if facts.outcome == "loss" else language.say("unknown")
        )
        return f"<tr>{name}<td></td><td>{_text(lost)}</td></tr>"
    drawn = f'<b class="move">{language.cards(move)}</b>' if move == PASS else row(move, language.cards(move))
    remarks = [language.say(THEME_NAMES[theme]) for theme in facts.themes]
    remarks += [language.message(idea_title(idea)) for idea in facts.ideas[:1]]
    if others := [language.cards(each) for each in facts.winning_moves if each != move]:
        listed = others if len(others) <= MOST_OTHER_WINS else [*others[:MOST_OTHER_WINS], "…"]
        remarks.append(language.say("these win too: {plays}", plays=language.items(listed)))
    if facts.obvious_move not in facts.winning_moves:
        remarks.append(language.say("the obvious move loses: {play}", play=language.cards(facts.obvious_move)))
    line = f"<p>{language.items(_line(entry, language))}</p>"
    return f'<tr>{name}<td>{drawn}</td><td>{line}<p class="remark">{_text(" · ".join(remarks))}</p></td></tr>'


def _line(entry: _Entry, language: Language) -> Iterable[str]:
    position = entry.position
    for at, move in enumerate(entry.grade.line):
        tag = "b" if position.same_side(position.turn, (position.turn + at) % len(position.hands)) else "span"
        yield f'<{tag} class="move">{_text(language.cards(move))}</{tag}>'
