"""Where a line can stop because its result is plain, and the reason that a player would give there."""

from ddz.analysis._main_line import MainLine
from ddz.analysis._runs import foes_can_beat, natural_split
from ddz.analysis._why_reasons import Why, player
from ddz_core.base.enums import Kind, Rank
from ddz_core.base.errors import Message
from ddz_core.game.position import Position
from ddz_core.plays.play import PASS, Play

# In plays, passes aside. A losing move's line is shown whole up to the first, and is never much longer than the second.
_LONG_LINE, _LONGEST_LINE = 12, 24

_Ending = tuple[int, Message]  # how many moves of a line are shown, and why the loss is plain there


def ending_of(line: MainLine, loser: int) -> _Ending:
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
        first=final_run(line), second=_left_with(line.steps[-1].position, loser, is_over=True)
    )


def _plays_before(line: MainLine, at: int) -> int:
    return sum(step.move != PASS for step in line.steps[:at])


def _is_single_below(play: Play, rank: Rank) -> bool:
    return play.kind == Kind.SINGLE and max(play.cards) < rank


def final_run(line: MainLine) -> Message:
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
