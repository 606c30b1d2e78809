"""What `ddz.compat` does at every step: DouZero's and RLCard's forms of cards and observations."""

from libc.stdint cimport int8_t
from libc.string cimport memcpy, memset

from ddz_core.base.arrays cimport data_of
from ddz_core.base.cards cimport DECK, MAX_HAND, Cards, card, holds, lowest_rank
from ddz_core.env.observation cimport (
    BOMB_COUNTS, HISTORY_SIZE, LANDLORD_STATE, PEASANT_STATE, PLANE_SIZE, RECENT, RLCARD_LANDLORD, RLCARD_PEASANT,
    Observation, observe, write_douzero, write_plane, write_recent, write_rlcard,
)
from ddz_core.game.deal_checks cimport read_seat
from ddz_core.game.game cimport Game, GameBase, View, view_with
from ddz_core.game.game_state cimport DEALT, NO_SEAT, PLAYING, SEATS, GameRules, GameState
from ddz_core.game.scoring cimport reward_of
from ddz_core.plays.action_ids cimport id_of
from ddz_core.plays.classification cimport MAX_READINGS, find_readings, first_to_beat
from ddz_core.plays.hand cimport cards_of, counts_of, excess_of, hand_of
from ddz_core.plays.movegen cimport MAX_MOVES, generate_with_pass
from ddz_core.plays.moves cimport FOUR_PAIRS, NO_BODY, PLANE_SINGLES, Body, Move, kind_of

import numpy as np

from ddz_core.base.arguments import choice, integer, wrong_type
from ddz_core.base.enums import REWARDS
from ddz_core.base.errors import ArgumentError, PositionError, Wanted
from ddz_core.env.errors import CompatReason
from ddz_core.plays.errors import Holder

cdef tuple DOUZERO_CARDS = (*range(3, 15), 17, 20, 30)
cdef dict DOUZERO_RANKS = {number: rank for rank, number in enumerate(DOUZERO_CARDS)}
cdef object CARDS_LEFT_NAME = CompatReason.CARDS_LEFT

POSITIONS = ("landlord", "landlord_down", "landlord_up")  # DouZero's names for the roles, in playing order

cdef object empty = np.empty
cdef object INT8 = np.dtype(np.int8), FLOAT32 = np.dtype(np.float32)


cdef list to_douzero(Cards cards):
    cdef list numbers = []
    while cards:
        numbers.append(DOUZERO_CARDS[lowest_rank(cards)])
        cards -= card(lowest_rank(cards))
    return numbers


cdef Cards from_douzero(object numbers) except? 15:
    cdef Cards cards = 0
    if not isinstance(numbers, (list, tuple, np.ndarray)):
        raise wrong_type(CompatReason.DOUZERO_CARDS, Wanted.INTEGER_LIST, numbers)
    for number in numbers:
        if type(number) is not int or number not in DOUZERO_RANKS:
            number = integer(number, CompatReason.DOUZERO_CARD, 3, 30)
            if number not in DOUZERO_RANKS:
                raise ArgumentError(CompatReason.NOT_A_DOUZERO_CARD(given=number))
        cards += card(DOUZERO_RANKS[number])
        if not holds(DECK, cards):
            raise ArgumentError(Holder.LIST(cause=excess_of(counts_of(cards))))
    return cards


def douzero_cards(cards):
    return to_douzero(cards_of(cards))


def douzero_hand(numbers):
    return hand_of(from_douzero(numbers))


cdef int bare_moves(Move* moves, const GameState* game, int seat, const GameRules* rules) noexcept:
    """What `seat` could play now, with each set of cards once: in the reading that it takes when given bare."""
    cdef Body[MAX_READINGS] bodies
    cdef Body last = NO_BODY if seat == game.state.last_by else game.state.last
    cdef int at, chosen, count = 0
    if game.phase != PLAYING:
        return 0
    for at in range(generate_with_pass(moves, game.state.hands[seat], last, &rules.plays) - moves):
        if PLANE_SINGLES <= kind_of(moves[at].body) <= FOUR_PAIRS:
            chosen = first_to_beat(bodies, find_readings(bodies, moves[at].cards, &rules.plays), last)
            if bodies[chosen] != moves[at].body:
                continue
        moves[count] = moves[at]
        count += 1
    return count


cdef int observe_seat(Observation* obs, GameBase source, int seat) except -1:
    if source.data.state.landlord == NO_SEAT:
        raise PositionError(CompatReason.NO_OBSERVATION())
    observe(obs, &source.data, seat, &source.rule_set)
    return 0


def with_clear_table(View view not None):
    """The view in which any play may come next, for a reply that DouZero allowed because it misread a plane."""
    cdef GameState infoset = view.data
    infoset.state.last = NO_BODY
    infoset.state.last_by = infoset.state.turn
    return view_with(&infoset, view.seat, &view.rule_set)


def douzero_moves(GameBase source not None):
    """The `legal_actions` of a Game's seat to move, or of a View's seat."""
    cdef Move[MAX_MOVES] moves
    cdef int seat = source.data.state.turn
    if isinstance(source, View) and (<View>source).seat != seat:
        return []
    return [to_douzero(moves[at].cards) for at in range(bare_moves(moves, &source.data, seat, &source.rule_set))]


def douzero_reward(Game game not None, objective):
    """The landlord's."""
    cdef int kind = choice(objective, "objective", REWARDS)
    return float(reward_of(&game.data, game.data.state.landlord, kind, &game.rule_set))


def douzero_game_obs(Game game not None):
    cdef Move[MAX_MOVES] moves
    cdef Observation obs
    observe_seat(&obs, game, game.data.state.turn)
    cdef int count = bare_moves(moves, &game.data, game.data.state.turn, &game.rule_set)
    return douzero_obs(&obs, moves, count, [to_douzero(moves[at].cards) for at in range(count)])


def douzero_infoset_obs(infoset):
    """From the fields alone, so that it serves DouZero's InfoSet as well as ours."""
    cdef Observation obs
    cdef int at
    memset(&obs, 0, sizeof(Observation))
    obs.role = choice(infoset.player_position, "player_position", POSITIONS)
    obs.hand = from_douzero(infoset.player_hand_cards)
    obs.others = from_douzero(infoset.other_hand_cards)
    obs.table = from_douzero(infoset.last_move)
    obs.bombs = integer(infoset.bomb_num, "bomb_num", 0, BOMB_COUNTS - 1)
    for at, position in enumerate(POSITIONS):
        if at != obs.role:
            obs.played[at] = from_douzero(infoset.played_cards[position])
            obs.latest[at] = from_douzero(infoset.last_move_dict[position]) if obs.role else 0
            obs.sizes[at] = integer(
                infoset.num_cards_left_dict[position], CARDS_LEFT_NAME, 0, DEALT if at else MAX_HAND
            )
    cdef tuple recent = tuple(infoset.card_play_action_seq)[-RECENT:], actions = tuple(infoset.legal_actions)
    for at in range(len(recent)):
        obs.recent[RECENT - len(recent) + at] = from_douzero(recent[at])
    room = bytearray((len(actions) + 1) * sizeof(Move))  # DouZero's own lists repeat moves, so they have no bound
    cdef Move* moves = <Move*>data_of(room)
    for at in range(len(actions)):
        moves[at].cards = from_douzero(actions[at])
    return douzero_obs(&obs, moves, len(actions), infoset.legal_actions)


cdef inline void widen(float* out, const int8_t* entries, int count) noexcept:
    cdef int at
    for at in range(count):
        out[at] = entries[at]


cdef dict douzero_obs(const Observation* obs, const Move* moves, Py_ssize_t count, object legal_actions):
    cdef int size = PEASANT_STATE if obs.role else LANDLORD_STATE
    x_no_action, z = empty(size, INT8), empty((RECENT // SEATS, SEATS * PLANE_SIZE), INT8)
    x_batch = empty((count, size + PLANE_SIZE), FLOAT32)
    z_batch = empty((count, RECENT // SEATS, SEATS * PLANE_SIZE), FLOAT32)
    cdef int8_t* state = <int8_t*>data_of(x_no_action)
    cdef int8_t* history = <int8_t*>data_of(z)
    cdef float* x_rows = <float*>data_of(x_batch)
    cdef float* z_rows = <float*>data_of(z_batch)
    cdef int8_t[PLANE_SIZE] plane
    cdef Py_ssize_t row
    write_douzero(state, obs)
    write_recent(history, obs, RECENT)
    for row in range(count):
        if row:
            memcpy(x_rows + row * (size + PLANE_SIZE), x_rows, size * sizeof(float))
            memcpy(z_rows + row * HISTORY_SIZE, z_rows, HISTORY_SIZE * sizeof(float))
        else:
            widen(x_rows, state, size)
            widen(z_rows, history, HISTORY_SIZE)
        write_plane(plane, moves[row].cards)
        widen(x_rows + row * (size + PLANE_SIZE) + size, plane, PLANE_SIZE)
    return {
        "position": POSITIONS[obs.role], "x_batch": x_batch, "z_batch": z_batch, "legal_actions": legal_actions,
        "x_no_action": x_no_action, "z": z,
    }


def rlcard_obs(Game game not None, seat, bint first_for_last):
    """RLCard's `obs`. With `first_for_last`, a peasant sees the others' first moves in place of their latest."""
    cdef Observation obs
    cdef int at
    observe_seat(&obs, game, read_seat(seat, "seat"))
    if first_for_last:
        for at in range(min(game.data.move_count, SEATS)):
            obs.latest[at] = game.rule_set.actions.moves[game.data.moves[at]].cards
    array = empty(RLCARD_PEASANT if obs.role else RLCARD_LANDLORD, INT8)
    write_rlcard(<int8_t*>data_of(array), &obs)
    return array


def rlcard_moves(Game game not None, seat):
    """Our ids of what `seat` could play now, with the pass first; and their planes, a row each."""
    cdef Move[MAX_MOVES] moves
    cdef int at, count = bare_moves(moves, &game.data, read_seat(seat, "seat"), &game.rule_set)
    cdef int shift = count - 1 if count and not moves[count - 1].cards else 0
    cdef Move move
    planes, ids = empty((count, PLANE_SIZE), INT8), []
    cdef int8_t* out = <int8_t*>data_of(planes)
    for at in range(count):
        move = moves[(at + shift) % count]
        ids.append(id_of(game.rule_set.actions, move.cards, move.body))
        out = write_plane(out, move.cards)
    return ids, planes


def plane_of(cards):
    plane = empty(PLANE_SIZE, INT8)
    write_plane(<int8_t*>data_of(plane), cards_of(cards))
    return plane
