"""Why a move wins or loses, in a player's terms. Each statement is a fact about a line that the solver has proved."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from ddz._policy.advice import winning_move
from ddz._policy.budget import Budget
from ddz._policy.errors import OutOfBudget
from ddz._solver.search import Report
from ddz._solver.solutions import Outcome
from ddz._solver.solver import Solver, position_and_game
from ddz.analysis._errors import Why, player
from ddz.analysis._ideas import ideas_of_loss, ideas_of_win
from ddz.analysis._main_line import MainLine, main_line, natural_split
from ddz.analysis._outlook import body_of
from ddz.analysis._run_outs import foes_can_beat
from ddz.analysis._worded import WordedValue
from ddz_core.base.enums import Kind, Rank
from ddz_core.base.errors import Message
from ddz_core.game.game import Game
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.legal import legal_moves
from ddz_core.plays.play import PASS, Play
from ddz_core.search.plans import plan_always_wins

# In plays, passes aside. A losing move's line is shown whole up to the first, and is never much longer than the second.
_LONG_LINE, _LONGEST_LINE = 12, 24

_Ending = tuple[int, Message]  # how many moves of a line are shown, and why the loss is plain there

_SETS = (Kind.PAIR, Kind.TRIPLE, Kind.BOMB, Kind.ROCKET)


@dataclass(frozen=True, kw_only=True, repr=False)
class Explanation(WordedValue):
    """Why `move`, made in `position`, has its `outcome` for the mover's side.

    `ideas` are those that are proved of the move, the main one first. Each one's `reason` is in `IDEAS`.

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
    ideas: tuple[Message, ...] = ()

    @property
    def is_cut_short(self) -> bool:
        """Whether a limit left the outcome or its reason unknown."""
        return not self.line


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
    position, _ = position_and_game(position)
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
            return _win(replace(found, ideas=ideas_of_win(position, move, budget)), line, budget)
        found = _loss(found, line)
        has_choice = len(position.legal_moves()) > 1
        better = better or (winning_move(position, budget) if has_choice else None)
        found = replace(found, ideas=ideas_of_loss(position, move, better, budget))
        if not has_choice:
            return found
        if better is None:
            return replace(found, remarks=(Why.ALL_LOSE(),))
        found = replace(found, better=better, remarks=(Why.BETTER(better=better),))
        return replace(found, remarks=(_what_it_missed(position, move, better, budget),))
    return found


def _loss(found: Explanation, line: MainLine) -> Explanation:
    position, mover = found.position, found.position.turn
    replies = [step for step in line.steps[1 : len(position.hands)] if not position.same_side(step.seat, mover)]
    reply = next((step for step in replies if step.move != PASS), replies[0])
    end, reason = _ending_of(line, mover)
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
        return replace(found, reason=_final_run(line))
    who = player(position, line.winner)
    remarks: list[Message] = []
    reason = Why.PLAN(who=who, plays=plan)
    with suppress(OutOfBudget):
        remarks += _tactics(line, budget)
        has_begun = line.winner == position.turn and found.move != PASS
        if plan_always_wins(position.after(found.move), line.winner, plan[has_begun:]):
            reason = Why.SURE_PLAN(who=who, plays=plan)
    if len(plan) == 1:
        reason = _final_run(line)
    for seat in range(len(position.hands)):
        if seat != line.winner and position.same_side(seat, line.winner) and (plays := line.regains(seat)):
            remarks.append(Why.REGAINS(who=player(position, seat), plays=plays))
    if sets := _broken_up(line):
        remarks.append(Why.BREAKS_UP(who=who, plays=sets))
    if len(plan) > 1:
        remarks.append(Why.AT_THE_END(run=_final_run(line)))
    if regains:
        reason = Why.BOTH(first=reason, second=Why.REGAINS(who=who, plays=regains))
    return replace(found, reason=reason, remarks=tuple(remarks))


def _ending_of(line: MainLine, loser: int) -> _Ending:
    """Where a line can stop because its result is plain, and the reason that a player would give there."""
    return _stuck(line, loser) or _outpaced(line, loser) or _outrun(line, loser)


def _stuck(line: MainLine, loser: int) -> _Ending | None:
    """The winner has one card, and a loser without a partner has two singles that it can't afford to lead."""
    first = line.steps[0].position
    if len(first.hands) == 3 and loser != first.landlord:
        return None
    for at, step in enumerate(line.steps):
        hand = step.position.hands[line.winner]
        if at > 1 and len(hand) == 1 and step.seat == loser and _plays_before(line, at) <= _LONG_LINE:
            lower = tuple(play for play in natural_split(step.position, loser) if _is_single_below(play, max(hand)))
            if len(lower) > 1:
                return at, Why.BOTH(
                    first=Why.ONE_CARD_LEFT(who=player(first, line.winner), play=line.run[-1]),
                    second=Why.LOWER_SINGLES(who=player(first, loser), plays=lower),
                )
    return None


def _outpaced(line: MainLine, loser: int) -> _Ending | None:
    """A long line stops at the first lead where the winner has control. Only one far too long stops without that."""
    leads = [
        at
        for at, step in enumerate(line.steps[:-1])
        if at > 1 and step.position.last is None and step.seat == line.winner
    ]
    length = _plays_before(line, len(line.steps))
    if not leads or length <= _LONG_LINE:
        return None
    leads = [at for at in leads if _plays_before(line, at) <= _LONGEST_LINE] or leads[:1]
    end = next((at for at in leads if _has_control(line, at)), leads[-1] if length > _LONGEST_LINE else None)
    if end is None:
        return None
    return end, Why.BOTH(first=_control(line, end), second=_left_with(line.steps[end].position, loser, is_over=False))


def _tops(line: MainLine, at: int) -> list[Play]:
    """Those of the winner's plays from that step on that can't be beaten."""
    return [play for play in line.plan(at) if not foes_can_beat(line.steps[at].position, line.winner, play)]


def _has_control(line: MainLine, at: int) -> bool:
    """As players count it: a top for each play that can be beaten, but for the last."""
    tops = len(_tops(line, at))
    return 0 < tops >= len(line.plan(at)) - tops - 1


def _outrun(line: MainLine, loser: int) -> _Ending:
    return len(line.steps), Why.BOTH(
        first=_final_run(line), second=_left_with(line.steps[-1].position, loser, is_over=True)
    )


def _plays_before(line: MainLine, at: int) -> int:
    return sum(step.move != PASS for step in line.steps[:at])


def _is_single_below(play: Play, rank: Rank) -> bool:
    return play.kind == Kind.SINGLE and max(play.cards) < rank


def _final_run(line: MainLine) -> Message:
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
    if tops := tuple(dict.fromkeys(_tops(line, at))):
        return Why.HAS_CONTROL(who=who, plays=plays, tops=tops)
    return Why.HAS_LEAD(who=who, plays=plays)


def _left_with(position: Position, seat: int, is_over: bool) -> Message:
    who, plays = player(position, seat), natural_split(position, seat)
    if len(plays) == 1 and is_over:
        return Why.NEVER_PLAYS(who=who, play=plays[0])
    if len(plays) > 1 and all(_is_single_below(play, Rank.JACK) for play in plays):
        return (Why.TWO_LOW_SINGLES if len(plays) == 2 else Why.LOW_SINGLES)(who=who, plays=plays)
    return Why.LEFT_WITH(who=who, plays=plays)


def _what_it_missed(position: Position, move: Play, better: Play, budget: Budget) -> Message:
    """Names a play of the winning line that `move` has spent or broken up, or one of `move` that the line splits."""
    line, mover = main_line(position, better, True, budget), position.turn
    left, kept = position.hands[mover] - move, position.hands[mover] - better
    for play in line.regains(mover):
        if play in kept and play not in left:
            return Why.BETTER_KEEPS_ENTRY(better=better, play=play)
    for play in line.plan() if line.winner == mover else ():
        if body_of(play) not in left and body_of(play) not in move.cards:
            if play == better:
                return Why.BETTER_IS_BROKEN_UP(better=better, move=move)
            return Why.BETTER_KEEPS_WHOLE(better=better, play=play)
    for play in _broken_up(line) if line.winner == mover else ():
        if play.cards == body_of(move):
            return Why.BETTER_SPLITS(better=better, play=play)
    return Why.BETTER(better=better)


def _broken_up(line: MainLine) -> tuple[Play, ...]:
    """The winner's pairs, triples, bombs and rocket whose cards go into several plays."""
    position = line.steps[0].position
    hand = position.hands[line.winner]
    return tuple(
        play
        for play in legal_moves(hand, rules=position.rules)
        if play.kind in _SETS and not set(play.cards) & set(hand - play)
        if not any(play.cards in each.cards for each in line.plan())
    )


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
        elif not any(budget.wins_with(position, play) for play in plays):
            yield Why.WAITS()
