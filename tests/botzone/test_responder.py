import json
from itertools import permutations

import pytest

import ddz
from ddz._players.botzone.protocol import transcript_of
from ddz.botzone import RULES, Responder, to_view
from support.botzone_judge import OddPlayer, deal_of, ids, is_legal, judge, rank_of, read
from support.games import turns

MOST_BYTES, MOST_DEPTH = 262_144, 32


class Seated:
    """Our bot under the judge, both kept running and started afresh. Each view that it is shown is checked."""

    def __init__(self, game, bot="random", seed=0):
        self.game, self.bot, self.seed = game, bot, seed
        self.kept, self.requests, self.responses = Responder(bot, seed=seed), [], []

    def __call__(self, request):
        self.requests.append(request)
        whole = json.dumps({"requests": self.requests, "responses": self.responses})
        answer = Responder(self.bot, seed=self.seed).respond(whole)
        assert self.kept.respond(json.dumps(request) if self.responses else whole) == answer
        if "history" in request:
            view, last = to_view(self.requests, self.responses), request["history"][1] or request["history"][0]
            assert all(is_legal(ids(str(move.cards)), last, self.game) for move in view.legal_moves())
            others = [card for each in self.requests for move in each.get("history", []) for card in move]
            assert view.unseen + view.hand + view.played[view.seat] == ddz.Hand.from_ids({*range(54)} - {*others})
        self.responses.append(json.loads(answer)["response"])
        return self.responses[-1]


def test_our_plays_are_the_judges():
    for play in ddz.all_plays(RULES)[:-1:7]:
        assert read(ids(str(play.cards)), 1)[1] == (0 if play.kind == "rocket" else play.rank)


@pytest.mark.parametrize("game", [1, 2])
@pytest.mark.parametrize("bot", ["random", "greedy", "search:20"])
def test_whole_games_against_shuttles_and_odd_kickers(game, bot):
    shuttles = 0
    deals = permutations(["3333444456789TJBR", "QQQQKKKK", "AAAA"])
    for seed, wanted in enumerate(deals):
        players = [OddPlayer(game, seed + seat) for seat in range(3)]
        players[(seed + 1) % 3] = Seated(game, bot, seed)
        moves = judge(game, *deal_of(*wanted), players)
        shuttles += sum(read(cards, game)[0][:2] == (4, 2) for cards in moves if cards)
    assert shuttles


def facing(hand, first, second="", game=1):
    """Seat 2's view after the landlord's lead and seat 1's move."""
    own = ids(hand)
    lead = ids(first, but=own)
    request = {"own": own, "publiccard": lead[:3], "history": [lead, ids(second, but=own + lead)]}
    return to_view([request | ({"pos": 2, "landlord": 0, "finalbid": 3} if game == 2 else {})], [])


@pytest.mark.parametrize(
    ("game", "shuttle"),
    [
        *((1, cards) for cards in ["44445555", "44445555BR", "444455556677", "444455556666789"]),
        *((2, cards) for cards in ["444455556666", "4444555567BR", "4444555566778899"]),
    ],
)
def test_a_shuttle_is_no_bomb_and_any_bomb_beats_it(game, shuttle):
    view = facing("3333TTJJQQKKAA222", shuttle, game=game)
    assert [str(move) for move in view.legal_moves()] == ["3333", "pass"]
    assert (view.bombs, view.last_by, view.hand_sizes, view.bid) == (0, 0, (20 - len(shuttle), 17, 17), 2 * game - 1)


def test_both_jokers_may_be_kickers():
    assert "TTTJJJ+QK" in [str(move) for move in facing("TTTJJJQQQKKAA2222", "333444BR").legal_moves()]


def test_a_plane_is_not_offered_against_a_shuttle():
    assert [str(move) for move in facing("TTTJJJQQQKKAA2222", "44445555").legal_moves()] == ["2222", "pass"]


@pytest.mark.parametrize(
    ("reply", "moves"), [("3333", ["2222", "pass"]), ("88889999", ["2222", "pass"]), ("BR", ["pass"])]
)
def test_what_follows_a_shuttle(reply, moves):
    view = facing("TTTJJJQQQKKAA2222", "44445555", reply)
    assert ([str(move) for move in view.legal_moves()], view.last_by) == (moves, 1)


@pytest.mark.parametrize(("first", "second"), [("44445555", "666777"), ("66667777", "44445555"), ("3", "44445555")])
def test_what_cannot_follow(first, second):
    with pytest.raises(ddz.DdzError):
        facing("TTTJJJQQQKKAA2222", first, second)


@pytest.mark.parametrize("options", [{"landlord": 0}, {}], ids=["first", "second"])
def test_a_view_survives_the_protocol(options):
    for seed in range(8):
        for view in turns(seed, rules=RULES, **options):
            requests, responses, dealt = transcript_of(view, 1 if options else 2)
            twin = to_view(requests, responses)
            for field in "seat", "hand", "moves", "landlord", "kitty", "bid":
                assert getattr(twin, field) == getattr(view, field)
            assert sorted(map(rank_of, dealt)) == list(view.hand + view.played[view.seat])


OWN, KITTY = list(range(17)), [51, 52, 53]


def second_game(told, own_bid, **start):
    first = {"own": OWN, "publiccard": KITTY, "history": [[], []], "pos": len(told), "landlord": 0, "finalbid": 1}
    return [{"own": OWN, "bid": told}, first | start], [own_bid]


def test_if_all_pass_seat_0_is_the_landlord():
    view = to_view(*second_game([], 0))
    assert (view.landlord, view.bid, len(view.hand)) == (0, 1, 20)


def test_a_bid_that_was_not_told_is_a_pass():
    view = to_view(*second_game([], 1, landlord=2, finalbid=3, history=[[], [51]]))
    assert [str(bid) for bid in view.bids] == ["bid 1", "pass", "bid 3"]


def test_true_is_a_card_as_it_is_to_the_judges():
    view = to_view([{"own": list(range(4, 21)), "publiccard": KITTY, "history": [[], [False, True]]}], [])
    assert str(view.last) == "33"


LEAD = {"own": OWN + KITTY, "publiccard": KITTY, "history": [[], []]}


@pytest.mark.parametrize(
    ("requests", "responses", "reason"),
    [
        ([], [], "botzone_turn_count"),
        ([LEAD] * 54, [[]] * 53, "botzone_turn_count"),
        ([5], [], "botzone_lacks"),
        ([LEAD | {"own": OWN[:5]}], [], "botzone_card_count"),
        ([LEAD | {"own": [0] * 20}], [], "botzone_bad_cards"),
        ([LEAD | {"history": [[]]}], [], "botzone_bad_history"),
        ([LEAD | {"history": [[], [30]]}], [], "botzone_bad_history"),
        ([LEAD, {"history": [[], []]}], [[30]], "botzone_not_held"),
        ([LEAD, {"history": [[16], []]}], [[0]], "botzone_not_held"),
        ([{"own": OWN, "bid": [3]}], [], "botzone_not_asked"),
        ([{"own": OWN, "bid": [0, 0, 0]}], [], "botzone_not_asked"),
        ([{"own": OWN, "bid": [2, 1]}], [], "bid_too_low"),
        (*second_game([], 2), "botzone_other_bidding"),
        (*second_game([], 1, pos=1), "botzone_other_bidding"),
        (*second_game([], 4), "botzone_bad_number"),
    ],
)
def test_a_history_that_cannot_be_is_refused(requests, responses, reason):
    with pytest.raises(ddz.DdzError) as caught:
        to_view(requests, responses)
    assert caught.value.reason == reason


def test_the_limits_are_exact_and_a_refused_line_changes_nothing():
    responder, line = Responder("greedy"), json.dumps(LEAD)
    deep = f'{line[:-1]}, "data": {"[" * (MOST_DEPTH - 1)}{"]" * (MOST_DEPTH - 1)}}}'
    refused = {"too_long": line.ljust(MOST_BYTES + 1), "too_deep": f"[{deep}]", "not_json": "9" * 5000}
    for reason, text in refused.items():
        with pytest.raises(ddz.RecordError) as caught:
            responder.respond(text)
        assert caught.value.reason == f"botzone_{reason}"
    assert responder.respond(line.ljust(MOST_BYTES)) == Responder("greedy").respond(b"\xef\xbb\xbf" + deep.encode())


def test_an_illegal_move_of_the_bots_is_never_sent():
    with pytest.raises(ddz.arena.BotError, match="made an illegal move"):
        Responder(lambda view: "pass").respond(json.dumps(LEAD))
