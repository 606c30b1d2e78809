"""The batch calls that take positions: their rows, their threads, and playouts."""

import _thread
import itertools
import threading
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ddz
from ddz._parallel.slices import run_slices
from support import any_rules, hands
from support.positions import leads

POLICIES = ["random", "greedy"]
WORD = 2**64 - 1


def counts_of(positions):
    return np.array([[hand.counts for hand in position.hands] for position in positions])


def arguments_of(positions):
    rules = positions[0].rules
    return {
        "counts": counts_of(positions),
        "landlord": [position.landlord for position in positions],
        "turn": [position.turn for position in positions],
        "last": [ddz.action_id(position.last or ddz.PASS, rules) for position in positions],
        "last_by": [position.last_by or 0 for position in positions],
        "rules": rules,
    }


def playouts(positions, **options):
    return list(zip(*(part.tolist() for part in ddz.batch.playouts(**arguments_of(positions), **options)), strict=True))


def played_out(state, choose, advance):
    moves = []
    while not state.is_over:
        moves.append(choose(state))
        state = advance(state, moves[-1])
    return state.winner, sum(move.kind in ("bomb", "rocket") for move in moves), len(moves)


def words(state):
    """SplitMix64."""
    while True:
        word = state = state + 0x9E3779B97F4A7C15 & WORD
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB & WORD
        yield word ^ word >> 31


def random_playout(position, seed, row):
    draws = words(next(words(next(words(seed)) + row)))

    def choose(position):
        moves = position.legal_moves()
        return moves[(next(draws) >> 32) * len(moves) >> 32]

    return played_out(position, choose, ddz.Position.after)


@settings(max_examples=40)
@given(any_rules, st.integers(0, WORD))
def test_a_random_playout_draws_from_the_legal_moves(rules, seed):
    deals = [lead.hands for lead in leads(6, (20, 17, 17))] + [("333444555666777BR", "88889999TTJJQQ2", "TJQKKKAAA222")]
    for players in (2, 3):
        positions = [ddz.Position(*deal[:players], landlord=1, rules=rules) for deal in deals]
        positions += [position.after(position.legal_moves()[0]) for position in positions]
        assert playouts(positions, seed=seed) == [random_playout(each, seed, row) for row, each in enumerate(positions)]


def test_each_move_is_as_likely_as_any_other():
    """One lead in four is the bomb. Any other leaves no bomb."""
    doublings = Counter(doublings for _, doublings, _ in playouts([ddz.Position("3333", "4")] * 8000))
    assert doublings[1] / 8000 == pytest.approx(1 / 4, abs=0.02)


@pytest.mark.parametrize("rules", ["house", "standard"])
def test_a_greedy_playout_is_the_greedy_bots_game(rules):
    bot = ddz.bots.make("greedy")
    games = [ddz.Game(seed=seed, landlord=seed % 3, rules=rules) for seed in range(60)]
    for game in games[::2]:
        for _ in range(7):
            game.step(game.legal_moves()[0])
    got = playouts([game.position() for game in games], policy="greedy")
    assert got == [
        played_out(game, lambda game: bot.act(game.view(game.turn)), lambda game, move: (game.step(move), game)[1])
        for game in games
    ]


def test_greedy_play_of_two_hands_heeds_neither_the_seats_nor_the_landlord():
    deals = [lead.hands for lead in leads(100, (9, 9))]
    first = playouts([ddz.Position(*deal) for deal in deals], policy="greedy")
    turned = playouts([ddz.Position(*deal[::-1], turn=1) for deal in deals], policy="greedy")
    assert first == [(1 - winner, *rest) for winner, *rest in turned]
    assert playouts([ddz.Position("34455", "6")], policy="greedy") == [(0, 0, 5)]  # the single comes last


@pytest.mark.parametrize("policy", POLICIES)
def test_threads_change_nothing(policy):
    positions = leads(300, (20, 17, 17))
    assert playouts(positions, policy=policy, threads=3) == playouts(positions, policy=policy)
    assert playouts(positions[:2], policy=policy, threads=8) == playouts(positions, policy=policy)[:2]


def test_no_rows():
    assert [part.shape for part in ddz.batch.playouts([], rules="house", threads=2)] == [(0,)] * 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"policy": "search"}, "policy"), ({"seed": -1}, "seed"), ({"threads": 0}, "threads"), ({"turn": 2}, "row 0")],
)
def test_bad_options(options, cause):
    with pytest.raises(ddz.DdzError, match=cause):
        ddz.batch.playouts(counts_of([ddz.Position("3", "4")]), rules="house", **options)


def outcome_of(call):
    try:
        return call()
    except ddz.DdzError as error:
        return type(error), str(error).removeprefix("row 0: ")


@pytest.mark.parametrize("players", [2, 3])
def test_a_rows_seats_are_checked_as_a_positions_are(players):
    cards, rules, seats = ["35K", "66A", "477"][:players], ddz.Rules(banned=["pair"]), [None, 0, 1, 2, 3]
    counts = [[ddz.Hand(hand).counts for hand in cards]]
    for landlord, turn, last_by, last in itertools.product(seats, seats[1:], seats, [None, "4", "44", "666"]):
        options = {"landlord": landlord, "turn": turn, "last_by": last and last_by, "rules": rules}
        play = last and ddz.classify(last)
        assert outcome_of(
            lambda: ddz.batch.estimate(counts, last=play and ddz.action_id(play, rules), **options)[0]  # noqa: B023
        ) == outcome_of(lambda: ddz.estimate(ddz.Position(*cards, last=play, **options)))  # noqa: B023


@settings(max_examples=100)
@given(st.lists(st.just("") | hands(most=22), min_size=2, max_size=3))
def test_a_rows_cards_are_checked_as_a_positions_are(cards):
    counts = [[ddz.Hand(hand).counts for hand in cards]]
    assert outcome_of(lambda: ddz.batch.estimate(counts, landlord=0, rules="house")[0]) == outcome_of(
        lambda: ddz.estimate(ddz.Position(*cards, landlord=0))
    )


def test_a_late_bad_row_is_named():
    counts = np.repeat(counts_of([ddz.Position("3", "4")]), 70_000, axis=0)
    counts[69_999, 1] = 0
    with pytest.raises(ddz.PositionError, match=r"row 69,?999: .*empty"):
        ddz.batch.playouts(counts, rules="house")


@pytest.mark.parametrize("threads", [1, 3])
def test_slices_cover_each_row_once(threads):
    done = []
    run_slices(lambda: lambda first, end: done.extend(range(first, end)), 1000, threads=threads, most_rows=7)
    assert sorted(done) == list(range(1000))


def test_the_last_slices_of_several_threads_are_small():
    sizes = {}
    run_slices(lambda: lambda first, end: sizes.update({first: end - first}), 50_000, threads=2, most_rows=1024)
    in_order = [sizes[first] for first in sorted(sizes)]
    assert (in_order[0], max(in_order[-3:]), len(sizes) < 70) == (1024, 64, True)


def test_an_error_in_another_thread_stops_all():
    stopped = threading.Event()

    def kernel(first, end):
        if threading.current_thread() is not threading.main_thread():
            raise MemoryError
        assert stopped.wait(60)

    with pytest.raises(MemoryError):
        run_slices(lambda: kernel, 10**9, threads=2, most_rows=1, stop=stopped.set)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_playouts(monkeypatch, threads):
    play_rows, slices = ddz.batch.play_rows, []

    def interrupted(*arguments):
        slices.append(arguments[-2:])
        if arguments[-2] == 0:
            _thread.interrupt_main()
        play_rows(*arguments)

    monkeypatch.setattr(ddz.batch, "play_rows", interrupted)
    counts, before = np.repeat(counts_of(leads(1, (20, 17, 17))), 100_000, axis=0), threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        ddz.batch.playouts(counts, landlord=0, rules="house", policy="greedy", threads=threads)
    assert max(end for _, end in slices) < 50_000
    assert threading.active_count() == before
