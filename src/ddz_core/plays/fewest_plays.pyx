"""`fewest_plays`.

The search deepens a budget of plays. It goes up the ranks, and at each chooses the bodies that
start there; cards of that rank that no body takes are set aside as kickers. On the way up kickers are
only counted, so a state is just the cards left and how many kickers are spare, and failed states
repeat often enough to be worth a table. Once the counts balance, the generator deals the kickers
out to the bodies. That can fail, for a reason that the state doesn't show, and so such a failure
(BLOCKED) is never stored.
"""

cimport cython
from libc.stdlib cimport calloc, free, malloc

from ddz_core.base.cards cimport (
    JOKERS, MAX_HAND, Cards, Ranks, at_least, card, count_of, count_ranks, holds, lowest_rank, run_of, run_starts,
    size_of,
)
from ddz_core.plays.classification cimport body_cards, is_body, min_length
from ddz_core.plays.hand cimport cards_of
from ddz_core.plays.movegen cimport MAX_DECK_MOVES, add_shape, body_width, kicker_count, kicker_width
from ddz_core.plays.moves cimport (
    NO_BODY, PLANE, ROCKET, SINGLE, STRAIGHT, Body, Move, PlayRules, hash_of, kind_of, length_of, make_body, rank_of,
)
from ddz_core.plays.play cimport play_of
from ddz_core.plays.play_floors cimport may_fit, most_kickers
from ddz_core.plays.rules cimport rules_of

cdef enum Result:
    IMPOSSIBLE
    BLOCKED
    FOUND

cdef struct Node:
    Cards cards  # not yet in a body or set aside
    Cards singles  # set aside as single kickers
    Cards pairs  # set aside as kicker pairs
    int spare_singles  # kickers set aside, less those that the bodies so far need
    int spare_pairs
    int made  # how many bodies there are so far
    int budget  # how many more there may be


@cython.final
cdef class Splitter:
    """The memory of the search. Made by `new_splitter`."""

    def __dealloc__(self):
        free(self.failures)
        free(self.choices)

    cdef int split(self, Cards cards) noexcept nogil:
        cdef int plays = 0
        while not self.fits(cards, plays):
            plays += 1
        return self.count

    cdef bint fits(self, Cards cards, int plays) noexcept nogil:
        if size_of(cards) <= MAX_HAND and not may_fit(cards, plays):
            return False
        return next_rank(self, Node(cards, 0, 0, 0, 0, 0, plays)) == FOUND


cdef Splitter new_splitter(const PlayRules* rules, int largest):
    cdef Splitter splitter = Splitter()
    splitter.rules = rules[0]
    splitter.failure_bits = min(4 + largest // 3, 18)
    splitter.failures = <Failure*>calloc(1 << splitter.failure_bits, sizeof(Failure))
    # Bodies with kickers never share a rank, so their choices of kickers are all different plays.
    splitter.choices = <Move*>malloc(MAX_DECK_MOVES * sizeof(Move))
    if not splitter.failures or not splitter.choices:
        raise MemoryError()
    return splitter


cdef inline int count_islands(Cards cards) noexcept nogil:
    """Into how many groups the ranks fall, such that no body has ranks of two groups."""
    cdef Ranks links = 0  # the ranks that some chain would join to the next
    cdef int kind
    for kind in range(STRAIGHT, PLANE + 1):
        links |= at_least(
            run_starts(at_least(cards, body_width(kind)), min_length(kind)) * run_of(0, min_length(kind) - 1), 1
        )
    return count_ranks(at_least(cards, 1) & ~links) - (cards & JOKERS == JOKERS)


cdef inline bint is_hopeless(const Node* node) noexcept nogil:
    cdef int room = most_kickers(node.cards)
    cdef int to_place = size_of(node.cards) + node.spare_singles + 2 * node.spare_pairs
    if max(node.spare_singles, 0) + max(node.spare_pairs, 0) > room or not 0 <= to_place <= node.budget * MAX_HAND:
        return True
    # Each island takes a body, or else the place of at least one kicker.
    return count_islands(node.cards) > node.budget + room - node.spare_singles - node.spare_pairs


cdef Result next_rank(Splitter search, Node node) noexcept nogil:
    """Goes on from the lowest rank left, at which no body has been chosen yet."""
    cdef Failure* failure
    cdef Result result
    if is_hopeless(&node):
        return IMPOSSIBLE
    if not node.cards:
        search.count = node.made
        return FOUND if deal_kickers(search, 0, node.singles, node.pairs, search.choices) else BLOCKED
    failure = &search.failures[
        hash_of(node.cards, <Body>(node.spare_singles * 256 + node.spare_pairs)) >> (64 - search.failure_bits)
    ]
    if (
        failure.cards == node.cards and failure.spare_singles == node.spare_singles
        and failure.spare_pairs == node.spare_pairs and failure.budget >= node.budget
    ):
        return IMPOSSIBLE
    result = choose_bodies(search, node, lowest_rank(node.cards), NO_BODY)
    if result == IMPOSSIBLE:
        failure[0] = Failure(node.cards, node.spare_singles, node.spare_pairs, node.budget)
    return result


cdef Result choose_bodies(Splitter search, Node node, int rank, Body limit) noexcept nogil:
    """Tries one more body at `rank`, up to `limit` so that each set is met once, and then none."""
    cdef Result result = IMPOSSIBLE
    cdef int kind, pairs, left = count_of(node.cards, rank)
    cdef Body body
    cdef Node child
    if not left:
        return next_rank(search, node)
    for kind in range(min(kind_of(limit), ROCKET) if node.budget else -1, SINGLE - 1, -1):
        if body_width(kind) > left:
            continue
        body = make_body(kind, min_length(kind), rank)
        while body <= limit and is_body(body, &search.rules) and holds(node.cards, body_cards(body)):
            search.plays[node.made] = Move(body_cards(body), body)
            result = max(result, choose_bodies(search, with_body(node, body, &search.rules), rank, body))
            if result == FOUND:
                return FOUND
            body = make_body(kind, length_of(body) + 1, rank)
    for pairs in range(left // 2 + 1):
        child = node
        child.cards -= card(rank) * left
        child.singles += card(rank) * (left - 2 * pairs)
        child.pairs += card(rank) * 2 * pairs
        child.spare_singles += left - 2 * pairs
        child.spare_pairs += pairs
        result = max(result, next_rank(search, child))
        if result == FOUND:
            return FOUND
    return result


cdef inline Node with_body(Node node, Body body, const PlayRules* rules) noexcept nogil:
    cdef int kickers = kicker_count(kind_of(body), length_of(body), rules)
    if kicker_width(kind_of(body)) == 2:
        node.spare_pairs -= kickers
    else:
        node.spare_singles -= kickers
    node.cards -= body_cards(body)
    node.made += 1
    node.budget -= 1
    return node


cdef bint deal_kickers(Splitter search, int at, Cards singles, Cards pairs, Move* choices) noexcept nogil:
    """Completes the bodies from `at` on with exactly these kickers, if the rules allow it."""
    cdef Body body
    cdef Cards kickers
    cdef Move* end
    cdef bint takes_pairs
    while at < search.count and not kicker_width(kind_of(search.plays[at].body)):
        at += 1
    if at == search.count:
        return not singles and not pairs
    body = search.plays[at].body
    takes_pairs = kicker_width(kind_of(body)) == 2
    end = add_shape(
        choices, pairs if takes_pairs else singles, kind_of(body), length_of(body), card(rank_of(body)), &search.rules
    )
    while choices != end:
        search.plays[at] = choices[0]
        kickers = choices.cards - body_cards(body)
        if deal_kickers(
            search, at + 1, singles - (0 if takes_pairs else kickers), pairs - (kickers if takes_pairs else 0), end
        ):
            return True
        choices += 1
    return False


def fewest_plays(hand, *, rules="house"):
    """A shortest list of Plays that empties `hand`, in action-id order."""
    cdef PlayRules switches = rules_of(rules).switches
    cdef Cards cards = cards_of(hand)
    cdef Splitter splitter = new_splitter(&switches, size_of(cards))
    with nogil:
        splitter.split(cards)
    moves = sorted([(splitter.plays[at].body, splitter.plays[at].cards) for at in range(splitter.count)])
    assert sum([played for _, played in moves]) == cards
    return [play_of(played, body) for body, played in moves]
