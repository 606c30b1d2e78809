# Sure wins, without search: the profiles of the hands, and whether a bound settles the position.

from libc.stdlib cimport free

from ddz_core.base.cards cimport Cards, Ranks, at_least, card, count_ranks, highest_rank, without
from ddz_core.base.checks cimport check
from ddz_core.eval.bounds cimport Foes, Trick, combine_foes, margin_of, read_trick
from ddz_core.eval.chains cimport loose_ranks
from ddz_core.eval.node cimport ANY_PLAYS, OPEN, Node, has_goal, side_of, skip_passes, wins_by_going_out
from ddz_core.eval.profiles cimport (
    HURRIED, MEMO_BITS, TIGHT, UNCLASSIFIED, Memo, Profile, Profiles, count_from, fit_profiles, locked_bombs,
    locked_profile_of, profile_of, reset_profiles, slot_of,
)
from ddz_core.eval.run_outs cimport landlord_runs_out, peasants_run_out
from ddz_core.eval.shortcuts cimport (
    FEEDING, FEWEST_PLAYS, IDLE_PARTNER, LAST_PLAY, LOCKED_BOMBS, NO_SPARE_PLAY, OWN_BOMBS, RUN_OUT,
)
from ddz_core.eval.splits cimport bombs_of, without_bombs
from ddz_core.game.position_state cimport State, advance
from ddz_core.plays.classification cimport MAX_READINGS, find_readings
from ddz_core.plays.fewest_plays cimport Splitter
from ddz_core.plays.moves cimport NO_BODY, Body, PlayRules, beats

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


cdef inline bint must_keep_bombs(const EvalContext* context, const Node* node, int side) noexcept nogil:
    """Locked bombs: whether that side needs every bomb that it holds, unless its foes play one.

    Its foes can then count on those cards beating one play as a bomb, and never as singles, pairs or kickers.
    Worked: with a doubling due, 4BR can't take back two singles with its jokers.
    """
    cdef int seat, doublings = node.spring > 0
    for seat in range(side, node.state.players if side else 1):
        doublings += count_ranks(bombs_of(node.state.hands[seat], &context.rules))
    return doublings == node.due[side] and context.shortcuts & LOCKED_BOMBS != 0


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


cdef inline bint is_too_slow(const EvalContext* context, const Node* node, int side) noexcept nogil:
    """Whether each hand of that side needs more plays than the side has left."""
    cdef int seat, left = node.plays_left[side]
    if left <= 0 or not context.shortcuts & FEWEST_PLAYS:
        return left <= 0
    for seat in range(side, node.state.players if side else 1):
        if not needs_more_plays(context, seat, left):
            return False
    return True


cdef inline void drop_idle_partner(EvalContext* context, Node* node) noexcept nogil:
    """Idle partner: a peasant that can't go out within the limit, beside one that has no play to spare, can only pass.

    That stays so, since a play takes one off the limit and at most one off what a hand needs. So unless the trick is
    the idle one's, the game is one of two players. The node is the one last loaded, and is loaded again.

    Worked: with two plays left, 55K must make both, so its partner's 4789 might as well not be there.
    """
    cdef State* state = &node.state
    cdef int idle, left = node.plays_left[1]
    if state.players == 2 or node.due[1] or not context.shortcuts & IDLE_PARTNER:
        return
    for idle in range(1, 3):
        if state.last_by == idle:
            continue
        if needs_more_plays(context, 3 - idle, left - 1) and needs_more_plays(context, idle, left):
            if state.turn == idle:
                advance(state, 0, NO_BODY)
            state.hands[1], state.hands[2] = state.hands[3 - idle], 0
            state.players, state.turn, state.last_by = 2, side_of(state.turn), side_of(state.last_by)
            skip_passes(state)
            load_hands_for_goal(context, node)
            return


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


cdef inline int landlord_margin(const EvalContext* context, const Node* node, bint is_thorough) noexcept nogil:
    cdef Foes foes
    cdef Trick trick
    cdef int at
    combine_foes(&foes, context.hands[1], context.hands[2])
    if node.plays_left[1] != ANY_PLAYS and context.shortcuts & FEWEST_PLAYS:
        for at in range(foes.count):
            foes.too_slow |= needs_more_plays(context, 1 + at, node.plays_left[1]) << at
    read_trick(&trick, &node.state, 0)
    return margin_of(context.hands[0], &foes, &trick, node.plays_left[0], node.due[0], context.shortcuts, is_thorough)


cdef inline int peasant_margin(const EvalContext* context, const Node* node, int seat, bint is_thorough) noexcept nogil:
    """It doesn't depend on the partner's hand, so the search asks for the same one again and again."""
    cdef Profile* hand = <Profile*>context.hands[seat]
    cdef Foes foes
    cdef Trick trick
    cdef int most_plays = node.plays_left[1]
    cdef Cards landlord = context.hands[0].key
    read_trick(&trick, &node.state, seat)
    cdef int terms = (
        is_thorough << 30 | node.due[1] << 25 | most_plays << 18 | trick.exposed << 6 | trick.offer << 2
        | trick.behind << 1 | trick.free_plays
    )  # each field as wide as its values
    cdef Memo* memo = &hand.memos[(landlord + terms) * 0x9E3779B97F4A7C15ULL >> (64 - MEMO_BITS)]
    if memo.landlord != landlord or memo.terms != terms:
        combine_foes(&foes, context.hands[0], NULL)
        memo[0] = Memo(
            landlord, terms, margin_of(hand, &foes, &trick, most_plays, node.due[1], context.shortcuts, is_thorough)
        )
    if (most_plays != ANY_PLAYS or node.due[1]) and node.state.last_by == 3 - seat:
        # The partner may get to lead: a margin doesn't count its plays, and it may go out too soon.
        return min(memo.margin, -1)
    return memo.margin


cdef inline bint runs_out(const EvalContext* context, const Node* node, int side) noexcept nogil:
    """It counts neither plays nor bombs, so that side must have no goal."""
    if node.plays_left[side] != ANY_PLAYS or node.due[side] or not context.shortcuts & RUN_OUT:
        return False
    if not side:
        return landlord_runs_out(context.hands)
    return peasants_run_out(context.hands, &node.state, &context.rules, context.shortcuts & FEEDING != 0)


cdef inline bint surely_wins(const EvalContext* context, Node* node, int side, bint is_thorough) noexcept nogil:
    """Whether the other side must miss its goal, or a seat of this one surely wins. If not, their margins are set.

    For a side that is unlikely to win, it doesn't pay to be thorough.
    """
    cdef int seat
    if node.plays_left[1 - side] != ANY_PLAYS and is_too_slow(context, node, 1 - side):
        return True
    if node.due[1 - side] and lacks_bombs(context, node, 1 - side):
        return True
    if side_of(node.state.turn) == side and has_last_play(context, node):
        return True
    if runs_out(context, node, side):
        return True
    if not side:
        node.margins[0] = landlord_margin(context, node, is_thorough)
        return node.margins[0] >= 0
    for seat in range(1, 2 + (node.state.players == 3)):
        node.margins[seat] = peasant_margin(context, node, seat, is_thorough)
        if node.margins[seat] >= 0:
            return True
    return False


cdef inline int sure_winner(EvalContext* context, Node* node) noexcept nogil:
    """A side, or OPEN. No hand may be empty."""
    check(node.state.hands[node.state.last_by] != 0)
    if has_goal(node):
        load_hands_for_goal(context, node)
    else:
        load_hands(context, &node.state)
    return 0 if surely_wins(context, node, 0, True) else 1 if surely_wins(context, node, 1, True) else OPEN
