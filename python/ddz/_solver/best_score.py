"""The best score. Each question to the search is whether the winning side gets one more doubling than is known."""

from ddz._solver.goals import Goal
from ddz._solver.search import Search
from ddz_core.game.position import Position
from ddz_core.plays.play import Play


def best_doublings(search: Search, position: Position, goal: Goal, move: Play) -> tuple[int | None, Play]:
    """For a position that the goal's side wins: the doublings, or None at a limit, and the best move that is known.

    `move` is one that keeps the outcome.
    """
    is_winners_turn = position.same_side(position.turn, goal.seat)
    doublings = 0
    while answer := search.prove(position, needs_move=True, goal=goal._replace(doublings=doublings + 1)):
        if answer[0]:  # the winner's way to one more, or the loser's way to prevent it
            move = answer[1]
        if answer[0] != is_winners_turn:
            return doublings, move
        doublings += 1
    return None, move


def doublings_of_move(search: Search, position: Position, goal: Goal, move: Play) -> int | None:
    """The same if `move` is made, which leaves the goal's side winning."""
    after, rest = position.after(move), goal.after(position, move)
    made = goal.doublings - rest.doublings
    if after.is_over:
        return made + (rest.spring > 0)
    doublings, _ = best_doublings(search, after, rest, move)
    return None if doublings is None else made + doublings
