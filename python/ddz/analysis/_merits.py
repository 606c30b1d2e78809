"""The ideas that a good move follows. Each function yields what it can prove of one idea."""

from collections.abc import Callable, Iterable, Iterator

from ddz.analysis._errors import Idea, Merit
from ddz.analysis._outlook import (
    SMALL,
    WITH_KICKERS,
    Claim,
    Outlook,
    body_of,
    height,
    one_of_each_height,
    same_shape,
)
from ddz_core.base.enums import BOMBS, Kind, Rank
from ddz_core.base.errors import Message
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play

_CHAINS = (Kind.STRAIGHT, Kind.PAIR_CHAIN, Kind.PLANE)
_SETS = (Kind.PAIR, Kind.TRIPLE, *BOMBS)
_MOST_STOPPERS = 3


def merits(outlook: Outlook, move: Play, only: str | None = None) -> list[Claim]:
    """The more telling come first. With `only`, those of other ideas may be left out."""
    if move == PASS:
        return list(_passing(outlook)) if outlook.plays else []
    if run := outlook.run_from(move):
        return [*_running(outlook, run), *_free_kicker(outlook, move)]
    proofs = [proof for proof, ideas in _PROOFS.items() if only is None or only in ideas]
    claims = [claim for proof in proofs for claim in proof(outlook, move)]
    if outlook.bombs_split_by(move, outlook.hand):  # a small gain is no reason for that
        return [claim for claim in claims if claim.is_decisive or claim.idea == Idea.SPLIT]
    return claims


def _but_for_bombs(outlook: Outlook, top: Play, why: Message) -> Message:
    return Merit.BUT_FOR_BOMBS(fact=why) if outlook.answers(top) else why


def _running(outlook: Outlook, run: tuple[Play, ...]) -> Iterator[Claim]:
    *tops, last = run
    if not tops:
        yield Claim(Idea.RUN_OUT, Merit.GOES_OUT(move=last), True)
    elif outlook.answers(last):
        yield Claim(Idea.WEAK_LAST, Merit.WEAK_LAST(tops=tuple(tops), last=last), True)
    else:
        yield Claim(Idea.RUN_OUT, Merit.RUNS(plays=run), True)


def _passing(outlook: Outlook) -> Iterator[Claim]:
    cheapest = outlook.plays[0]
    is_decisive = all(map(outlook.loses, outlook.plays))
    if outlook.follows_partner:
        why = Merit.MUST_NOT_OVERTAKE if is_decisive else Merit.LEAVES_TRICK
        yield Claim(Idea.LET_PARTNER, why(last=outlook.last), is_decisive)
        return
    if all(outlook.broken_by(play, outlook.hand) for play in outlook.plays):
        groups = outlook.broken_by(cheapest, outlook.hand)
        yield Claim(
            Idea.KEEP_WHOLE, Merit.PASS_KEEPS_WHOLE(last=outlook.last, play=cheapest, groups=groups), is_decisive
        )
    for play in outlook.plays:
        if (threat := left_unguarded(outlook, play)) and (outlook.loses(play) or play == cheapest):
            yield Claim(Idea.GUARD, Merit.KEEPS_GUARD(guard=play, threat=threat), outlook.loses(play))
            return
    if outlook.is_top(cheapest):
        top = next(iter(outlook.bombs_split_by(cheapest, outlook.hand)), cheapest)
        yield Claim(Idea.CONTROL, Merit.SAVES_TOP(last=outlook.last, top=top), is_decisive)


def _sparing_bombs(outlook: Outlook, plays: Iterable[Play], cards: Hand) -> list[Play]:
    """Those that an idea may count on: they take no card out of a bomb or the rocket."""
    return [play for play in plays if not outlook.bombs_split_by(play, cards)]


def left_unguarded(outlook: Outlook, play: Play) -> Play | None:
    """A play of a foe's known hand that this hand can beat now, and no longer after making `play`."""
    threats = (group for foe in outlook.foes if foe.is_known for group in outlook.groups(foe.cards))
    return next(
        (
            threat
            for threat in sorted(threats, key=height)
            if outlook.plays_of(outlook.hand, threat) and not outlook.plays_of(outlook.hand - play, threat)
        ),
        None,
    )


def _against_one_card(outlook: Outlook, move: Play) -> Iterator[Claim]:
    singles = [group for group in outlook.groups(outlook.hand - move) if group.kind == Kind.SINGLE]
    for foe in outlook.foes:
        risky = [single for single in singles if single in outlook.plays and outlook.replies(foe, single)]
        if foe.size != 1 or not risky:
            continue
        low = min(risky, key=height)
        if move.kind != Kind.SINGLE:
            yield Claim(Idea.ONE_CARD, Merit.NO_SINGLE(move=move, low=low), outlook.loses(low))
        elif len(outlook.replies(foe, move)) < len(outlook.replies(foe, low)):
            yield Claim(Idea.ONE_CARD, Merit.HIGH_SINGLE(move=move, low=low), outlook.loses(low))


def _feed(outlook: Outlook, move: Play) -> Iterator[Claim]:
    if (partner := outlook.partner) is None or outlook.last is not None:
        return
    replies = outlook.replies(partner, move)
    if not partner.is_known:
        if partner.size == 1 and replies and max(move.cards) == min(outlook.hand):
            yield Claim(Idea.FEED, Merit.FEEDS_ONE_CARD(move=move))
        return
    for reply in replies:
        if reply.cards == partner.cards:
            yield Claim(Idea.FEED, Merit.FEEDS_OUT(move=move, reply=reply), True)
    for turn in outlook.turns_after(move):
        if turn.turn == partner.seat and replies and outlook.is_lost(turn.after(PASS)):
            winning = (reply for reply in replies if outlook.is_won(turn.after(reply)))
            if way_in := next(winning, None):
                yield Claim(Idea.FEED, Merit.FEEDS(move=move, reply=way_in), True)


def shut_out(outlook: Outlook, low: Play, high: Play) -> tuple[Play, ...]:
    """The foes' singles or pairs that can follow `low` but not `high`. Of a known hand, only the weak ones."""
    found = {
        reply: None
        for foe in outlook.direct_foes
        for reply in outlook.replies(foe, low)
        if reply.kind == high.kind and height(reply) <= height(high)
        if not foe.is_known or outlook.is_weak(reply, foe.cards)
    }
    return tuple(sorted(found, key=height))


def idea_against(outlook: Outlook, rides: tuple[Play, ...]) -> Idea:
    """Players speak of a block only where it keeps the landlord from playing low cards."""
    is_block = outlook.is_before_landlord and min(map(height, rides)) < Rank.JACK
    return Idea.BLOCK if is_block else Idea.NO_FREE_RIDE


def _block(outlook: Outlook, move: Play) -> Iterator[Claim]:
    """A play that is higher than it has to be."""
    if move.kind not in SMALL:
        return
    lower = [play for play in outlook.plays if play.kind == move.kind and height(play) < height(move)]
    cheaper = [(play, play) for play in lower if outlook.is_loose(play, outlook.hand)]  # and what it leaves to beat
    if outlook.follows_partner and outlook.last is not None:
        cheaper.insert(0, (PASS, outlook.last))
    for instead, low in cheaper:
        if not (rides := shut_out(outlook, low, move)):
            continue
        is_worse = outlook.loses(instead) if outlook.position else instead not in outlook.sure_wins
        if winning := tuple(ride for ride in rides if outlook.refutes(ride, instead)):
            yield Claim(idea_against(outlook, winning), Merit.SHUTS_OUT(move=move, low=low, rides=winning), True)
        elif is_worse and idea_against(outlook, rides) == Idea.BLOCK:
            yield Claim(Idea.BLOCK, Merit.BLOCKS(move=move, low=low))


def _free_kicker(outlook: Outlook, move: Play) -> Iterator[Claim]:
    if move.kind not in WITH_KICKERS:
        return
    body = body_of(move)
    kickers = tuple(outlook.groups(move.cards - body))
    bare = next((play for play in outlook.plays if play.cards == body), None)
    if bare is not None and outlook.loses(bare):
        yield Claim(Idea.FREE_KICKER, Merit.NEEDS_KICKER(body=bare, kickers=kickers), True)
    elif all(outlook.is_weak(kicker, outlook.hand - body) and not outlook.is_top(kicker) for kicker in kickers):
        yield Claim(Idea.FREE_KICKER, Merit.FREE_KICKER(body=body, kickers=kickers))


def _unanswerable(outlook: Outlook, move: Play) -> Iterator[Claim]:
    if outlook.last is not None or move.kind in (Kind.SINGLE, *BOMBS) or not outlook.is_top(move):
        return
    has_shape = any(same_shape(play, move) for foe in outlook.foes for play in outlook.plays_of(foe.cards))
    why = Merit.NONE_HIGHER if has_shape else Merit.NO_SUCH_SHAPE
    yield Claim(Idea.UNANSWERABLE, _but_for_bombs(outlook, move, why(move=move)))


def _force_out(outlook: Outlook, move: Play) -> Iterator[Claim]:
    """Whichever way they beat the move, some play that they could beat is then safe."""
    answers = outlook.answers(move)
    if not all(foe.is_known for foe in outlook.foes) or not 0 < len(one_of_each_height(answers)) <= _MOST_STOPPERS:
        return

    if outlook.may_go_out_on(move):
        return

    def is_freed(play: Play) -> bool:
        return not any(
            outlook.plays_of(other.cards - reply if other == foe else other.cards, play)
            for foe in outlook.foes
            for reply in outlook.replies(foe, move)
            for other in outlook.foes
        )

    rest = outlook.hand - move
    kept = _sparing_bombs(outlook, outlook.groups(rest), rest)
    if freed := tuple(play for play in kept if outlook.answers(play) and is_freed(play)):
        yield Claim(Idea.FORCE_OUT, Merit.FORCES_OUT(move=move, stoppers=one_of_each_height(answers), freed=freed))


def _break_up(outlook: Outlook, move: Play) -> Iterator[Claim]:
    if not all(foe.is_known for foe in outlook.foes):
        return
    broken = [outlook.broken_by(reply, foe.cards) for foe in outlook.foes for reply in outlook.replies(foe, move)]
    if broken and all(broken):
        groups = tuple(sorted(dict.fromkeys(group for groups in broken for group in groups), key=height))
        yield Claim(Idea.BREAK_UP, Merit.MUST_BREAK(move=move, groups=groups))


def _choose_shape(outlook: Outlook, move: Play) -> Iterator[Claim]:
    """A lead of one shape, where every lead of the other loses to their higher cards."""
    if outlook.position is None or outlook.last is not None or move.kind not in SMALL:
        return
    others = [play for play in outlook.plays if play.kind in SMALL and play.kind != move.kind]
    if not others or not (tops := outlook.plain_answers(max(others, key=height))):
        return
    if not all(map(outlook.loses, others)):
        return
    rest = outlook.hand - move
    kept = _sparing_bombs(outlook, (play for play in others if play in rest), rest)
    if move.kind == Kind.PAIR:
        yield Claim(Idea.SHAPE, Merit.PAIRS_NOT_SINGLES(tops=tuple(tops)), True)
    elif kept and _must_split(outlook, best := max(kept, key=height)):
        yield Claim(Idea.BREAK_UP, Merit.SINGLES_NOT_PAIRS(tops=tuple(outlook.plain_answers(best)), pair=best), True)
    else:
        yield Claim(Idea.SHAPE, Merit.NO_PAIRS(tops=tuple(tops)), True)


def _must_split(outlook: Outlook, pair: Play) -> bool:
    """Whether, above some rank, the hand has more singles to lead than the foes can stop with their top pairs whole."""
    tops = {rank for top in outlook.plain_answers(pair) for rank in top.cards}
    singles = [rank for rank in outlook.hand - pair if any(rank < top for top in tops)]
    stoppers = [rank for foe in outlook.foes for rank in foe.cards if rank not in tops]
    return any(sum(rank >= low for rank in singles) > sum(rank > low for rank in stoppers) for low in singles)


def _split(outlook: Outlook, move: Play) -> Iterator[Claim]:
    for whole in outlook.broken_by(move, outlook.hand):
        if whole.kind not in _SETS:
            continue
        if whole in outlook.plays and outlook.loses(whole):
            yield Claim(Idea.SPLIT, Merit.SPLITS(move=move, whole=whole), True)
        elif move.kind in SMALL and outlook.is_top(move) and move in outlook.hand - move:
            yield Claim(Idea.SPLIT, _but_for_bombs(outlook, move, Merit.TWO_TRICKS(move=move, whole=whole)))


def _control(outlook: Outlook, move: Play) -> Iterator[Claim]:
    """A play is kept that beats whatever they answer, and that they can't beat."""
    rest, answers = outlook.hand - move, outlook.plain_answers(move)
    if not answers or outlook.may_go_out_on(move):
        return
    tops = _sparing_bombs(outlook, filter(outlook.is_top, outlook.plays_of(rest, answers[-1])), rest)
    if top := min(tops, key=lambda play: (play.kind in BOMBS, bool(outlook.broken_by(play, rest))), default=None):
        why = _but_for_bombs(outlook, top, Merit.COMES_BACK(move=move, top=top))
        if is_decisive := rest != top.cards and outlook.loses_without(top, move):
            why = Merit.AND_NEEDED(fact=why, top=top)
        yield Claim(Idea.CONTROL, why, is_decisive)


def _spare_top(outlook: Outlook, move: Play) -> Iterator[Claim]:
    """The lead of a top single, with another behind it."""
    if outlook.last is None and move.kind == Kind.SINGLE and outlook.is_top(move):
        rest = outlook.hand - move
        singles = _sparing_bombs(outlook, (play for play in outlook.plays_of(rest) if play.kind == Kind.SINGLE), rest)
        if singles and outlook.is_top(top := max(singles, key=height)):
            yield Claim(Idea.CONTROL, _but_for_bombs(outlook, move, Merit.SPARE_TOP(move=move, top=top)))


def _take_lead(outlook: Outlook, move: Play) -> Iterator[Claim]:
    if outlook.follows_foe and outlook.is_top(move):
        why = Merit.MUST_TAKE_LEAD if outlook.loses(PASS) else Merit.TAKES_LEAD
        yield Claim(Idea.TAKE_LEAD, _but_for_bombs(outlook, move, why(move=move)), outlook.loses(PASS))


def _shed_low(outlook: Outlook, move: Play) -> Iterator[Claim]:
    if outlook.is_top(move):
        return
    if outlook.last is None and outlook.is_stranded(move) and not outlook.broken_by(move, outlook.hand):
        yield Claim(Idea.SHED_LOW, Merit.STRANDED(move=move))
    elif outlook.last is not None and outlook.is_weak(move, outlook.hand):
        why = Merit.MUST_RIDE if outlook.loses(PASS) else Merit.RIDES
        yield Claim(Idea.SHED_LOW, why(move=move, last=outlook.last), outlook.loses(PASS))
    elif outlook.last is None and outlook.is_weak(move, outlook.hand):
        alike = [group for group in outlook.groups(outlook.hand - move) if group.kind == move.kind]
        easier = [group for group in alike if outlook.ranks_below(group) > outlook.ranks_below(move)]
        if easier and all(height(group) > height(move) for group in alike):
            yield Claim(Idea.SHED_LOW, Merit.LOWEST_FIRST(move=move, higher=min(easier, key=height)))


def _long_play(outlook: Outlook, move: Play) -> Iterator[Claim]:
    if move.kind in _CHAINS and not outlook.broken_by(move, outlook.hand):
        yield Claim(Idea.KEEP_WHOLE, Merit.LONG_PLAY(move=move, rest=tuple(outlook.groups(outlook.hand - move))))


# Each with the ideas that it may prove.
_PROOFS: dict[Callable[[Outlook, Play], Iterator[Claim]], tuple[Idea, ...]] = {
    _against_one_card: (Idea.ONE_CARD,),
    _feed: (Idea.FEED,),
    _choose_shape: (Idea.SHAPE, Idea.BREAK_UP),
    _block: (Idea.BLOCK, Idea.NO_FREE_RIDE),
    _force_out: (Idea.FORCE_OUT,),
    _free_kicker: (Idea.FREE_KICKER,),
    _take_lead: (Idea.TAKE_LEAD,),
    _unanswerable: (Idea.UNANSWERABLE,),
    _split: (Idea.SPLIT,),
    _control: (Idea.CONTROL,),
    _break_up: (Idea.BREAK_UP,),
    _shed_low: (Idea.SHED_LOW,),
    _long_play: (Idea.KEEP_WHOLE,),
    _spare_top: (Idea.CONTROL,),
}
