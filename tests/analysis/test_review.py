import pickle
import random
from dataclasses import replace
from itertools import groupby
from math import inf

import pytest

import ddz
from support import DATA
from support.games import after
from support.late_games import late_game
from support.tables import TABLE

CLEARLY_BETTER = 0.05  # the manual's 5 points


def landlord_wins(position):
    if position.is_over:
        return position.winner == position.landlord
    return (ddz.solve(position).outcome == "win") == (position.turn == position.landlord)


def is_small(position):
    return sum(map(len, position.hands)) <= 18


def random_game(seed):
    rng, game = random.Random(seed), ddz.Game(seed=seed, landlord=seed % 3)
    while not game.is_over:
        game.step(rng.choice(game.legal_moves()))
    return game


class Patchy(ddz.Solver):
    """It has time only for a share of the small positions."""

    def __init__(self, share):
        super().__init__()
        self.share, self.rng = share, random.Random(0)

    def solve(self, position, **options):
        limit = None if is_small(position) and self.rng.random() < self.share else 0
        return super().solve(position, **options | {"node_limit": limit})


@pytest.mark.parametrize("answered", [1, 0.5])
def test_what_it_infers_is_what_the_solver_says(answered):
    solver, mistakes = Patchy(answered), 0
    for seed in range(60):
        game = random_game(seed)
        if seed % 2:
            game.undo()
        review = ddz.review(game, explain=False, solver=solver)
        assert [each.move for each in review.moves] == list(game.moves)
        for each in review.moves:
            if is_small(position := each.position):
                side, then = position.turn == position.landlord, landlord_wins(position.after(each.move))
                truth = landlord_wins(position) == side != then
                assert each.favoured in ("landlord" if then else "peasants", "unknown")
                assert each.before in ("win" if landlord_wins(position) == side else "loss", "unknown")
                assert each.mistake == truth or (answered < 1 and each.mistake is None)
                if each.mistake and (each.better or answered == 1):
                    assert landlord_wins(position.after(each.better)) == side
                    mistakes += 1
    assert mistakes > 10


def test_a_game_without_a_landlord():
    review = ddz.review(ddz.Game(seed=1))
    assert (review.hands, review.landlord, review.favoured, review.moves) == (None, None, None, ())
    assert not review.is_cut_short


def test_progress_counts_the_moves(monkeypatch):
    monkeypatch.setattr("ddz._policy.budget.REPORT_INTERVAL", 0)
    game, reports = random_game(1), []
    ddz.review(game, explain=False, solver=Patchy(1), progress=reports.append)
    assert [done for done, _ in groupby(each.moves_done for each in reports)] == [*range(len(game.moves))]
    assert ({each.moves_total for each in reports}, reports[-1].nodes > 0) == ({len(game.moves)}, True)


def test_progress_can_stop_it_and_the_game_is_unchanged():
    game = random_game(1)
    with pytest.raises(ZeroDivisionError):
        ddz.review(game, progress=lambda _: 1 / 0)
    assert game == random_game(1)


def test_it_is_a_value():
    review = ddz.review(after("bid 3, 3, 4"), time_limit=0)
    assert {eval(repr(review)), pickle.loads(pickle.dumps(review))} == {review}
    frozen, *_ = pickle.loads((DATA / "analysis-1.pickle").read_bytes())
    assert frozen == replace(ddz.review(after("bid 3, 3, 4"), time_limit=0, explain=False), bids=())
    assert (review.favoured, review.is_cut_short) == ("unknown", True)
    with pytest.raises(AttributeError):
        review.moves[0].mistake = True


def final_score(game, seat, alpha=-inf, beta=inf):
    """By minimax with alpha-beta cuts over the game itself, so with its springs."""
    if game.is_over:
        return game.scores[seat]
    is_ours = (game.turn == game.landlord) == (seat == game.landlord)
    for move in game.legal_moves():
        game.step(move)
        score = final_score(game, seat, alpha, beta)
        game.undo()
        alpha, beta = (max(alpha, score), beta) if is_ours else (alpha, min(beta, score))
        if alpha >= beta:
            break
    return alpha if is_ours else beta


def hoarding_game(seed):
    """Each hand keeps its bombs and its rocket for as long as it can."""
    rng, game = random.Random(seed), ddz.Game(seed=seed, landlord=0)
    while not game.is_over:
        moves = game.legal_moves()
        bombs = [move.cards for move in ddz.legal_moves(game.hands[game.turn]) if move.kind in ("bomb", "rocket")]
        spare = [move for move in moves if all(bomb in game.hands[game.turn] - move.cards for bomb in bombs)]
        game.step(rng.choice(spare if spare and game.hand_sizes[game.turn] > 5 else moves))
    return game


def test_points_given_up_are_those_of_minimax():
    marked = 0
    for seed in range(150):
        game = hoarding_game(seed)
        for each in reversed(ddz.review(game, explain=False, solver=Patchy(1)).moves):
            if sum(game.hand_sizes) > 10:
                break
            kept = final_score(game, each.seat)
            game.undo()
            best = final_score(game, each.seat)
            assert each.doublings_lost is None if kept < 0 else kept << each.doublings_lost == best
            assert (each.best is not None) == bool(each.doublings_lost)
            marked += each.best is not None
    assert marked


@pytest.mark.parametrize(("springs", "lost"), [(True, 1), (False, 0)])
def test_a_spring_given_up(springs, lost):
    hands = ["3456789TJQKA222AAA3R", "445566778899TTJJB", "33456789TJQQQKKK2"]
    game = ddz.Game(hands=hands, landlord=0, rules=ddz.Rules(springs=springs))
    for move in ["3456789TJQKA", "pass", "pass", "AAA", "pass", "pass", "222", "pass", "pass", "3"]:
        game.step(move)
    game.step("4")
    assert ddz.review(game, time_limit=None).moves[9].doublings_lost == lost


@pytest.mark.usefixtures("quick_judgements")
def test_a_mistake_is_explained_and_judged_by_the_bots_view():
    judged = set()
    for seed in range(100):
        if judged == {True, False} and seed >= 10:
            break
        game = random_game(seed)
        review = ddz.review(game, solver=Patchy(1))
        assert {eval(repr(review)), pickle.loads(pickle.dumps(review))} == {review}
        for each in reversed(review.moves):
            game.undo()
            assert (each.explanation is not None) == (each.chance is not None) == bool(each.mistake)
            if not each.mistake or not is_small(each.position):
                continue
            said, side = each.explanation, each.seat == game.landlord
            assert (said.position, said.move, said.outcome, said.better) == (
                each.position,
                each.move,
                "loss",
                each.better,
            )
            advice = {advised.move: advised for advised in ddz.advise(game.view(each.seat)).moves}
            seen = [
                move
                for move, advised in advice.items()
                if advised.is_sure or advised.chance >= advice[each.move].chance + CLEARLY_BETTER
                if landlord_wins(each.position.after(move)) == side
            ]
            assert (each.foreseeable, each.advised, each.chance) == (
                bool(seen),
                [*seen, None][0],
                advice[each.move].chance,
            )
            judged.add(each.foreseeable)
    assert judged == {True, False}


@pytest.mark.usefixtures("quick_judgements")
def test_throwing_away_a_sure_win_could_be_seen():
    last = ddz.review(late_game(["3KK", "A", "56"], "3"), solver=Patchy(1)).moves[-1]
    assert (last.mistake, last.foreseeable, str(last.advised), last.advised_chance) == (True, True, "KK", 1)
    assert str(last.explanation.refutation) == "A"


def test_a_graph_has_a_point_for_every_move():
    review = ddz.review(random_game(2), explain=False, solver=Patchy(1))
    for each in review.moves:
        then = each.position.after(each.move)
        if each.favoured == "unknown":
            while len(then.legal_moves()) == 1:
                then = then.after(*then.legal_moves())
            guess = ddz.solve(then, node_limit=0).chance
            assert each.landlord_chance == (guess if then.turn == then.landlord else 1 - guess)
        else:
            assert each.landlord_chance == (each.favoured == "landlord")
    assert {each.favoured == "unknown" for each in review.moves} == {True, False}
    assert review.landlord_chance == ddz.solve(review.moves[0].position, node_limit=0).chance


def test_a_total_time_limit():
    game = random_game(3)
    assert ddz.review(game, time_limit=None, total_time_limit=0) == ddz.review(game, time_limit=0, explain=False)
    with pytest.raises(ddz.ArgumentError, match="total_time_limit"):
        ddz.review(game, total_time_limit=-1)


def test_a_review_names_its_rules():
    game = ddz.Game(seed=1, landlord=0, rules="standard")
    review = ddz.review(game, node_limit=0)
    assert (review.rules, review.landlord_chance) == (game.rules, ddz.solve(game, node_limit=0).chance)
    assert ddz.review(ddz.Game(seed=1, rules="standard")).rules == game.rules
    frozen = pickle.loads((DATA / "analysis-3.pickle").read_bytes())
    assert (frozen, frozen.rules, frozen.landlord_chance) == (review, game.rules, ddz.estimate(game))
    frozen = pickle.loads((DATA / "analysis-5.pickle").read_bytes())
    assert (frozen.landlord_chance, frozen.moves[0].landlord_chance) == (frozen.estimate, frozen.moves[0].estimate)


def test_a_frozen_review_with_explanations_opens():
    last = pickle.loads((DATA / "analysis-2.pickle").read_bytes())
    assert (str(last.move), last.foreseeable, str(last.advised), str(last.explanation.refutation)) == (
        "3",
        True,
        "KK",
        "A",
    )


def test_a_game_joined_in_the_middle_of_a_trick_has_no_review():
    game = ddz.View.from_table(**TABLE).sample(seed=0)
    for call in ddz.review, ddz.puzzles.exercises:
        with pytest.raises(ddz.PositionError, match="needs the whole game"):
            call(game)
