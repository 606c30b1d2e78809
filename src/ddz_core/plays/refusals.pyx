"""Why cards were refused as a play.

Nothing here decides what is legal. A switch is blamed by asking the classifier again under other
rules; only cards that no rule set allows are described by their shape.
"""

from ddz_core.base.cards cimport (
    CHAIN_RANKS, JOKERS, MAX_HAND, Cards, Ranks, at_least, count_ranks, highest_rank, only,
    run_of, run_starts, size_of,
)
from ddz_core.plays.hand cimport letters_of
from ddz_core.plays.movegen cimport kicker_count
from ddz_core.plays.moves cimport (
    BOMB, MIN_PLANE, NO_BODY, PAIR_CHAIN, PLANE_SINGLES, ROCKET, STRAIGHT, Body, Move, PlayRules, kind_of,
    length_of, shape_of,
)
from ddz_core.plays.classification cimport MAX_READINGS, Offer, body_cards, min_length, offer_readings
from ddz_core.plays.rules cimport loosest, preset_name, rules_of

from ddz_core.base.enums import KINDS
from ddz_core.base.errors import IllegalPlayError


cdef str joined(Cards body, Cards rest):
    return f"{letters_of(body)}+{letters_of(rest)}" if body and rest else letters_of(body + rest)


cdef str text_of(Move play):
    if play.body == NO_BODY:
        return "pass"
    return joined(body_cards(play.body), play.cards - body_cards(play.body))


cdef Body reading(const Offer* offer, PlayRules rules) noexcept:
    cdef Body[MAX_READINGS] bodies
    return bodies[0] if offer_readings(bodies, offer, &rules) else NO_BODY


cdef object not_a_play(const Offer* offer, const PlayRules* rules):
    cdef PlayRules standard = rules_of("standard").switches
    cdef Cards part = offer.part if offer.body == NO_BODY else body_cards(offer.body)
    name = preset_name(rules)
    message = f"{joined(part, offer.cards - part)} is not a play under {f'the {name}' if name else 'these'} rules: "
    message += broken_switch(offer, rules[0]) or broken_shape(offer, rules)
    standard.banned = rules.banned
    if name == "house" and reading(offer, standard) != NO_BODY:
        message += '. It is legal under the standard rules: use --rules standard (in Python, rules="standard")'
    return IllegalPlayError(message)


cdef str broken_switch(const Offer* offer, PlayRules rules):
    """Tightens the loosest rules one switch at a time, and names the one that refuses the offer."""
    cdef PlayRules trial = loosest(rules.kicker_each)
    if reading(offer, trial) == NO_BODY:
        if reading(offer, loosest(not rules.kicker_each)) == NO_BODY:
            return None
        if rules.kicker_each:
            return "a plane takes one kicker for each triple"
        return "a plane takes two kickers, however long it is"
    trial.joker_kickers = rules.joker_kickers
    if reading(offer, trial) == NO_BODY:
        return "the two jokers can't both be kickers"
    trial.quad_as_pairs = rules.quad_as_pairs
    if reading(offer, trial) == NO_BODY:
        return "four of a rank can't be two kicker pairs"
    trial.max_equal_kickers = rules.max_equal_kickers
    if reading(offer, trial) == NO_BODY:
        if rules.max_equal_kickers == 1:
            return "single kickers must be of different ranks"
        return f"at most {rules.max_equal_kickers} single kickers may have one rank"
    trial.adjacent_kickers = rules.adjacent_kickers
    if reading(offer, trial) == NO_BODY:
        return "three or more kickers can't have a rank that would lengthen the plane"
    return f"{KINDS[kind_of(reading(offer, trial))]} is banned"


cdef str broken_shape(const Offer* offer, const PlayRules* rules):
    cdef Cards body = likely_body(offer), kickers = offer.cards - body
    cdef Ranks ranks = at_least(body, 1)
    cdef int length = count_ranks(ranks), count
    if size_of(offer.cards) > MAX_HAND:
        return f"no play has more than {<int>MAX_HAND} cards"
    if not kickers:
        return broken_chain(body)
    if body != ranks * 3 and (body != ranks * 4 or length > 1):
        return "only a triple, a plane or four of a rank takes kickers"
    if length > 1 and not run_starts(ranks, length):
        return broken_chain(body)
    if only(kickers, ranks):
        return "a kicker can't have a rank of the body"
    if length > 1:
        count = kicker_count(PLANE_SINGLES, length, rules)
        rule = f"a plane of {length} triples takes {count} single cards or {count} pairs"
    elif body == ranks * 4:
        rule = "four of a rank takes two single cards or two pairs"
    else:
        rule = "a triple takes one card or one pair"
    return rule + (", and the jokers are not a pair" if kickers & JOKERS == JOKERS else "")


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


cdef str broken_chain(Cards cards):
    cdef Ranks ranks = at_least(cards, 1)
    cdef int length = count_ranks(ranks), width = size_of(cards) // length
    if cards != ranks * width:
        return "single cards and pairs don't mix, but as the kickers of a triple, a plane or four of a rank"
    if size_of(cards) == 2:
        return "two cards must be a pair or both jokers"
    name = {1: "a straight", 2: "a pair chain", 3: "a plane"}[width]
    if STRAIGHT + width - 1 <= PAIR_CHAIN and length < min_length(STRAIGHT + width - 1):
        return f"{name} needs at least {min_length(STRAIGHT + width - 1)} ranks in a row"
    if ranks & ~CHAIN_RANKS:
        return f"{name} runs from 3 to A, with no 2 and no joker"
    return f"the ranks of {name} must be in a row"


cdef object too_weak(Move play, Move last):
    cdef int kind = kind_of(play.body), last_kind = kind_of(last.body)
    if last_kind == ROCKET:
        rule = "nothing beats the rocket"
    elif shape_of(play.body) == shape_of(last.body):
        rule = "its rank must be higher"
    elif last_kind == BOMB:
        rule = "only a higher bomb or the rocket beats a bomb"
    elif kind == last_kind:
        rule = f"a reply must have the same length, {length_of(last.body)} ranks"
    else:
        rule = f"it is a {KINDS[kind]}, and a reply must be a {KINDS[last_kind]}, a bomb or the rocket"
    return IllegalPlayError(f"{text_of(play)} doesn't beat {text_of(last)}: {rule}")


cdef object cant_make(int seat, Cards hand, Move move):
    if move.cards:
        return IllegalPlayError(f"seat {seat} doesn't hold {text_of(move)}: its hand is {letters_of(hand)}")
    return IllegalPlayError(f"seat {seat} leads{f' from {letters_of(hand)}' if hand else ''}, and a leader can't pass")
