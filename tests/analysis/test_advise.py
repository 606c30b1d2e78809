import pickle
import random
from collections import Counter, defaultdict
from functools import cache, partial
from itertools import combinations

import numpy as np
import pytest

import ddz
from ddz.bots import SearchBot
from support import DATA
from support.clocks import set_clock
from support.games import HANDS, after, moments
from support.late_games import late_game
from support.minimax import random_rules
from support.tables import from_table

advise = partial(ddz.advise, effort=20)
BIDDINGS = [{}, {"bidding": "auction"}, {"bidding": "rob", "doubling": True}, {"doubling": True}]


def late_views(count):
    """From games in which everyone holds on to their last cards, and the landlord to the kitty."""
    rng = random.Random("late")
    for seed in range(count):
        game = ddz.Game(seed=seed, landlord=seed % 3, rules=random_rules(rng))
        while not game.is_over:
            if sum(game.hand_sizes) <= 11 and sum(game.hand_sizes) - game.hand_sizes[game.turn] <= 7:
                yield game.view(game.turn)
            hand, moves = game.hands[game.turn], game.legal_moves()
            spare = [move for move in moves if len(hand - move) >= 3 and move != ddz.PASS]
            if game.turn == game.landlord and seed % 2:
                spare = [move for move in spare if min(game.kitty) not in move.cards] or spare
            game.step(rng.choice(spare) if spare else moves[-1] if game.last else moves[0])


def deals_of(view):
    first, second = (view.seat + 1) % 3, (view.seat + 2) % 3
    for cards in set(combinations(str(view.unseen), view.hand_sizes[first])):
        hands = {view.seat: view.hand, first: ddz.Hand("".join(cards)), second: view.unseen - "".join(cards)}
        has_kitty = (view.kitty or "") in hands[view.landlord] + view.played[view.landlord]
        if has_kitty and all(cards in hands[seat] for seat, cards in view.known.items()):
            table = {"last": view.last, "last_by": view.last_by, "rules": view.rules}
            yield ddz.Position(*map(hands.get, range(3)), landlord=view.landlord, turn=view.turn, **table)


@cache
def wins_blind(deals, seat, partner_passes):
    """By brute force over explicit sets of deals: the seat's move can depend only on the moves that it has seen."""
    one = next(iter(deals))
    if one.is_over:
        return one.same_side(one.winner, seat)
    follows = defaultdict(set)
    must_pass = partner_passes and one.last and one.turn != seat and one.same_side(one.turn, seat)
    for deal in deals:
        for move in [ddz.PASS] if must_pass else deal.legal_moves():
            follows[move].add(deal.after(move))
    results = (wins_blind(frozenset(each), seat, partner_passes) for each in follows.values())
    return any(results) if one.turn == seat else all(results)


def wins_open(position, seat):
    if position.is_over:
        return position.same_side(position.winner, seat)
    return (ddz.solve(position).outcome == "win") == position.same_side(position.turn, seat)


def test_sure_wins_are_exactly_those_of_brute_force():
    seen = Counter()
    games = late_game(["6779K", "QQ", "58"]), late_game(["3K", "455A", "67QQ"], "3")
    for view in [*late_views(24), *(game.view(game.turn) for game in games)]:
        deals, advice = list(deals_of(view)), advise(view, time_limit=None)
        assert {each.move for each in advice.moves} == set(view.legal_moves())
        assert advice.is_sure == any(each.is_sure for each in advice.moves)
        for each in advice.moves:
            then = frozenset(deal.after(each.move) for deal in deals)
            truth = wins_blind(then, view.seat, False), wins_blind(then, view.seat, True)
            assert (each.is_sure, each.is_sure_if_partner_passes) == truth, (view, each)
            is_open_win = all(wins_open(deal, view.seat) for deal in then)
            assert (is_open_win or not truth[1], each.chance == 1 or not truth[0]) == (True, True)
            assert each.points >= view.bid or not truth[0]
            seen[view.seat == view.landlord, is_open_win, *truth] += 1
    # Among them are wins in every deal that only open cards would find, and wins that a partner could spoil.
    assert {(True, True, False, False), (False, True, False, False), (False, True, False, True)} <= set(seen)
    assert min(seen[side, True, True, True] for side in (False, True)) > 5


def test_sure_wins_at_a_table_use_the_known_cards_of_both_seats():
    rng, gained = random.Random("known"), 0
    for view in late_views(12):
        hands = view.sample(seed=0).hands
        known = {seat: "".join(card for card in str(hands[seat]) if rng.random() < 0.5) for seat in range(3)}
        table = from_table(view, known=known)
        deals = list(deals_of(table))
        for each in advise(table, time_limit=None).moves:
            then = frozenset(deal.after(each.move) for deal in deals)
            truth = wins_blind(then, view.seat, False), wins_blind(then, view.seat, True)
            assert (each.is_sure, each.is_sure_if_partner_passes) == truth, (table, each)
        gained += advise(table).is_sure > advise(from_table(view, known=None)).is_sure
    assert gained


def test_following_the_advice_wins_whatever_the_others_do():
    rng, followed = random.Random(1), 0
    for seed in range(5):
        game, bot = ddz.Game(seed=seed, landlord=0, rules="standard"), ddz.bots.make("greedy", 1)
        while not game.is_over and not (len((view := game.view(game.turn)).hand) <= 5 and advise(view).is_sure):
            game.step(bot.act(view))
        for deal in range(3 * (not game.is_over)):
            other = view.sample(seed=deal)
            while not other.is_over:
                is_ours = other.turn == view.seat
                other.step(advise(other.view(view.seat)).move if is_ours else rng.choice(other.legal_moves()))
            assert other.scores[view.seat] > 0
            followed += len(other.moves) > len(view.moves) + 1
    assert followed > 3


def test_a_limit_gives_no_claim():
    view = after("bid 3").view(0)
    assert advise(view).is_sure
    hurried = advise(view, time_limit=0)
    assert (hurried.move in view.legal_moves(), {each.is_sure for each in hurried.moves}) == (True, {None})


def test_the_bots_time_isnt_taken_from_the_proofs(monkeypatch):
    seconds, forecasts = [0], SearchBot.forecasts

    def slowly(bot, view):
        seconds[0] += 100
        return forecasts(bot, view)

    set_clock(monkeypatch, lambda: seconds[0])
    monkeypatch.setattr(SearchBot, "forecasts", slowly)
    assert advise(late_game(["BR3", "45", "67"]).view(0), time_limit=1).is_sure


def test_progress_can_stop_it():
    with pytest.raises(ZeroDivisionError):
        advise(after("bid 3").view(0), progress=lambda _: 1 / 0)


@pytest.mark.parametrize("switches", BIDDINGS)
def test_every_way_to_give_a_hand(switches):
    rules = ddz.Rules.named("standard").replace(**switches)
    for seed in range(2):
        for game in moments(seed, rules=rules, first_bidder=seed % 3):
            for seat in range(3):
                view, dealt = game.view(seat), game.hands[seat] + game.played[seat]
                said = {name: ", ".join(map(str, getattr(game, name))) for name in ("bids", "doubles", "moves")}
                shared = {"kitty": game.kitty, "first_bidder": game.first_bidder, "rules": rules}
                read = partial(view_read, seat=seat, **shared)
                for history in said, {"moves": "，".join(filter(None, said.values()))}:
                    assert read(dealt, **history) == view
                    for hand in [view.hand, *([dealt - game.kitty] if seat == game.landlord else [])]:
                        try:
                            assert read(hand, **history) == view
                        except ddz.PositionError as error:
                            assert (len(view.hand), dealt in (error.if_dealt, error.if_now)) == (17, True)  # noqa: PT017


def view_read(hand, **options):
    return ddz.advise(hand, effort=1, node_limit=0, **options).view


def test_17_cards_that_could_be_as_dealt_or_as_now_are_refused():
    hand, moves = ddz.Hand("33355567889TJQKA2"), "7, pass, pass, J, pass, pass, Q, pass, pass"
    read = partial(view_read, landlord=0, kitty="5KA", moves=moves)
    with pytest.raises(ddz.PositionError) as caught:
        read(hand)
    error = caught.value
    assert (error.reason, error.if_dealt, error.if_now) == ("hand_dealt_or_now", hand + "5KA", hand + "7JQ")
    assert (read(error.if_dealt).hand, read(error.if_now).hand) == (hand + "5KA" - "7JQ", hand)
    assert read(hand, kitty="7JQ").hand == hand  # both readings agree
    assert read(hand, kitty="5BR").hand == hand + "5BR" - "7JQ"  # the jokers are neither held nor played


def test_a_hand_without_the_bids_or_the_kitty():
    advice = advise(HANDS[2], seat=2, landlord=0, moves="3, 4")
    assert advice.view == ddz.View(seat=2, hand=HANDS[2], landlord=0, moves=["3", "4"])
    assert advise(HANDS[0] + "2BR", seat=1).view.landlord == 1
    assert advise(HANDS[1], seat=1, bids="２").view.bids == (ddz.Bid(2),)


@pytest.mark.parametrize(
    ("hand", "options", "reason"),
    [
        (HANDS[0], {"landlord": 0}, "hand_lacks_kitty"),
        (HANDS[0][1:], {}, "hand_not_as_dealt"),
        (HANDS[1][2:], {"seat": 1, "landlord": 0, "moves": "3, 4"}, "hand_fits_neither"),
        (HANDS[1], {"seat": 1, "landlord": 0, "moves": "3, K"}, "not_held"),
        (HANDS[1], {"seat": 1, "landlord": 0, "moves": "TT"}, "cant_have"),
        (HANDS[1], {"seat": 1, "moves": "33"}, "landlord_or_bids"),
        (HANDS[1], {"bids": "2, 1"}, "bid_too_low"),
        (HANDS[1], {"bids": "3, pass"}, "too_many_bids"),
        (HANDS[1], {"seat": 1, "bids": "3", "landlord": 2}, "other_landlord"),
        (HANDS[1], {"seat": 1, "landlord": 0, "moves": "3", "rules": ddz.Rules(doubling=True)}, "too_few_doubles"),
        (after("").view(0), {"moves": "3"}, "not_with_a_view"),
    ],
)
def test_what_cant_be(hand, options, reason):
    with pytest.raises(ddz.DdzError) as caught:
        advise(hand, **options)
    assert caught.value.reason == reason


@pytest.mark.parametrize("switches", BIDDINGS)
def test_advice_at_every_turn_before_the_first_lead(switches):
    for game in moments(5, rules=ddz.Rules(**switches)):
        if game.moves:
            break
        advice = advise(view := game.view(game.turn), time_limit=0)
        assert sorted(str(each.move) for each in advice.moves) == sorted(map(str, view.legal_moves()))
        assert not advice.is_sure
        assert advise(game.view((game.turn + 1) % 3)).move is None


def test_what_the_others_hold_adds_up():
    advice = advise(view := after("bid 3, 3, 4").view(2))
    landlord, partner = advice.others
    assert (advice.unseen, landlord.seat, landlord.size, partner.seat, partner.size) == (view.unseen, 0, 19, 1, 16)
    assert np.allclose(np.add(landlord.counts, partner.counts), view.unseen.counts)
    assert np.isclose(sum(partner.counts), 16)
    assert (landlord.bomb, landlord.chances[-1], partner.chances[-1]) == (1, 1, 0)  # the kitty has the rocket


def test_it_is_a_value():
    advice = advise(after("bid 3, 3, 4").view(2))
    assert {eval(repr(advice)), pickle.loads(pickle.dumps(advice))} == {advice}
    frozen, advisor = pickle.loads((DATA / "advice-1.pickle").read_bytes())
    assert (frozen.view, advisor.view, eval(repr(frozen))) == (advice.view, advice.view, frozen)
    assert {each.move for each in frozen.moves} == {each.move for each in advice.moves}


@pytest.mark.parametrize(("unseen", "sizes"), [("33456788", (4, 4, 4)), ("33456788QQQQK22", (4, 7, 8))])
def test_the_advised_sure_win_has_the_most_points(unseen, sizes):
    advice = advise(ddz.View.from_table(seat=0, hand="AABR", landlord=0, unseen=unseen, hand_sizes=sizes))
    points = [round(each.points, 1) for each in advice.moves if each.is_sure]
    assert (str(advice.move) in ("AA", "BR"), points) == (True, sorted(points, reverse=True))


def test_a_plan_keeps_a_bomb_whole():
    view = ddz.View.from_table(seat=0, hand="33334BR", landlord=0, unseen="5566789", hand_sizes=(7, 4, 3))
    (rocket,) = (each for each in ddz.analysis.advise(view, objective="score").moves if str(each.move) == "BR")
    assert "BR, 3333," in str(rocket.ideas[0])
