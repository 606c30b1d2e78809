"""Views of games that are joined in the middle, and the checks that such a table can be."""

from ddz_core.base.cards cimport DECK, RANK_COUNT, Cards, card, count_of, holds, size_of
from ddz_core.game.deal_checks cimport read_list, read_seat
from ddz_core.game.dealing cimport start
from ddz_core.game.game_state cimport DEALT, KITTY, PLAYING, SEATS, GameRules, GameState
from ddz_core.game.history cimport tell_known
from ddz_core.plays.action_ids cimport id_of
from ddz_core.plays.classification cimport body_cards
from ddz_core.plays.hand cimport cards_of, check_alphabets, excess_of
from ddz_core.plays.moves cimport Move, is_bomb, rank_of
from ddz_core.plays.play cimport play_of, read_last

from ddz_core.base.arguments import integer
from ddz_core.base.errors import PositionError
from ddz_core.game.errors import PositionReason, TableReason
from ddz_core.plays.errors import Holder

cdef struct Table:
    int landlord
    int turn
    int last_by  # equal to `turn` at a lead
    Move last
    int sizes[SEATS]
    Cards earlier  # the cards that were played before `last`
    int earlier_counts[SEATS]


cdef int infoset_from_table(
    GameState* infoset, int seat, object hand, object landlord, object unseen, object hand_sizes, object last,
    object last_by, object turn, object known, const GameRules* rules,
) except -1:
    cdef Cards[SEATS] hands = [0, 0, 0]
    cdef Table table
    check_alphabets((hand, unseen), last)
    hands[seat] = cards_of(hand)
    table.landlord = read_seat(landlord, "landlord")
    table.turn = seat if turn is None else read_seat(turn, "turn")
    read_sizes(&table, hand_sizes)
    read_trick(&table, last, last_by, rules)
    count_cards(&table, seat, hands[seat], cards_of(unseen))
    check_order(&table)
    start(infoset, hands, 0, 0)
    join(infoset, &table, rules)
    return tell_known(infoset, seat, known)


cdef int dealt_to(const Table* table, int seat) noexcept:
    return DEALT + KITTY * (seat == table.landlord)


cdef int read_sizes(Table* table, object hand_sizes) except -1:
    cdef list sizes = read_list(hand_sizes, "hand_sizes", SEATS)
    cdef int seat
    if len(sizes) != SEATS:
        raise PositionError(TableReason.SIZE_COUNT(argument="hand_sizes"))
    for seat in range(SEATS):
        table.sizes[seat] = integer(sizes[seat], TableReason.SIZE(seat=seat), 1, dealt_to(table, seat), PositionError)
    return 0


cdef int read_trick(Table* table, object last, object last_by, const GameRules* rules) except -1:
    table.last = read_last(last, &rules.plays)
    table.last_by = table.turn
    if not table.last.cards:
        if last_by is not None:
            raise PositionError(PositionReason.LAST_BY_WITHOUT_LAST(argument="last_by"))
        return 0
    if last_by is None:
        raise PositionError(TableReason.LAST_BY_NEEDED(argument="last_by"))
    table.last_by = read_seat(last_by, "last_by")
    if table.last_by == table.turn:
        raise PositionError(PositionReason.LAST_BY_MOVER(seat=table.turn))
    return 0


cdef int count_cards(Table* table, int seat, Cards hand, Cards unseen) except -1:
    """Finds the earlier cards, and how many of them each seat has played."""
    cdef int other, first = table.sizes[(seat + 1) % SEATS], second = table.sizes[(seat + 2) % SEATS]
    if size_of(hand) != table.sizes[seat]:
        raise PositionError(
            TableReason.OWN_SIZE(argument="hand_sizes", seat=seat, wanted=table.sizes[seat], given=size_of(hand))
        )
    if size_of(unseen) != first + second:
        cause = TableReason.UNSEEN_SIZE(given=size_of(unseen), first=first, second=second, wanted=first + second)
        if holds(unseen, hand) and size_of(unseen - hand) == first + second:
            cause = TableReason.COUNTER_HAS_HAND(cause=cause)
        raise PositionError(cause)
    if not holds(DECK - hand, unseen):
        raise PositionError(Holder.HAND_AND_UNSEEN(cause=excess_in(hand + unseen)))
    if not holds(DECK - hand - unseen, table.last.cards):
        raise PositionError(Holder.TABLE(cause=excess_in(hand + unseen + table.last.cards)))
    table.earlier = DECK - hand - unseen - table.last.cards
    for other in range(SEATS):
        table.earlier_counts[other] = dealt_to(table, other) - table.sizes[other]
    other = table.last_by
    table.earlier_counts[other] -= size_of(table.last.cards)
    if table.earlier_counts[other] < 0:
        raise PositionError(TableReason.LAST_TOO_LONG(
            seat=other, play=play_of(table.last.cards, table.last.body), dealt=dealt_to(table, other),
            left=table.sizes[other],
        ))
    return 0


cdef object excess_in(Cards cards):
    return excess_of([count_of(cards, rank) for rank in range(RANK_COUNT)])


cdef int check_order(const Table* table) except -1:
    """The landlord plays first, a seat leads only after a play of its own, and a peasant's first play is a reply."""
    cdef int landlord = table.landlord, owner = table.last_by
    cdef bint peasants_played = size_of(table.earlier) > table.earlier_counts[landlord]
    cdef bint is_lead = not table.last.cards
    if table.sizes[landlord] == dealt_to(table, landlord):
        if peasants_played or owner != landlord:
            raise PositionError(TableReason.LANDLORD_LEADS(seat=landlord))
    elif owner == landlord:
        if peasants_played and table.earlier_counts[landlord] <= is_lead:
            raise PositionError(TableReason.ONLY_FIRST_LEAD())
    elif not table.earlier_counts[owner]:
        if is_lead:
            raise PositionError(TableReason.NO_LEAD_YET(seat=owner))
        if not may_be_reply(table):
            raise PositionError(TableReason.BEATS_NOTHING(seat=owner, play=play_of(table.last.cards, table.last.body)))
    return 0


cdef bint may_be_reply(const Table* table) noexcept:
    """Whether a play that `last` beats may be among the earlier cards."""
    cdef int rank, size = size_of(table.last.cards)
    if is_bomb(table.last.body):
        return True
    if max(table.earlier_counts[0], table.earlier_counts[1], table.earlier_counts[2]) < size:
        return False
    for rank in range(1, rank_of(table.last.body) + 1):
        if holds(table.earlier, body_cards(table.last.body - rank)):
            return True
    return False


cdef void join(GameState* game, const Table* table, const GameRules* rules) noexcept:
    """Takes a game that has just started to that table."""
    game.phase, game.bid, game.is_joined = PLAYING, 1, True
    game.state.landlord, game.state.turn, game.state.last_by = table.landlord, table.turn, table.last_by
    game.state.last = table.last.body
    share_out(game, table.earlier, table.earlier_counts)
    if not table.last.cards:
        return
    game.played[table.last_by] += table.last.cards
    game.bombs = is_bomb(table.last.body)
    game.moves[0], game.moves[1] = id_of(rules.actions, table.last.cards, table.last.body), rules.actions.pass_id
    game.move_count = game.table_moves = (table.turn + SEATS - table.last_by) % SEATS


cdef void share_out(GameState* game, Cards earlier, const int* counts) noexcept nogil:
    """Each card, from the lowest, goes to the seat that lacks the largest part of its count."""
    cdef int[SEATS] lacking
    cdef int rank, _card, seat, taker
    for seat in range(SEATS):
        game.unrecorded[seat] = lacking[seat] = counts[seat]
    for rank in range(RANK_COUNT):
        for _card in range(count_of(earlier, rank)):
            taker = 0
            for seat in range(1, SEATS):
                if not lacking[taker] or lacking[seat] * counts[taker] > lacking[taker] * counts[seat]:
                    taker = seat
            game.played[taker] += card(rank)
            lacking[taker] -= 1
