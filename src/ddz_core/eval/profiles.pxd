# What the bounds and the evaluator need to know of one hand alone, and a cache of it.

from libc.stdint cimport int8_t, uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ddz_core.base.cards cimport JOKERS, Cards, Ranks, at_least, count_ranks, lowest_rank, size_of
from ddz_core.base.checks cimport check
from ddz_core.base.simd cimport Lanes, count_below, fill, minus, smaller, spread, sum_upwards
from ddz_core.base.system cimport prefetch
from ddz_core.eval.splits cimport (
    KEPT_SPLITS, MAX_LONG_PLAYS, Splits, add_long_plays, bombs_of, drop_lowest, extend_splits, start_splits,
    without_bombs,
)
from ddz_core.plays.moves cimport NO_BODY, Body, Move, PlayRules
from ddz_core.plays.play_floors cimport most_kickers

cdef enum:
    MAX_PROFILE_BITS = 12
    NEAR_PROFILE_BITS = 9  # a cache up to this size stays near the CPU
    MEMO_BITS = 3
    UNCLASSIFIED = 0xFFFF
    HURRIED_PLAY_COST = 8

# A profile's key is its hand, and above that these flags, for a side that has a goal.
cdef extern from *:
    const Cards HURRIED "(1ULL << 60)"  # its splits are chosen for having few plays
    const Cards LOCKED "(1ULL << 61)"  # its bombs can't be broken up: each split is one of its other cards, and them
    const Cards TIGHT "(1ULL << 62)"  # it has no play to spare

# A margin of the hand as a peasant's, and all else that it depends on.
cdef struct Memo:
    Cards landlord  # the key of its profile
    int terms
    int margin

cdef struct Profile:
    Cards key
    Cards hand  # without its locked bombs
    Ranks bombs
    Ranks no_singles  # some ranks of which a tight hand can play no single
    Lanes cards_from  # by rank: the cards of that rank or higher, without those
    Lanes pairs_below  # the pairs of lower rank, a four being two
    Lanes forced_singles  # however the hand is split, it has this many singles of that rank or lower
    Lanes forced_short  # the same for singles and pairs together
    Body whole  # the play that the whole hand is, or NO_BODY; UNCLASSIFIED until somebody needs it
    uint8_t size
    uint8_t needed_plays  # a floor for its fewest plays, and a ceiling; they close in when somebody needs that
    uint8_t enough_plays
    int8_t short_plays  # the fewest singles and pairs of its splits; -1 until somebody needs it
    Splits splits
    Memo memos[1 << MEMO_BITS]

# A profile stays in its place until the next call of `profile_of` on the same cache.
cdef struct Profiles:
    Profile* slots
    int bits
    int misses


cdef inline Lanes count_from(Cards cards) noexcept nogil:
    """By rank, the cards of that rank or higher."""
    return minus(fill(size_of(cards)), count_below(cards))


cdef inline Profile* slot_of(const Profiles* cache, Cards key) noexcept nogil:
    return &cache.slots[key * 0x9E3779B97F4A7C15ULL >> (64 - cache.bits)]


cdef inline bint reset_profiles(Profiles* cache, int bits) noexcept nogil:
    """Empty the cache and give it 2 ** bits slots. False, and unchanged, if there is no memory."""
    cdef Profile* slots = <Profile*>malloc(sizeof(Profile) << bits)
    cdef int slot
    if not slots:
        return False
    for slot in range(1 << bits):
        slots[slot].key = ~(<Cards>0)
    free(cache.slots)
    cache[0] = Profiles(slots, bits, 0)
    return True


cdef inline bint fit_profiles(Profiles* cache) noexcept nogil:
    """Grow the cache if it misses often, and keep what it has. False if there is no memory."""
    cdef Profiles old = cache[0]
    cdef int slot
    if cache.bits >= MAX_PROFILE_BITS or cache.misses <= 1 << cache.bits:
        return True
    cache.slots = NULL
    if not reset_profiles(cache, min(old.bits + 2, MAX_PROFILE_BITS)):
        cache[0] = old
        return False
    for slot in range(1 << old.bits):
        if old.slots[slot].key != ~(<Cards>0):
            slot_of(cache, old.slots[slot].key)[0] = old.slots[slot]
    free(old.slots)
    return True


cdef inline void prefetch_profile(const Profiles* cache, Cards key) noexcept nogil:
    """The part that the bounds always read."""
    cdef int line
    for line in range(4):
        prefetch(<char*>slot_of(cache, key) + 64 * line)


cdef inline const Profile* profile_of(Profiles* cache, Cards key, const PlayRules* rules) noexcept nogil:
    """The key isn't LOCKED."""
    cdef Profile* slot = slot_of(cache, key)
    if slot.key != key:
        build_profile(slot, cache, key, rules)
    return slot


cdef inline const Profile* locked_profile_of(Profiles* cache, Cards key, const PlayRules* rules) noexcept nogil:
    cdef Profile* slot = slot_of(cache, key | LOCKED)
    if slot.key != key | LOCKED:
        build_locked_profile(slot, cache, key | LOCKED, rules)
    return slot


cdef inline Cards cards_of_key(Cards key) noexcept nogil:
    return key & ~(HURRIED | LOCKED | TIGHT)


cdef inline Ranks locked_bombs(const Profile* hand) noexcept nogil:
    return hand.bombs if hand.key & LOCKED else 0


cdef inline void build_locked_profile(Profile* slot, Profiles* cache, Cards key, const PlayRules* rules) noexcept nogil:
    """The hand has a bomb, and some other card."""
    cdef Cards hand = cards_of_key(key)
    cdef Ranks bombs = bombs_of(hand, rules)
    cdef Profile made = profile_of(cache, without_bombs(hand, bombs) | key & HURRIED, rules)[0]
    cdef int at
    check(bombs != 0 and made.hand != 0 and made.bombs == 0)
    made.key = key
    made.size = size_of(hand)
    made.bombs = bombs
    made.needed_plays += count_ranks(bombs)
    made.enough_plays += count_ranks(bombs)
    made.whole = NO_BODY
    memset(made.memos, 0, sizeof(made.memos))
    made.splits.fewest_plays += count_ranks(bombs)
    for at in range(made.splits.count):
        made.splits.best[at].bombs = count_ranks(bombs)
        made.splits.best[at].lowest_bomb = lowest_rank(bombs)
        made.splits.best[at].plays += count_ranks(bombs)
    slot[0] = made


cdef inline void build_profile(Profile* slot, Profiles* cache, Cards key, const PlayRules* rules) noexcept nogil:
    cdef Cards hand = cards_of_key(key)
    # Without its straights and pair chains, a split is rid of a lone card or a pair only as a kicker or in
    # the rocket; the lowest go first. The least over all ways to take out chains is therefore a floor for every
    # split, under any rules.
    cdef int kickers = most_kickers(hand)
    cdef Ranks ranks = at_least(hand, 1) & ~(JOKERS if hand & JOKERS == JOKERS else 0)
    cdef Profile made
    cdef const Profile* rest
    cdef Move plays[MAX_LONG_PLAYS]
    cdef int at, count = add_long_plays(plays, hand, rules) - plays
    for at in range(count if cache.bits > NEAR_PROFILE_BITS else 0):
        prefetch_profile(cache, key - plays[at].cards)
    made.key = key
    made.hand = hand
    made.no_singles = 0
    made.size = size_of(hand)
    made.needed_plays = 0
    made.short_plays = -1
    made.whole = UNCLASSIFIED
    memset(made.memos, 0, sizeof(made.memos))
    made.bombs = bombs_of(hand, rules)
    made.cards_from = count_from(hand)
    made.pairs_below = count_below(at_least(hand, 2) + at_least(hand, 4))
    made.forced_singles = sum_upwards(spread(drop_lowest(ranks & ~at_least(hand, 2), kickers)))
    made.forced_short = sum_upwards(spread(drop_lowest(ranks & ~at_least(hand, 3), kickers)))
    start_splits(&made.splits, hand, HURRIED_PLAY_COST if key & HURRIED else 0, rules)
    for at in range(count):
        rest = profile_of(cache, key - plays[at].cards, rules)
        made.forced_singles = smaller(made.forced_singles, rest.forced_singles)
        made.forced_short = smaller(made.forced_short, rest.forced_short)
        extend_splits(&made.splits, plays[at].body, &rest.splits)
    made.enough_plays = made.splits.fewest_plays
    cache.misses += cache.bits < MAX_PROFILE_BITS
    check(0 < made.splits.count <= KEPT_SPLITS)
    slot[0] = made
