# The sampler's deals, tilted towards hands that split into few plays.
#
# The belief network's factors are by rank, so they miss that a player sheds loose cards and keeps chains whole: a true
# hand needs half a play to a whole one fewer than a sampled hand. A Metropolis chain, whose proposals are the sampler's
# deals, makes up for that. Its constants match the two means in games among the bot's own kind.

from ddz_core.base.cards cimport Cards, size_of
from ddz_core.base.rng cimport next_word
from ddz_core.bots.replay cimport role_of
from ddz_core.bots.sampler cimport Sampler, next_deal
from ddz_core.eval.context cimport EvalContext
from ddz_core.eval.network cimport UNIT, power_of_two
from ddz_core.eval.profiles cimport profile_of
from ddz_core.game.game_state cimport SEATS, GameState

# What each play of a hand takes off its weight, as a binary logarithm times UNIT, once its seat has played.
cdef enum:
    FIRST_TILT = 60
    LANDLORD_TILT = 36
    CARD_TILT = 12  # for each card played
    MOST_TILT = 192

cdef enum:
    PROPOSALS = 4  # between two deals
    PROPOSAL_WORK = 6  # the positions that one counts for

cdef struct TidyDeals:
    Cards hands[SEATS]
    int surprisal
    bint has_started


cdef inline int surprisal_of(const Cards* hands, const Sampler* sampler, EvalContext* context) noexcept nogil:
    cdef const GameState* infoset = sampler.infoset
    cdef int seat, role, total = 0
    for seat in range(SEATS):
        if seat != sampler.seat and infoset.played[seat]:
            role = role_of(infoset, seat)
            total += profile_of(&context.caches[role], hands[seat], &context.rules).splits.fewest_plays * min(
                FIRST_TILT + LANDLORD_TILT * (role == 0) + CARD_TILT * size_of(infoset.played[seat]), MOST_TILT
            )
    return total


cdef inline int next_tidy_deal(Cards* hands, TidyDeals* chain, Sampler* sampler, EvalContext* context) noexcept nogil:
    """Writes all three hands, and returns the work. `chain` must start zeroed."""
    cdef int seat, surprisal, rise, proposals = 0
    while proposals < PROPOSALS:
        proposals += 1
        next_deal(sampler, hands)
        surprisal = surprisal_of(hands, sampler, context)
        if not surprisal:  # neither has played
            return 0
        rise = min(surprisal - chain.surprisal, 20 * UNIT)
        if not chain.has_started or rise <= 0 or (next_word(&sampler.rng) >> 32) * power_of_two(rise) >> 32 < UNIT:
            chain.surprisal, chain.has_started = surprisal, True
            for seat in range(SEATS):
                chain.hands[seat] = hands[seat]
    for seat in range(SEATS):
        hands[seat] = chain.hands[seat]
    return PROPOSALS * PROPOSAL_WORK
