# Whether a position is settled without search. `surely_wins` tries each bound in turn.

from ddz_core.base.cards cimport Cards
from ddz_core.base.checks cimport check
from ddz_core.eval.bounds cimport Foes, Trick, combine_foes, margin_of, read_trick
from ddz_core.eval.context cimport EvalContext, load_hands, load_hands_for_goal, needs_more_plays, spare_doublings
from ddz_core.eval.node cimport ANY_PLAYS, OPEN, Node, has_goal, side_of, skip_passes, wins_by_going_out
from ddz_core.eval.profiles cimport MEMO_BITS, UNCLASSIFIED, Memo, Profile
from ddz_core.eval.run_outs cimport landlord_runs_out, peasants_run_out
from ddz_core.eval.shortcuts cimport FEEDING, FEWEST_PLAYS, IDLE_PARTNER, LAST_PLAY, OWN_BOMBS, RUN_OUT
from ddz_core.game.position_state cimport State, advance
from ddz_core.plays.classification cimport MAX_READINGS, find_readings
from ddz_core.plays.moves cimport NO_BODY, Body, beats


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
    return spare_doublings(context, node, side) < 0 and context.shortcuts & OWN_BOMBS != 0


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
