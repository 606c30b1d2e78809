# Deals of the unseen cards, each as often as the belief network finds it likely.

from ddz_core.base.cards cimport RANK_COUNT, Cards, count_of
from ddz_core.base.checks cimport check
from ddz_core.base.rng cimport Rng, below
from ddz_core.bots.belief_features cimport MAX_RANK_ROWS, MAX_TABLE_ROWS, Evidence, add_rank, add_table, gather_evidence
from ddz_core.bots.clumps cimport Clumps, find_clumps, jokers_chance
from ddz_core.bots.deal_weights cimport DealWeights, Factors, draw_deal, fraction, set_pool, weigh_deals
from ddz_core.bots.mlp cimport HEAD_OUTPUTS, ONE, Head, Mlp, Row, Sum, add_rows, run_head
from ddz_core.bots.replay cimport role_of
from ddz_core.eval.network cimport UNIT, power_of_two
from ddz_core.game.game_state cimport SEATS, GameRules, GameState
from ddz_core.game.infoset cimport known_in, sample_hands, unseen_by

cdef enum:
    MOST_BITS = 20  # in a factor, up or down
    SHUFFLED = 32  # one deal in so many ignores the network, so that no odd move can hide the truth

cdef struct Sampler:
    const GameState* infoset
    int seat
    Rng rng
    DealWeights deals
    bint is_clumped  # whether the deck was unshuffled
    Clumps clumps


cdef inline void start_sampler(
    Sampler* sampler, const Mlp* belief, const GameState* infoset, int seat, const GameRules* rules, Rng rng
) noexcept nogil:
    """For that seat's infoset, which must outlast the sampler."""
    cdef const Head* head = &belief.heads[role_of(infoset, seat)]
    cdef Evidence evidence
    cdef Row rows[MAX_TABLE_ROWS]
    cdef Sum shared, total
    cdef Factors factors[RANK_COUNT]
    cdef int outputs[HEAD_OUTPUTS]  # the binary logarithms of the factors: by hand, then by count from 1
    cdef int rank, at, bits
    sampler.infoset, sampler.seat, sampler.rng = infoset, seat, rng
    gather_evidence(&evidence, infoset, seat, rules)
    set_pool(
        &sampler.deals, infoset, seat, evidence.unseen, known_in(infoset, (seat + 1) % SEATS),
        known_in(infoset, (seat + 2) % SEATS),
    )
    cdef Row* end = add_table(rows, &evidence)
    check(end - rows <= MAX_TABLE_ROWS)
    add_rows(&shared, head.bias, belief, rows, end)
    for rank in range(RANK_COUNT):
        if not count_of(sampler.deals.pool, rank):
            continue
        end = add_rank(rows, &evidence, rank)
        check(end - rows <= MAX_RANK_ROWS <= MAX_TABLE_ROWS)
        add_rows(&total, shared.at, belief, rows, end)
        run_head(outputs, HEAD_OUTPUTS, head, &total)
        factors[rank][0][0] = factors[rank][1][0] = 1
        for at in range(HEAD_OUTPUTS):
            bits = min(max(outputs[at] // (ONE // UNIT), -MOST_BITS * UNIT), MOST_BITS * UNIT)
            factors[rank][at // 4][at % 4 + 1] = <double>power_of_two(bits + MOST_BITS * UNIT) / (UNIT << MOST_BITS)
    sampler.is_clumped = not rules.shuffle
    if sampler.is_clumped:
        find_clumps(&sampler.clumps, infoset, seat, rules)
    weigh_deals(&sampler.deals, factors, &sampler.clumps if sampler.is_clumped else NULL)


cdef inline bint keeps_jokers(Sampler* sampler, const Cards* hidden) noexcept nogil:
    """Whether to keep a deal of an unshuffled deck, where the jokers tend to lie together."""
    cdef Cards face_down = unseen_by(sampler.infoset, sampler.seat) - hidden[0] - hidden[1]
    return fraction(&sampler.rng) < jokers_chance(&sampler.clumps, hidden[0], hidden[1], face_down)


cdef inline void next_deal(Sampler* sampler, Cards* hands) noexcept nogil:
    """Writes all three hands."""
    cdef Cards hidden[2]
    if not below(&sampler.rng, SHUFFLED):
        sample_hands(hands, sampler.infoset, sampler.seat, &sampler.rng)
        return
    draw_deal(hidden, &sampler.deals, &sampler.rng)
    while sampler.is_clumped and not keeps_jokers(sampler, hidden):
        draw_deal(hidden, &sampler.deals, &sampler.rng)
    hands[sampler.seat] = sampler.infoset.state.hands[sampler.seat]
    hands[(sampler.seat + 1) % SEATS], hands[(sampler.seat + 2) % SEATS] = hidden[0], hidden[1]
