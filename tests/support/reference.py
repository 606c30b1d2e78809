"""A naive Dou Dizhu in plain Python, written from the rules and sharing nothing with ddz.

Cards are strings of our letters. `rules` is anything with the attributes of a `ddz.Rules`, and a
`position` anything with those of a `ddz.Position`. `str` of a Play is the same as ddz's.

    readings("333444555666", rules)      every reading, the default first
    legal_moves("33345", last, rules)    in action-id order; `last` is a Play of either kind, or None
    wins(position)                       whether the side to move wins, by minimax
    winning_moves(position)              the text of each move that wins
    fewest_plays("33345", rules)         how many plays empty the hand
"""

from collections import Counter
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

LETTERS = "3456789TJQKA2BR"
DECK = LETTERS[:13] * 4 + "BR"
CHAINABLE = LETTERS[:12]

# kind: cards of each body rank, fewest ranks, most ranks, cards of each kicker
SHAPES = {
    "single": (1, 1, 1, 0),
    "pair": (2, 1, 1, 0),
    "triple": (3, 1, 1, 0),
    "triple_single": (3, 1, 1, 1),
    "triple_pair": (3, 1, 1, 2),
    "straight": (1, 5, 12, 0),
    "pair_chain": (2, 3, 12, 0),
    "plane": (3, 2, 12, 0),
    "plane_singles": (3, 2, 12, 1),
    "plane_pairs": (3, 2, 12, 2),
    "four_singles": (4, 1, 1, 1),
    "four_pairs": (4, 1, 1, 2),
    "bomb": (4, 1, 1, 0),
}
KINDS = [*SHAPES, "rocket"]


class Play(NamedTuple):
    kind: str
    length: int
    rank: int | None
    body: str
    kickers: str

    @property
    def cards(self):
        return in_order(self.body + self.kickers)

    def __str__(self):
        return f"{self.body}+{self.kickers}" if self.kickers else self.body or "pass"


PASS = Play("pass", 0, None, "", "")


def in_order(cards):
    return "".join(sorted(cards, key=LETTERS.index))


def minus(cards, part):
    return in_order((Counter(cards) - Counter(part)).elements())


def kickers_allowed(kind, ranks, kickers, rules):
    width = SHAPES[kind][3]
    if kind.startswith("triple"):
        wanted = 1
    elif kind.startswith("plane") and rules.plane_kickers == "each":
        wanted = len(ranks)
    else:
        wanted = 2
    if len(kickers) != wanted * width or set(kickers) & set(ranks):
        return False
    counts = Counter(kickers)
    if width == 2:
        return all(count == 2 or (count == 4 and rules.quad_as_pairs) for count in counts.values())
    if "B" in kickers and "R" in kickers and not rules.joker_kickers:
        return False
    if kind == "plane_singles" and not rules.adjacent_kickers:
        for letter, count in counts.items():
            if count >= 3 and (letter + ranks in CHAINABLE or ranks + letter in CHAINABLE):
                return False
    return max(counts.values()) <= rules.max_equal_kickers


def readings(cards, rules):
    cards = in_order(cards)
    found = [Play("rocket", 1, LETTERS.index("B"), "BR", "")] if cards == "BR" else []
    for kind, (width, fewest, most, kicker_width) in SHAPES.items():
        for first in set(cards):
            rank = LETTERS.index(first)
            for length in range(fewest, most + 1):
                ranks = LETTERS[rank : rank + length]
                if length > 1 and (len(ranks) < length or ranks not in CHAINABLE):
                    break
                if any(cards.count(letter) < width for letter in ranks):
                    break
                body = in_order(ranks * width)
                if not kicker_width:
                    if body == cards:
                        found.append(Play(kind, length, rank, body, ""))
                elif kickers_allowed(kind, ranks, minus(cards, body), rules):
                    found.append(Play(kind, length, rank, body, minus(cards, body)))
    found = [play for play in found if play.kind not in rules.banned and len(cards) <= 20]
    return sorted(found, key=lambda play: (bool(play.kickers), -play.rank))


def beats(play, other):
    if "pass" in (play.kind, other.kind) or other.kind == "rocket":
        return False
    if play.kind == other.kind:
        return play.length == other.length and play.rank > other.rank
    return play.kind in ("bomb", "rocket")


@lru_cache(maxsize=1 << 16)
def leads(hand, rules):
    """Tries every part of the hand."""
    choices = [[letter * taken for taken in range(count + 1)] for letter, count in Counter(hand).items()]
    plays = [play for part in product(*choices) for play in cached_readings("".join(part), rules)]
    return sorted(plays, key=lambda p: (KINDS.index(p.kind), p.length, p.rank, [*map(LETTERS.index, p.kickers)]))


cached_readings = lru_cache(maxsize=1 << 18)(readings)


def legal_moves(hand, last, rules):
    plays = leads(in_order(hand), rules)
    if last is None or last.kind == "pass":
        return list(plays)
    return [play for play in plays if beats(play, last)] + [PASS]


def fewest_plays(hand, rules):
    plays = leads(in_order(hand), rules)

    @cache
    def fewest(cards):
        if not cards:
            return 0
        held = Counter(cards)
        return 1 + min(
            fewest(minus(cards, play.cards)) for play in plays if cards[0] in play.cards and Counter(play.cards) <= held
        )

    return fewest(in_order(hand))


def _search(position):
    """Yields each legal move, and whether it wins for the side to move."""
    rules, landlord, players = position.rules, position.landlord, len(position.hands)

    def landlord_wins_after(move, hands, turn, last, last_by):
        if move != PASS:
            hands = (*hands[:turn], minus(hands[turn], move.cards), *hands[turn + 1 :])
            if not hands[turn]:
                return turn == landlord
            last, last_by = move, turn
        turn = (turn + 1) % players
        if turn == last_by:
            last = last_by = None
        return landlord_wins(hands, turn, last, last_by)

    @cache
    def landlord_wins(hands, turn, last, last_by):
        moves = legal_moves(hands[turn], last, rules)
        results = (landlord_wins_after(move, hands, turn, last, last_by) for move in moves)
        return any(results) if turn == landlord else all(results)

    hands, turn = tuple(str(hand) for hand in position.hands), position.turn
    for move in legal_moves(hands[turn], position.last, rules):
        yield move, landlord_wins_after(move, hands, turn, position.last, position.last_by) == (turn == landlord)


def wins(position):
    return any(won for _, won in _search(position))


def winning_moves(position):
    return [str(move) for move, won in _search(position) if won]


def robbing(first):
    """Every way that calling and robbing can go: the (seat, word)s, the landlord or None, and the bid."""
    seats = [(first + at) % 3 for at in range(3)]
    yield [(seat, "pass") for seat in seats], None, 0
    for place, caller in enumerate(seats):
        called = [(seat, "pass") for seat in seats[:place]] + [(caller, "call")]
        for words in product(["pass", "rob"], repeat=2 - place):
            said = called + list(zip(seats[place + 1 :], words, strict=True))
            for last_word in [[(caller, "pass")], [(caller, "rob")]] if "rob" in words else [[]]:
                takers = [seat for seat, word in said + last_word if word != "pass"]
                yield said + last_word, takers[-1], 2 ** (len(takers) - 1)


def settlement(stake, landlord, doublers, landlord_won):
    """The three scores: each peasant pays the landlord, or is paid."""
    scores = [0, 0, 0]
    for peasant in {0, 1, 2} - {landlord}:
        paid = stake * (2 if peasant in doublers else 1) * (2 if landlord in doublers else 1)
        scores[peasant] -= paid if landlord_won else -paid
        scores[landlord] += paid if landlord_won else -paid
    return tuple(scores)


def settlement_by_times(stake, landlord, times, landlord_won):
    """The same, where each seat has multiplied by 1, 2 or 4."""
    paid = [0 if seat == landlord else stake * times[seat] * times[landlord] for seat in range(3)]
    return tuple((sum(paid) if seat == landlord else -paid[seat]) * (1 if landlord_won else -1) for seat in range(3))


def unshuffled_deal(rng):
    """Three hands and the kitty."""
    groups = [*(letter * 4 for letter in LETTERS[:13]), "BR"]
    rng.shuffle(groups)
    deck = list("".join(groups))
    for _ in range(14):
        first, second = rng.randrange(54), rng.randrange(54)
        deck[first], deck[second] = deck[second], deck[first]
    cut = rng.randrange(54)
    deck = "".join(deck[cut:] + deck[:cut])
    return deck[:17], deck[17:34], deck[34:51], deck[51:]
