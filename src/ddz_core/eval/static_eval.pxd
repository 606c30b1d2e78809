# A look at a position without search: the profiles of its hands, and whether a side surely wins.
# Seat 0 is the landlord, and a side is 0 for the landlord and 1 for the others.

from libc.stdint cimport int8_t
from libc.stdlib cimport free

from ddz_core.plays.fewest_plays cimport Splitter
from ddz_core.plays.moves cimport Move, PlayRules
from ddz_core.eval.bounds cimport Foes, Trick, margin_of, meet_foes, read_trick
from ddz_core.eval.profiles cimport MEMO_BITS, Memo, Profile, Profiles, fit_profiles, profile_of, reset_profiles
from ddz_core.search.pruning cimport step
from ddz_core.eval.shortcuts cimport FEWEST_PLAYS
from ddz_core.game.state cimport State

cdef enum:
    OPEN = -1  # in place of a side: nobody is known to win
    ANY_PLAYS = 64  # more than a side can make

# One thread's view of the hands under one rule set.
cdef struct Glance:
    PlayRules rules
    int shortcuts
    void* splitter  # a Splitter of these rules, if a side's plays are ever limited
    Profiles caches[3]  # one a seat, so that a lookup never moves another seat's profile
    const Profile* hands[3]  # of the position last looked at; the third is NULL with two players

# A position as the search plays it. A side whose plays are limited loses unless it goes out within them.
cdef struct Scene:
    State state
    int8_t plays_left[2]  # by side; ANY_PLAYS for one of them at least
    int8_t margins[3]  # of each seat as a runner


cdef inline int side_of(int seat) noexcept nogil:
    return seat != 0


cdef inline Scene scene_of(const State* state) noexcept nogil:
    """With the landlord in seat 0, and no limit on plays."""
    cdef State turned = state[0]
    cdef Scene scene
    cdef int seat, players = state.players
    for seat in range(players):
        turned.hands[seat] = state.hands[(seat + state.landlord) % players]
    turned.landlord = 0
    turned.turn = (state.turn + players - state.landlord) % players
    turned.last_by = (state.last_by + players - state.landlord) % players
    scene.state = turned
    scene.plays_left[0] = scene.plays_left[1] = ANY_PLAYS
    return scene


cdef inline void play_on(Scene* child, const Scene* scene, Move move) noexcept nogil:
    cdef int side = side_of(scene.state.turn)
    child[0] = scene[0]
    child.plays_left[side] -= move.cards != 0 and scene.plays_left[side] != ANY_PLAYS
    step(&child.state, move)


cdef inline bint reset_glance(Glance* glance, const PlayRules* rules, int shortcuts, int bits) noexcept nogil:
    """Start with caches of 2 ** bits hands. The struct must be zeroed or in use. False if there is no memory."""
    glance.rules = rules[0]
    glance.shortcuts = shortcuts
    return (
        reset_profiles(&glance.caches[0], bits) and reset_profiles(&glance.caches[1], bits)
        and reset_profiles(&glance.caches[2], bits)
    )


cdef inline void free_glance(Glance* glance) noexcept nogil:
    cdef int seat
    for seat in range(3):
        free(glance.caches[seat].slots)
        glance.caches[seat].slots = NULL


cdef inline bint fit_glance(Glance* glance) noexcept nogil:
    return fit_profiles(&glance.caches[0]) and fit_profiles(&glance.caches[1]) and fit_profiles(&glance.caches[2])


cdef inline void look_again(Glance* glance, const State* state, int seat) noexcept nogil:
    """Turn to a position that differs from the last in no other seat's hand."""
    glance.hands[seat] = profile_of(&glance.caches[seat], state.hands[seat], &glance.rules)


cdef inline void look(Glance* glance, const State* state) noexcept nogil:
    cdef int seat
    glance.hands[2] = NULL
    for seat in range(state.players):
        look_again(glance, state, seat)


cdef inline bint is_too_slow(const Glance* glance, const Scene* scene, int side) noexcept nogil:
    """Whether each hand of that side, however it is split, needs more plays than the side has left."""
    cdef Profile* hand
    cdef int seat, left = scene.plays_left[side]
    if left <= 0 or not glance.shortcuts & FEWEST_PLAYS:
        return left <= 0
    for seat in range(side, scene.state.players if side else 1):
        hand = <Profile*>glance.hands[seat]
        if hand.splits.fewest_plays <= left:
            return False
        if not hand.fewest_plays:
            hand.fewest_plays = (<Splitter>glance.splitter).split(hand.hand)
        if hand.fewest_plays <= left:
            return False
    return True


cdef inline int landlord_margin(const Glance* glance, const Scene* scene) noexcept nogil:
    cdef Foes foes
    cdef Trick trick
    meet_foes(&foes, glance.hands[1], glance.hands[2])
    read_trick(&trick, &scene.state, 0)
    return margin_of(glance.hands[0], &foes, &trick, scene.plays_left[0], glance.shortcuts)


cdef inline int peasant_margin(const Glance* glance, const Scene* scene, int seat) noexcept nogil:
    """It doesn't depend on the partner's hand, so the search asks for the same one again and again."""
    cdef Profile* hand = <Profile*>glance.hands[seat]
    cdef Foes foes
    cdef Trick trick
    cdef int most_plays = scene.plays_left[1]
    if most_plays != ANY_PLAYS and scene.state.last_by == 3 - seat:
        most_plays = 0  # the partner may get to lead, and a margin doesn't count its plays
    read_trick(&trick, &scene.state, seat)
    cdef int terms = most_plays << 22 | trick.exposed << 6 | trick.offer << 2 | trick.behind << 1 | trick.free_plays
    cdef Memo* memo = &hand.memos[(scene.state.hands[0] + terms) * 0x9E3779B97F4A7C15ULL >> (64 - MEMO_BITS)]
    if memo.landlord != scene.state.hands[0] or memo.terms != terms:
        meet_foes(&foes, glance.hands[0], NULL)
        memo[0] = Memo(scene.state.hands[0], terms, margin_of(hand, &foes, &trick, most_plays, glance.shortcuts))
    return memo.margin


cdef inline bint surely_wins(const Glance* glance, Scene* scene, int side) noexcept nogil:
    """Whether the other side is too slow, or a seat of this one wins as a runner. If not, their margins are set."""
    cdef int seat
    if scene.plays_left[1 - side] != ANY_PLAYS and is_too_slow(glance, scene, 1 - side):
        return True
    if not side:
        scene.margins[0] = landlord_margin(glance, scene)
        return scene.margins[0] >= 0
    for seat in range(1, 2 + (scene.state.players == 3)):
        scene.margins[seat] = peasant_margin(glance, scene, seat)
        if scene.margins[seat] >= 0:
            return True
    return False


cdef inline int sure_winner(Glance* glance, Scene* scene) noexcept nogil:
    """A side, or OPEN. No hand may be empty."""
    look(glance, &scene.state)
    return 0 if surely_wins(glance, scene, 0) else 1 if surely_wins(glance, scene, 1) else OPEN
