"""Action ids: their tables, and `all_plays`."""

from libc.stdlib cimport calloc

from ddz_core.base.cards cimport DECK, RANK_COUNT
from ddz_core.plays.movegen cimport MAX_DECK_MOVES, generate_leads, kicker_width
from ddz_core.plays.moves cimport MIN_PLANE, NO_BODY, Move, PlayRules, kind_of, length_of
from ddz_core.plays.play cimport plays_of
from ddz_core.plays.rules cimport KICKER_RULE_SETS, kicker_key, rules_of

cdef Actions* built[KICKER_RULE_SETS]
cdef dict play_lists = {}


cdef void index_ids(Actions* actions, int shortest, int longest) noexcept:
    cdef Move move
    cdef int number
    for number in range(actions.pass_id + 1):
        move = actions.moves[number]
        if not shortest <= length_of(move.body) <= longest:
            continue
        if kicker_width(kind_of(move.body)):
            actions.bare_ids[move.body] = HAS_KICKERS
            actions.kicker_ids[kicker_slot(actions, move.cards, move.body)] = number
        else:
            actions.bare_ids[move.body] = number


cdef void index_rows(Actions* actions) noexcept:
    cdef int number, byte, place, count
    for number in range(actions.pass_id, -1, -1):
        actions.first_ids[actions.moves[number].body] = number
    for byte in range(256):
        count = 0
        for place in range(8):
            if byte >> place & 1:
                actions.set_bits[byte][count] = place
                count += 1
        actions.bit_counts[byte] = count


cdef const Actions* actions_of(const PlayRules* rules) except NULL:
    cdef Actions* actions = built[kicker_key(rules)]
    cdef PlayRules switches = rules[0]
    if actions:
        return actions
    actions = <Actions*>calloc(1, sizeof(Actions))
    if not actions:
        raise MemoryError()
    switches.banned = 0
    actions.pass_id = generate_leads(actions.moves, DECK, &switches) - &actions.moves[0]
    assert actions.pass_id < MAX_DECK_MOVES
    actions.moves[actions.pass_id] = Move(0, NO_BODY)
    # Hands seldom hold a long plane, so the other plays get the first choice of slots.
    index_ids(actions, 0, MIN_PLANE)
    index_ids(actions, MIN_PLANE + 1, RANK_COUNT)
    index_rows(actions)
    built[kicker_key(rules)] = actions
    return actions


def all_plays(rules):
    """Every Play, as a tuple indexed by action id; the pass is last. Bans change nothing."""
    cdef PlayRules switches = rules_of(rules).switches
    cdef const Actions* actions = actions_of(&switches)
    key = kicker_key(&switches)
    if key not in play_lists:
        play_lists[key] = tuple(plays_of(actions.moves, &actions.moves[actions.pass_id] + 1))
    return play_lists[key]
