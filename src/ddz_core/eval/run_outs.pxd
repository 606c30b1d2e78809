# Run-outs: sure wins that rest on the plays which nobody can beat, the *tops*. The others are *weak*.
#
# A runner on lead with one weak play at most runs out: it makes its tops, and the weak play last. So a top with which
# it can take a trick is a *guard*: a foe loses by any play that the guard beats, unless that play is its last. A foe
# that can't split its hand without two such plays is lost. Each further weak play needs one more take, by one more
# top. A hand of one single or one pair is a guard even if it is weak, since it goes out by taking.
#
# Worked: 33AA2 against 9KK, which is on lead. The 9 and the pair are both caught, and only one of them can be last.
#
# The peasants' guards add up. And a peasant without a guard can *feed* its partner's, by leading a play that this
# beats, so that each of its own tops is a guard as well.
#
# Worked: 334788QQK2 and 66 against 99TT. The 2 or the pair of queens would take, and the pair of threes then feeds.

from libc.stdint cimport uint64_t

from ddz_core.base.cards cimport (
    RANK_COUNT, Cards, at_least, card, count_ranks, highest_rank, lowest_rank, ranks_from, size_of,
)
from ddz_core.base.checks cimport check
from ddz_core.base.simd cimport Lanes, from_below, lane
from ddz_core.eval.profiles cimport Profile
from ddz_core.eval.splits cimport Split
from ddz_core.game.position_state cimport State
from ddz_core.plays.movegen cimport higher_bodies
from ddz_core.plays.moves cimport NO_BODY, PAIR, SINGLE, Body, PlayRules, allows, kind_of, rank_of

# It beats the singles and the pairs under these ranks.
cdef struct Guard:
    int single
    int pair

# The tops of a split that has several weak plays, by what they can take.
cdef struct Tops:
    Guard lowest
    int singles
    int pairs
    int high_pairs  # those pairs whose cards are tops alone, too
    int bombs


cdef inline int top_of(Cards cards) noexcept nogil:
    """The lowest rank stands for none, since it beats nothing."""
    return highest_rank(cards | 1)


cdef inline Guard join(Guard a, Guard b) noexcept nogil:
    return Guard(max(a.single, b.single), max(a.pair, b.pair))


cdef inline int forced_under(Lanes forced, int rank) noexcept nogil:
    return lane(from_below(forced), rank)


cdef inline int caught_plays(const Profile* foe, Guard guard) noexcept nogil:
    """A floor for its plays that the guard beats, however it splits its hand."""
    return max(
        forced_under(foe.forced_singles, guard.single), forced_under(foe.forced_short, min(guard.single, guard.pair))
    )


cdef inline int shields_of(const Profile* partner, Guard guard) noexcept nogil:
    """A ceiling for how often a foe's partner can overtake it with a play that the guard doesn't beat."""
    if not partner:
        return 0
    cdef int pairs = count_ranks(at_least(partner.hand, 2) & ranks_from(guard.pair)) if guard.pair else 0
    return size_of(partner.hand >> 4 * guard.single) + pairs + count_ranks(partner.bombs)


cdef inline int fewest_takes(const Tops* tops, const Profile* foe, const Profile* partner) noexcept nogil:
    """A floor for the runner's takes in a game in which that foe goes out.

    Of the foe's caught plays, the last is spared, and so is each that its partner overtakes. The runner has two plans.
    It may take only singles: with its top singles, then with the halves of its high pairs, then with its bombs. Or it
    takes pairs too. Then `sure` of those plays are singles, and each of the others may be a single or a pair, as the
    foe likes. So a top single counts for a sure one, but the others need a top of each shape in hand: that is `mixed`.
    A high pair or a bomb takes either shape, and is spent last.

    Worked: 557799 has three caught plays against 3344KKAA. Two of them are taken, which is one for each weak pair.
    """
    cdef int spared = 1 + shields_of(partner, tops.lowest)
    cdef int singles = forced_under(foe.forced_singles, tops.lowest.single) - spared
    cdef int both = forced_under(foe.forced_short, min(tops.lowest.single, tops.lowest.pair)) - spared
    cdef int sure = max(min(singles, both), 0)
    cdef int mixed = min(min(sure, tops.singles) + min(both - sure, tops.pairs - tops.high_pairs), tops.singles)
    return max(
        min(singles, tops.singles + 2 * tops.high_pairs + tops.bombs), min(both, mixed + tops.high_pairs + tops.bombs)
    )


cdef inline int short_plays(Profile* hand) noexcept nogil:
    cdef int at
    if hand.short_plays < 0:
        hand.short_plays = hand.size
        for at in range(hand.splits.count):
            hand.short_plays = min(hand.short_plays, size_of(hand.splits.best[at].singles + hand.splits.best[at].pairs))
    return hand.short_plays


cdef inline bint has_enough_tops(
    Guard* guard, const Profile* hand, const Profile* first, const Profile* second
) noexcept nogil:
    """Whether a split with several weak plays wins against these foes. If not, `guard` is the best of the others."""
    cdef Cards one = first.hand, other = second.hand if second else 0, singles, pairs, high
    cdef Cards weak_singles = card(top_of(one | other)) - 1
    cdef Cards weak_pairs = card(top_of(at_least(one, 2) | at_least(other, 2))) - 1
    cdef const Split* split
    cdef uint64_t long_plays
    cdef int at, weak, takes
    cdef Tops tops
    check(hand.hand != 0 and one != 0)
    guard[0] = Guard(0, 0)
    if hand.size <= 2 and hand.splits.best[0].plays == 1 and not hand.bombs:
        guard[0] = Guard(top_of(hand.hand), 0) if hand.size == 1 else Guard(0, top_of(hand.hand))
    if first.bombs or (second != NULL and second.bombs):
        return False
    takes = size_of(hand.hand & ~weak_singles)
    weak = short_plays(<Profile*>hand) - takes - count_ranks(at_least(hand.hand, 2) & ~weak_pairs)
    if weak > max(takes + count_ranks(hand.bombs), 1):  # so it is in every split
        return False
    for at in range(hand.splits.count):
        split = &hand.splits.best[at]
        singles, pairs = split.singles & ~weak_singles, split.pairs & ~weak_pairs
        high = pairs & ~weak_singles
        weak = size_of(split.singles - singles + split.pairs - pairs)
        takes = size_of(singles + 2 * high) + split.bombs
        if weak > max(takes, 1):
            continue
        long_plays = split.long_plays
        while long_plays:
            weak += higher_bodies(one, <Body>long_plays) | higher_bodies(other, <Body>long_plays) != 0
            long_plays >>= 16
        if weak <= 1:
            guard[0] = join(guard[0], Guard(top_of(singles | high), top_of(pairs)))
            if split.bombs:
                guard[0] = Guard(RANK_COUNT, RANK_COUNT)
        elif weak <= takes and singles | high:
            tops = Tops(
                Guard(lowest_rank(singles | high), lowest_rank(pairs) if pairs else 0), size_of(singles),
                count_ranks(pairs), count_ranks(high), split.bombs,
            )
            if fewest_takes(&tops, first, second) >= weak and (not second or fewest_takes(&tops, second, NULL) >= weak):
                return True
    return False


cdef inline bint landlord_runs_out(const Profile* const* hands) noexcept nogil:
    cdef Guard guard
    if has_enough_tops(&guard, hands[0], hands[1], hands[2]):
        return True
    if not guard.single | guard.pair or (hands[2] != NULL and caught_plays(hands[2], guard) < 2):
        return False
    return caught_plays(hands[1], guard) >= 2 + shields_of(hands[2], guard)


cdef inline bint can_feed(
    Guard* own, const Profile* feeder, Guard fed, const Profile* landlord, const PlayRules* rules
) noexcept nogil:
    """If so, the feeder's tops above the feed join its `own` guard. The landlord has no bomb."""
    cdef Cards pairs = at_least(feeder.hand, 2) if allows(rules, PAIR) else 0
    cdef int feed = lowest_rank(feeder.hand), single = top_of(feeder.hand), pair = top_of(pairs)
    if feed >= fed.single:
        if not pairs & ~ranks_from(fed.pair):
            return False
        feed = lowest_rank(pairs)
    if feeder.bombs & ranks_from(feed + 1):
        own[0] = Guard(RANK_COUNT, RANK_COUNT)
    own[0] = join(own[0], Guard(
        single if single >= max(top_of(landlord.hand), feed + 1) else 0,
        pair if pair >= max(top_of(at_least(landlord.hand, 2)), feed + 1) else 0,
    ))
    return True


cdef inline bint catches_trick(Guard guard, const State* state) noexcept nogil:
    """Whether the guard beats a play of the landlord's on the table."""
    cdef int kind = kind_of(state.last), rank = rank_of(state.last)
    return state.last_by == 0 and kind <= PAIR and rank < (guard.single if kind == SINGLE else guard.pair)


cdef inline bint peasants_run_out(
    const Profile* const* hands, const State* state, const PlayRules* rules, bint may_feed
) noexcept nogil:
    """A peasant that is on lead and has no guard leads anything, and the landlord must still make all its plays."""
    cdef const Profile* landlord = hands[0]
    cdef Guard first, second = Guard(0, 0), fed
    cdef bint is_lead = state.last == NO_BODY
    if has_enough_tops(&first, hands[1], landlord, NULL):
        return True
    if hands[2] != NULL and has_enough_tops(&second, hands[2], landlord, NULL):
        return True
    if not first.single | first.pair | second.single | second.pair:
        return False
    may_feed = may_feed and hands[2] != NULL and not landlord.bombs
    fed = first
    if may_feed and can_feed(&first, hands[1], second, landlord, rules) and is_lead and state.turn == 1:
        return True
    if catches_trick(join(first, second) if state.turn == 1 else second, state):
        return True
    if caught_plays(landlord, join(first, second)) >= 2:
        return True

    # The second peasant feeds past the landlord, which must be unable to reach the guard, or to go out on the feed.
    fed.single *= fed.single > top_of(landlord.hand)
    fed.pair *= fed.pair > top_of(at_least(landlord.hand, 2))
    if not may_feed or not can_feed(&second, hands[2], fed, landlord, rules):
        return False
    if (is_lead and state.turn == 2) or catches_trick(second, state):
        return landlord.size > 2
    return caught_plays(landlord, join(first, second)) >= 3
