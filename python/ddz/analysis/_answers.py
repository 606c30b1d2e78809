"""What is asked of one position, and the answer, in one form whether one move is solved or all."""

from dataclasses import dataclass
from functools import cache
from math import inf
from typing import Any

import ddz
from ddz._solver.search import Report
from ddz.analysis._reasons import AnalysisReason
from ddz_core.base.arguments import wrong_type
from ddz_core.base.errors import Message

KICKER_SWITCHES = ("plane_kickers", "max_equal_kickers", "adjacent_kickers", "joker_kickers", "quad_as_pairs")
GAME_SWITCHES = ("bidding", "doubling", "springs")

QUICK_NODES = 20_000  # the most that it spends on making a person's advice the quickest win


@dataclass(frozen=True)
class Answer:
    position: ddz.Position
    best: ddz.Solution
    moves: dict[ddz.Play, ddz.Solution]  # empty unless every move was asked for
    shortest: bool
    best_score: bool = False

    @property
    def is_cut_short(self) -> bool:
        return any(
            solution.outcome == ddz.Outcome.UNKNOWN
            or (self.shortest and not solution.is_shortest)
            or (self.best_score and solution.doublings is None)
            for solution in (self.best, *self.moves.values())
        )

    def moves_with(self, outcome: ddz.Outcome) -> list[ddz.Play]:
        return [move for move, solution in self.moves.items() if solution.outcome == outcome]

    def fields(self) -> dict[str, object]:
        """For `json.dumps` with `default=str`."""
        best, position = self.best, self.position
        fields = {"outcome": best.outcome, "move": best.move, "nodes": best.nodes} | self._asked_fields(best)
        fields |= {name: getattr(position, name) for name in ("hands", "landlord", "turn", "last", "last_by")}
        fields |= rules_fields(position.rules)
        if self.moves:
            fields["moves"] = [
                {"move": move, "outcome": solution.outcome} | self._asked_fields(solution)
                for move, solution in self.moves.items()
            ]
        return fields

    def _asked_fields(self, solution: ddz.Solution) -> dict[str, object]:
        names = ("plays_to_win", "line", "is_shortest") * self.shortest + ("doublings",) * self.best_score
        return {name: getattr(solution, name) for name in names}


@dataclass(frozen=True, kw_only=True)
class Question:
    time_limit: float | None = None
    threads: int = 1
    every_move: bool = False
    shortest: bool = False
    best_score: bool = False
    prefers_quick: bool = False  # whether a person reads the move

    def check(self) -> None:
        """Raises if the solver refuses an option."""
        self.ask(ddz.Solver(), ddz.Position("3", "4"))

    def ask(self, solver: ddz.Solver, position: ddz.Position, progress: Report | None = None) -> Answer:
        options: dict[str, Any] = {"shortest": self.shortest, "time_limit": self.time_limit, "threads": self.threads}
        options["best_score"] = self.best_score
        if not self.every_move:
            best, moves = solver.solve(position, progress=progress, **options), {}
        else:
            moves = solver.analyze(position, progress=progress, **options)
            best = best_solution(list(moves.values()))
        hurries = self.prefers_quick and not self.shortest and best.outcome == ddz.Outcome.WIN
        if hurries and (move := quickest(solver, position, best_score=self.best_score).move):
            best = ddz.Solution(outcome=best.outcome, move=move, nodes=best.nodes, doublings=best.doublings)
        return Answer(position, best, moves, self.shortest, self.best_score)


def quickest(
    solver: ddz.Solver, position: ddz.Position | ddz.Game, nodes: int = QUICK_NODES, *, best_score: bool = False
) -> ddz.Solution:
    """The shortest line if so many nodes find it, and else an unknown outcome. No clock has a say in which."""
    found = solver.solve(position, shortest=True, best_score=best_score, node_limit=nodes)
    if found.is_shortest and not (best_score and found.doublings is None):
        return found
    return ddz.Solution(outcome=ddz.Outcome.UNKNOWN, move=None, nodes=found.nodes)


def best_solution(moves: list[ddz.Solution]) -> ddz.Solution:
    """A position's solution, as `solve` would give it, from those of its moves."""
    nodes = sum(move.nodes for move in moves)
    if wins := [move for move in moves if move.outcome == ddz.Outcome.WIN]:
        best = min(wins, key=lambda move: (-(move.doublings or 0), move.plays_to_win or inf))
        rivals = [move for move in moves if move.outcome != ddz.Outcome.LOSS]
    elif any(move.outcome == ddz.Outcome.UNKNOWN for move in moves):
        return ddz.Solution(outcome=ddz.Outcome.UNKNOWN, move=None, nodes=nodes)
    else:
        best = min(
            moves, key=lambda move: (inf if move.doublings is None else move.doublings, -(move.plays_to_win or inf))
        )
        rivals = moves
    exact = all(move.is_shortest for move in rivals)
    return ddz.Solution(
        outcome=best.outcome,
        move=best.move,
        nodes=nodes,
        plays_to_win=best.plays_to_win if exact else None,
        line=best.line,
        is_shortest=exact,
        doublings=best.doublings if all(move.doublings is not None for move in rivals) else None,
    )


def given_or_new(solver: ddz.Solver | None) -> ddz.Solver:
    if not isinstance(solver, ddz.Solver | None):
        raise wrong_type("solver", AnalysisReason.WANTED_SOLVER, solver)
    return ddz.Solver() if solver is None else solver


def preset_and_switches(rules: ddz.Rules) -> tuple[str, dict[str, object]]:
    """The nearest preset, and the arguments of `Rules.replace`, bans apart, that make these rules of it."""

    def changes(name: str) -> dict[str, object]:
        preset = ddz.Rules.named(name)
        ours = {switch: getattr(rules, switch) for switch in (*KICKER_SWITCHES, *GAME_SWITCHES)}
        return {switch: value for switch, value in ours.items() if value != getattr(preset, switch)}

    return min(((name, changes(name)) for name in ddz.PRESETS), key=lambda pair: len(pair[1]))


@cache
def rules_fields(rules: ddz.Rules) -> dict[str, object]:
    """Kickers that are no preset's make the name "custom", so that nobody takes them for that preset's."""
    name, switches = preset_and_switches(rules)
    if switches.keys() & KICKER_SWITCHES:
        name, switches = "custom", {switch: getattr(rules, switch) for switch in KICKER_SWITCHES} | switches
    return {"rules": name, "ban": rules.banned} | ({"switches": switches} if switches else {})


def rules_note(position: ddz.Position) -> Message | None:
    """A warning, if the rules are `house` and a hand holds a play that `standard` judges otherwise."""
    standard = _standard_if_house(position.rules)
    if standard is None:
        return None
    for hand in position.hands:
        ours, theirs = (ddz.legal_moves(hand, rules=rules) for rules in (position.rules, standard))
        if ours != theirs:
            differing = set(ours).symmetric_difference(theirs)
            play = next(play for play in theirs + ours if play in differing)
            reason = AnalysisReason.ONLY_UNDER_STANDARD if play in theirs else AnalysisReason.ONLY_UNDER_HOUSE
            return reason(play=play)
    return None


@cache
def _standard_if_house(rules: ddz.Rules) -> ddz.Rules | None:
    house, standard = (ddz.Rules.named(name).without(*rules.banned) for name in ("house", "standard"))
    return standard if rules == house else None
