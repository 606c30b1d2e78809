# The race: one player, the runner, wins by a fixed plan, whatever its foes do. Its partner passes.
# docs/internals/search.md has the whole argument; each function here has its own step of it.
#
# The runner fixes a split. It leads its other plays first and its singles last, each shape from the bottom,
# and beats every single that it can, with the lowest that will do. Call it a *take* when the runner beats a
# foe's play, and a *steal* when a foe beats the runner's. These alternate, and a foe goes out only after a steal.
# So the runner wins if, in any game that it would lose, it has at least as many takes as steals, or one
# more when the trick is not yet its own. A *margin* is a floor for the takes that it has to spare.
#
# Worked, with the runner on lead. Race: 3JA against 46T. Only the 3 can be stolen, so a lost game has one steal at
# most. Whatever is left over in it, the J or the A has been a take. So there is no lost game.

from libc.stdint cimport uint64_t

from ddz_core.base.cards cimport (
    ALL_RANKS, RANK_COUNT, RED_JOKER, Cards, Ranks, at_least, card, count_ranks, highest_rank, lowest_rank, ranks_from,
    without,
)
from ddz_core.base.checks cimport check
from ddz_core.base.simd cimport (
    Lanes, count_below, fill, from_above, from_below, lane, larger, least, max_upwards, min_downwards, minus,
    ones_above, plus, smaller, spread, sum_upwards, where,
)
from ddz_core.eval.profiles cimport LOCKED, TIGHT, Profile, locked_bombs
from ddz_core.eval.shortcuts cimport CONTROL, RACE, RESERVE
from ddz_core.eval.splits cimport Split
from ddz_core.game.position_state cimport State
from ddz_core.plays.movegen cimport body_width, higher_bodies, kicker_width
from ddz_core.plays.moves cimport BOMB, NO_BODY, PAIR, SINGLE, TRIPLE_PAIR, Body, kind_of, length_of, rank_of

cdef enum:
    AMPLE = 60  # more takes than any game has
    WORST_MARGIN = -30
    NEAR_MISS = -2  # after a worse margin, other splits are seldom worth the time

# The runner's one or two foes, taken together.
cdef struct Foes:
    const Profile* hands[2]  # in playing order after the runner
    int count
    int top  # their highest rank
    int top_pair  # -1 if they have none
    int top_bomb
    int bombs
    Ranks locked  # those that stay whole for as long as the runner plays no bomb
    int too_slow  # a bit for each foe that would miss its goal by going out, and so needs no duel
    Lanes cards_from
    Lanes pairs_below
    Lanes whole_pairs  # by rank: their pairs of that rank or higher that are not in `cards_from`
    Lanes threats  # by rank: the steals by their cards of that rank or higher, and by their lower bombs

# How the trick on the table bears on a runner.
cdef struct Trick:
    Body exposed  # its own play, if a foe may still beat it
    int offer  # the rank of a single that the runner is about to face; else RANK_COUNT
    int behind  # 1 if the trick isn't its own
    int free_plays  # 1 if each foe may get to make a play that is no steal, even if the runner never passes

# The counts of one split. Lanes by "leftover" are for a lost game in which the runner's highest unplayed
# single has that rank.
cdef struct Race:
    Cards singles
    Lanes below  # by rank: its lower singles, the exposed one included
    Lanes takes  # by leftover: higher singles were never led, so each made a take
    Lanes threats  # those of the foes, and the steals of pairs by their lower pairs
    Lanes steals  # by leftover: a ceiling for all steals but those of long plays
    int weak_pairs  # that the foes can beat, the exposed one included
    int pair_steals  # how many of those they can beat in one game
    int strong_pairs  # above all of theirs
    int last_pair  # 1 if a foe that goes out with a pair escapes a take that `threats` counts on
    int no_singles  # the margin for a lost game in which it played all its singles

# A race against one of the foes.
cdef struct Duel:
    Lanes by_leftover  # the margin
    Lanes shields  # by rank: the cards of that rank or higher of a partner that plays after it
    int bonus  # if that foe needs the runner to pass: the runner's top bombs, each a take before that


cdef inline void combine_foes(Foes* foes, const Profile* first, const Profile* second) noexcept nogil:
    cdef Ranks bombs = first.bombs, pairs = at_least(first.hand, 2)
    cdef Cards cards = first.hand, keys = first.key
    foes.hands[0] = first
    foes.hands[1] = second
    foes.count = 1
    foes.locked = foes.too_slow = 0
    foes.whole_pairs = fill(0)
    foes.cards_from = first.cards_from
    foes.pairs_below = first.pairs_below
    if second:
        bombs |= second.bombs
        pairs |= at_least(second.hand, 2)
        cards |= second.hand
        keys |= second.key
        foes.count = 2
        foes.cards_from = plus(foes.cards_from, second.cards_from)
        foes.pairs_below = plus(foes.pairs_below, second.pairs_below)
    foes.top = highest_rank(cards)
    foes.top_pair = highest_rank(pairs) if pairs else -1
    foes.top_bomb = highest_rank(bombs) if bombs else -1
    foes.bombs = count_ranks(bombs)
    if keys & (LOCKED | TIGHT):
        heed_goal(foes, cards, pairs, bombs)
    else:
        foes.threats = plus(foes.cards_from, count_below(bombs)) if bombs else foes.cards_from


cdef inline void heed_goal(Foes* foes, Cards cards, Ranks pairs, Ranks bombs) noexcept nogil:
    """For foes that must keep their bombs, or have no play to spare."""
    cdef const Profile* first = foes.hands[0]
    foes.locked = locked_bombs(first) | (locked_bombs(foes.hands[1]) if foes.count == 2 else 0)
    cdef Ranks uncounted = foes.locked  # the bombs whose cards are not all in `cards_from`
    if first.no_singles:  # only a hand without a partner has any
        foes.top = highest_rank(without(cards, first.no_singles) or card(0))
        uncounted |= bombs & (first.no_singles | (first.no_singles & card(RED_JOKER)) >> 4)
        foes.whole_pairs = count_below((pairs & first.no_singles) + (at_least(first.hand, 4) & first.no_singles))
        foes.whole_pairs = minus(fill(lane(foes.whole_pairs, 15)), foes.whole_pairs)
    # An uncounted bomb counts as lower than every rank.
    foes.threats = plus(plus(foes.cards_from, count_below(bombs - uncounted)), fill(count_ranks(uncounted)))


cdef inline void read_trick(Trick* trick, const State* state, int runner) noexcept nogil:
    """Seat 0 is the landlord. A partner on lead counts as a foe's lead: it goes out, or the landlord beats it."""
    cdef bint faces = state.last != NO_BODY and state.last_by != runner and (
        state.turn == runner or (runner == 2 and state.turn == 1)
    )
    check(state.landlord == 0 and runner < state.players)
    trick.behind = state.last_by != runner
    trick.exposed = NO_BODY if trick.behind or (runner == 2 and state.turn == 1) else state.last
    trick.offer = rank_of(state.last) if faces and kind_of(state.last) == SINGLE else RANK_COUNT
    trick.free_plays = trick.behind and not (faces and kind_of(state.last) < BOMB and not (runner and state.last_by))


cdef inline int cards_to_steal(const Foes* foes, Body play) noexcept nogil:
    """A ceiling for the cards that a foe sheds by beating a long play in its own shape; 0 if none can."""
    cdef int kind = kind_of(play)
    if higher_bodies(foes.hands[0].hand, play) or (foes.count == 2 and higher_bodies(foes.hands[1].hand, play)):
        return length_of(play) * body_width(kind) + kicker_width(kind) * max(length_of(play), 1 + (kind > TRIPLE_PAIR))
    return 0


cdef inline Lanes fewest_steals(Lanes below, Lanes threats) noexcept nogil:
    """For any rank t, a steal hits a single under t or uses a card over t. By rank: the best t from there up."""
    return min_downwards(plus(below, from_above(threats)))


cdef inline void count_race(
    Race* race, Cards singles, Ranks pairs, bint more_plays, bint weak_long, const Foes* foes, const Trick* trick
) noexcept nogil:
    cdef Lanes up_to = sum_upwards(spread(singles)), stolen_pairs
    cdef int count = lane(up_to, 15)
    cdef Ranks beatable = ALL_RANKS & ~ranks_from(max(foes.top_pair, 0))
    cdef Ranks exposed = card(rank_of(trick.exposed)) & beatable if kind_of(trick.exposed) == PAIR else 0
    race.singles = singles
    race.below = from_below(up_to)
    if kind_of(trick.exposed) == SINGLE:
        race.below = plus(race.below, ones_above(rank_of(trick.exposed)))
    race.takes = plus(minus(fill(count), up_to), ones_above(trick.offer))

    # Each strong pair takes back one stolen pair. A card that steals as a single can't steal in a pair too.
    race.weak_pairs = count_ranks(pairs & beatable) + (exposed != 0)
    race.strong_pairs = count_ranks(pairs & ranks_from(foes.top_pair + 1))
    race.threats = foes.threats
    race.pair_steals = race.last_pair = 0
    if race.weak_pairs:
        stolen_pairs = fill(lane(foes.pairs_below, lowest_rank(pairs & beatable | exposed) + 1))
        stolen_pairs = smaller(larger(minus(foes.pairs_below, stolen_pairs), fill(0)), fill(race.weak_pairs))
        race.pair_steals = lane(stolen_pairs, 15)
        stolen_pairs = smaller(plus(stolen_pairs, foes.whole_pairs), fill(race.pair_steals))
        race.last_pair = race.pair_steals <= race.strong_pairs
        race.threats = plus(race.threats, larger(
            minus(stolen_pairs, fill(race.strong_pairs)), smaller(stolen_pairs, fill(1 - race.last_pair))
        ))

    # The leftover itself is never stolen, which counts for any t above it.
    cdef Lanes steals = fewest_steals(race.below, race.threats)
    race.steals = smaller(steals, minus(from_above(steals), fill(1)))

    # With another play left, no single was led, so all made takes. The last of those plays is never stolen.
    if not (pairs or more_plays):
        race.no_singles = AMPLE
    elif pairs & beatable and not race.strong_pairs and not weak_long:
        stolen_pairs = smaller(stolen_pairs, fill(race.weak_pairs - 1))
        race.no_singles = count - lane(fewest_steals(race.below, plus(foes.threats, stolen_pairs)), 0)
    else:
        race.no_singles = count - lane(steals, 0) + weak_long


cdef inline int worst(const Race* race, Lanes by_leftover) noexcept nogil:
    return least(where(spread(race.singles), by_leftover, fill(AMPLE)))


cdef inline Lanes spare_takes(
    const Race* race, Lanes below, Lanes threats, Lanes steals, Lanes forced, Lanes shields, int last_pair
) noexcept nogil:
    """The margin by leftover, against a foe that goes out. `forced` is a floor for what it plays up to each rank.

    Every single of that foe under the leftover is taken, but its last play and those that a partner's higher
    card shields. Alternatively, for a t under the leftover: a steal by a card between the two is taken back
    at once, so only the forced plays up to t, the runner's singles under t and the higher threats count.
    """
    cdef Lanes offers = larger(minus(from_below(forced), plus(shields, fill(1))), fill(-last_pair))
    cdef Lanes low_offers = minus(from_below(max_upwards(minus(forced, below))), fill(1))
    return plus(race.takes, larger(minus(offers, steals), minus(low_offers, threats)))


cdef inline int race_margin(Duel* duel, const Race* race, const Foes* foes, int at) noexcept nogil:
    """Race: the margin against one foe, by counting takes and steals. It starts that foe's duel."""
    duel.shields = foes.hands[1].cards_from if at + 1 < foes.count else fill(0)
    duel.by_leftover = spare_takes(
        race, race.below, race.threats, race.steals, foes.hands[at].forced_singles, duel.shields, race.last_pair
    )
    duel.bonus = 0
    return min(worst(race, duel.by_leftover), race.no_singles - race.last_pair)


cdef inline Lanes control_takes(const Race* race) noexcept nogil:
    """The margin by leftover, counted with no forced play and no last one."""
    return minus(race.takes, smaller(race.threats, race.steals))


cdef inline bint needs_a_pass(const Race* race, const Profile* foe, int stealable, const Trick* trick) noexcept nogil:
    """Whether a foe can't go out by steals alone, which shed `stealable` cards at most."""
    return (
        (not trick.free_plays and foe.size > stealable)
        or least(minus(race.below, foe.forced_singles)) < -trick.free_plays
    )


cdef inline int control_margin(const Race* race) noexcept nogil:
    """Control: a margin which shows that the runner never has to pass. That beats a foe that `needs_a_pass`.

    Worked: 4QK against 55J. One steal, of the 4, sheds one card of three, and the runner never has to pass.
    """
    return min(worst(race, control_takes(race)), race.no_singles)


cdef inline int reserve_margin(
    const Race* race, const Duel* duels, int weak_long, const Foes* foes, const Trick* trick
) noexcept nogil:
    """Reserve: while the runner holds a single that nobody can beat, it is sure to lead again.

    So it can keep its strong pairs for the foes' own pairs, and one weak play for the very end. Only if that single is
    forced out does it lead them after all; so the gain is for unbeatable leftovers alone.

    Worked: 56K against 3JK. Lead the 5. If the J steals it, the K takes, and the 6 goes out where it can't be
    stolen. If their K steals it, whatever they lead is taken, and the runner's other card is its last.
    """
    cdef Lanes below = race.below, threats = plus(foes.cards_from, fill(race.pair_steals)), forced, gained
    cdef int reserve = race.no_singles, lowest = lowest_rank(race.singles), margin = AMPLE, at
    check(not foes.bombs and highest_rank(race.singles) >= foes.top)
    if weak_long or (race.pair_steals == race.weak_pairs > race.strong_pairs + (kind_of(trick.exposed) == PAIR)):
        threats = minus(threats, fill(1))
    elif lowest < foes.top:
        below = minus(below, ones_above(lowest))
        reserve = min(reserve, lane(minus(control_takes(race), ones_above(trick.offer)), lowest))
    for at in range(foes.count):
        if foes.too_slow >> at & 1:
            continue
        forced = smaller(plus(foes.hands[at].forced_singles, fill(race.strong_pairs)), foes.hands[at].forced_short)
        gained = spare_takes(race, below, threats, plus(below, from_above(threats)), forced, duels[at].shields, 0)
        gained = where(ones_above(foes.top - 1), larger(gained, duels[at].by_leftover), duels[at].by_leftover)
        margin = min(margin, min(worst(race, gained), reserve - race.last_pair) + duels[at].bonus)
    return margin


cdef inline int split_margin(
    const Race* race, const Split* split, int weak_long, int long_cards, const Foes* foes, const Trick* trick,
    int shortcuts,
) noexcept nogil:
    """The best of the three proofs for one split, before the steals of its long plays.

    `weak_long` leaves the exposed play out.
    """
    cdef Duel duels[2]
    cdef int margin = AMPLE, value, at
    cdef int top_bombs = split.bombs if split.lowest_bomb > foes.top_bomb else 0
    cdef int stealable = lane(race.below, foes.top) + 2 * race.weak_pairs + long_cards + 4 * foes.bombs
    cdef int control = control_margin(race)
    check(1 <= foes.count <= 2)
    for at in range(foes.count):
        if foes.too_slow >> at & 1:
            continue
        value = race_margin(&duels[at], race, foes, at)
        if shortcuts & CONTROL and needs_a_pass(race, foes.hands[at], stealable, trick):
            duels[at].bonus = top_bombs
            value = max(value, control)
        margin = min(margin, value + duels[at].bonus)
    if foes.bombs or not race.singles >> (4 * foes.top) or not shortcuts & RESERVE:
        return margin
    return max(margin, reserve_margin(race, duels, weak_long, foes, trick))


cdef inline int margin_of(
    const Profile* hand, const Foes* foes, const Trick* trick, int most_plays, int least_bombs, int shortcuts,
    bint is_thorough,
) noexcept nogil:
    """Not negative only if the runner surely wins, in `most_plays` of its own. Else, how far it falls short.

    The runner makes each play of its split as it is, so it also plays the split's bombs: `least_bombs` or more. It
    must have none against locked bombs, since its own would be a doubling that frees one of those. Unless it
    `is_thorough`, only the first split is tried.
    """
    cdef const Split* split
    cdef Race race
    cdef Cards singles
    cdef Ranks pairs
    cdef uint64_t long_plays
    cdef int best = WORST_MARGIN, at, weak_long, long_cards, cards, exposed_cards = 0, _broken
    if PAIR < kind_of(trick.exposed) < BOMB:
        exposed_cards = cards_to_steal(foes, trick.exposed)
    for at in range(hand.splits.count):
        split = &hand.splits.best[at]
        if split.plays > most_plays:
            continue
        weak_long = 0
        long_cards = exposed_cards
        long_plays = split.long_plays
        while long_plays:
            cards = cards_to_steal(foes, <Body>long_plays)
            weak_long += cards > 0
            long_cards += cards
            long_plays >>= 16
        singles = split.singles
        pairs = split.pairs
        for _broken in range(min(4, most_plays - split.plays + 1)):
            count_race(&race, singles, pairs, split.long_plays or split.bombs, weak_long > 0, foes, trick)
            best = max(best, split_margin(&race, split, weak_long, long_cards, foes, trick, shortcuts) - (
                weak_long + (exposed_cards > 0) + trick.behind
            ))
            if best >= 0:
                if shortcuts & RACE and split.bombs >= least_bombs and not (split.bombs and foes.locked):
                    return 0
                best = -1
            if best < NEAR_MISS or not is_thorough:
                return best
            # A high pair may serve better as two singles.
            if not pairs or lane(foes.cards_from, highest_rank(pairs) + 1) > 2:
                break
            singles += 2 * card(highest_rank(pairs))
            pairs -= card(highest_rank(pairs))
    return best
