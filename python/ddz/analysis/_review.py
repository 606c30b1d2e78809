"""Which side wins a game's every position with open cards, and so which moves lost a win."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

from ddz._formats.reprs import Value
from ddz._solver.search import Report
from ddz._solver.solutions import Outcome, Solution
from ddz._solver.solver import Solver
from ddz.analysis._progress import ProgressMeter
from ddz.analysis._reasons import AnalysisReason
from ddz.analysis._solving import SolveOptions, given_or_new, quickest
from ddz_core.base.arguments import wrong_type
from ddz_core.base.enums import Phase
from ddz_core.game.game import Game
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play

REVIEW_SECONDS = 2.0

Side = Literal["landlord", "peasants", "unknown"]


@dataclass(frozen=True, kw_only=True, repr=False)
class ReviewedMove(Value):
    """A move, made in `position`. `before` and `after` are the outcomes for the mover's side.

    `mistake` says whether it turned a win into a loss, and is None if that is unknown. For a mistake, `better` is a
    move that kept the win, if there was time to find one: the quickest, if a short search finds that.

    For a move that kept the win, `doublings_lost` is how many doublings of the best score it gave up, a spring
    included; if any, `best` is a move that kept them. It is None for other moves, and if there was no time.
    """

    __module__ = "ddz.analysis"

    seat: int
    move: Play
    before: Outcome
    after: Outcome
    mistake: bool | None
    better: Play | None
    position: Position
    doublings_lost: int | None = None
    best: Play | None = None

    @property
    def favoured(self) -> Side:
        """Who wins after the move."""
        if self.after == Outcome.UNKNOWN:
            return "unknown"
        return _side((self.after == Outcome.WIN) == _landlord_moves(self.position))


@dataclass(frozen=True, kw_only=True, repr=False)
class Review(Value):
    """The `hands` at the first lead, the side that is `favoured` there, and the `moves` from there on.

    A game without a landlord has no moves, and None for the rest.
    """

    __module__ = "ddz.analysis"

    hands: tuple[Hand, ...] | None
    landlord: int | None
    favoured: Side | None
    moves: tuple[ReviewedMove, ...]

    @property
    def is_cut_short(self) -> bool:
        """Whether the time limit left an outcome or a better move unknown."""
        return self.favoured == "unknown" or any(
            each.favoured == "unknown" or (each.mistake and each.better is None) for each in self.moves
        )


def review(
    game: Game,
    *,
    time_limit: float | None = REVIEW_SECONDS,
    threads: int = 1,
    progress: Report | None = None,
    solver: Solver | None = None,
) -> Review:
    """Marks each move that turned a win into a loss with open cards, and each that kept the win but gave up points.

    The game may be unfinished, and isn't changed. `time_limit`, in seconds, is for each search.
    `progress` is as for `ddz.solve`, and its moves are the game's.
    With a `solver`, the searches use its table.
    """
    if not isinstance(game, Game):
        raise wrong_type("game", AnalysisReason.WANTED_GAME, game)
    options, meter = SolveOptions(time_limit=time_limit, threads=threads), ProgressMeter(progress)
    options.check()  # a game may need no search at all
    solver = given_or_new(solver)

    def solve(position: Position) -> Solution:
        solution = options.solve(solver, position, meter.report).best
        meter.nodes += solution.nodes
        return solution

    if game.landlord is None:
        return Review(hands=None, landlord=None, favoured=None, moves=())
    game = game.copy()
    while game.phase == Phase.DOUBLING:  # which changes nothing in the play
        game.step(PASS)
    found = _review(game, solve, meter)
    moves = [
        replace(each, better=quickest(solver, each.position).move or each.better) if each.better else each
        for each in found.moves
    ]
    for at, lost, best in _points_lost(game, found, options, solver, meter):
        moves[at] = replace(moves[at], doublings_lost=lost, best=best)
    return replace(found, moves=tuple(moves))


def _points_lost(
    game: Game, found: Review, options: SolveOptions, solver: Solver, meter: ProgressMeter
) -> Iterator[tuple[int, int, Play | None]]:
    """For each move that kept the win: its index, the doublings that it gave up, and a move that kept them.

    It works from the end, and stops at the first search that runs out of time, since earlier ones are harder still.
    """
    games = _games(game)

    @cache
    def best_at(at: int) -> Solution:
        if games[at].is_over:
            return Solution(outcome=Outcome.LOSS, move=None, nodes=0, doublings=int(games[at].spring))
        limits: dict[str, Any] = {"time_limit": options.time_limit, "threads": options.threads}
        solution = solver.solve(games[at], best_score=True, progress=meter.report, **limits)
        meter.nodes += solution.nodes
        return solution

    for at, each in reversed(list(enumerate(found.moves))):
        if each.after != Outcome.WIN:
            continue
        if len(each.position.legal_moves()) == 1:
            yield at, 0, None
        elif (after := best_at(at + 1).doublings) is None or (before := best_at(at).doublings) is None:
            return
        elif lost := before - after - (games[at + 1].bombs - games[at].bombs):
            yield at, lost, quickest(solver, games[at], best_score=True).move or best_at(at).move
        else:
            yield at, 0, None


def review_fields(result: Review) -> dict[str, object]:
    """For `json.dumps` with `default=str`."""
    names = ("seat", "move", "before", "after", "mistake", "better", "doublings_lost", "best")
    return vars(result) | {"moves": [{name: getattr(each, name) for name in names} for each in result.moves]}


def _review(game: Game, solve: Callable[[Position], Solution], meter: ProgressMeter) -> Review:
    """It works from the end, where positions are easy, and asks `solve` only what doesn't follow from the rest."""
    moves, positions = game.moves, [each.position() for each in _games(game)]
    wins: list[bool | None] = [None] * len(positions)
    best: dict[int, Play | None] = {}  # a winning move, where the side to move is known to win

    def ask(at: int) -> None:
        solution = solve(positions[at])
        if solution.outcome != Outcome.UNKNOWN:
            wins[at] = (solution.outcome == Outcome.WIN) == _landlord_moves(positions[at])
            best[at] = solution.move if solution.outcome == Outcome.WIN else None

    def outcome(at: int, mover: int) -> Outcome:
        if wins[at] is None:
            return Outcome.UNKNOWN
        return Outcome.WIN if wins[at] == _landlord_moves(positions[mover]) else Outcome.LOSS

    def is_forced(at: int) -> bool:
        return len(positions[at].legal_moves()) == 1

    meter.advance(0, len(moves))
    if game.is_over:
        wins[-1] = game.winner == game.landlord
    else:
        ask(len(moves))
    for at in reversed(range(len(moves))):
        meter.advance(len(moves) - 1 - at, len(moves))
        if is_forced(at) or outcome(at + 1, at) == Outcome.WIN:
            wins[at] = wins[at + 1]
        else:
            ask(at)

    reviewed = []
    for at, move in enumerate(moves):
        if wins[at + 1] is None and (is_forced(at) or outcome(at, at) == Outcome.LOSS or best.get(at) == move):
            wins[at + 1] = wins[at]
        before, after = outcome(at, at), outcome(at + 1, at)
        mistake = False if is_forced(at) else _is_mistake(before, after)
        if mistake and at not in best:  # its win is known only from an earlier position
            ask(at)
        position, better = positions[at], best.get(at) if mistake else None
        reviewed.append(
            ReviewedMove(
                seat=position.turn,
                move=move,
                before=before,
                after=after,
                mistake=mistake,
                better=better,
                position=position,
            )
        )
    return Review(hands=positions[0].hands, landlord=game.landlord, favoured=_side(wins[0]), moves=tuple(reviewed))


def _is_mistake(before: Outcome, after: Outcome) -> bool | None:
    if before == Outcome.LOSS or after == Outcome.WIN:
        return False
    return None if Outcome.UNKNOWN in (before, after) else True


def _side(landlord_wins: bool | None) -> Side:
    if landlord_wins is None:
        return "unknown"
    return "landlord" if landlord_wins else "peasants"


def _games(game: Game) -> list[Game]:
    """As it stood at the first lead, and after each move."""
    games = [game]
    for _ in game.moves:
        games.append(games[-1].copy())
        games[-1].undo()
    return games[::-1]


def _landlord_moves(position: Position) -> bool:
    return position.turn == position.landlord
