"""Why a move wins or loses, in a player's terms. Each statement is a fact about a line that the solver has proved."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, fields, replace

from ddz._solver.search import Report
from ddz._solver.solutions import Outcome
from ddz._solver.solver import Solver, _position_of
from ddz.analysis._budget import Budget, OutOfTime
from ddz.analysis._main_line import MainLine, main_line, plan_always_wins
from ddz.analysis._runs import foes_can_beat
from ddz.analysis._solving import QUICK_NODES, move_made
from ddz.analysis._why_reasons import Player, Why
from ddz_core.base.enums import Kind, Rank
from ddz_core.base.errors import Message
from ddz_core.game.game import Game
from ddz_core.game.position import Position
from ddz_core.plays.fewest_plays import fewest_plays
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play

# In plays, passes aside. A losing move's line that would be longer than the first is cut to about the second.
_LONG_LINE, _SHORT_LINE = 12, 8

_Ending = tuple[int, Message]  # how many moves of a line are shown, and why the loss is plain there


@dataclass(frozen=True, kw_only=True, repr=False)
class Explanation:
    """Why `move`, made in `position`, has its `outcome` for the mover's side.

    `line` starts with the move, and the seats take turns in it. It ends where the result is plain, and `reason` says
    why it is. `remarks` say more. Each of these messages has a `reason` and `values`, and its `str` is English.

    For a loss, `refutation` is the other side's reply in the line, and `refuted_by` its seat. `better` is a move that
    wins, if there is one and there was time to find it.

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
        """Whether the time limit left the outcome or its reason unknown."""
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
    return explained(position, move_made(position, move), Budget(time_limit, threads, progress, solver))


def explained(
    position: Position, move: Play, budget: Budget, *, outcome: Outcome = Outcome.UNKNOWN, better: Play | None = None
) -> Explanation:
    """The `outcome` and a `better` move may be given, if they are known."""
    found = Explanation(position=position, move=move, outcome=Outcome.UNKNOWN, reason=Why.UNKNOWN())
    with suppress(OutOfTime):
        wins = wins_with(position, move, budget) if outcome == Outcome.UNKNOWN else outcome == Outcome.WIN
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
        return replace(found, remarks=(_what_it_missed(position, move, better, budget),))
    return found


def wins_with(position: Position, move: Play, budget: Budget) -> bool:
    after = position.after(move)
    if after.is_over:
        return True
    return (budget.solve(after).outcome == Outcome.WIN) == position.same_side(position.turn, after.turn)


def winning_move(position: Position, budget: Budget) -> Play | None:
    solution = budget.solve(position)
    if solution.outcome == Outcome.LOSS:
        return None
    quickest = budget.try_to_solve(position, QUICK_NODES, shortest=True)
    return quickest.move if quickest.is_shortest else solution.move


def player(position: Position, seat: int) -> Message:
    if seat == position.landlord:
        return Player.LANDLORD()
    if len(position.hands) == 2:
        return Player.PEASANT()
    return Player.NEXT() if (seat - position.landlord) % 3 == 1 else Player.PREVIOUS()


def _loss(found: Explanation, line: MainLine) -> Explanation:
    position, mover = found.position, found.position.turn
    replies = [step for step in line.steps[1 : len(position.hands)] if not position.same_side(step.seat, mover)]
    reply = next((step for step in replies if step.move != PASS), replies[0])
    end, reason = _stuck(line, mover) or _outpaced(line, mover) or _outrun(line, mover)
    return replace(
        found,
        line=tuple(step.move for step in line.steps[:end]),
        refutation=reply.move,
        refuted_by=reply.seat,
        winner=line.winner,
        reason=reason,
    )


def _stuck(line: MainLine, loser: int) -> _Ending | None:
    """The winner has one card, and a loser without a partner has two singles that it can't afford to lead."""
    first = line.steps[0].position
    if len(first.hands) == 3 and loser != first.landlord:
        return None
    for at, step in enumerate(line.steps):
        hand = step.position.hands[line.winner]
        if at > 1 and len(hand) == 1 and step.seat == loser and _plays_before(line, at) <= _LONG_LINE:
            lower = tuple(play for play in _split(step.position, loser) if _is_single_below(play, max(hand)))
            if len(lower) > 1:
                return at, Why.BOTH(
                    first=Why.ONE_CARD_LEFT(who=player(first, line.winner), play=line.run[-1]),
                    second=Why.LOWER_SINGLES(who=player(first, loser), plays=lower),
                )
    return None


def _outpaced(line: MainLine, loser: int) -> _Ending | None:
    """A line that is too long stops at a lead of the winner's."""
    leads = [
        at
        for at, step in enumerate(line.steps[:-1])
        if at > 1 and step.position.last is None and step.seat == line.winner
    ]
    if not leads or _plays_before(line, len(line.steps)) <= _LONG_LINE:
        return None
    end = max((at for at in leads if _plays_before(line, at) <= _SHORT_LINE), default=leads[0])
    return end, Why.BOTH(first=_control(line, end), second=_left_with(line.steps[end].position, loser, is_over=False))


def _outrun(line: MainLine, loser: int) -> _Ending:
    return len(line.steps), Why.BOTH(first=_run(line), second=_left_with(line.steps[-1].position, loser, is_over=True))


def _plays_before(line: MainLine, at: int) -> int:
    return sum(step.move != PASS for step in line.steps[:at])


def _split(position: Position, seat: int) -> tuple[Play, ...]:
    """As a player would see the hand, and so with its bombs whole."""
    return tuple(fewest_plays(position.hands[seat], rules=position.rules.without(Kind.FOUR_SINGLES, Kind.FOUR_PAIRS)))


def _is_single_below(play: Play, rank: Rank) -> bool:
    return play.kind == Kind.SINGLE and max(play.cards) < rank


def _run(line: MainLine) -> Message:
    position, (*tops, last) = line.steps[-1].position, line.run
    who = player(position, line.winner)
    if not tops:
        return Why.GOES_OUT(who=who, play=last)
    if position.last is None:
        return Why.KEEPS_AND_RUNS(who=who, tops=tuple(tops), play=last)
    if len(tops) == 1:
        return Why.TAKES_AND_GOES_OUT(who=who, top=tops[0], play=last)
    return Why.TAKES_AND_RUNS(who=who, top=tops[0], tops=tuple(tops[1:]), play=last)


def _control(line: MainLine, at: int) -> Message:
    position, plays = line.steps[at].position, line.plan(at)
    who = player(position, line.winner)
    if tops := tuple(dict.fromkeys(play for play in plays if not foes_can_beat(position, line.winner, play))):
        return Why.HAS_CONTROL(who=who, plays=plays, tops=tops)
    return Why.HAS_LEAD(who=who, plays=plays)


def _left_with(position: Position, seat: int, is_over: bool) -> Message:
    who, plays = player(position, seat), _split(position, seat)
    if len(plays) == 1 and is_over:
        return Why.NEVER_PLAYS(who=who, play=plays[0])
    if len(plays) > 1 and all(_is_single_below(play, Rank.JACK) for play in plays):
        return (Why.TWO_LOW_SINGLES if len(plays) == 2 else Why.LOW_SINGLES)(who=who, plays=plays)
    return Why.LEFT_WITH(who=who, plays=plays)


def _what_it_missed(position: Position, move: Play, better: Play, budget: Budget) -> Message:
    """Names a play of the winning line that `move` has spent or broken up."""
    line, mover = main_line(position, better, True, budget), position.turn
    left, kept = position.hands[mover] - move, position.hands[mover] - better
    for play in line.regains(mover):
        if play in kept and play not in left:
            return Why.BETTER_KEEPS_ENTRY(better=better, play=play)
    for play in line.plan() if line.winner == mover else ():
        if _body(play) not in left and _body(play) not in move.cards:
            return Why.BETTER_KEEPS_WHOLE(better=better, play=play)
    return Why.BETTER(better=better)


def _body(play: Play) -> Hand:
    return Hand(str(play).partition("+")[0])


def _win(found: Explanation, line: MainLine, budget: Budget) -> Explanation:
    position, plan, regains = found.position, line.plan(), line.regains(line.winner)
    found = replace(found, line=tuple(step.move for step in line.steps), winner=line.winner, plan=plan, regains=regains)
    if len(line.steps) == 1:
        return replace(found, reason=_run(line))
    who = player(position, line.winner)
    remarks: list[Message] = []
    reason = Why.PLAN(who=who, plays=plan)
    with suppress(OutOfTime):
        remarks += _tactics(line, budget)
        has_begun = line.winner == position.turn and found.move != PASS
        if plan_always_wins(position.after(found.move), line.winner, plan[has_begun:], budget):
            reason = Why.SURE_PLAN(who=who, plays=plan)
    if len(plan) == 1:
        reason = _run(line)
    for seat in range(len(position.hands)):
        if seat != line.winner and position.same_side(seat, line.winner) and (plays := line.regains(seat)):
            remarks.append(Why.REGAINS(who=player(position, seat), plays=plays))
    if regains:
        reason = Why.BOTH(first=reason, second=Why.REGAINS(who=who, plays=regains))
    return replace(found, reason=reason, remarks=tuple(remarks))


def _tactics(line: MainLine, budget: Budget) -> Iterator[Message]:
    """What the first move of a won line does, if players have a word for it."""
    position, move = line.steps[0].position, line.steps[0].move
    if move != PASS:
        reply = next((step for step in line.steps[1 : len(position.hands)] if step.move != PASS), None)
        if position.last is None and reply is not None and reply.seat == line.winner != position.turn:
            yield Why.FEEDS(play=move, reply=reply.move)
    elif plays := [play for play in position.legal_moves() if play != PASS]:
        if position.last_by is not None and position.same_side(position.turn, position.last_by):
            yield Why.LEAVES_LEAD()
        elif not any(wins_with(position, play, budget) for play in plays):
            yield Why.WAITS()
