"""`ddz solve` for one position, and the lines in which any command shows a position and its answer."""

import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import ddz
from ddz._i18n import N_
from ddz._i18n.language import Language
from ddz._policy.rule_choice import RuleChoice, one_if_alike, shared_time
from ddz._policy.solving import SolveOptions, SolveResult
from ddz._solver.search import Report
from ddz.cli import LIMIT_REACHED
from ddz.cli.messages import as_note, spoken
from ddz.cli.terminal.layout import aligned, either_rules, hanging, padded, rules_heading, width
from ddz.cli.terminal.progress import estimate_line, progress_line
from ddz_core.base.errors import Message

_VERDICTS = {
    "landlord": (N_("loss for the landlord: {why}"), N_("win for the landlord: {why}")),
    "peasant": (N_("loss for the peasant: {why}"), N_("win for the peasant: {why}")),
    "peasants": (N_("loss for the peasants: {why}"), N_("win for the peasants: {why}")),
}


class Solved(NamedTuple):
    """A position's answer under one rule set, and what `--tree` and `--why` add to it."""

    answer: SolveResult
    is_cut_short: bool
    tree: Sequence[str] = ()
    why: Sequence[str] = ()
    fields: Mapping[str, object] = {}  # for JSON
    note: Message | None = None


def _plainly(position: ddz.Position, options: SolveOptions, progress: Report | None) -> Solved:
    answer = options.solve(ddz.Solver(), position, progress)
    return Solved(answer, answer.is_cut_short)


def solve_one(
    read: Callable[[ddz.Rules], ddz.Position],
    choice: RuleChoice,
    options: SolveOptions,
    as_json: bool,
    solve: Callable[[ddz.Position, SolveOptions, Report | None], Solved] = _plainly,
) -> int:
    """Prints the answer, or one for each rule set if they differ. Returns the exit status."""
    positions, language = announced(read, choice, as_json), spoken()
    with progress_line() as progress:
        solved = {
            position.rules: solve(position, replace(options, time_limit=seconds), progress)
            for position, seconds in shared_time(positions, options.time_limit)
        }
    if as_json:
        from ddz._shapes.declaring import fields_of, printed  # a subpackage that text has no use for
        from ddz._shapes.positions import SolvedJson

        (only,) = solved.values()
        print(printed({**fields_of(SolvedJson.of(only.answer)), **only.fields}))
    else:
        lines = under_each({rules: _lines(each, language) for rules, each in solved.items()}, language)
        print(*lines, sep="\n", flush=True)
    for note in dict.fromkeys(each.note for each in solved.values() if each.note):
        print(as_note(note), file=sys.stderr)
    return LIMIT_REACHED if any(each.is_cut_short for each in solved.values()) else 0


def announced(read: Callable[[ddz.Rules], ddz.Position], choice: RuleChoice, as_json: bool) -> list[ddz.Position]:
    """The position under each rule set that gets an answer. A person is shown it at once, as it was read."""
    if as_json:
        return [choice.first(read)]
    positions = choice.positions(read)
    print(description(positions, spoken()), flush=True)
    return positions


def _lines(solved: Solved, language: Language) -> list[str]:
    lines = [*answer_lines(solved.answer, language), *solved.tree]
    if sys.stdout.isatty():
        columns = shutil.get_terminal_size().columns
        lines = [part for line in lines for part in hanging(line, columns)]
    return [*lines, *solved.why]


def answer_lines(answer: SolveResult, language: Language) -> list[str]:
    """The verdict, and then the details."""
    if answer.best.move is None:
        verdict = language.say("unknown: the time limit was reached")
        details = [estimate_line(answer.best.chance, answer.best.likely_move, language)]
    else:
        won = answer.best.outcome == ddz.Outcome.WIN
        why = language.advice(answer.best.move) if won else language.say("every move loses against best play")
        verdict = language.say(_VERDICTS[_side(answer.position)][won], why=why)
        details = _score_lines(answer.best, language) if answer.best_score else []
        details += _length_lines(answer, language) if answer.shortest else []
    for outcome in ddz.Outcome:
        if found := answer.moves_with(outcome):
            listed = language.between_plays.join(_listed(answer, move, language) for move in found)
            details.append(language.labelled(language.say(outcome), listed))
    return [verdict, *(f"  {line}" for line in details)]


def _listed(answer: SolveResult, move: ddz.Play, language: Language) -> str:
    solution = answer.moves[move]
    return language.cards(move) + times(solution) + (f"({solution.plays_to_win})" if solution.is_shortest else "")


def times(solution: ddz.Solution) -> str:
    """What follows a move in a list: by how much the stake is then multiplied."""
    return "" if solution.doublings is None else f"[×{2**solution.doublings}]"


def score_line(doublings: int | None, language: Language) -> str:
    if doublings is None:
        return language.say("the time limit was reached: the outcome is certain, but the score may not be the best")
    return language.say_count(
        "best score: {count} doubling, so the stake ×{times}",
        "best score: {count} doublings, so the stake ×{times}",
        doublings,
        times=2**doublings,
    )


def _score_lines(best: ddz.Solution, language: Language) -> list[str]:
    lines = [score_line(best.doublings, language)]
    if best.outcome == ddz.Outcome.LOSS and best.move is not None and best.doublings is not None:
        lines.append(language.say("loses least: {play}", play=language.cards(best.move)))
    return lines


def _length_lines(answer: SolveResult, language: Language) -> list[str]:
    best, lines = answer.best, []
    if best.outcome == ddz.Outcome.LOSS and best.move is not None and best.is_shortest and not answer.best_score:
        lines.append(language.say("holds out longest: {play}", play=language.cards(best.move)))
    if best.is_shortest:
        lines.append(language.say("the winner's plays: {plays}", plays=best.plays_to_win))
    if best.line:
        lines.append(language.say("line: {moves}", moves=language.items(map(language.cards, best.line))))
    if not best.is_shortest:
        lines.append(
            language.say("the time limit was reached: the outcome is certain, but the line may not be the shortest")
        )
    return lines


def _side(position: ddz.Position) -> str:
    if position.turn == position.landlord:
        return "landlord"
    return "peasant" if len(position.hands) == 2 else "peasants"


def has_passed(position: ddz.Position, seat: int) -> bool:
    """On the play that is to be beaten."""
    return position.last_by not in (None, seat) and seat == (position.turn - 1) % len(position.hands)


def description(positions: Sequence[ddz.Position], language: Language) -> str:
    """The hands and sides, as they were read. The positions differ only in their rules."""
    position = positions[0]
    players = len(position.hands)
    rows = []
    for seat, hand in enumerate(position.hands):
        role = language.role(seat, position.landlord, players)
        if players == 3 and seat != position.landlord:
            role = language.say("peasant ({role})", role=role)
        state = language.say("to move") if seat == position.turn else ""
        if position.last is not None and not state:
            if seat == position.last_by:
                state = language.say("played {play}", play=language.as_object(position.last))
            elif has_passed(position, seat):
                state = language.say("passed")
        rows.append([language.say("seat {seat}", seat=seat), role, language.cards(hand), state])
    label = padded(language.say("rules"), max(width(row[0]) for row in rows))
    return "\n".join([*aligned(rows), f"{label}  {either_rules([each.rules for each in positions], language)}"])


def under_each(answers: dict[ddz.Rules, list[str]], language: Language) -> list[str]:
    """The lines of the one answer, if all the rule sets give the same. Else each set's, below its name."""
    distinct = one_if_alike(answers)
    if len(distinct) == 1:
        return next(iter(distinct.values()))
    return [line for rules, lines in distinct.items() for line in ("", rules_heading(rules, language), *lines)]
