"""The review by chances. benchmarks/test_coach.py measures how well its marks tell players apart."""

import pickle
from dataclasses import replace

import pytest

import ddz
from ddz.analysis import summarize_players
from ddz.bots._bots import Forecast, SearchBot
from support import DATA

HANDS = ["3344678TJQKAA222B", "355667899TTJQK2R4", "3455677889TJJQQKK"]


def played(*moves, rules="standard"):
    game = ddz.Game(hands=HANDS, rules=rules)
    for move in moves:
        game.step(move)
    return game


@pytest.fixture(scope="module")
def thrown_away():
    """The landlord leads the twos and the joker one by one, and then passes whenever it may."""
    game, bot, tops = played("bid 3"), ddz.bots.make("level4", 0), list("222B")
    while not game.is_over:
        if game.turn:
            game.step(bot.act(game.view(game.turn)))
        else:
            game.step(ddz.PASS if game.last else tops.pop(0) if tops else game.legal_moves()[0])
    return game, ddz.review(game, node_limit=2000)


def test_a_loser_is_told_what_they_did(thrown_away):
    game, review = thrown_away
    summary = review.summary(0)
    assert (summary.has_won, summary.score, review.scores) == (False, game.scores[0], game.scores)
    worst = [review.moves[at] for at in summary.costliest]
    marked = sorted((each.chance_lost for each in review.moves if each.seat == 0 and each.judgement), reverse=True)
    assert [each.chance_lost for each in worst] == marked[:3]
    assert worst[0].judgement == "blunder"
    assert any(each.ideas for each in worst)
    assert review.accuracy[0] < min(review.accuracy[1:]) <= 100


def test_every_move_has_its_chance_lost(thrown_away):
    for each in thrown_away[1].moves:
        assert 0 <= each.chance_lost <= (not each.is_forced)
        assert (each.preferred is not None) == bool(each.judgement or each.is_close)
        if each.judgement:
            assert each.preferred in each.position.legal_moves()
            assert each.chance_lost == pytest.approx(each.preferred_chance - each.played_chance)


def test_a_judgement_doesnt_depend_on_the_hidden_cards():
    game = played("bid 3", "2")
    twin = ddz.Game(hands=[HANDS[0], HANDS[2], HANDS[1]], rules="standard")
    twin.step("bid 3")
    twin.step("2")
    ours, theirs = (ddz.review(each, node_limit=1) for each in (game, twin))
    assert (ours.bids, ours.moves[0].chance_lost) == (theirs.bids, theirs.moves[0].chance_lost)
    assert ours == ddz.review(game, node_limit=1)


@pytest.mark.parametrize(
    ("first", "second", "points", "verdict"),
    [
        (0.005, 0.5, 0, (None, False)),
        (0.015, 0.015, 0, (None, False)),
        (0.3, 0.005, 0, (None, True)),
        (0.3, 0.03, 0, ("inaccuracy", False)),
        (0.06, 0.06, 0, ("inaccuracy", False)),
        (0.06, 0.16, 0, ("error", False)),
        (0.3, 0.3, 0, ("blunder", False)),
        (0.3, 0.3, 2, (None, True)),
    ],
)
def test_a_mark_needs_a_second_look(monkeypatch, first, second, points, verdict):
    def forecasts(bot, view):
        best, move = view.parse_move("33"), view.parse_move("2")
        lost = second if bot.seed else first
        return Forecast(move=best, chance=0.6, points=1), Forecast(move=move, chance=0.6 - lost, points=points)

    monkeypatch.setattr(SearchBot, "forecasts", forecasts)
    game = ddz.Game(hands=HANDS, landlord=0)
    game.step("2")
    (move,) = ddz.review(game, time_limit=0).moves
    assert (move.judgement, move.is_close) == verdict


def test_bids_robs_and_doubles_are_judged_by_points():
    rules = ddz.Rules.named("standard").replace(bidding="rob", doubling=True)
    game = played("call", "pass", "rob", "pass", "pass", "pass", "double", rules=rules)
    review = ddz.review(game, node_limit=1)
    assert [(each.seat, str(each.move), str(each.declines)) for each in review.bids] == [
        *((0, "call", "call"), (1, "pass", "rob"), (2, "rob", "rob"), (0, "pass", "rob")),
        *((0, "pass", "double"), (1, "pass", "double"), (2, "double", "double")),
    ]
    rob = review.bids[2]
    assert (rob.judgement, rob.preferred) == ("blunder", ddz.PASS)
    assert rob.points_lost == pytest.approx(rob.preferred_points - rob.played_points)
    assert 2 in review.summary(2).marked_bids


def test_bids_are_judged_before_there_is_a_landlord():
    review = ddz.review(played("pass"))
    assert (review.landlord, review.bids[0].preferred, review.accuracy) == (None, ddz.Bid(3), (None,) * 3)


def test_without_the_bot_nothing_is_judged():
    review = ddz.review(played("bid 3", "2"), explain=False, node_limit=1)
    assert (review.bids[0].points_lost, review.moves[0].chance_lost, review.accuracy[0]) == (None, None, None)


def test_a_review_says_if_the_bot_was_stopped(thrown_away):
    first, second = thrown_away[1].moves[-2:]
    review = replace(thrown_away[1], favoured="peasants", moves=(first, second))
    assert (review.is_cut_short, replace(review, moves=(first, replace(second, chance_lost=None))).is_cut_short) == (
        False,
        True,
    )


def test_a_players_games_add_up(thrown_away):
    lost, won = map(thrown_away[1].summary, (0, 1))
    ann, bob = summarize_players([("Ann", lost), ("Bob", won), ("Ann", won)])
    assert (ann.games, ann.wins, ann.score) == (2, 1, lost.score + won.score)
    assert lost.accuracy < ann.accuracy < won.accuracy == bob.accuracy
    assert summarize_players([("Ann", replace(lost, choices=0, chance_lost=0))])[0].accuracy is None


@pytest.mark.usefixtures("quick_judgements")
def test_a_game_as_the_apps_play_it():
    rules = ddz.Rules.named("standard").replace(shuffle=False, doubling=True, super_double=True)
    game, bot = ddz.Game(seed=7, landlord=0, rules=rules, shown={1: 5}), ddz.bots.make("level1", 0)
    game.step("super double")
    while not game.is_over:
        game.step(bot.act(game.view(game.turn)))
    review = ddz.review(game, node_limit=500)
    assert (review.bids[0].seat, review.bids[0].move, review.scores) == (1, ddz.SUPER_DOUBLE, game.scores)
    assert None not in [each.chance_lost for each in review.moves] + [each.points_lost for each in review.bids]


def test_a_game_joined_at_the_table():
    view = ddz.View.from_table(seat=0, hand="3KK", landlord=0, unseen="56A", hand_sizes=(3, 1, 2))
    assert ddz.advise(view).moves[0].ideas[0].reason == "idea_weak_last"
    game = view.sample(seed=0)
    game.step("3")
    (move,) = ddz.review(game).moves
    assert (move.judgement, str(move.preferred), move.ideas[0].reason) == ("blunder", "KK", "idea_weak_last")


def test_a_landlord_who_sees_every_hand_is_sure_of_what_the_solver_proves():
    hands = {1: "3469JJQA2", 2: "5778TTKB"}
    view = ddz.View.from_table(
        seat=0, hand="3345688QKAA22R", landlord=0, unseen="".join(hands.values()), hand_sizes=(14, 9, 8), known=hands
    )
    solved = ddz.analyze(ddz.Position(view.hand, *hands.values(), landlord=0))
    sure = {each.move: each.is_sure for each in ddz.advise(view, effort=20).moves}
    assert sure == {move: each.outcome == "win" for move, each in solved.items()}
    assert set(sure.values()) == {True, False}


def test_frozen_judgements_and_ideas_open():
    review, bid, summary, player, advised, said, judgement = pickle.loads((DATA / "analysis-4.pickle").read_bytes())
    assert (review.summary(0), review.bids[0], judgement) == (summary, bid, review.moves[0].judgement)
    assert (player.name, str(review.moves[0].move), judgement is not None) == ("Ann", "2", True)
    assert advised.ideas[0].reason == said.ideas[0].reason == "idea_weak_last"


def test_an_older_review_has_no_judgements():
    review = pickle.loads((DATA / "analysis-1.pickle").read_bytes())
    review = next(each for each in review if isinstance(each, ddz.analysis.Review))
    assert (review.bids, review.accuracy, review.summary(0).costliest) == ((), (None,) * 3, ())
