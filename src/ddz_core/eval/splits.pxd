# A few good ways to split a hand into plays. Any legal split is sound for the bounds; the costs here
# only choose which are worth trying.

from libc.stdint cimport int8_t, int16_t, uint8_t, uint64_t
from libc.string cimport memcpy

from ddz_core.base.cards cimport (
    BLACK_JOKER, JOKERS, RANK_COUNT, TWO, Cards, Ranks, at_least, card, count_ranks, highest_rank, lowest_of,
    lowest_rank, ranks_from, run_of, run_starts, size_of, without,
)
from ddz_core.base.simd cimport Lanes, fill, lane, spread, sum_upwards, where
from ddz_core.plays.movegen cimport add_chains, add_shape, body_width, kicker_count, kicker_width
from ddz_core.plays.moves cimport (
    BOMB, FOUR_PAIRS, FOUR_SINGLES, MIN_PAIR_CHAIN, MIN_PLANE, MIN_STRAIGHT, PAIR, PAIR_CHAIN, PLANE, PLANE_PAIRS,
    ROCKET, STRAIGHT, TRIPLE, TRIPLE_PAIR, Body, Move, PlayRules, allows, kind_of, rank_of,
)

cdef extern from *:
    """
    static const int8_t DDZ_SINGLE_COST[16] = {10, 10, 9, 9, 8, 8, 7, 6, 5, 3, 1, -3, -8, -10, -12};
    static const int8_t DDZ_PAIR_COST[16] = {10, 9, 9, 8, 7, 6, 5, 4, 2, 0, -3, -8, -16};
    static const int8_t DDZ_TRIPLE_COST[] = {6, 6, 5, 5, 4, 4, 3, 2, 2, 1, 0, 0, 0};
    """
    const int8_t* SINGLE_COST "DDZ_SINGLE_COST"
    const int8_t* PAIR_COST "DDZ_PAIR_COST"
    const int8_t* TRIPLE_COST "DDZ_TRIPLE_COST"

cdef enum:
    STRAIGHT_COST = 3
    OTHER_COST = 1
    BOMB_COST = -17
    KING = 10  # a lower four is not worth breaking into singles

cdef enum:
    KEPT_SPLITS = 4
    MAX_LONG_PLAYS = 128  # room for what `add_long_plays` writes: 36 straights, 36 pair chains and some planes

cdef struct Split:
    Cards singles
    Ranks pairs
    uint64_t long_plays  # the bodies of up to four other plays, 16 bits each
    uint8_t bombs  # the rocket among them
    uint8_t lowest_bomb
    uint8_t plays
    int16_t cost

cdef struct Splits:
    int count
    int16_t fewest_plays  # of any split that was offered
    int16_t play_cost  # what every play adds
    Split best[KEPT_SPLITS]  # cheapest first


cdef inline void offer(Splits* splits, const Split* split) noexcept nogil:
    """Keep the split if it is among the cheapest. Of two that differ only in long plays, one is enough."""
    cdef int at = 0
    splits.fewest_plays = min(splits.fewest_plays, split.plays)
    while at < splits.count and (splits.best[at].singles != split.singles or splits.best[at].pairs != split.pairs):
        at += 1
    if at == splits.count and at < KEPT_SPLITS:
        splits.count += 1
    else:
        at = min(at, KEPT_SPLITS - 1)
        if splits.best[at].cost <= split.cost:
            return
    while at and splits.best[at - 1].cost > split.cost:
        splits.best[at] = splits.best[at - 1]
        at -= 1
    splits.best[at] = split[0]


cdef inline int cost_of(Cards plays, const int8_t* by_rank) noexcept nogil:
    cdef Lanes costs
    cdef int total = 0
    memcpy(&costs, by_rank, sizeof(Lanes))
    while plays:  # once, unless pairs are banned
        total += lane(sum_upwards(where(spread(plays), costs, fill(0))), RANK_COUNT)
        plays -= at_least(plays, 1)
    return total


cdef inline Cards without_bombs(Cards hand, Ranks bombs) noexcept nogil:
    """The black joker's rank stands for the rocket."""
    return without(hand, bombs | (bombs & JOKERS) << 4)


cdef inline void offer_flat(Splits* splits, Cards hand, Ranks bombs, const PlayRules* rules) noexcept nogil:
    """The split into `bombs`, pairs and singles."""
    cdef Split split
    hand = without_bombs(hand, bombs)
    split.pairs = at_least(hand, 2) if allows(rules, PAIR) else 0
    split.singles = hand - 2 * split.pairs
    split.long_plays = 0
    split.bombs = count_ranks(bombs)
    split.lowest_bomb = lowest_rank(bombs) if bombs else 0
    split.plays = size_of(split.singles + split.pairs + bombs)
    split.cost = cost_of(split.singles, SINGLE_COST) + cost_of(split.pairs, PAIR_COST) + BOMB_COST * split.bombs
    split.cost += splits.play_cost * split.plays
    offer(splits, &split)


cdef inline Ranks bombs_of(Cards hand, const PlayRules* rules) noexcept nogil:
    """The ranks of the hand's bombs, the black joker's for the rocket."""
    return (
        (at_least(hand, 4) if allows(rules, BOMB) else 0)
        | (card(BLACK_JOKER) if hand & JOKERS == JOKERS and allows(rules, ROCKET) else 0)
    )


cdef inline void start_splits(Splits* splits, Cards hand, int play_cost, const PlayRules* rules) noexcept nogil:
    """The splits without a long play."""
    cdef Ranks bombs = bombs_of(hand, rules)
    splits.count = 0
    splits.play_cost = play_cost
    splits.fewest_plays = size_of(hand)
    offer_flat(splits, hand, bombs, rules)
    if bombs & ranks_from(KING):
        offer_flat(splits, hand, bombs - card(highest_rank(bombs)), rules)


cdef inline void extend_splits(Splits* splits, Body play, const Splits* rest) noexcept nogil:
    """Offer a long play together with each split of what it leaves."""
    cdef int kind = kind_of(play), at
    cdef int cost = STRAIGHT_COST if kind == STRAIGHT else OTHER_COST
    cdef Split split
    if kind <= TRIPLE_PAIR:
        cost = TRIPLE_COST[rank_of(play)]
    cost += splits.play_cost
    splits.fewest_plays = min(splits.fewest_plays, rest.fewest_plays + 1)
    for at in range(rest.count):
        if splits.count == KEPT_SPLITS and rest.best[at].cost + cost >= splits.best[KEPT_SPLITS - 1].cost:
            break
        if rest.best[at].long_plays >> 48:
            continue
        split = rest.best[at]
        split.long_plays = split.long_plays << 16 | play
        split.plays += 1
        split.cost += cost
        offer(splits, &split)


cdef inline Ranks drop_lowest(Ranks ranks, int count) noexcept nogil:
    cdef int _dropped
    for _dropped in range(count):
        ranks &= ranks - 1
    return ranks


cdef inline Move* add_with_lowest_kickers(
    Move* out, Cards hand, int first_kind, int last_kind, int length, Ranks starts, const PlayRules* rules
) noexcept nogil:
    """The lowest body of each kind, with the lowest whole singles or pairs under the 2 that it can take."""
    cdef Ranks start = lowest_of(starts), kickers
    cdef int kind, width
    for kind in range(first_kind, last_kind + 1):
        width = kicker_width(kind)
        kickers = at_least(hand, width) & ~at_least(hand, width + 1) & ~ranks_from(TWO) if width else 0
        kickers -= drop_lowest(kickers, kicker_count(kind, length, rules))
        out = add_shape(out, start * run_of(0, length) * body_width(kind) + kickers * width, kind, length, start, rules)
    return out


cdef inline Move* add_long_plays(Move* out, Cards hand, const PlayRules* rules) noexcept nogil:
    """Every straight and pair chain, and the likeliest triples, planes and fours with kickers."""
    cdef Ranks starts = at_least(hand, 3)
    cdef int length = MIN_PLANE
    out = add_chains(out, hand, STRAIGHT, MIN_STRAIGHT, rules)
    out = add_chains(out, hand, PAIR_CHAIN, MIN_PAIR_CHAIN, rules)
    if not starts:
        return out
    if at_least(hand, 4):
        out = add_with_lowest_kickers(out, hand, FOUR_SINGLES, FOUR_PAIRS, 1, at_least(hand, 4), rules)
    if starts & ~at_least(hand, 4):
        out = add_with_lowest_kickers(out, hand, TRIPLE, TRIPLE_PAIR, 1, starts & ~at_least(hand, 4), rules)
    starts = run_starts(starts, MIN_PLANE)
    while starts:
        out = add_with_lowest_kickers(out, hand, PLANE, PLANE_PAIRS, length, starts, rules)
        starts &= starts >> 4
        length += 1
    return out
