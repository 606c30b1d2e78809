# What a bot that plays for the score won't risk. Points alone would have it gamble on gains that are its own noise.

from ddz_core.bots.root_moves cimport read_view
from ddz_core.game.position_state cimport State, same_side
from ddz_core.plays.moves cimport NO_BODY

from ddz_core.search.infoset_search import InfosetSearch

cdef enum:
    PROOF_TABLE_BITS = 12
    PROOF_DIVISOR = 4  # the proofs of sure wins get this part of the effort in nodes, and each half of what is left
    LEAST_PROOF_NODES = 4000
    FEW_DEALS = 4  # a move that was tried in few deals is taken to have the chosen one's chance in so many more

cdef double PROMISING = 0.7  # under this chance, it doesn't look for a sure win
# Of the chance. The promise is 0.05, and an estimate can be off by the difference.
cdef double SLIGHT_COST = 0.025
# A gain is real beyond so many standard errors, and this much of the swing for what the rollouts get wrong.
cdef double STANDARD_ERRORS = 2.5
cdef double BIAS = 0.05


cdef int safest_move(Decision decision) noexcept:
    """The place of the one with the best chance, if that is more than slightly above the chosen one's."""
    cdef const Candidate* candidate = decision.candidates
    cdef double chosen = candidate.total.chance / max(candidate.deals, 1), chance, best = chosen + SLIGHT_COST / 2
    cdef int at, safest = 0
    for at in range(1, decision.count):
        candidate = &decision.candidates[at]
        chance = (candidate.total.chance + FEW_DEALS * chosen) / (candidate.deals + FEW_DEALS)
        if chance > best:
            safest, best = at, chance
    return safest


cdef int find_sure_move(Decision decision, View view, int64_t nodes, sure) except -2:
    """The place of the first that is among `sure`, or that so many nodes prove; else -1."""
    search = InfosetSearch(view, False, lambda: PyErr_CheckSignals(), PROOF_TABLE_BITS)
    cdef int at
    for at in range(decision.count):
        move = move_of(decision.candidates[at].action, decision.rules)
        if decision.candidates[at].is_barred:
            continue
        if move in sure or search.is_sure(move, min((nodes - search.nodes) // 2, 1 << 30)):
            decision.candidates[at].is_sure = True
            return at
    return -1


cdef bint is_worth_its_risk(Decision decision, int64_t effort) except -1:
    """Compares the first move with the second, which is safer, in new deals."""
    cdef const Candidate* bold = &decision.candidates[0]
    cdef const Candidate* safe = &decision.candidates[1]
    decision.forget_deals()
    decision.try_deals(0, 2, True, effort // 2, effort)
    cdef double deals = decision.deals
    cdef Forecast risked = calibrated(Forecast(bold.total.chance / deals, bold.total.points / deals), decision.infoset)
    cdef Forecast kept = calibrated(Forecast(safe.total.chance / deals, safe.total.points / deals), decision.infoset)
    if not safe.is_sure and kept.chance - risked.chance <= SLIGHT_COST:
        return True
    cdef double mean = (bold.total.points - safe.total.points) / deals
    cdef double variance = (safe.squares / deals - mean * mean) / max(deals - 1, 1)
    cdef double gain = risked.points - kept.points - BIAS * decision.swing
    return deals >= FEW_DEALS and gain > 0 and gain * gain > STANDARD_ERRORS * STANDARD_ERRORS * variance


cdef int avoid_needless_risk(Decision decision, View view, int64_t effort, sure) except -1:
    """After `choose`: brings a sure win to the front, or a move with a better chance, unless the gain is real."""
    if decision.goes_out(0):
        return 0
    cdef int safe = safest_move(decision), proved = -1
    cdef const Candidate* safest = &decision.candidates[safe]
    if sure or safest.total.chance >= PROMISING * safest.deals:
        proved = find_sure_move(decision, view, max(effort // PROOF_DIVISOR, <int64_t>LEAST_PROOF_NODES), sure)
    if proved >= 0:
        safe = proved
    if safe:
        decision.left = 1
        decision.promote(safe)
        if not is_worth_its_risk(decision, effort):
            decision.left = 0
            decision.promote(1)
    return 0


cdef bint bombs_partner(View view, int action) noexcept:
    cdef const State* state = &view.data.state
    return (
        view.data.phase == PLAYING and state.last != NO_BODY and same_side(state, state.turn, state.last_by)
        and is_bomb(view.rule_set.actions.moves[action].body)
    )


def costly_bombs(Weights weights not None, Networks networks not None, view, uint64_t seed, int64_t effort):
    """The bombs on a partner's play that cost more than a slight part of the chance, to a search for the win."""
    cdef View seen = read_view(view)
    cdef RootMoves root_moves
    list_root_moves(&root_moves, seen)
    bombs = [
        move_of(root_moves.ids[at], &seen.rule_set)
        for at in range(root_moves.count) if bombs_partner(seen, root_moves.ids[at])
    ]
    rows = decide(weights, networks, seen, seed, effort, False, ()).forecast(effort) if bombs else []
    return [move for move, chance, _ in rows if move in bombs and rows[0][1] - chance > SLIGHT_COST]
