"""The policy as a person plays it: with no search, an imperfect memory and an imperfect judgement."""

from libc.stdint cimport uint64_t

from ddz_core.base.cards cimport Cards, ranks_from, size_of, without
from ddz_core.base.rng cimport Rng, below, seeded
from ddz_core.bots.greedy cimport ProfileBuffer, empty_cache
from ddz_core.bots.networks cimport Networks
from ddz_core.bots.policy cimport WHOLE_GAME, look, rate_moves, temper_bids
from ddz_core.bots.policy_features cimport Mover
from ddz_core.bots.root_moves cimport RootMoves, list_root_moves, ranked, read_view, rng_of
from ddz_core.game.game cimport View
from ddz_core.game.game_state cimport PLAYING, GameRules, GameState
from ddz_core.game.position_state cimport same_side
from ddz_core.plays.moves cimport NO_BODY, Move, is_bomb

cdef enum:
    PERMILLE = WHOLE_GAME // 1000
    IDEAS = 4  # how many come to its mind


cdef inline int misjudgement(Rng rng, int idea, int most) noexcept:
    """Up to `most` either way, and mostly little. Moves that differ only in their kickers are one idea."""
    rng = seeded(rng.state, idea)
    cdef int first = <int>below(&rng, most + 1)  # C leaves the order of two calls in one expression open
    return first - <int>below(&rng, most + 1)


cdef inline int temptation(const GameState* game, Move move) noexcept:
    """How much a move feels like progress, up to 4: it beats a foe's play, or leads many cards. A bomb is saved."""
    if is_bomb(move.body) or not move.cards:
        return 0
    if game.state.last == NO_BODY:
        return min(size_of(move.cards) - 1, 4)
    return 4 * (not same_side(&game.state, game.state.turn, game.state.last_by))


cdef int least_considered(const RootMoves* root_moves, const GameRules* rules) except? -1:
    """The policy's value of the last idea that comes to mind."""
    ideas = {}
    for at in range(root_moves.count):
        idea = rules.actions.moves[root_moves.ids[at]].body
        ideas[idea] = max(ideas.get(idea, root_moves.values[at]), root_moves.values[at])
    return min(sorted(ideas.values(), reverse=True)[:IDEAS])


def level_values(Networks networks not None, view, uint64_t seed, int remembered, int error, int haste):
    """{move: value}, best first.

    It chooses among the few ideas that the policy likes best, and counts the played cards from the rank `remembered`
    up. `error` and `haste` are the most that a misjudgement and a temptation add to a move, in thousandths of the
    game.
    """
    cdef View seen = read_view(view)
    cdef const GameState* game = &seen.data
    cdef Cards forgotten = without(game.played[0] + game.played[1] + game.played[2], ranks_from(remembered))
    cdef Rng rng = rng_of(game, seed)
    cdef RootMoves root_moves
    cdef ProfileBuffer buffer
    cdef Mover mover
    cdef Move move
    cdef int at, least
    list_root_moves(&root_moves, seen)
    look(&mover, game, &seen.rule_set, empty_cache(&buffer), forgotten)
    rate_moves(
        root_moves.values, root_moves.ids, root_moves.count, &networks.policy, &mover, game, &seen.rule_set, True
    )
    temper_bids(root_moves.values, root_moves.ids, root_moves.count, game)
    if game.phase != PLAYING:
        for at in range(root_moves.count):
            root_moves.values[at] += misjudgement(rng, root_moves.ids[at], PERMILLE * error)
        return ranked(&root_moves, seen, WHOLE_GAME)
    least = least_considered(&root_moves, &seen.rule_set)
    for at in range(root_moves.count):
        move = seen.rule_set.actions.moves[root_moves.ids[at]]
        if root_moves.values[at] < least:
            root_moves.values[at] -= PERMILLE * (2 * error + haste)
        root_moves.values[at] += misjudgement(rng, move.body, PERMILLE * error)
        root_moves.values[at] += PERMILLE * haste * temptation(game, move) // 4
        if move.cards == game.state.hands[game.state.turn]:  # nobody overlooks that
            root_moves.values[at] += PERMILLE * (4 * error + 2 * haste) + WHOLE_GAME // 4
    return ranked(&root_moves, seen, WHOLE_GAME)
