"""Which puzzles a seed gives is not promised, so these check what every puzzle must be."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import ddz
from ddz.puzzles import generate
from ddz.puzzles._attempts import Dealer, Style, checked_request, needs_three_players, shape_of

NO_PAIRS = ddz.Rules.named("loose").without("pair", "triple_single", "bomb")


def winning_moves(position):
    return {move for move, solution in ddz.analyze(position).items() if solution.outcome == "win"}


def under(rules, position):
    return ddz.Position(
        *position.hands, landlord=position.landlord, last=position.last, last_by=position.last_by, rules=rules
    )


@pytest.mark.parametrize(
    "asked",
    [
        *({"cards": 9, "level": level} for level in range(1, 6)),
        {"cards": 2},
        {"cards": 3, "level": 1, "players": 3},
        {"cards": 7, "level": 3, "players": 3, "rules": ddz.Rules.named("standard")},
        {"cards": 8, "level": 2, "rules": NO_PAIRS},
        {"cards": 12, "seed": 2**64 - 1},
        *({"cards": 7, "players": 2 + (theme == "feed_partner"), "theme": theme} for theme in ddz.puzzles.THEMES),
        {"cards": 6, "players": 3, "theme": "pass"},
        {"cards": 6, "level": 2, "theme": "pass", "rules": ddz.Rules(banned=["triple"])},
    ],
    ids=str,
)
def test_a_puzzle_is_as_asked_and_has_one_answer(asked):
    puzzles = list(generate(3, **asked))
    assert [puzzle.name for puzzle in puzzles] == ["1", "2", "3"]
    for puzzle in puzzles:
        position, facts = puzzle.position, puzzle.grade
        assert (len(position.hands), max(map(len, position.hands))) == (asked.get("players", 2), asked["cards"])
        assert (position.turn, position.rules) == (0, asked.get("rules", ddz.Rules()))
        winning = winning_moves(position)
        assert len({(move.kind, move.length, move.rank) for move in winning}) == 1
        assert len(winning) < len(position.legal_moves())
        assert facts == ddz.puzzles.grade(position)
        assert facts.level == asked.get("level", facts.level)
        assert facts.level == 1 or facts.obvious_move not in winning
        assert "theme" not in asked or asked["theme"] in facts.themes


@pytest.mark.parametrize("idea", ddz.analysis.IDEAS)
def test_each_idea_has_puzzles(idea):
    puzzle = next(generate(1, cards=7, players=2 + needs_three_players(idea), idea=idea))
    position, facts = puzzle.position, puzzle.grade
    assert idea in facts.ideas
    assert facts == ddz.puzzles.grade(position)
    assert len({(move.kind, move.length, move.rank) for move in winning_moves(position)}) == 1
    assert facts.ideas == tuple(each.reason for each in ddz.explain(position, facts.move).ideas)


def test_singles_often_win_and_fours_are_rare():
    puzzles = [puzzle for level in (2, 3) for puzzle in generate(25, level=level)]
    answers = Counter(puzzle.grade.move.kind for puzzle in puzzles)
    assert answers["single"] >= 0.35 * len(puzzles)
    assert answers["four_singles"] + answers["four_pairs"] <= 0.1 * len(puzzles)
    assert sum(any(4 in hand.counts for hand in each.position.hands) for each in puzzles) <= 0.2 * len(puzzles)


def test_a_landlord_alone_has_more_than_17_cards():
    for seed in range(20):
        dealer = Dealer(checked_request(20, 3, None, "house", "break_bomb", False, 0), Style(), Random(seed))
        draft = dealer.deal()
        while any(dealer.missing(draft)):
            draft = dealer.grown(draft)
        position = dealer.position(draft)  # which one deck must hold
        assert [len(hand) > 17 for hand in position.hands] == [seat == position.landlord for seat in range(3)]


def test_an_open_level_gives_a_mixture():
    assert len({puzzle.grade.level for puzzle in generate(12, cards=8)}) >= 3


def test_with_any_rules_every_preset_has_the_same_answer():
    rules = ddz.Rules.named("loose").without("triple_pair")
    for puzzle in generate(8, cards=9, theme="break_bomb", rules=rules, any_rules=True):
        for name in ddz.PRESETS:
            same = under(ddz.Rules.named(name).without("triple_pair"), puzzle.position)
            assert winning_moves(same) == set(puzzle.grade.winning_moves)


def test_a_shift_of_ranks_makes_no_new_puzzle():
    assert shape_of(ddz.Position("3355", "46")) == shape_of(ddz.Position("88KK", "9R"))
    assert shape_of(ddz.Position("3355", "46")) != shape_of(ddz.Position("3355", "45"))
    shapes = set()
    for puzzle in generate(15, cards=3):
        ranks = sorted({rank for hand in puzzle.position.hands for rank in hand})
        shapes.add(tuple(tuple(map(ranks.index, hand)) for hand in puzzle.position.hands))
    assert len(shapes) == 15


def test_a_seed_gives_the_same_puzzles_however_they_are_made():
    asked = {"cards": 7, "level": 2, "seed": 3}
    alone = list(generate(6, **asked))
    assert list(generate(3, **asked)) == alone[:3]
    assert list(generate(6, **asked, jobs=2)) == alone
    with ThreadPoolExecutor(3) as executor:
        assert list(generate(6, **asked, executor=executor)) == alone
        assert executor.submit(int).result() == 0
    assert next(generate(1, **asked | {"seed": 4})) != alone[0]


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"theme": "feed_partner"}, "theme_needs_partner"),
        ({"theme": "break_bomb", "rules": NO_PAIRS}, "theme_banned"),
        ({"theme": "break_straight", "cards": 5}, "theme_needs_cards"),
        ({"idea": "idea_block"}, "idea_needs_three_players"),
        ({"idea": "bluff"}, "not_a_choice"),
        ({"theme": "bluff"}, "not_a_choice"),
        *(
            ({name: value}, "out_of_range")
            for name, value in [("cards", 1), ("cards", 21), ("players", 4), ("level", 6)]
        ),
    ],
)
def test_what_plainly_cant_be_is_refused_at_the_call(asked, reason):
    with pytest.raises(ddz.ArgumentError) as caught:
        generate(1, **asked)
    assert caught.value.reason == reason


@pytest.mark.parametrize("players", [2, 3])
def test_a_level_that_so_few_cards_cant_have_is_refused(players):
    with pytest.raises(ddz.ArgumentError, match="no puzzle of level 5 was found with up to 2 cards"):
        next(generate(1, cards=2, players=players, level=5))


def test_when_the_puzzles_run_out_those_that_exist_come_first(monkeypatch):
    monkeypatch.setattr("ddz.puzzles._generate.PATIENCE_BY_SIZE", 1000)
    made = []
    with pytest.raises(ddz.ArgumentError) as caught:
        made.extend(generate(1000, cards=2))
    assert (caught.value.reason, caught.value.made) == ("no_more_puzzles", len(made))
    assert 3 <= len(made) < 30


@pytest.mark.parametrize("jobs", [1, 2])
def test_it_ends_at_the_time_limit(jobs):
    assert list(generate(1, cards=20, players=3, level=5, time_limit=0, jobs=jobs)) == []


def test_progress_can_stop_it():
    def stop(made):
        raise InterruptedError(made)

    made = []
    with pytest.raises(InterruptedError) as caught:
        made.extend(generate(10**6, progress=stop))
    assert caught.value.args == (len(made),)
