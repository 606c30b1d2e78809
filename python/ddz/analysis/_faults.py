"""The ideas that a bad move goes against. Each function yields what it can prove of one idea."""

from collections.abc import Callable, Iterable, Iterator

from ddz.analysis._errors import Fault, Idea
from ddz.analysis._merits import idea_against, left_unguarded, shut_out
from ddz.analysis._outlook import SMALL, WITH_KICKERS, Claim, Outlook, body_of, height, same_shape
from ddz.analysis._run_outs import run_out_of
from ddz_core.base.enums import BOMBS, Kind, Rank
from ddz_core.plays.fewest_plays import fewest_plays
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play

_NEARLY_OUT = 5  # cards


def faults(outlook: Outlook, move: Play) -> list[Claim]:
    """The more telling come first."""
    if move == PASS:
        return list(_passing(outlook))
    if move.cards == outlook.hand:
        return []
    return [claim for proof in _PROOFS for claim in proof(outlook, move)]


def contrasts(outlook: Outlook, move: Play, better: Play) -> Iterator[Claim]:
    """What the cards show when the move is put beside a better one."""
    split = outlook.bombs_split_by(move, outlook.hand)
    if bomb := next((bomb for bomb in split if bomb == better or bomb in outlook.hand - better), None):
        yield Claim(Idea.KEEP_WHOLE, Fault.BREAKS_BOMB(move=move, bomb=bomb))
    if better in (PASS, move):
        return
    if move == PASS:
        if outlook.follows_foe and outlook.leader is not None and outlook.leader.size <= _NEARLY_OUT:
            yield Claim(Idea.TAKE_LEAD, Fault.NEARLY_OUT(last=outlook.last, better=better))
    elif same_shape(move, better) and height(better) < height(move):
        idea, why = (Idea.SHED_LOW, Fault.LEADS_HIGH) if outlook.last is None else (Idea.CONTROL, Fault.OVERPAYS)
        if not split and not outlook.bombs_split_by(better, outlook.hand):
            yield Claim(idea, why(move=move, better=better))
    elif same_shape(move, better) and body_of(move) == body_of(better):
        given, kept = better.cards - body_of(better), move.cards - body_of(move)
        if max(given) < max(kept) and not outlook.broken_by(better, outlook.hand):
            yield Claim(Idea.FREE_KICKER, Fault.HIGH_KICKER(move=move, better=better))
    rest, longer = (fewest_plays(outlook.hand - play, rules=outlook.rules) for play in (better, move))
    if rest and len(rest) < len(longer):
        yield Claim(Idea.KEEP_WHOLE, Fault.MORE_PLAYS(move=move, better=better, rest=tuple(rest)))


def _passing(outlook: Outlook) -> Iterator[Claim]:
    """The pass leaves a foe a run."""
    if outlook.position is None:
        return
    after = outlook.position.after(PASS)
    foe = next((foe for foe in outlook.foes if foe.seat == after.turn), None)
    if foe and (run := run_out_of(foe.cards, after.last, outlook.rules, lambda play: _can_stop(outlook, PASS, play))):
        yield Claim(Idea.TAKE_LEAD if outlook.plays else Idea.RUN_OUT, Fault.PASS_LETS_RUN(plays=run), True)


def _can_stop(outlook: Outlook, move: Play, play: Play) -> bool:
    """Whether this side can beat that play, after the move."""
    hands = [outlook.hand - move, *([outlook.partner.cards] if outlook.partner else [])]
    return any(outlook.plays_of(hand, play) for hand in hands)


def _lets_out(outlook: Outlook, move: Play) -> Iterator[Claim]:
    for foe in outlook.direct_foes:
        if not foe.is_known:
            if foe.size == 1 and outlook.replies(foe, move):
                yield Claim(Idea.ONE_CARD, Fault.RISKS_ONE_CARD(move=move))
        elif run := run_out_of(foe.cards, move, outlook.rules, lambda play: _can_stop(outlook, move, play)):
            if len(run) == 1:
                idea = Idea.ONE_CARD if foe.size == 1 else Idea.SHAPE if same_shape(run[0], move) else Idea.RUN_OUT
                yield Claim(idea, Fault.LETS_OUT(move=move, reply=run[0]), True)
            else:
                yield Claim(Idea.CONTROL, Fault.LETS_RUN(move=move, reply=run[0], rest=run[1:]), True)


def _overtakes(outlook: Outlook, move: Play) -> Iterator[Claim]:
    if outlook.follows_partner and outlook.wins(PASS):
        yield Claim(Idea.LET_PARTNER, Fault.OVERTAKES(move=move, last=outlook.last), True)


def _wrong_kicker(outlook: Outlook, move: Play) -> Iterator[Claim]:
    body = body_of(move)
    others = [play for play in outlook.plays if play != move and body_of(play) == body]
    better = next(filter(outlook.wins, others), None)
    if better is not None and better.kind not in WITH_KICKERS:
        yield Claim(Idea.FREE_KICKER, Fault.NEEDLESS_KICKER(kickers=move.cards - body, better=better), True)
    elif better is not None:
        why = Fault.WRONG_KICKER if move.kind in WITH_KICKERS else Fault.NO_KICKER
        yield Claim(Idea.FREE_KICKER, why(move=move, better=better, kickers=better.cards - body), True)


def _hand_of(ranks: Iterable[Rank]) -> Hand:
    return sum(map(Hand, ranks), Hand())


def _wastes_kicker(outlook: Outlook, move: Play) -> Iterator[Claim]:
    """A two or a joker goes as a kicker, and needn't."""

    def high_kickers(play: Play) -> Hand:
        return _hand_of(rank for rank in play.cards - body_of(play) if rank >= Rank.TWO)

    if wasted := high_kickers(move):
        thrifty = [play for play in outlook.plays if body_of(play) == body_of(move) and not high_kickers(play)]
        if not all(map(outlook.loses, thrifty)):
            yield Claim(Idea.FREE_KICKER, Fault.WASTES_KICKER(move=move, kickers=wasted))


def _breaks_up(outlook: Outlook, move: Play) -> Iterator[Claim]:
    if not (groups := outlook.broken_by(move, outlook.hand)):
        return
    if whole := next((play for play in outlook.plays if body_of(play) == groups[0].cards and outlook.wins(play)), None):
        yield Claim(Idea.KEEP_WHOLE, Fault.BREAKS_WINNER(move=move, group=groups[0], better=whole), True)
    else:
        before = outlook.groups(outlook.hand)
        pieces = tuple(group for group in outlook.groups(outlook.hand - move) if group not in before)
        if pieces:
            yield Claim(Idea.KEEP_WHOLE, Fault.BREAKS(move=move, groups=groups, pieces=pieces))


def _should_split(outlook: Outlook, move: Play) -> Iterator[Claim]:
    if move.kind in (Kind.PAIR, Kind.TRIPLE, *BOMBS):
        parts = [play for play in outlook.plays if play != move and play in move.cards]
        if part := next(filter(outlook.wins, parts), None):
            yield Claim(Idea.SPLIT, Fault.SHOULD_SPLIT(move=move, part=part), True)


def _free_ride(outlook: Outlook, move: Play) -> Iterator[Claim]:
    """A foe wins by following with a loose card, and would lose by passing."""
    if move.kind not in SMALL:
        return
    for higher in outlook.plays:
        rides = shut_out(outlook, move, higher) if higher.kind == move.kind else ()
        rides = tuple(ride for ride in rides if outlook.refutes(ride, move))
        if rides and outlook.wins(higher):
            yield Claim(idea_against(outlook, rides), Fault.TOO_LOW(move=move, rides=rides, better=higher), True)
            return
    for turn in outlook.turns_after(move):
        for foe in outlook.direct_foes:
            for reply in outlook.replies(foe, move) if foe.seat == turn.turn else ():
                is_ride = outlook.is_weak(reply, foe.cards) and _can_stop(outlook, move, reply)
                if is_ride and outlook.is_lost(turn.after(reply)):
                    idea = idea_against(outlook, (reply,))
                    yield Claim(idea, Fault.FREE_RIDE(move=move, reply=reply), outlook.is_won(turn.after(PASS)))
                    return


def _spends_top(outlook: Outlook, move: Play) -> Iterator[Claim]:
    """The last of the hand's highest singles or pairs goes."""
    rest = outlook.hand - move
    for kind in sorted(SMALL, key=lambda kind: kind != move.kind):
        tops = [play for play in outlook.plays_of(outlook.hand) if play.kind == kind and outlook.is_top(play)]
        left = [play for play in outlook.plays_of(rest) if play.kind == kind]
        if not tops or not left or any(top in rest for top in tops) or (top := tops[-1]) not in move.cards:
            continue
        if outlook.bombs_split_by(top, outlook.hand):
            continue
        best = max(left, key=height)
        theirs = outlook.plain_answers(best)[-1]
        if top == move:
            why = Fault.SPENDS_TOP if outlook.position else Fault.SPENDS_TOP_UNSEEN
            yield Claim(Idea.CONTROL, why(top=top, theirs=theirs))
        else:
            spent = _hand_of(rank for rank in move.cards if rank in top.cards)
            why = Fault.SPENDS_HIGH_CARDS if outlook.position else Fault.SPENDS_HIGH_CARDS_UNSEEN
            yield Claim(Idea.CONTROL, why(spent=spent, best=best, theirs=theirs))
        return


def _spends_guard(outlook: Outlook, move: Play) -> Iterator[Claim]:
    if threat := left_unguarded(outlook, move):
        yield Claim(
            Idea.GUARD, Fault.SPENDS_GUARD(move=move, threat=threat), outlook.last is not None and outlook.wins(PASS)
        )


def _their_shape(outlook: Outlook, move: Play) -> Iterator[Claim]:
    """They have the last word in the shape that is led."""
    if outlook.position is None or outlook.last is not None or not (answers := outlook.plain_answers(move)):
        return
    if same_shape(top := answers[-1], move) and not _can_stop(outlook, move, top):
        yield Claim(Idea.SHAPE, Fault.THEIR_SHAPE(move=move, top=top))


def _leaves_stranded(outlook: Outlook, move: Play) -> Iterator[Claim]:
    stranded = tuple(filter(outlook.is_stranded, outlook.groups(outlook.hand - move)))
    if outlook.last is None and len(stranded) > 1:
        yield Claim(Idea.SHED_LOW, Fault.LEAVES_STRANDED(move=move, plays=stranded))


_PROOFS: tuple[Callable[[Outlook, Play], Iterator[Claim]], ...] = (
    _lets_out,
    _overtakes,
    _wrong_kicker,
    _wastes_kicker,
    _should_split,
    _breaks_up,
    _spends_top,
    _spends_guard,
    _their_shape,
    _free_ride,
    _leaves_stranded,
)
