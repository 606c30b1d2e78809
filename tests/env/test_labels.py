"""The calls of `ddz.batch` that label positions and choose among moves, and games from sampled deals."""

import itertools

import numpy as np
import pytest

import ddz
from ddz import batch
from support.games import moments, turns


def arrays_of(positions):
    return {
        "counts": [[hand.counts for hand in each.hands] for each in positions],
        "landlord": [each.landlord for each in positions],
        "turn": [each.turn for each in positions],
        "last": [ddz.action_id(each.last or "pass", "standard") for each in positions],
        "last_by": [each.last_by if each.last else each.turn for each in positions],
    }


def late_positions(players):
    games = (game for seed in range(12) for game in moments(seed, landlord=seed % 3, rules="standard"))
    found = [game.position() for game in games if not game.is_over and sum(game.hand_sizes) < 18]
    return found if players == 3 else [ddz.Position(*each.hands[:2], rules="standard") for each in found]


@pytest.mark.parametrize("players", [2, 3])
def test_analyze_is_ddz_analyze(players):
    positions = late_positions(players)
    ids, offsets, outcomes = batch.analyze(**arrays_of(positions), rules="standard", threads=2)
    assert set(outcomes) == {1, -1}
    for position, first, end in zip(positions, offsets, offsets[1:], strict=False):
        wanted = {
            ddz.action_id(move, "standard"): each.outcome == "win" for move, each in ddz.analyze(position).items()
        }
        assert dict(zip(ids[first:end], outcomes[first:end] == 1, strict=True)) == wanted


@pytest.mark.parametrize("players", [2, 3])
def test_after_is_position_after(players):
    pairs = [(each, move) for each in late_positions(players) for move in each.legal_moves()]
    ids = [ddz.action_id(move, "standard") for _, move in pairs]
    found = batch.after(moves=ids, **arrays_of([each for each, _ in pairs]), rules="standard")
    assert {name: array.tolist() for name, array in found._asdict().items() if name != "counts"} == {
        name: values
        for name, values in arrays_of([each.after(move) for each, move in pairs]).items()
        if name != "counts"
    }
    assert found.counts.tolist() == np.array(arrays_of([each.after(move) for each, move in pairs])["counts"]).tolist()


@pytest.mark.parametrize(("move", "text"), [("5", "row 1: .*5"), ("pass", "row 1: .*pass")])
def test_after_names_the_row_of_an_illegal_move(move, text):
    counts = [[ddz.Hand(hand).counts for hand in ("3KK", "4A")]] * 2
    with pytest.raises(ddz.IllegalPlayError, match=text):
        batch.after(counts, [0, ddz.action_id(move, "house")], rules="house")


def test_no_rows():
    assert [len(each) for each in batch.analyze([], rules="house")] == [0, 1, 0]
    assert len(batch.argmax([], [0])) == len(batch.sample([], [0])) == len(batch.after([], [], rules="house").turn) == 0


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int8])
def test_argmax_takes_each_rows_first_best(dtype):
    rng = np.random.default_rng(0)
    offsets = np.cumsum([0, *rng.integers(1, 9, 300)])
    values = rng.integers(-3, 3, offsets[-1]).astype(dtype)
    wanted = [first + values[first:end].argmax() for first, end in itertools.pairwise(offsets)]
    assert batch.argmax(values, offsets).tolist() == wanted


def test_sample_draws_by_the_softmax():
    logits, offsets = np.tile([1000 + np.log(3), -np.inf, 1000], 20_000), np.arange(0, 60_001, 3)
    drawn = batch.sample(logits, offsets, 1)
    assert np.bincount(drawn - offsets[:-1]) / 20_000 == pytest.approx([0.75, 0, 0.25], abs=0.01)
    assert drawn.tolist() == batch.sample(logits, offsets, np.random.default_rng(1)).tolist()


@pytest.mark.parametrize("choose", [batch.argmax, batch.sample])
@pytest.mark.parametrize(
    ("values", "offsets", "text"),
    [([1, np.nan], [0, 1, 2], "row 1"), ([1, 2], [0, 0, 2], "rise"), ([1, 2], [0, 3], "rise"), ([1], [], "rise")],
)
def test_rows_without_a_choice(choose, values, offsets, text):
    with pytest.raises(ddz.ArgumentError, match=text):
        choose(values, offsets)


def test_the_learned_policy_gives_whole_games_and_wins_those_that_it_cannot_lose():
    positions = [view.sample(seed=0).position() for view in turns(2, landlord=1, rules="standard")]
    rows = arrays_of(positions)
    winners, _, lengths = results = batch.playouts(**rows, rules="standard", policy="learned")
    assert ((winners - rows["turn"] - lengths + 1) % 3 == 0).all()
    assert np.array_equal(results, batch.playouts(**rows, rules="standard", policy="learned", threads=2))
    counts = [[ddz.Hand(hand).counts for hand in ("3KK", "4", "5")]]  # a lead of the 3 loses
    assert batch.playouts(counts, landlord=0, rules="house", policy="learned")[0].tolist() == [0]


def test_the_learned_policy_needs_a_position_of_a_real_game():
    with pytest.raises(ddz.PositionError, match="row 0: the learned policy needs three hands"):
        batch.playouts([[ddz.Hand(hand).counts for hand in ("3KK", "4A")]], rules="house", policy="learned")


@pytest.mark.parametrize("options", [{}, {"landlord": 2, "shown": {1: 2}}])
def test_a_game_from_a_sampled_deal(options):
    for game in moments(3, **options):
        view = game.view(0)
        (deal,) = view.sample_hands(1, seed=0)
        sampled = view.sample(hands=deal)
        assert [list(hand.counts) for hand in sampled.hands] == deal.tolist()
        assert sampled.view(0) == view
        assert view.sample(hands=game.hands).hands == game.hands


def test_a_deal_that_does_not_fit_the_view():
    game = ddz.Game(seed=1, landlord=0)
    view, (first, second, third) = game.view(1), game.hands
    ranks = set(game.kitty)
    lacking = ddz.Hand("".join(str(ddz.Hand(rank)) for rank in first + third if rank not in ranks)[:20])
    for hands, text in [
        ((first, third, second), "seat 1 is known to hold"),
        ((first, second, second), "share out the unseen cards"),
        ((third, second, first), "seat 0 holds 20 cards"),
        ((lacking, second, third), "seat 0 is known to hold"),
        ((first, second), "three hands"),
    ]:
        with pytest.raises(ddz.DdzError, match=text):
            view.sample(hands=hands)
