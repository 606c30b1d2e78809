"""A small judge of Botzone's two games, and a naive player. Neither uses ddz."""

import random
from collections import Counter
from itertools import combinations

BOMB, ROCKET = (4, 1, 0, 0), "rocket"


def rank_of(card):
    return card // 4 + (card == 53)


def ids(cards, but=()):
    """The lowest ids of these letters."""
    taken = []
    for letter in cards:
        rank = "3456789TJQKA2BR".index(letter)
        taken.append(next(card for card in range(54) if rank_of(card) == rank and card not in [*but, *taken]))
    return taken


def deal_of(*wanted):
    """Three hands of 17 that start with these cards, and the kitty."""
    hands = []
    for cards in wanted:
        hands.append(ids(cards, but=[card for hand in hands for card in hand]))
    rest = [card for card in range(54) if not any(card in hand for hand in hands)]
    random.Random(0).shuffle(rest)
    return [[*hand, *(rest.pop() for _ in range(17 - len(hand)))] for hand in hands], rest


def read(cards, game):
    """A play's shape and lowest rank, or None. The shape is the body's width and length, and the kickers'."""
    if sorted(cards) == [52, 53]:
        return ROCKET, 0
    counts = Counter(map(rank_of, cards))
    width = max(counts.values())
    body = sorted(rank for rank in counts if counts[rank] == width)
    kickers = [count for count in counts.values() if count < width]
    is_chain = body == [*range(body[0], body[-1] + 1)] and body[-1] < 12 and len(body) >= {1: 5, 2: 3}.get(width, 2)
    each = {3: 1, 4: 2 if len(body) == 1 else game}.get(width, 0)
    has_kickers = len(kickers) == each * len(body) and set(kickers) in ({1}, {2})
    if (len(body) == 1 or is_chain) and (has_kickers or not kickers):
        return (width, len(body), max(kickers, default=0), len(kickers)), body[0]
    return None


def is_legal(cards, last, game):
    if not cards or not (play := read(cards, game)):
        return bool(last) and not cards
    if not last:
        return True
    shape, rank = read(last, game)
    return play[1] > rank if play[0] == shape else shape != ROCKET and play[0] in (BOMB, ROCKET)


def judge(game, hands, kitty, players):
    """Plays a game, and gives its moves. A player takes a request and gives a response. A foul fails an assertion."""
    bids, landlord = [], 0
    while game == 2 and len(bids) < 3 and 3 not in bids:
        bid = players[len(bids)]({"own": hands[len(bids)], "bid": bids.copy()})
        assert bid == 0 or max([0, *bids]) < bid <= 3
        bids.append(bid)
        landlord = bids.index(max(bids))
    held = [hand + kitty * (seat == landlord) for seat, hand in enumerate(hands)]
    moves = []
    while all(held):
        seat, history = (landlord + len(moves)) % 3, [[], [], *moves][-2:]
        request = {"history": history}
        if len(moves) < 3:
            request |= {"own": held[seat].copy(), "publiccard": kitty}
            if game == 2:
                request |= {"own": hands[seat], "landlord": landlord, "pos": seat, "finalbid": max(1, *bids)}
        cards = players[seat](request)
        assert is_legal(cards, history[1] or history[0], game), (cards, history)
        for card in cards:
            held[seat].remove(card)
        moves.append(cards)
    return moves


class OddPlayer:
    """It makes the longest play that it finds, with the highest kickers: so shuttles, and both jokers as kickers."""

    def __init__(self, game, seed=0):
        self.game, self.rng = game, random.Random(seed)

    def __call__(self, request):
        if "bid" in request:
            return self.rng.choice([0, 0, *range(max([0, *request["bid"]]) + 1, 4)])
        if "own" in request:
            self.held = request["own"] + request["publiccard"] * (request.get("pos", 0) == request.get("landlord"))
        last = request["history"][1] or request["history"][0]
        cards = max((play for play in self.plays() if is_legal(play, last, self.game)), key=len)
        self.held = [card for card in self.held if card not in cards]
        return cards

    def plays(self):
        yield []
        by_rank = [[card for card in self.held if rank_of(card) == rank] for rank in range(15)]
        for low, end in combinations(range(16), 2):
            for width in range(1, min(map(len, by_rank[low:end])) + 1):
                body = [card for cards in by_rank[low:end] for card in cards[:width]]
                for each in 1, 2:
                    spare = [cards[:each] for cards in by_rank[:low] + by_rank[end:] if len(cards) >= each][::-1]
                    for count in 0, end - low, 2 * (end - low):
                        yield body + [card for cards in spare[:count] for card in cards]
