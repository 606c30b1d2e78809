"""`ddz solve --tree` and `--why`, and why a move wins or loses as the play-along and the review show it."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from time import perf_counter

import ddz
from ddz._i18n.language import Language
from ddz._policy.rule_choice import RuleChoice
from ddz._policy.solving import SolveOptions
from ddz._shapes.analysis import ExplanationJson
from ddz._solver.search import Report
from ddz.analysis import Branch, Explanation, Strategy, explain
from ddz.analysis._errors import AnalysisReason, player
from ddz.analysis._strategy import Planner, limit_note, strategy_fields
from ddz.cli.messages import spoken
from ddz.cli.solve import Solved, solve_one
from ddz.cli.terminal.layout import aligned, sentence_lines
from ddz_core.base.errors import Message

_MOST_IDEAS = 2


def explain_one(
    read: Callable[[ddz.Rules], ddz.Position],
    choice: RuleChoice,
    options: SolveOptions,
    as_json: bool,
    depth: int | None,
    move: str | None,
) -> int:
    """As `solve_one`, with a tree of that depth and the explanation of that move. The move may settle the rules."""

    def read_with_move(rules: ddz.Rules) -> ddz.Position:
        position = read(rules)
        try:
            if move is not None:
                position.parse_move(move)
        except ddz.DdzError as error:
            raise error.within(AnalysisReason.IN_ARGUMENT, argument="why") from None
        return position

    return solve_one(read_with_move, choice, options, as_json, partial(_explained, depth, move))


def _explained(
    depth: int | None, move: str | None, position: ddz.Position, options: SolveOptions, progress: Report | None
) -> Solved:
    solver, started, language = ddz.Solver(), perf_counter(), spoken()
    why = None
    if move is not None:  # first, since one move may be solved in a time that is too short for the position
        why = explain(
            position, move, time_limit=options.time_limit, threads=options.threads, progress=progress, solver=solver
        )
        if options.time_limit is not None:
            options = replace(options, time_limit=max(options.time_limit - (perf_counter() - started), 0))
    planner = Planner(options, progress, solver)
    answer = planner.answer(position)
    tree = planner.strategy(answer, depth) if depth and answer.best.move else None

    fields: dict[str, object] = {"tree": tree and strategy_fields(tree)} if depth else {}
    said = []
    if why:
        fields["why"] = ExplanationJson.of(why)
        said = ["", verdict(why, language), *explanation_lines(why, language, shutil.get_terminal_size().columns)]
    note = limit_note(tree) if tree else None
    return Solved(
        answer,
        is_cut_short=answer.is_cut_short or note is not None or (why is not None and why.is_cut_short),
        tree=list(strategy_lines(tree, position, language)) if tree else (),
        why=said,
        fields=fields,
        note=note,
    )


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


def verdict(explanation: Explanation, language: Language) -> str:
    move = language.cards(explanation.move)
    if explanation.outcome == ddz.Outcome.UNKNOWN:
        return language.say("There was no time to see whether {move} wins.", move=move)
    if explanation.outcome == ddz.Outcome.WIN:
        return language.say("Why {move} wins:", move=move)
    return language.say("Why {move} loses:", move=move)


def explanation_lines(explanation: Explanation, language: Language, columns: int) -> list[str]:
    """Indented: the ideas, the refutation, the line with a column for each player, and the reason."""

    def prose(said: Iterable[Message | str]) -> list[str]:
        return [line for each in said for line in sentence_lines(each, language, columns)]

    lines = prose([*explanation.ideas[:_MOST_IDEAS], *_refutation(explanation, language)])
    if len(explanation.line) > 2:
        lines += [f"    {row}" for row in _table(explanation, language)]
    if explanation.outcome != ddz.Outcome.UNKNOWN:
        lines += prose([explanation.reason])
    return lines + prose(explanation.remarks)


def _refutation(explanation: Explanation, language: Language) -> Iterator[str]:
    position, move, reply, seat = explanation.position, explanation.move, explanation.refutation, explanation.refuted_by
    if reply is None or seat is None:
        return
    if reply != ddz.PASS:
        who = language.message(player(position, seat))
        yield language.say("The refutation: {who} plays {play}.", who=who, play=language.as_object(reply))
    elif move != ddz.PASS and set(explanation.line[1 : len(position.hands)]) == {ddz.PASS}:
        yield language.say(
            "They needn't beat {move}. It wins the trick, but then you must lead from {rest}, and every such lead "
            "loses.",
            move=language.cards(move),
            rest=language.cards(position.hands[position.turn] - move),
        )


def _table(explanation: Explanation, language: Language) -> list[str]:
    position, cells = explanation.position, [language.cards(move) for move in explanation.line]
    players = len(position.hands)
    roles = [language.role((position.turn + step) % players, position.landlord, players) for step in range(players)]
    cells += [""] * (-len(cells) % players)
    return aligned([roles, *(cells[at : at + players] for at in range(0, len(cells), players))])
