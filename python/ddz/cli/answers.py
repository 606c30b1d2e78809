"""A position, its answer, its strategy and why a move wins or loses, as lines of text."""

from collections.abc import Iterator, Sequence

import ddz
from ddz._i18n import N_
from ddz._i18n.language import Language
from ddz._policy.rule_choice import one_if_alike
from ddz._policy.solving import SolveResult
from ddz.analysis import Branch, Explanation, Strategy
from ddz.analysis._errors import player
from ddz.cli.terminal.layout import aligned, either_rules, padded, rules_heading, width, wrapped
from ddz_core.base.errors import Message

_VERDICTS = {
    "landlord": (N_("loss for the landlord: {why}"), N_("win for the landlord: {why}")),
    "peasant": (N_("loss for the peasant: {why}"), N_("win for the peasant: {why}")),
    "peasants": (N_("loss for the peasants: {why}"), N_("win for the peasants: {why}")),
}


def answer_lines(answer: SolveResult, language: Language) -> list[str]:
    """The verdict, and then the details."""
    if answer.best.move is None:
        verdict, details = language.say("unknown: the time limit was reached"), []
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


def strategy_lines(strategy: Strategy, position: ddz.Position, language: Language) -> Iterator[str]:
    for move in strategy.moves:
        position = position.after(move)
    players = len(position.hands)
    seats = [(position.turn + step) % players for step in range(players)]
    roles = {seat: language.role(seat, position.landlord, players) for seat in seats}
    if len(strategy.moves) > 1:
        yield language.labelled(roles[seats[-1]], language.advice(strategy.moves[-1]))
    if strategy.branches:
        defenders = [roles.pop(seat) for seat in seats if position.same_side(seat, position.turn)]
        yield ""
        yield language.say(
            "if {defenders} -> {winners}", defenders=" / ".join(defenders), winners=" / ".join(roles.values())
        )
        yield from _branch_lines(strategy.branches, language, "")


def _branch_lines(branches: tuple[Branch, ...], language: Language, indent: str) -> Iterator[str]:
    def run(moves: tuple[ddz.Play, ...]) -> str:
        return " / ".join(map(language.cards, moves))

    for branch in branches:
        answer = (
            language.say("{answer}, and out", answer=run(branch.answer)) if branch.ends_game else run(branch.answer)
        )
        yield indent + language.say(
            "if {defences} -> {answer}", defences=language.items(map(run, branch.defences)), answer=answer
        )
        yield from _branch_lines(branch.branches, language, indent + "    ")


_NO_BREAK = "\u00a0"  # keeps the cards of a play on one line


def verdict(explanation: Explanation, language: Language) -> str:
    move = language.cards(explanation.move)
    if explanation.outcome == ddz.Outcome.UNKNOWN:
        return language.say("There was no time to see whether {move} wins.", move=move)
    if explanation.outcome == ddz.Outcome.WIN:
        return language.say("Why {move} wins:", move=move)
    return language.say("Why {move} loses:", move=move)


def explanation_lines(explanation: Explanation, language: Language, columns: int) -> list[str]:
    """Indented: the refutation, the line with a column for each player, and the reason."""

    def prose(text: str) -> list[str]:
        return [line.replace(_NO_BREAK, " ") for line in wrapped(text, max(columns - 2, 20))]

    def unbroken(_name: str, value: object) -> object:
        return language.cards(value).replace(" ", _NO_BREAK) if isinstance(value, ddz.Play) else value

    def sentence(message: Message) -> list[str]:
        text = language.message(message, shown=unbroken)
        return prose(language.say("{sentence}.", sentence=text[0].upper() + text[1:]))

    lines = []
    if explanation.refutation is not None and explanation.refuted_by is not None:
        lines += prose(_refutation(explanation.position, explanation.refutation, explanation.refuted_by, language))
    if len(explanation.line) > 2:
        lines += [f"  {row}" for row in _table(explanation, language)]
    if explanation.outcome != ddz.Outcome.UNKNOWN:
        lines += sentence(explanation.reason)
    lines += [line for remark in explanation.remarks for line in sentence(remark)]
    return [f"  {line}" for line in lines]


def _refutation(position: ddz.Position, reply: ddz.Play, seat: int, language: Language) -> str:
    who = language.message(player(position, seat))
    if reply != ddz.PASS:
        return language.say("The refutation: {who} plays {play}.", who=who, play=language.as_object(reply))
    if len(position.hands) == 3 and seat != position.landlord:
        return language.say("The refutation: the peasants just pass.")
    return language.say("The refutation: {who} just passes.", who=who)


def _table(explanation: Explanation, language: Language) -> list[str]:
    position, cells = explanation.position, [language.cards(move) for move in explanation.line]
    players = len(position.hands)
    roles = [language.role((position.turn + step) % players, position.landlord, players) for step in range(players)]
    cells += [""] * (-len(cells) % players)
    return aligned([roles, *(cells[at : at + players] for at in range(0, len(cells), players))])
