# Sure wins, without search: the profiles of the hands, and whether a bound settles the position.

from libc.stdlib cimport free

from ddz_core.base.cards cimport count_ranks
from ddz_core.base.checks cimport check
from ddz_core.eval.bounds cimport Foes, Trick, combine_foes, margin_of, read_trick
from ddz_core.eval.node cimport ANY_PLAYS, OPEN, Node, side_of, wins_by_going_out
from ddz_core.eval.profiles cimport (
    MEMO_BITS, UNCLASSIFIED, Memo, Profile, Profiles, fit_profiles, profile_of, reset_profiles,
)
from ddz_core.eval.shortcuts cimport FEWEST_PLAYS, LAST_PLAY, OWN_BOMBS
from ddz_core.game.position_state cimport State
from ddz_core.plays.classification cimport MAX_READINGS, find_readings
from ddz_core.plays.fewest_plays cimport Splitter
from ddz_core.plays.moves cimport NO_BODY, Body, PlayRules, beats

# One thread's view of the hands under one rule set.
cdef struct EvalContext:
    PlayRules rules
    int shortcuts
    void* splitter  # a Splitter of these rules, if a side's plays are ever limited
    Profiles caches[3]  # one a seat, so that a lookup never moves another seat's profile
    const Profile* hands[3]  # of the position last loaded; the third is NULL with two players


cdef inline bint reset_context(EvalContext* context, const PlayRules* rules, int shortcuts, int bits) noexcept nogil:
    """Start with caches of 2 ** bits hands. The struct must be zeroed or in use. False if there is no memory."""
    context.rules = rules[0]
    context.shortcuts = shortcuts
    return (
        reset_profiles(&context.caches[0], bits) and reset_profiles(&context.caches[1], bits)
        and reset_profiles(&context.caches[2], bits)
    )


cdef inline void free_context(EvalContext* context) noexcept nogil:
    cdef int seat
    for seat in range(3):
        free(context.caches[seat].slots)
        context.caches[seat].slots = NULL


cdef inline bint grow_caches(EvalContext* context) noexcept nogil:
    return fit_profiles(&context.caches[0]) and fit_profiles(&context.caches[1]) and fit_profiles(&context.caches[2])


cdef inline void reload_hand(EvalContext* context, const State* state, int seat) noexcept nogil:
    """Turn to a position that differs from the last in no other seat's hand."""
    context.hands[seat] = profile_of(&context.caches[seat], state.hands[seat], &context.rules)


cdef inline void load_hands(EvalContext* context, const State* state) noexcept nogil:
    cdef int seat
    context.hands[2] = NULL
    for seat in range(state.players):
        reload_hand(context, state, seat)


cdef inline bint is_too_slow(const EvalContext* context, const Node* node, int side) noexcept nogil:
    """Whether each hand of that side, however it is split, needs more plays than the side has left.

    Worked: 3456799 is 34567 and 99 at best, so it can't go out in one play.
    """
    cdef Profile* hand
    cdef int seat, left = node.plays_left[side]
    if left <= 0 or not context.shortcuts & FEWEST_PLAYS:
        return left <= 0
    for seat in range(side, node.state.players if side else 1):
        hand = <Profile*>context.hands[seat]
        if hand.splits.fewest_plays <= left:
            return False
        if not hand.fewest_plays:
            hand.fewest_plays = (<Splitter>context.splitter).split(hand.hand)
        if hand.fewest_plays <= left:
            return False
    return True


cdef inline bint lacks_bombs(const EvalContext* context, const Node* node, int side) noexcept nogil:
    """Whether that side can't get the doublings that are due.

    Nobody ever has to play a bomb: a reply may be a pass, and a lead a single. So its foes can hold the side to its
    own bombs and a spring. Worked: 5555K against 77779 is worth one doubling at most, whatever the sevens could add.
    """
    cdef int seat, doublings = node.spring > 0
    for seat in range(side, node.state.players if side else 1):
        doublings += count_ranks(context.hands[seat].bombs)
    return doublings < node.due[side] and context.shortcuts & OWN_BOMBS != 0


cdef inline bint has_last_play(const EvalContext* context, const Node* node) noexcept nogil:
    """Whether the mover's whole hand is a play that it may make now. Worked: 999K on a table of 777+3."""
    cdef Profile* hand = <Profile*>context.hands[node.state.turn]
    cdef Body readings[MAX_READINGS]
    if hand.whole == UNCLASSIFIED:
        hand.whole = readings[0] if find_readings(readings, hand.hand, &context.rules) else NO_BODY
    cdef Body whole = hand.whole
    return (
        whole != NO_BODY and (node.state.last == NO_BODY or beats(whole, node.state.last))
        and wins_by_going_out(node, whole) and context.shortcuts & LAST_PLAY != 0
    )


cdef inline int landlord_margin(const EvalContext* context, const Node* node) noexcept nogil:
    cdef Foes foes
    cdef Trick trick
    combine_foes(&foes, context.hands[1], context.hands[2])
    read_trick(&trick, &node.state, 0)
    return margin_of(context.hands[0], &foes, &trick, node.plays_left[0], node.due[0], context.shortcuts)


cdef inline int peasant_margin(const EvalContext* context, const Node* node, int seat) noexcept nogil:
    """It doesn't depend on the partner's hand, so the search asks for the same one again and again."""
    cdef Profile* hand = <Profile*>context.hands[seat]
    cdef Foes foes
    cdef Trick trick
    cdef int most_plays = node.plays_left[1]
    if (most_plays != ANY_PLAYS or node.due[1]) and node.state.last_by == 3 - seat:
        most_plays = 0  # the partner may get to lead: a margin doesn't count its plays, and it may go out too soon
    read_trick(&trick, &node.state, seat)
    cdef int terms = (
        node.due[1] << 25 | most_plays << 18 | trick.exposed << 6 | trick.offer << 2 | trick.behind << 1
        | trick.free_plays
    )  # each field as wide as its values
    cdef Memo* memo = &hand.memos[(node.state.hands[0] + terms) * 0x9E3779B97F4A7C15ULL >> (64 - MEMO_BITS)]
    if memo.landlord != node.state.hands[0] or memo.terms != terms:
        combine_foes(&foes, context.hands[0], NULL)
        memo[0] = Memo(
            node.state.hands[0], terms, margin_of(hand, &foes, &trick, most_plays, node.due[1], context.shortcuts)
        )
    return memo.margin


cdef inline bint surely_wins(const EvalContext* context, Node* node, int side) noexcept nogil:
    """Whether the other side must miss its goal, or a seat of this one surely wins. If not, their margins are set."""
    cdef int seat
    if node.plays_left[1 - side] != ANY_PLAYS and is_too_slow(context, node, 1 - side):
        return True
    if node.due[1 - side] and lacks_bombs(context, node, 1 - side):
        return True
    if side_of(node.state.turn) == side and has_last_play(context, node):
        return True
    if not side:
        node.margins[0] = landlord_margin(context, node)
        return node.margins[0] >= 0
    for seat in range(1, 2 + (node.state.players == 3)):
        node.margins[seat] = peasant_margin(context, node, seat)
        if node.margins[seat] >= 0:
            return True
    return False


cdef inline int sure_winner(EvalContext* context, Node* node) noexcept nogil:
    """A side, or OPEN. No hand may be empty."""
    check(node.state.hands[node.state.last_by] != 0)
    load_hands(context, &node.state)
    return 0 if surely_wins(context, node, 0) else 1 if surely_wins(context, node, 1) else OPEN
