"""The quickest win. Each question to the search is whether the winning side goes out within so many plays."""

from ddz._solver.search import Search
from ddz._solver.solutions import Outcome, Solution
from ddz_core.game.position import Position
from ddz_core.plays.play import PASS, Play


def with_shortest_line(search: Search, position: Position, solution: Solution, first: Play | None = None) -> Solution:
    """Adds the line to a solution of `position`, or of its move `first`."""
    if solution.outcome == Outcome.UNKNOWN:
        return solution
    nodes_before = search.nodes
    winner = position.turn
    if solution.outcome == Outcome.LOSS:
        winner = next(seat for seat in range(3) if not position.same_side(seat, position.turn))
    start, rest = ((), position) if first is None else ((first,), position.after(first))

    line = (*start, *_any_line(search, rest, winner)) if search.is_limited else ()
    plays = _plays_to_win(search, rest, winner)
    best = None if plays is None else _best_line(search, rest, winner, plays)
    if plays is None or best is None:
        line, plays = line or (solution.move or PASS,), None
    else:
        line, plays = (*start, *best), plays + (first not in (None, PASS) and winner == position.turn)
    nodes = solution.nodes + search.nodes - nodes_before
    return Solution(
        outcome=solution.outcome, move=line[0], nodes=nodes, plays_to_win=plays, line=line, is_shortest=best is not None
    )


def _any_line(search: Search, position: Position, winner: int) -> list[Play]:
    """A won game to fall back on, which costs little once the outcome is proved. It stops early at a limit."""
    line = []
    while not position.is_over:
        if not position.same_side(position.turn, winner):
            line.append(position.legal_moves()[0])
        elif answer := search.prove(position, needs_move=True):
            line.append(answer[1])
        else:
            break
        position = position.after(line[-1])
    return line


def _plays_to_win(search: Search, position: Position, winner: int) -> int | None:
    if position.is_over:
        return 0
    plays = 1
    while answer := search.prove(position, needs_move=False, hurry=(winner, plays)):
        if answer[0] == position.same_side(position.turn, winner):
            return plays
        plays += 1
    return None


def _best_line(search: Search, position: Position, winner: int, plays: int) -> list[Play] | None:
    """The winner keeps within exactly `plays`, and the loser makes sure that one fewer won't do."""
    line = []
    while not position.is_over:
        hurries = position.same_side(position.turn, winner)
        answer = search.prove(position, needs_move=True, hurry=(winner, plays if hurries else plays - 1))
        if answer is None:
            return None
        line.append(answer[1])
        plays -= hurries and answer[1] != PASS
        position = position.after(answer[1])
    return line
