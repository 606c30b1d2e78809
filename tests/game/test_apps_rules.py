"""Calling and robbing, doubling, and a given landlord's bid."""

import itertools
import pickle

import pytest

import ddz
from support import reference
from support.games import HANDS, after, finished, moments

ROB = ddz.Rules(bidding="rob")
DOUBLING = ddz.Rules(doubling=True)
APPS = ddz.Rules.named("standard").replace(bidding="rob", doubling=True)
STARTS = [
    {"rules": ROB, "first_bidder": 1},
    {"rules": APPS, "first_bidder": 2},
    {"rules": DOUBLING.replace(bidding="auction")},
    {"rules": APPS, "landlord": 1, "bid": 8},
    {"landlord": 2, "bid": 3},
]


def refusal(call, *arguments, **options):
    with pytest.raises(ddz.DdzError) as caught:
        call(*arguments, **options)
    return caught.value.reason


@pytest.mark.parametrize("first", range(3))
def test_every_bidding_goes_as_the_reference_says(first):
    def endings(game, said):
        if game.phase != "bidding":
            assert game.bidders == tuple(seat for seat, _ in said)
            yield said, game.landlord, game.bid
            return
        for move in game.legal_moves():
            seat, before = game.turn, game.copy()
            game.step(move)
            yield from endings(game, [*said, (seat, str(move))])
            assert (game.undo(), game, game.turn) == (move, before, seat)

    found = endings(ddz.Game(hands=HANDS, first_bidder=first, rules=ROB), [])
    assert sorted(found) == sorted(reference.robbing(first))


def test_three_passes_are_a_new_deal():
    game = after("pass, pass, pass", seed=3, rules=APPS)
    assert (game.redeals, game.hands) == (1, after("pass, pass, pass", seed=3).hands)
    game.undo()
    assert game == after("pass, pass", seed=3, rules=APPS)
    assert after("pass, pass, pass", rules=APPS).is_over


@pytest.mark.parametrize("words", list(itertools.product(["pass", "double"], repeat=3)))
@pytest.mark.parametrize("landlord", range(3))
def test_each_peasant_settles_with_the_landlord(landlord, words):
    speakers = [(landlord + 1) % 3, (landlord + 2) % 3, landlord]
    doublers = {seat for seat, word in zip(speakers, words, strict=True) if word == "double"}
    for seed in range(6):
        plain = finished(seed, landlord=landlord)
        game = ddz.Game(seed=seed, landlord=landlord, bid=2, rules=DOUBLING)
        for seat, word in zip(speakers, words, strict=True):
            assert (game.phase, game.turn, game.legal_moves()) == ("doubling", seat, [ddz.PASS, ddz.DOUBLE])
            game.step(word)
        for move in plain.moves:
            game.step(move)
        assert game.doubled == tuple(seat in doublers for seat in range(3))
        assert (game.stake, game.adp) == (2 * plain.stake, plain.adp)
        assert game.scores == reference.settlement(game.stake, landlord, doublers, game.winner == landlord)


def test_the_example_of_the_rules():
    game = after("call, rob, pass, pass, double, pass, double", rules=APPS.replace(springs=False))
    assert (game.landlord, game.stake, game.doubled) == (1, 2, (False, True, True))
    for move in ["3456789", "TTJJQQ", "TT", "JJ", "2", "B"]:
        for each in (move, "pass", "pass"):
            game.step(each)
    game.step("R")
    assert game.scores == (-4, 12, -8)


@pytest.mark.parametrize("start", STARTS)
def test_undo_records_and_views_at_every_moment(start):
    for seed in range(4):
        games = [game.copy() for game in moments(seed, **start)]
        for before, game in itertools.pairwise(games[:14]):
            undone = game.copy()
            move = undone.undo()
            assert (undone, undone.turn, undone.phase) == (before, before.turn, before.phase)
            kitty = game.kitty if before.landlord is None else None
            for seat in range(3 * (game.redeals == before.redeals)):
                assert before.view(seat).after(move, kitty=kitty) == game.view(seat)
        for game in games[:10] + games[-1:]:
            assert ddz.Game.from_json(game.to_json()) == game == pickle.loads(pickle.dumps(game))
            for view in map(game.view, range(3)):
                assert ddz.View.from_json(view.to_json()) == view == pickle.loads(pickle.dumps(view))
                assert eval(repr(view)) == view
                other = view.sample(seed=seed)  # with other hidden cards, of which nothing may show
                assert (other.view(view.seat), other.view(view.seat).to_json()) == (view, view.to_json())
                assert ddz.Game.from_json(other.to_json()) == other


def test_games_differ_by_their_bid_and_doubles():
    games = [after(moves, landlord=0, bid=bid, rules=APPS) for moves in ("", "pass", "double") for bid in (1, 2)]
    assert len({game.view(0) for game in games}) == len(games)


@pytest.mark.parametrize(
    ("move", "spellings"),
    [
        (ddz.Bid(3), "bid 3|BID3|3分|叫3分|三分|叫三分|３分|ＢＩＤ　３|叫 3 分。|Ставка 3|3 очка"),
        (ddz.Bid(2), "两分|二分|叫2分"),
        (ddz.CALL, "call|Call|ＣＡＬＬ|叫地主|“叫地主”|Вызываю"),
        (ddz.ROB, "rob| ROB |抢地主|搶地主|перехват"),
        (ddz.DOUBLE, "double|double.|加倍|\ufeff加倍|УДВАИВАЮ"),
        (ddz.PASS, "pass|不叫|不抢|不加倍|пас"),
    ],
)
def test_spellings(move, spellings):
    assert {ddz.decode_action(ddz.action_id(text, "house"), "house") for text in spellings.split("|")} == {move}


def test_ids_follow_the_released_ones_and_turn_back():
    bids = [ddz.Bid(1), ddz.Bid(2), ddz.Bid(3), ddz.CALL, ddz.ROB, ddz.DOUBLE, ddz.SUPER_DOUBLE]
    moves = [*ddz.all_plays("house"), *bids]
    assert [ddz.decode_action(at, ROB) for at in range(len(moves))] == moves
    assert [ddz.action_id(bid, "house") for bid in bids] == list(range(6738, 6745))
    assert refusal(ddz.decode_action, len(moves), ROB) == refusal(ddz.decode_action, -1, ROB) == "out_of_range"
    assert [eval(repr(bid)) for bid in bids] == bids == pickle.loads(pickle.dumps(bids))
    assert [bid.value for bid in bids] == [1, 2, 3, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("rules", "moves", "move", "reason"),
    [
        ("house", "", "call", "no_robbing"),
        (ROB, "pass, pass, call", "double", "no_doubling"),
        (ROB, "", "rob", "bid_or_pass"),
        (ROB, "", "bid 1", "bid_or_pass"),
        (ROB, "call", "call", "bid_or_pass"),
        (ROB, "call", "3", "bid_or_pass"),
        (ROB, "call", "what", "unreadable_choice"),
        (ROB, "pass, pass, call", "rob", "bidding_over"),
        (DOUBLING, "", "double", "still_bidding"),
        (DOUBLING, "bid 3", "3", "bid_or_pass"),
        (DOUBLING, "bid 3", "bid 3", "bid_or_pass"),
        (DOUBLING, "bid 3, pass, pass, pass", "double", "doubling_over"),
    ],
)
def test_a_mistimed_move_is_refused(rules, moves, move, reason):
    game = after(moves, rules=rules)
    assert refusal(game.step, move) == refusal(game.view(1).after, move) == reason
    assert game == after(moves, rules=rules)


def test_bad_starts_are_refused():
    assert refusal(ddz.Game, bid=2) == refusal(ddz.View, seat=1, hand=HANDS[1], bid=2) == "bid_without_landlord"
    assert refusal(ddz.Game, landlord=0, bid=4) == refusal(ddz.Game, landlord=0, bid=0) == "out_of_range"
    assert refusal(ddz.Game, landlord=0, bid=5, rules=ROB) == "no_such_bid"
    assert refusal(ddz.Game(landlord=0, rules=APPS).position) == "no_position_in_doubling"
    seen = {"seat": 1, "hand": HANDS[1], "bids": ["bid 3"]}
    assert refusal(ddz.View, **seen, bid=2) == "other_bid"
    assert refusal(ddz.View, **seen, doubles=["pass"]) == "too_many_doubles"
    assert refusal(ddz.View, **seen, doubles=["pass"] * 4, rules=DOUBLING) == "too_many_doubles"
    assert refusal(ddz.View, **seen, moves=["3"], rules=DOUBLING) == "too_few_doubles"


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("name", ["random", "greedy", "search:100"])
def test_bots_value_every_move_before_the_first_lead(name, start):
    bot = ddz.bots.make(name, 1)
    for seed in range(5):
        game = ddz.Game(seed=seed, **start)
        while len(game.moves) < 2 and not game.is_over:
            view = game.view(game.turn)
            values = bot.values(view)
            assert (set(values), next(iter(values))) == (set(view.legal_moves()), bot.act(view))
            game.step(bot.act(view))


@pytest.mark.parametrize("name", ["greedy", "search"])
def test_bots_rob_and_double_with_a_strong_hand_only(name):
    bot, hands = ddz.bots.make(name, 1), ["TJQQKKKAAAA2222BR", "33445577889TTJJQK"]
    for seat, moves in ((0, ["call", "rob", "double"]), (1, ["pass"] * 3)):
        views = [
            ddz.View(seat=seat, hand=hands[seat], first_bidder=seat, rules=APPS),
            ddz.View(seat=seat, hand=hands[seat], first_bidder=(seat + 2) % 3, bids=["call"], rules=APPS),
            ddz.View(seat=seat, hand=hands[seat], landlord=(seat + 2) % 3, rules=APPS),
        ]
        assert [str(bot.act(view)) for view in views] == moves


@pytest.mark.parametrize(
    ("seat", "bold", "meek"),
    [
        (1, "call, rob, pass", "call, pass, rob"),
        (2, "pass, pass, call", "pass, call, pass, pass"),
        (1, "pass, call, rob, rob, pass", "pass, call, rob, pass"),  # the caller's last word is out of turn
        (2, "pass, call, pass, double", "pass, call, pass, pass"),
        (1, "call, rob, pass, pass, pass, pass, double, 3, pass", "call, rob, pass, pass, pass, pass, pass, 3, pass"),
    ],
)
def test_the_sampler_gives_high_cards_to_who_calls_robs_or_doubles(seat, bold, meek):
    def high_cards(moves):
        game = after(moves, hands=hands, rules=APPS)
        assert game.turn == 0
        return game.view(0).sample_hands(3000, seed=1)[:, seat, ddz.Rank.TWO :].sum()

    hands = ["445566778899TTJQK", "333456789TJJQKA2R", "TJQQKKAAA222B4567"]
    # The caller's hand is known to be good already, so its last word adds less.
    assert high_cards(bold) > (1.02 if "rob, rob" in bold else 1.05) * high_cards(meek)
