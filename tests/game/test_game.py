import copy
import pickle
import random
import sys
import threading
from collections import Counter
from contextlib import suppress
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ddz
from support import any_rules, described, fresh_python, reference, table, texts
from support.games import HANDS, after, finished, moments

AUCTION = ddz.Rules(bidding="auction")
BOTH_BIDDINGS = pytest.mark.parametrize("rules", [ddz.Rules(), AUCTION], ids=["once", "auction"])


def documented_deal(seed, redeals):
    """The three hands, by the steps in docs/reference/formats.md."""

    def words(state):
        for step in count(1):
            word = (state + step * 0x9E3779B97F4A7C15) % 2**64
            word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
            word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
            yield word ^ word >> 31

    stream, pile, drawn = words(next(words(next(words(seed)) + redeals))), list(reference.in_order(reference.DECK)), ""
    while len(drawn) < 37:
        at, rest = divmod((next(stream) >> 32) * len(pile), 2**32)
        if rest >= 2**32 % len(pile):
            drawn += pile[at]
            pile[at] = pile[-1]
            pile.pop()
    return [reference.in_order(cards) for cards in (drawn[:17], drawn[17:34], pile)]


@pytest.mark.parametrize("row", table("deals-1.tsv"), ids=lambda row: f"{row['seed']}-{row['redeals']}")
def test_a_seed_gives_its_frozen_deal(row):
    seed, redeals = int(row["seed"]), int(row["redeals"])
    game = after("pass," * 3 * redeals, seed=seed)
    assert texts(game.hands) == row["hands"].split() == documented_deal(seed, redeals)
    game.step(ddz.Bid(3))
    assert (str(game.kitty), game.redeals) == (row["kitty"], redeals)


def test_each_card_goes_everywhere_evenly():
    places = Counter()
    for seed in range(5400):
        game = ddz.Game(seed=seed, landlord=1)
        places.update((seat, rank) for seat, hand in enumerate(game.hands) for rank in hand)
    for (seat, rank), seen in places.items():
        expected = 100 * (20 if seat == 1 else 17) * (4 if rank < ddz.Rank.BLACK_JOKER else 1)
        assert abs(seen - expected) < 4 * expected**0.5
    assert len(places) == 45


def test_without_a_seed_one_is_drawn_and_kept():
    game = ddz.Game()
    assert game == ddz.Game(seed=game.seed) != ddz.Game()


@pytest.mark.parametrize(
    ("rules", "first", "bids", "landlord", "stake"),
    [
        ("house", 0, "bid 3", 0, 3),
        ("house", 2, "bid 1, pass, pass", 2, 1),
        ("house", 1, "bid 1, bid 2, pass", 2, 2),
        ("house", 0, "pass, pass, bid 1", 2, 1),
        (AUCTION, 0, "pass, pass, bid 1, pass, pass", 2, 1),
        (AUCTION, 0, "bid 1, bid 2, pass, pass", 1, 2),
        (AUCTION, 1, "bid 1, pass, bid 2, BID3", 1, 3),
        (AUCTION, 0, "pass, pass, bid 1, pass, bid 2, pass, bid 3", 0, 3),
    ],
)
def test_bidding(rules, first, bids, landlord, stake):
    game = after(bids, rules=rules, first_bidder=first)
    assert (game.phase, game.landlord, game.turn, game.stake) == ("playing", landlord, landlord, stake)
    assert (game.hands[landlord], game.kitty) == (ddz.Hand(HANDS[landlord] + "2BR"), ddz.Hand("2BR"))
    game.undo()
    assert (game.phase, game.landlord, game.kitty, texts(game.hands)) == ("bidding", None, None, HANDS)


def test_a_bid_must_be_higher():
    assert after("").legal_moves() == [ddz.PASS, ddz.Bid(1), ddz.Bid(2), ddz.Bid(3)]
    assert after("bid 2, pass").legal_moves() == [ddz.PASS, ddz.Bid(3)]


@BOTH_BIDDINGS
def test_when_all_pass(rules):
    given_hands = after("pass, pass, pass", rules=rules)
    assert (given_hands.is_over, given_hands.scores, given_hands.winner) == (True, (0, 0, 0), None)
    assert given_hands.legal_moves() == []
    dealt = after("pass, pass, pass", seed=1, first_bidder=2, rules=rules)
    assert (dealt.phase, dealt.turn, dealt.bids, dealt.redeals) == ("bidding", 2, (), 1)
    assert dealt.hands != ddz.Game(seed=1).hands
    assert dealt.undo() == ddz.PASS
    assert dealt == after("pass, pass", seed=1, first_bidder=2, rules=rules)


PLANE = "333444555666777+89"


@pytest.mark.parametrize(
    ("moves", "springs", "scores", "spring", "adp"),
    [
        (f"bid 3, {PLANE}, pass, pass, BR, pass, pass, 2", True, (24, -12, -12), True, (4, -2, -2)),
        (f"bid 3, {PLANE}, pass, pass, BR, pass, pass, 2", False, (12, -6, -6), False, (4, -2, -2)),
        (f"bid 1, pass, pass, {PLANE}, TTTT, KKKK, BR, pass, pass, 2",
         True, (16, -8, -8), False, (16, -8, -8)),
        ("bid 2, pass, pass, 3, pass, 8, pass, pass, 8, pass, pass, 99, pass, pass, 222+QQ, pass, pass, KKKK, pass, "
         "pass, AAAA", True, (-32, 16, 16), True, (-8, 4, 4)),
        ("bid 2, pass, pass, 3, pass, 8, 9, pass, 2, pass, pass, 8, pass, pass, 22, pass, pass, KKKK+99QQ, pass, pass, "
         "AAAA", True, (-8, 4, 4), False, (-4, 2, 2)),
    ],
    ids=["spring", "springs off", "bombs", "the peasants' spring", "four with kickers"],
)  # fmt: skip
def test_scores(moves, springs, scores, spring, adp):
    game = after(moves, rules=ddz.Rules(springs=springs))
    assert (game.phase, game.scores, game.stake) == ("over", scores, abs(scores[1]))
    for seen in (game, game.view(1)):
        assert (seen.bid, seen.adp) == (game.bids[0].value, adp)
        assert seen.spring is spring
    game.undo()
    assert (game.spring, game.adp) == (False, (0, 0, 0))


def test_the_bid_is_the_highest_so_far():
    assert [after(bids).bid for bids in ("", "pass", "bid 1", "bid 1, bid 2", "bid 1, bid 2, pass")] == [0, 0, 1, 2, 2]
    assert after("", landlord=2).bid == 1


@settings(max_examples=12)
@given(st.integers(0, 2**64 - 1), any_rules, st.integers(0, 2))
def test_the_play_agrees_with_the_reference(seed, rules, landlord):
    game, rng = ddz.Game(seed=seed, landlord=landlord, rules=rules), random.Random(seed)
    hands, turn, last, last_by, made = texts(game.hands), landlord, None, None, []
    while all(hands):
        assert (texts(game.hands), game.turn, game.last, game.last_by) == (hands, turn, last, last_by)
        assert game.position() == ddz.Position(
            *hands, landlord=landlord, turn=turn, last=last, last_by=last_by, rules=rules
        )
        assert (game.scores, game.winner, game.hand_sizes) == ((0, 0, 0), None, tuple(map(len, hands)))
        if len(hands[turn]) <= 10:  # the reference is slow on more
            assert described(game.legal_moves()) == described(reference.legal_moves(hands[turn], last, rules))
        move = rng.choice(game.legal_moves())
        game.step(move)
        if move != ddz.PASS:
            hands[turn], last, last_by = reference.minus(hands[turn], str(move.cards)), move, turn
            made.append((turn, move.kind))
        turn = (turn + 1) % 3
        if turn == last_by:
            last = last_by = None
    plays = Counter(seat == landlord for seat, _ in made)
    stake = 2 ** (sum(kind in ("bomb", "rocket") for _, kind in made) + (plays[False] == 0 or plays[True] == 1))
    won = stake if last_by == landlord else -stake
    assert game.scores == tuple(2 * won if seat == landlord else -won for seat in range(3))
    assert game.winner == game.position().winner == last_by


@pytest.mark.parametrize(
    ("moves", "move", "cause"),
    [
        ("", "3", "no cards are played during the bidding"),
        ("", ddz.classify("3"), "no cards are played during the bidding"),
        ("bid 2", ddz.Bid(2), "seat 1 can't bid 2: it must pass or bid more than 2"),
        ("bid 3", ddz.Bid(3), "the bidding is over: seat 0 is the landlord"),
        ("bid 3", ddz.PASS, "a leader can't pass"),
        ("bid 3", "AA", "seat 0 doesn't hold AA"),
        ("bid 3", "34", "two cards must be a pair"),
        ("bid 3", "", "has no cards"),
        ("bid 3", ddz.classify("333444555+678", rules="standard"), "a plane takes two kickers"),
        ("bid 3", ddz.classify("333"), "triple is banned"),
        ("bid 3, 9", ddz.classify("3"), "3 doesn't beat 9"),
        ("bid 3, 9", "TT", "a reply must be a single"),
        ("pass, pass, pass", ddz.PASS, "the game is over: all three passed"),
        (f"bid 3, {PLANE}, pass, pass, BR, pass, pass, 2", "TTTT", "the game is over: seat 0 has no cards left"),
    ],
)
def test_an_illegal_move_is_explained_and_changes_nothing(moves, move, cause):
    game = after(moves, rules=ddz.Rules().without("triple"))
    before = game.copy()
    with pytest.raises(ddz.IllegalPlayError, match=cause):
        game.step(move)
    assert game == before


def test_exactly_the_legal_moves_are_accepted():
    rules = ddz.Rules().without("pair")
    candidates = [*ddz.all_plays("house")[:400], *ddz.all_plays("house")[-16:], *map(ddz.Bid, (1, 2, 3))]
    for game in moments(5, rules=rules):
        accepted = []
        for move in dict.fromkeys(candidates + game.legal_moves()):
            with suppress(ddz.IllegalPlayError):
                game.copy().step(move)
                accepted.append(move)
        assert set(accepted) == set(game.legal_moves())


@BOTH_BIDDINGS
def test_undo_leads_back_through_every_moment(rules):
    for seed in range(60):
        past = [game.copy() for game in moments(seed, rules=rules)]
        game = past.pop()
        for earlier in reversed(past):
            later, move = game.copy(), game.undo()
            assert (game, game.turn, game.last, game.stake) == (earlier, earlier.turn, earlier.last, earlier.stake)
            assert (game.legal_moves(), game.played) == (earlier.legal_moves(), earlier.played)
            earlier.step(move)
            assert earlier == later
        with pytest.raises(ddz.IllegalPlayError, match="no move to undo"):
            game.undo()


def test_a_very_long_game():
    game = ddz.Game(hands=["3456789TJQKA23456789", "3456789TJQKA2TJQB", "3456789TJQKA2KA2R"], landlord=0)
    while not game.is_over:
        keeps_last_card = game.hand_sizes[game.turn] == 1 and sum(game.hand_sizes) > 3
        game.step(game.legal_moves()[-1 if game.last and (keeps_last_card or game.hand_sizes[game.last_by] > 1) else 0])
    assert len(game.moves) > 100
    assert ddz.Game.from_json(game.to_json()) == game


@pytest.mark.parametrize(
    "twin", [ddz.Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_is_equal_and_apart(twin):
    game = after("pass, pass", seed=3)
    other = twin(game)
    assert other == game
    other.step(ddz.PASS)
    assert (other.redeals, game.redeals) == (1, 0)


def test_the_landlord_may_be_given_with_its_kitty():
    whole = [HANDS[0], HANDS[1] + "2BR", HANDS[2]]
    assert ddz.Game(hands=whole, kitty="2BR", landlord=1) == ddz.Game(hands=HANDS, landlord=1)
    unseen = ddz.Game(hands=whole, landlord=1)
    assert (unseen.kitty, unseen.hand_sizes, unseen.stake, unseen.bids) == (None, (17, 20, 17), 1, ())
    assert sum(finished(0, hands=whole, landlord=1).scores) == 0


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"seed": -1}, ddz.ArgumentError, "seed must be from 0"),
        ({"seed": 2**64}, ddz.ArgumentError, "seed must be from 0"),
        ({"seed": "7"}, TypeError, "seed must be an integer"),
        ({"seed": 1, "hands": HANDS}, ddz.ArgumentError, "not from both"),
        ({"kitty": "2BR"}, ddz.ArgumentError, "only with given hands"),
        ({"landlord": 3}, ddz.PositionError, "landlord, a seat, must be from 0 to 2"),
        ({"first_bidder": None}, TypeError, "first_bidder"),
        ({"hands": "345"}, TypeError, "hands must be a list"),
        ({"hands": HANDS[:2]}, ddz.PositionError, "three hands, not 2"),
        ({"hands": count()}, ddz.PositionError, "three hands, not more"),
        ({"hands": ["3", *HANDS[1:]]}, ddz.PositionError, "1, 17 and 17 cards"),
        ({"hands": [HANDS[0]] * 3}, ddz.PositionError, "9 cards of rank 3"),
        ({"hands": HANDS, "kitty": "22B"}, ddz.PositionError, "the hands leave 2BR"),
        ({"hands": HANDS, "kitty": "BR"}, ddz.PositionError, "3 cards, not 2"),
        ({"hands": [HANDS[0] + "2BR", *HANDS[1:]]}, ddz.PositionError, "landlord must be given as 0"),
        ({"hands": [HANDS[0] + "2BR", *HANDS[1:]], "landlord": 0, "kitty": "AAA"}, ddz.PositionError, "the kitty AAA"),
    ],
)
def test_a_bad_start_is_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        ddz.Game(**options)


def test_the_bidding_has_no_position():
    with pytest.raises(ddz.PositionError, match="landlord"):
        ddz.Game().position()


def test_the_private_base_class_alone_is_harmless():
    base = ddz.Game.__base__()
    shown = {name: getattr(base, name) for name in dir(base) if not name.startswith("_")}
    assert (shown["moves"], shown["last"], shown["scores"]) == ((), None, (0, 0, 0))


def test_threads_that_share_a_game_leave_it_sound():
    game, interval = ddz.Game(seed=2), sys.getswitchinterval()

    def meddle(rng):
        for _ in range(1000):
            with suppress(ddz.DdzError, IndexError):
                game.undo() if rng.random() < 0.3 else game.step(f" {rng.choice(game.legal_moves())} ")

    threads = [threading.Thread(target=meddle, args=[random.Random(seed)]) for seed in range(3)]
    sys.setswitchinterval(1e-6)
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    sys.setswitchinterval(interval)
    assert ddz.Game.from_json(game.to_json()) == game


def test_a_game_needs_no_numpy():
    code = "import sys, ddz; ddz.Game.from_json(ddz.Game().view(0).sample().to_json()); print('numpy' in sys.modules)"
    assert fresh_python(code).strip() == "False"
