# One thread's profiles of the hands in a position, and loading those that suit its goal.

from libc.stdlib cimport free

from ddz_core.base.cards cimport Cards, Ranks, at_least, card, count_ranks, highest_rank, without
from ddz_core.eval.chains cimport loose_ranks
from ddz_core.eval.node cimport ANY_PLAYS, Node, has_goal, side_of
from ddz_core.eval.profiles cimport (
    HURRIED, TIGHT, Profile, Profiles, count_from, fit_profiles, locked_bombs, locked_profile_of, profile_of,
    reset_profiles, slot_of,
)
from ddz_core.eval.shortcuts cimport LOCKED_BOMBS, NO_SPARE_PLAY
from ddz_core.eval.splits cimport bombs_of, without_bombs
from ddz_core.game.position_state cimport State
from ddz_core.plays.fewest_plays cimport Splitter
from ddz_core.plays.moves cimport PlayRules

cdef enum:
    TIGHTENED_RANKS = 6  # the highest of a hand; the lower ones seldom steal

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


cdef inline int spare_doublings(const EvalContext* context, const Node* node, int side) noexcept nogil:
    """That side's own bombs and its chance of a spring, less the doublings that are due."""
    cdef int seat, doublings = node.spring > 0
    for seat in range(side, node.state.players if side else 1):
        doublings += count_ranks(bombs_of(node.state.hands[seat], &context.rules))
    return doublings - node.due[side]


cdef inline bint must_keep_bombs(const EvalContext* context, const Node* node, int side) noexcept nogil:
    """Locked bombs: whether that side needs every bomb that it holds, unless its foes play one.

    Its foes can then count on those cards beating one play as a bomb, and never as singles, pairs or kickers.
    Worked: with a doubling due, 4BR can't take back two singles with its jokers.
    """
    return spare_doublings(context, node, side) == 0 and context.shortcuts & LOCKED_BOMBS != 0


cdef inline void tighten(EvalContext* context, int seat, int plays) noexcept nogil:
    """No spare play: a hand with just the plays that it needs can make only those of its shortest splits.

    A single is in none of them if the rest of the hand needs as many plays as the whole. Its foes needn't fear that
    single, now or later. Worked: 45678AA, with two plays left, can't beat a K.
    """
    cdef const Profile* hand = context.hands[seat]
    cdef Profile* slot = slot_of(&context.caches[seat], hand.key | TIGHT)
    context.hands[seat] = slot
    if slot.key == hand.key | TIGHT:
        return
    cdef Ranks ranks = at_least(hand.hand, 1)
    cdef Ranks tied = at_least(hand.hand, 2) | ranks & ~loose_ranks(hand.hand)  # the others are likely singles
    cdef int rank, _tried
    slot[0] = hand[0]
    slot.key |= TIGHT
    for _tried in range(TIGHTENED_RANKS):
        if not ranks:
            break
        rank = highest_rank(ranks)
        ranks -= card(rank)
        if tied & card(rank) and not are_enough(context, slot, slot.hand - card(rank), plays - 1):
            slot.no_singles |= card(rank)
    slot.cards_from = count_from(without(slot.hand, slot.no_singles))


cdef inline bint are_enough(const EvalContext* context, const Profile* hand, Cards cards, int plays) noexcept nogil:
    """Whether so many plays empty those cards and the hand's locked bombs."""
    return (<Splitter>context.splitter).fits(cards, plays - count_ranks(locked_bombs(hand)))


cdef inline Cards profile_key(const Node* node, int seat) noexcept nogil:
    return node.state.hands[seat] | (0 if node.plays_left[side_of(seat)] == ANY_PLAYS else HURRIED)


cdef inline void load_hands_for_goal(EvalContext* context, const Node* node) noexcept nogil:
    """As `load_hands`, with the profiles that suit the node's goal."""
    cdef int seat, side = node.due[1] > 0
    cdef bint keeps_bombs = node.due[side] and must_keep_bombs(context, node, side)
    cdef Cards key
    cdef Ranks bombs
    context.hands[2] = NULL
    for seat in range(node.state.players):
        key = profile_key(node, seat)
        bombs = bombs_of(node.state.hands[seat], &context.rules) if keeps_bombs and side_of(seat) == side else 0
        if bombs and without_bombs(node.state.hands[seat], bombs):
            context.hands[seat] = locked_profile_of(&context.caches[seat], key, &context.rules)
        else:
            context.hands[seat] = profile_of(&context.caches[seat], key, &context.rules)
    side = node.plays_left[1] != ANY_PLAYS
    cdef int left = node.plays_left[side]
    if left != ANY_PLAYS and (side == 0 or node.state.players == 2) and context.shortcuts & NO_SPARE_PLAY:
        if needs_more_plays(context, side, left - 1) and not needs_more_plays(context, side, left):
            tighten(context, side, left)


cdef inline void load_child(EvalContext* context, const Node* child, const Node* parent) noexcept nogil:
    """Turn to a child, from its parent or from another of its children."""
    if has_goal(parent):
        load_hands_for_goal(context, child)
    else:
        reload_hand(context, &child.state, parent.state.turn)


cdef inline bint needs_more_plays(const EvalContext* context, int seat, int plays) noexcept nogil:
    """Whether that hand does, however it is split.

    Worked: 3456799 is 34567 and 99 at best, so it needs more than one play.
    """
    cdef Profile* hand = <Profile*>context.hands[seat]
    if hand.needed_plays <= plays < hand.enough_plays:
        if are_enough(context, hand, hand.hand, plays):
            hand.enough_plays = plays
        else:
            hand.needed_plays = plays + 1
    return hand.needed_plays > plays
