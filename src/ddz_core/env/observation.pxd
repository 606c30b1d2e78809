# What a seat knows, as int8 features: those that DouZero's and RLCard's networks take, and our own.
#
# Some cards are a plane of 54 entries: four a rank, of which the first n are 1 for n cards, then the jokers.

from libc.stdint cimport int8_t
from libc.string cimport memcpy, memset

from ddz_core.base.cards cimport BLACK_JOKER, MAX_HAND, RED_JOKER, TWO, Cards, card, count_of
from ddz_core.base.checks cimport check
from ddz_core.game.bidding cimport bidder_at
from ddz_core.game.doubling cimport doubler_at, has_doubled, has_super_doubled
from ddz_core.game.game_state cimport (
    DEALT, LEAST_SHOWN, MOST_SHOWN, NO_SEAT, OVER, ROB, SEATS, TOP_BID, GameRules, GameState, cards_left, on_table,
    recent_cards, surely_played,
)
from ddz_core.game.infoset cimport kitty_left, known_in, unseen_by

cdef extern from "env/planes.h" nogil:
    const int8_t TWO_RANKS "ddz_two_ranks" [256][8]

cdef enum:
    PLANE_SIZE = 54
    BOMB_COUNTS = 15
    RECENT = 15  # moves
    RLCARD_RECENT = 9
    HISTORY_SIZE = RECENT * PLANE_SIZE
    LANDLORD_STATE = 319
    PEASANT_STATE = 430
    FULL_STATE = 555
    KNOWN_STATE = 678
    RLCARD_LANDLORD = 790
    RLCARD_PEASANT = 901

# All that the features are made of. Players are numbered by role: the landlord is 0, and 1 plays after it.
cdef struct Observation:
    Cards hand
    Cards others
    Cards table
    Cards played[SEATS]
    Cards latest[SEATS]  # each one's latest move
    Cards recent[RECENT]  # everyone's moves, the latest last
    int sizes[SEATS]
    int role
    int bombs


cdef inline void observe(Observation* obs, const GameState* game, int seat, const GameRules* rules) noexcept nogil:
    """From a game or an infoset that has a landlord."""
    cdef int at, landlord = game.state.landlord
    check(landlord != NO_SEAT)
    obs.hand = game.state.hands[seat]
    obs.others = unseen_by(game, seat)
    for at in range(RECENT):
        obs.recent[at] = recent_cards(game, RECENT - at, rules)
    obs.table = obs.recent[RECENT - 1] or obs.recent[RECENT - 2]
    for at in range(SEATS):
        obs.played[at] = game.played[(landlord + at) % SEATS]
        obs.sizes[at] = cards_left(game, (landlord + at) % SEATS)
        obs.latest[(game.move_count + at) % SEATS] = obs.recent[RECENT - SEATS + at]
    obs.role = (seat + SEATS - landlord) % SEATS
    obs.bombs = game.bombs
    if game.is_joined:
        for at in range(SEATS):
            obs.played[at] = surely_played(game, (landlord + at) % SEATS, rules)
            obs.latest[(game.state.turn + SEATS - landlord + at) % SEATS] = obs.recent[RECENT - SEATS + at]


# Each of these returns the end of what it wrote.

cdef inline int8_t* write_plane(int8_t* out, Cards cards) noexcept nogil:
    cdef int byte
    for byte in range(TWO // 2):
        memcpy(out + 8 * byte, TWO_RANKS[(cards >> (8 * byte)) & 255], 8)
    memcpy(out + 4 * TWO, TWO_RANKS[count_of(cards, TWO)], 4)
    out[PLANE_SIZE - 2] = count_of(cards, BLACK_JOKER)
    out[PLANE_SIZE - 1] = count_of(cards, RED_JOKER)
    return out + PLANE_SIZE


cdef inline int8_t* write_one_hot(int8_t* out, int hot, int size) noexcept nogil:
    check(0 <= hot < size)
    memset(out, 0, size)
    out[hot] = 1
    return out + size


cdef inline int8_t* write_size(int8_t* out, int size, int most) noexcept nogil:
    """An empty hand looks like a full one, as it does in both peers."""
    return write_one_hot(out, (size or most) - 1, most)


cdef inline int8_t* write_recent(int8_t* out, const Observation* obs, int count) noexcept nogil:
    cdef int at
    for at in range(RECENT - count, RECENT):
        out = write_plane(out, obs.recent[at])
    return out


cdef inline int8_t* write_played(int8_t* out, const Observation* obs) noexcept nogil:
    """For the landlord, the peasant before it comes first; for a peasant, the landlord. So too in `write_rest`."""
    out = write_plane(out, obs.played[0 if obs.role else 2])
    return write_plane(out, obs.played[SEATS - obs.role if obs.role else 1])


cdef inline int8_t* write_rest(int8_t* out, const Observation* obs) noexcept nogil:
    if not obs.role:
        return write_size(write_size(out, obs.sizes[2], DEALT), obs.sizes[1], DEALT)
    out = write_plane(write_plane(out, obs.latest[0]), obs.latest[SEATS - obs.role])
    return write_size(write_size(out, obs.sizes[0], MAX_HAND), obs.sizes[SEATS - obs.role], DEALT)


cdef inline int8_t* write_douzero(int8_t* out, const Observation* obs) noexcept nogil:
    """DouZero's `x_no_action`: LANDLORD_STATE or PEASANT_STATE entries."""
    out = write_plane(write_plane(out, obs.hand), obs.others)
    if obs.role:
        out = write_plane(write_played(out, obs), obs.table)
    else:
        out = write_played(write_plane(out, obs.table), obs)
    return write_one_hot(write_rest(out, obs), obs.bombs, BOMB_COUNTS)


cdef inline int8_t* write_rlcard(int8_t* out, const Observation* obs) noexcept nogil:
    """RLCard's `obs`: RLCARD_LANDLORD or RLCARD_PEASANT entries."""
    out = write_plane(write_plane(write_plane(out, obs.hand), obs.others), obs.table)
    return write_rest(write_played(write_recent(out, obs, RLCARD_RECENT), obs), obs)


cdef inline void write_bidding(int8_t* out, const GameState* game, int seat) noexcept nogil:
    """Ours, since DouZero has no bidding; `out` must be zeroed.

    The hand, the unseen cards, then four entries for each player from `seat` on: whether it has passed, bid 1,
    bid 2 and bid 3. Where players rob, a call stands for bid 1 and a rob for bid 2.
    """
    cdef int at, bid
    out = write_plane(write_plane(out, game.state.hands[seat]), unseen_by(game, seat))
    for at in range(game.bid_count):
        bid = game.bids[at] - TOP_BID * (game.bids[at] > TOP_BID)
        out[(bidder_at(game, at) + SEATS - seat) % SEATS * (TOP_BID + 1) + bid] = 1


cdef inline void write_features(
    int8_t* state, int8_t* history, const GameState* game, int seat, const GameRules* rules
) noexcept nogil:
    """Writes PEASANT_STATE entries, padded with zeros, and HISTORY_SIZE entries."""
    cdef Observation obs
    if game.state.landlord == NO_SEAT:
        memset(state, 0, PEASANT_STATE)
        memset(history, 0, HISTORY_SIZE)
        write_bidding(state, game, seat)
        return
    observe(&obs, game, seat, rules)
    memset(state + LANDLORD_STATE, 0, PEASANT_STATE - LANDLORD_STATE)
    write_douzero(state, &obs)
    write_recent(history, &obs, RECENT)


cdef inline int8_t* write_seat(int8_t* out, int other, int seat, bint is_known) noexcept nogil:
    """Three entries, from `seat` on; `out` must be zeroed."""
    if is_known:
        out[(other + SEATS - seat) % SEATS] = 1
    return out + SEATS


cdef inline int8_t* write_stake(int8_t* out, const GameState* game, int seat) noexcept nogil:
    """Each player's bids and doubles, from `seat` on, then the bid and the bombs; `out` must be zeroed."""
    cdef int at, doubler
    for at in range(game.bid_count):
        out[(bidder_at(game, at) + SEATS - seat) % SEATS * (ROB + 1) + game.bids[at]] = 1
    out += SEATS * (ROB + 1)
    for at in range(game.double_count):
        doubler = doubler_at(game, at)
        out[(doubler + SEATS - seat) % SEATS * 2 + has_doubled(game, doubler)] = 1
    out += SEATS * 2
    for at in range(5):
        out[at] = game.bid == (8 if at == 4 else at + 1)
    return write_one_hot(out + 5, game.bombs, BOMB_COUNTS)


cdef inline void write_full_features(
    int8_t* state, int8_t* history, const GameState* game, int seat, const GameRules* rules
) noexcept nogil:
    """Writes FULL_STATE and HISTORY_SIZE entries. They mean the same for each seat, and in each phase."""
    cdef bint has_landlord = game.state.landlord != NO_SEAT
    cdef Cards table = on_table(game, rules).cards
    cdef int8_t* out = write_plane(write_plane(state, game.state.hands[seat]), unseen_by(game, seat))
    cdef int at
    out = write_plane(write_plane(out, game.kitty if has_landlord else 0), kitty_left(game))
    out = write_plane(out, table)
    for at in range(SEATS):
        out = write_plane(out, surely_played(game, (seat + at) % SEATS, rules))
    memset(out, 0, state + FULL_STATE - out)
    for at in range(SEATS):
        out = write_one_hot(out, cards_left(game, (seat + at) % SEATS), MAX_HAND + 1)
    out = write_one_hot(out, game.phase, OVER + 1)
    out = write_seat(out, game.state.turn, seat, True)
    out = write_seat(out, game.state.landlord, seat, has_landlord)
    out = write_seat(out, game.state.last_by, seat, table != 0)
    out = write_seat(out, game.first_bidder, seat, game.bid_count > 0)
    out = write_stake(out, game, seat)
    check(out == state + FULL_STATE)
    for at in range(RECENT):
        history = write_plane(history, recent_cards(game, RECENT - at, rules))


cdef inline void write_known(int8_t* state, const GameState* game, int seat, bint is_infoset) noexcept nogil:
    """Writes the KNOWN_STATE - FULL_STATE entries that follow those of `write_full_features`.

    The cards that the next seat and the previous one are known to hold; then for each player from `seat` on, whether it
    shows its hand for 2, 3, 4 or 5, and whether its double was a super double.
    """
    cdef int8_t* out = state
    cdef int step, other, multiplier
    for step in range(1, SEATS):
        other = (seat + step) % SEATS
        if is_infoset or game.shown[other]:
            out = write_plane(out, known_in(game, other))
        else:
            out = write_plane(out, kitty_left(game) if other == game.state.landlord else 0)
    for step in range(SEATS):
        other = (seat + step) % SEATS
        for multiplier in range(LEAST_SHOWN, MOST_SHOWN + 1):
            out[0] = game.shown[other] == multiplier
            out += 1
        out[0] = has_super_doubled(game, other)
        out += 1
    check(out == state + KNOWN_STATE - FULL_STATE)


cdef inline Cards cards_for_bid(int bid) noexcept nogil:
    return bid * card(0) if bid <= TOP_BID else (bid - TOP_BID) * card(1)


cdef inline int8_t* write_action(int8_t* out, int action, const GameRules* rules) noexcept nogil:
    """A play's cards. A bid of n looks like n threes; a call, a rob and the two doubles like one to four fours."""
    cdef int bid = action - rules.actions.pass_id
    return write_plane(out, cards_for_bid(bid) if bid > 0 else rules.actions.moves[action].cards)
