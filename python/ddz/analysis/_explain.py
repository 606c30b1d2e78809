"""Why a move wins or loses, in a player's terms. Each statement is a fact about a line that the solver has proved."""

from contextlib import suppress
from dataclasses import dataclass, fields, replace

from ddz._solver.search import Report
from ddz._solver.solutions import Outcome
from ddz._solver.solver import Solver, _position_of
from ddz.analysis._budget import Budget, OutOfBudget
from ddz.analysis._endings import ending_of, final_run
from ddz.analysis._main_line import MainLine, main_line, plan_always_wins
from ddz.analysis._policy import winning_move
from ddz.analysis._remarks import broken_up, tactics, what_it_missed
from ddz.analysis._why_reasons import Why, player
from ddz_core.base.errors import Message
from ddz_core.game.game import Game
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play


@dataclass(frozen=True, kw_only=True, repr=False)
class Explanation:
    """Why `move`, made in `position`, has its `outcome` for the mover's side.

    `line` starts with the move, and the seats take turns in it. It ends where the result is plain, and `reason` says
    why it is. `remarks` say more. Each of these messages has a `reason` and `values`, and its `str` is English.

    For a loss, `refutation` is the other side's reply in the line, and `refuted_by` its seat. `better` is a move that
    wins, if there is one and it was found within the limits.

    `winner` is the seat that goes out if the line is played on. For a win, `plan` is how that seat splits its hand,
    and `regains` are those of its plays that win the lead back.
    """

    __module__ = "ddz.analysis"

    position: Position
    move: Play
    outcome: Outcome
    reason: Message
    line: tuple[Play, ...] = ()
    refutation: Play | None = None
    refuted_by: int | None = None
    better: Play | None = None
    winner: int | None = None
    plan: tuple[Play, ...] = ()
    regains: tuple[Play, ...] = ()
    remarks: tuple[Message, ...] = ()

    @property
    def is_cut_short(self) -> bool:
        """Whether a limit left the outcome or its reason unknown."""
        return not self.line

    def __repr__(self) -> str:
        shown = ", ".join(f"{each.name}={_source(getattr(self, each.name))}" for each in fields(self))
        return f"ddz.analysis.Explanation({shown})"


def _source(value: object) -> str:
    """As `repr`, but a message, which has no public constructor, is written as a pickle would rebuild it."""
    if isinstance(value, Message):
        values = ", ".join(f"{name!r}: {_source(each)}" for name, each in value.values.items())
        return f"ddz._restore(1, 'Message', {value.reason.value!r}, {{{values}}}, {str(value)!r})"
    if isinstance(value, tuple):
        return f"({''.join(f'{_source(each)}, ' for each in value).rstrip()})"
    return repr(value)


def explanation_fields(explanation: Explanation) -> dict[str, object]:
    """For `json.dumps` with `default=str`."""
    return {name: _plain(value) for name, value in vars(explanation).items() if name != "position"}


def _plain(value: object) -> object:
    if isinstance(value, Message):
        values = {name: _plain(each) for name, each in value.values.items()}
        return {"reason": value.reason, "values": values, "message": str(value)}
    return [_plain(each) for each in value] if isinstance(value, tuple) else value


def explain(
    position: Position | Game,
    move: Play | Hand | str,
    *,
    time_limit: float | None = None,
    threads: int = 1,
    progress: Report | None = None,
    solver: Solver | None = None,
) -> Explanation:
    """Why a move loses with open hands, by its refutation, or why it wins, by the plan.

    `time_limit`, in seconds, is for the whole call. If it comes before the outcome is proved, that is unknown and
    nothing is claimed. `progress` is as for `ddz.solve`: if it raises, the call stops. With a `solver`, the searches
    use its table, and so keep within its memory.
    """
    position, _ = _position_of(position)
    return explained(position, position.parse_move(move), Budget(time_limit, threads, progress, solver))


def mistake_in(
    position: Position,
    move: Play,
    *,
    time_limit: float | None = None,
    threads: int = 1,
    progress: Report | None = None,
    solver: Solver | None = None,
) -> Explanation | None:
    """Why a move loses, if it is proved to have given up a win. The options are those of `explain`."""
    budget = Budget(time_limit, threads, progress, solver)
    with suppress(OutOfBudget):
        if not budget.wins_with(position, move) and (better := winning_move(position, budget)):
            return explained(position, move, budget, outcome=Outcome.LOSS, better=better)
    return None


def explained(
    position: Position, move: Play, budget: Budget, *, outcome: Outcome = Outcome.UNKNOWN, better: Play | None = None
) -> Explanation:
    """The `outcome` and a `better` move may be given, if they are known."""
    found = Explanation(position=position, move=move, outcome=Outcome.UNKNOWN, reason=Why.UNKNOWN())
    with suppress(OutOfBudget):
        wins = budget.wins_with(position, move) if outcome == Outcome.UNKNOWN else outcome == Outcome.WIN
        found = replace(found, outcome=Outcome.WIN if wins else Outcome.LOSS, reason=Why.NO_TIME(), better=better)
        line = main_line(position, move, wins, budget)
        if wins:
            return _win(found, line, budget)
        found = _loss(found, line)
        if len(position.legal_moves()) == 1:
            return found
        if (better := better or winning_move(position, budget)) is None:
            return replace(found, remarks=(Why.ALL_LOSE(),))
        found = replace(found, better=better, remarks=(Why.BETTER(better=better),))
        return replace(found, remarks=(what_it_missed(position, move, better, budget),))
    return found


def _loss(found: Explanation, line: MainLine) -> Explanation:
    position, mover = found.position, found.position.turn
    replies = [step for step in line.steps[1 : len(position.hands)] if not position.same_side(step.seat, mover)]
    reply = next((step for step in replies if step.move != PASS), replies[0])
    end, reason = ending_of(line, mover)
    return replace(
        found,
        line=tuple(step.move for step in line.steps[:end]),
        refutation=reply.move,
        refuted_by=reply.seat,
        winner=line.winner,
        reason=reason,
    )


def _win(found: Explanation, line: MainLine, budget: Budget) -> Explanation:
    position, plan, regains = found.position, line.plan(), line.regains(line.winner)
    found = replace(found, line=tuple(step.move for step in line.steps), winner=line.winner, plan=plan, regains=regains)
    if len(line.steps) == 1:
        return replace(found, reason=final_run(line))
    who = player(position, line.winner)
    remarks: list[Message] = []
    reason = Why.PLAN(who=who, plays=plan)
    with suppress(OutOfBudget):
        remarks += tactics(line, budget)
        has_begun = line.winner == position.turn and found.move != PASS
        if plan_always_wins(position.after(found.move), line.winner, plan[has_begun:], budget):
            reason = Why.SURE_PLAN(who=who, plays=plan)
    if len(plan) == 1:
        reason = final_run(line)
    for seat in range(len(position.hands)):
        if seat != line.winner and position.same_side(seat, line.winner) and (plays := line.regains(seat)):
            remarks.append(Why.REGAINS(who=player(position, seat), plays=plays))
    if sets := broken_up(line):
        remarks.append(Why.BREAKS_UP(who=who, plays=sets))
    if len(plan) > 1:
        remarks.append(Why.AT_THE_END(run=final_run(line)))
    if regains:
        reason = Why.BOTH(first=reason, second=Why.REGAINS(who=who, plays=regains))
    return replace(found, reason=reason, remarks=tuple(remarks))
