"""What `ddz solve` asks of a position, and the answer as JSON fields and as text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import ddz
from ddz._i18n.language import Language
from ddz.cli.options import rules_fields
from ddz.cli.terminal.layout import aligned, padded, width


@dataclass(frozen=True)
class Answer:
    position: ddz.Position
    best: ddz.Solution
    moves: dict[ddz.Play, ddz.Solution]  # empty unless every move was asked for
    shortest: bool

    @property
    def is_cut_short(self) -> bool:
        return any(
            solution.outcome == ddz.Outcome.UNKNOWN or (self.shortest and not solution.is_shortest)
            for solution in (self.best, *self.moves.values())
        )

    def moves_with(self, outcome: ddz.Outcome) -> list[ddz.Play]:
        return [move for move, solution in self.moves.items() if solution.outcome == outcome]

    def fields(self) -> dict[str, object]:
        """For `json.dumps` with `default=str`."""
        best, position = self.best, self.position
        fields = {"outcome": best.outcome, "move": best.move, "nodes": best.nodes} | self._length_fields(best)
        fields |= {name: getattr(position, name) for name in ("hands", "landlord", "turn", "last", "last_by")}
        fields |= rules_fields(position.rules)
        if self.moves:
            fields["moves"] = [
                {"move": move, "outcome": solution.outcome} | self._length_fields(solution)
                for move, solution in self.moves.items()
            ]
        return fields

    def _length_fields(self, solution: ddz.Solution) -> dict[str, object]:
        return {name: getattr(solution, name) for name in ("plays_to_win", "line", "is_shortest") if self.shortest}

    def lines(self, language: Language) -> list[str]:
        """The verdict, and then the details."""
        if self.best.move is None:
            verdict, details = language.say("out of time"), []
        else:
            won = self.best.outcome == ddz.Outcome.WIN
            why = language.advice(self.best.move) if won else language.say("all lose")
            verdict = language.say(f"for {_side(self.position)}", outcome=language.say(self.best.outcome), why=why)
            details = self._length_lines(language) if self.shortest else []
        for outcome in ddz.Outcome:
            if found := self.moves_with(outcome):
                listed = language.say("between plays").join(self._listed(move, language) for move in found)
                details.append(f"{language.say(outcome)}: {listed}")
        return [verdict, *(f"  {line}" for line in details)]

    def _listed(self, move: ddz.Play, language: Language) -> str:
        solution = self.moves[move]
        return language.cards(move) + (f"({solution.plays_to_win})" if solution.is_shortest else "")

    def _length_lines(self, language: Language) -> list[str]:
        best, lines = self.best, []
        if best.outcome == ddz.Outcome.LOSS and best.move is not None and best.is_shortest:
            lines.append(language.say("holds out", play=language.cards(best.move)))
        if best.is_shortest:
            lines.append(language.say("plays to win", plays=best.plays_to_win))
        if best.line:
            lines.append(language.say("line", moves=language.items(map(language.cards, best.line))))
        if not best.is_shortest:
            lines.append(language.say("maybe not shortest"))
        return lines


@dataclass(frozen=True, kw_only=True)
class Question:
    time_limit: float | None = None
    threads: int = 1
    every_move: bool = False
    shortest: bool = False

    def check(self) -> None:
        """Raises if the solver refuses an option."""
        self.ask(ddz.Solver(), ddz.Position("3", "4"))

    def ask(
        self, solver: ddz.Solver, position: ddz.Position, progress: Callable[[ddz.Progress], object] | None = None
    ) -> Answer:
        options: dict[str, Any] = {"shortest": self.shortest, "time_limit": self.time_limit, "threads": self.threads}
        if not self.every_move:
            return Answer(position, solver.solve(position, progress=progress, **options), {}, self.shortest)
        moves = solver.analyze(position, progress=progress, **options)
        return Answer(position, _best(list(moves.values())), moves, self.shortest)


def _best(moves: list[ddz.Solution]) -> ddz.Solution:
    """A position's solution, as `solve` would give it, from those of its moves."""
    nodes = sum(move.nodes for move in moves)
    if wins := [move for move in moves if move.outcome == ddz.Outcome.WIN]:
        best = min(wins, key=lambda move: move.plays_to_win or float("inf"))
        exact = all(move.is_shortest for move in moves if move.outcome != ddz.Outcome.LOSS)
    elif any(move.outcome == ddz.Outcome.UNKNOWN for move in moves):
        return ddz.Solution(outcome=ddz.Outcome.UNKNOWN, move=None, nodes=nodes)
    else:
        best = max(moves, key=lambda move: move.plays_to_win or float("inf"))
        exact = all(move.is_shortest for move in moves)
    plays = best.plays_to_win if exact else None
    return ddz.Solution(
        outcome=best.outcome, move=best.move, nodes=nodes, plays_to_win=plays, line=best.line, is_shortest=exact
    )


def _side(position: ddz.Position) -> str:
    if position.turn == position.landlord:
        return "landlord"
    return "peasant" if len(position.hands) == 2 else "peasants"


def description(position: ddz.Position, language: Language) -> str:
    """The hands and sides, as they were read."""
    players = len(position.hands)
    rows = []
    for seat, hand in enumerate(position.hands):
        role = language.role(seat, position.landlord, players)
        if players == 3 and seat != position.landlord:
            role = language.say("peasant with role", role=role)
        state = language.say("to move") if seat == position.turn else ""
        if position.last is not None and not state:
            if seat == position.last_by:
                state = language.say("played", play=language.cards(position.last))
            elif seat == (position.turn - 1) % players:
                state = language.say("passed")
        rows.append([language.say("seat", seat=seat), role, language.cards(hand), state])
    label = padded(language.say("rules"), max(width(row[0]) for row in rows))
    return "\n".join([*aligned(rows), f"{label}  {position.rules}"])


def standard_note(position: ddz.Position) -> str | None:
    """A warning, if the rules are `house` and a hand holds a play that `standard` judges otherwise."""
    standard = _standard_if_house(position.rules)
    if standard is None:
        return None
    for hand in position.hands:
        ours, theirs = (ddz.legal_moves(hand, rules=rules) for rules in (position.rules, standard))
        if ours != theirs:
            differing = set(ours).symmetric_difference(theirs)
            play = next(play for play in theirs + ours if play in differing)
            legal = (
                "is legal under standard but not house" if play in theirs else "is legal under house but not standard"
            )
            return f"note: {play} {legal}, so the answer may differ; most people play with --rules standard"
    return None


@cache
def _standard_if_house(rules: ddz.Rules) -> ddz.Rules | None:
    house, standard = (ddz.Rules.named(name).without(*rules.banned) for name in ("house", "standard"))
    return standard if rules == house else None
