import pickle
import random

import pytest

import ddz
from ddz.puzzles import grade
from ddz_core.bots.move_order import natural_order
from support import DATA, texts
from support.late_games import late_game

README = ddz.Position("RAQQJJT999844", "B22AAT886633")


def random_positions(count, cards):
    rng = random.Random(cards)
    for _ in range(count):
        players, ids = rng.choice([2, 3]), rng.sample(range(54), 3 * cards)
        hands = [ddz.Hand.from_ids(ids[seat * cards :][: rng.randint(2, cards)]) for seat in range(players)]
        seats = {"landlord": rng.randrange(players), "turn": rng.randrange(players)}
        yield ddz.Position(*hands, **seats, rules=rng.choice(ddz.PRESETS))


def choice(move):
    return move.kind, move.length, move.rank


def test_the_facts_of_a_known_puzzle():
    facts = grade(README)
    assert (facts.level, facts.difficulty, facts.place, facts.only_moves, facts.traps) == (4, 19, 2, 6, 4)
    assert texts([facts.move, facts.obvious_move, *facts.winning_moves]) == ["8", "44", "8"]


def test_every_fact_agrees_with_the_solver():
    levels = set()
    for start in random_positions(400, 7):
        facts = grade(start)
        assert facts.outcome == ddz.solve(start).outcome
        if facts.outcome == "loss":
            assert facts == ddz.puzzles.Grade(outcome=ddz.Outcome.LOSS)
            continue
        position, only_moves, traps, points = start, 0, 0, 0
        for move in facts.line:
            if position.same_side(start.turn, position.turn):
                order = [each for each, _ in natural_order(position)]
                solved = ddz.analyze(position)
                good = [each for each in order if solved[each].outcome == "win"]
                assert move == good[0]
                failures = len(set(map(choice, order[: order.index(move)])))
                if position is start:
                    assert (list(facts.winning_moves), facts.obvious_move, facts.place) == (
                        good,
                        order[0],
                        failures + 1,
                    )
                is_only = len(set(map(choice, good))) == 1 < len(set(map(choice, order)))
                only_moves += is_only and not position.after(move).is_over
                traps += failures > 0
                points += sum(gain for least, gain in {1: 3, 2: 1, 4: 1, 8: 1, 16: 1}.items() if failures >= least)
            position = position.after(move)
        assert position.same_side(start.turn, position.winner)
        assert (facts.only_moves, facts.traps, facts.difficulty) == (only_moves, traps, points + only_moves)
        assert facts.level == sum(facts.difficulty >= start for start in (0, 5, 10, 16, 24))
        levels.add(facts.level)
    assert len(levels) >= 3


def test_the_natural_order_is_the_greedy_bots():
    game, bot = ddz.Game(seed=5, landlord=1), ddz.bots.make("greedy")
    while not game.is_over:
        values = bot.values(game.view(game.turn))
        order = [move for move, _ in natural_order(game.position())]
        assert [values[move] for move in order] == sorted(values.values(), reverse=True)
        assert order[0] == bot.act(game.view(game.turn))
        game.step(order[0])


def test_the_seats_numbers_dont_matter():
    assert grade(ddz.Position(*reversed(README.hands), turn=1)) == grade(README)


def test_a_game_is_graded_as_its_position():
    game = late_game(["5QQAA", "62", "8KK"])
    assert grade(game) == grade(game.position())


@pytest.mark.parametrize(
    ("position", "themes"),
    [
        (ddz.Position("3AAAA", "56TBR", last="T"), ("break_bomb",)),
        (ddz.Position("3AAAA", "56T", last="T"), ()),  # the bomb wins too
        (ddz.Position("79JKK", "36JJQ", last="33"), ("pass",)),
        (ddz.Position("79JKK", "3", last="AA"), ()),
        (ddz.Position("5567T", "67B", "339TR", landlord=2), ("feed_partner",)),
        (ddz.Position("3", "67B", "339TR", landlord=2), ()),
        (README, ("break_straight",)),
        (ddz.Position("3KK", "4A"), ()),
    ],
)
def test_themes(position, themes):
    assert grade(position).themes == themes


@pytest.mark.parametrize("limit", [{"time_limit": 0}, {"node_limit": 300}])
def test_at_a_limit_there_is_no_level(limit):
    assert grade(README, **limit) == ddz.puzzles.Grade(outcome=ddz.Outcome.UNKNOWN)


def test_a_finished_position_is_refused():
    with pytest.raises(ddz.PositionError):
        grade(ddz.Position("3", "4").after("3"))


def test_a_notebook_draws_a_puzzle_as_its_position():
    assert ddz.puzzles.Puzzle(README)._repr_svg_() == ddz.svg.position(README)


def test_a_graded_puzzle_is_a_value_whose_frozen_pickle_loads():
    puzzle = ddz.puzzles.Puzzle(README, "1", grade=grade(README))
    for twin in eval(repr(puzzle)), pickle.loads(pickle.dumps(puzzle)):
        assert (twin, hash(twin)) == (puzzle, hash(puzzle))
    frozen = pickle.loads((DATA / "grades-1.pickle").read_bytes())
    assert (frozen.position, frozen.grade.level, str(frozen.grade.move), len(frozen.grade.line)) == (README, 4, "8", 17)
