"""Why cards were refused as a play.

Nothing here decides what is legal. A switch is blamed by asking the classifier again under other
rules; only cards that no rule set allows are described by their shape.
"""

from ddz_core.base.cards cimport (
    CHAIN_RANKS, JOKERS, MAX_HAND, Cards, Ranks, at_least, count_ranks, highest_rank, only, run_of, run_starts, size_of,
)
from ddz_core.plays.classification cimport MAX_READINGS, Offer, body_cards, min_length, offer_readings
from ddz_core.plays.hand cimport hand_of
from ddz_core.plays.movegen cimport kicker_count
from ddz_core.plays.moves cimport MIN_PLANE, NO_BODY, PLANE_SINGLES, STRAIGHT, Body, PlayRules, kind_of
from ddz_core.plays.rules cimport loosest, preset_name, rules_of

from ddz_core.base.enums import KINDS, Kind
from ddz_core.base.errors import IllegalPlayError
from ddz_core.plays.errors import PlayReason, PlayRule


cdef Body reading(const Offer* offer, PlayRules rules) noexcept:
    cdef Body[MAX_READINGS] bodies
    return bodies[0] if offer_readings(bodies, offer, &rules) else NO_BODY


cdef object not_a_play(const Offer* offer, const PlayRules* rules):
    cdef PlayRules standard = rules_of("standard").switches
    cdef Cards part = offer.part if offer.body == NO_BODY else body_cards(offer.body)
    preset, cards = preset_name(rules), hand_of(offer.cards)
    body, kickers = hand_of(part), hand_of(offer.cards - part)
    error = IllegalPlayError(PlayReason.NOT_A_PLAY(
        cards=cards,
        offer=PlayReason.WITH_KICKERS(body=body, kickers=kickers) if body and kickers else cards,
        rule_set=PlayReason.PRESET_RULES(preset=preset) if preset else PlayReason.THESE_RULES(),
        rule=broken_switch(offer, rules[0]) or broken_shape(offer, rules),
    ))
    standard.banned = rules.banned
    if preset == "house" and reading(offer, standard) != NO_BODY:
        return error.within(PlayReason.LEGAL_UNDER, legal_under="standard")
    return error


cdef object broken_switch(const Offer* offer, PlayRules rules):
    """Tightens the loosest rules one switch at a time, and names the one that refuses the offer."""
    cdef PlayRules trial = loosest(rules.kicker_each)
    if reading(offer, trial) == NO_BODY:
        if reading(offer, loosest(not rules.kicker_each)) == NO_BODY:
            return None
        if rules.kicker_each:
            return PlayRule.KICKER_EACH()
        return PlayRule.TWO_KICKERS()
    trial.joker_kickers = rules.joker_kickers
    if reading(offer, trial) == NO_BODY:
        return PlayRule.JOKER_KICKERS()
    trial.quad_as_pairs = rules.quad_as_pairs
    if reading(offer, trial) == NO_BODY:
        return PlayRule.QUAD_AS_PAIRS()
    trial.max_equal_kickers = rules.max_equal_kickers
    if reading(offer, trial) == NO_BODY:
        if rules.max_equal_kickers == 1:
            return PlayRule.DIFFERENT_KICKERS()
        return PlayRule.EQUAL_KICKERS(most=rules.max_equal_kickers)
    trial.adjacent_kickers = rules.adjacent_kickers
    if reading(offer, trial) == NO_BODY:
        return PlayRule.ADJACENT_KICKERS()
    return PlayRule.BANNED(kind=KINDS[kind_of(reading(offer, trial))])


cdef object broken_shape(const Offer* offer, const PlayRules* rules):
    cdef Cards body = likely_body(offer), kickers = offer.cards - body
    cdef Ranks ranks = at_least(body, 1)
    cdef int length = count_ranks(ranks), count
    if size_of(offer.cards) > MAX_HAND:
        return PlayRule.MOST_CARDS(most=<int>MAX_HAND)
    if not kickers:
        return broken_chain(body)
    if body != ranks * 3 and (body != ranks * 4 or length > 1):
        return PlayRule.TAKES_NO_KICKERS()
    if length > 1 and not run_starts(ranks, length):
        return broken_chain(body)
    if only(kickers, ranks):
        return PlayRule.KICKER_IN_BODY()
    if length > 1:
        count = kicker_count(PLANE_SINGLES, length, rules)
        rule = PlayRule.PLANE_KICKERS(length=length, count=count)
    elif body == ranks * 4:
        rule = PlayRule.FOUR_KICKERS()
    else:
        rule = PlayRule.TRIPLE_KICKERS()
    return PlayRule.JOKERS_NO_PAIR(rule=rule) if kickers & JOKERS == JOKERS else rule


cdef Cards likely_body(const Offer* offer) noexcept:
    """The cards that were probably meant as the body."""
    cdef Ranks triples = at_least(offer.cards, 3), fours = at_least(offer.cards, 4)
    cdef Cards rest = offer.cards - offer.part
    cdef int length
    if offer.part:
        return rest if at_least(rest, 3) and not at_least(offer.part, 3) else offer.part
    if not triples or offer.cards == triples * 3:
        return offer.cards
    for length in range(count_ranks(triples), MIN_PLANE - 1, -1):
        if run_starts(triples, length):
            return run_of(highest_rank(run_starts(triples, length)), length) * 3
    return run_of(highest_rank(fours), 1) * 4 if fours else triples * 3


cdef object broken_chain(Cards cards):
    cdef Ranks ranks = at_least(cards, 1)
    cdef int length = count_ranks(ranks), width = size_of(cards) // length
    if cards != ranks * width:
        return PlayRule.MIXED()
    if size_of(cards) == 2:
        return PlayRule.TWO_CARDS()
    if width < 3 and length < min_length(STRAIGHT + width - 1):
        rule = PlayRule.STRAIGHT_LENGTH if width == 1 else PlayRule.PAIR_CHAIN_LENGTH
        return rule(fewest=min_length(STRAIGHT + width - 1))
    if ranks & ~CHAIN_RANKS:
        return {1: PlayRule.STRAIGHT_RANKS, 2: PlayRule.PAIR_CHAIN_RANKS, 3: PlayRule.PLANE_RANKS}[width]()
    return {1: PlayRule.STRAIGHT_GAP, 2: PlayRule.PAIR_CHAIN_GAP, 3: PlayRule.PLANE_GAP}[width]()


cdef object too_weak(object play, object last):
    if last.kind is Kind.ROCKET:
        rule = PlayRule.ROCKET_WINS()
    elif play.kind is last.kind and play.length == last.length:
        rule = PlayRule.HIGHER_RANK()
    elif last.kind is Kind.BOMB:
        rule = PlayRule.HIGHER_BOMB()
    elif play.kind is last.kind:
        rule = PlayRule.SAME_LENGTH(length=last.length)
    else:
        rule = PlayRule.SAME_KIND(kind=play.kind, last_kind=last.kind)
    return IllegalPlayError(PlayReason.TOO_WEAK(play=play, last=last, rule=rule))


cdef object cant_make(int seat, Cards hand, object move):
    if move.cards:
        return IllegalPlayError(PlayReason.NOT_HELD(seat=seat, play=move, hand=hand_of(hand)))
    error = IllegalPlayError(PlayReason.LEADER_PASSED())
    if hand:
        return error.within(PlayReason.SEAT_LEADS_FROM, seat=seat, hand=hand_of(hand))
    return error.within(PlayReason.SEAT_LEADS, seat=seat)
