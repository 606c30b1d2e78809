# The search bot. It is compiled twice: as search_plain, and for AVX2 as search_avx2.

include "decision.pxi"
include "risk.pxi"


cdef Decision decide(
    Weights weights, Networks networks, View view, uint64_t seed, int64_t effort, bint for_score, sure, barred=()
):
    cdef Decision decision = Decision.__new__(Decision)
    decision.start(weights, networks, view, seed, for_score, barred)
    decision.choose(effort)
    if not for_score or view.data.phase != PLAYING:
        return decision
    avoid_needless_risk(decision, view, effort, sure)
    if barred or decision.candidates[0].is_sure or not bombs_partner(view, decision.candidates[0].action):
        return decision
    barred = costly_bombs(weights, networks, view, seed, effort)
    if move_of(decision.candidates[0].action, decision.rules) not in barred:
        return decision
    return decide(weights, networks, view, seed, effort, for_score, sure, barred)


def search_move(
    Weights weights not None, Networks networks not None, view, uint64_t seed, int64_t effort, bint for_score
):
    cdef View seen = read_view(view)
    cdef RootMoves root_moves
    list_root_moves(&root_moves, seen)
    if root_moves.count == 1:
        return move_of(root_moves.ids[0], &seen.rule_set)
    return move_of(decide(weights, networks, seen, seed, effort, for_score, ()).candidates[0].action, &seen.rule_set)


def search_forecasts(
    Weights weights not None, Networks networks not None, view, uint64_t seed, int64_t effort, bint for_score, sure=()
):
    """(move, chance, points) for each legal move. The first is `search_move`'s, and no other is worth more.

    `sure` has moves that are known to be sure wins. With any, the first may be another.
    """
    return decide(weights, networks, read_view(view), seed, effort, for_score, sure).forecast(effort)
