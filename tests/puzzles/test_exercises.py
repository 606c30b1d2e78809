"""Exercises from a game's marked moves, their schedules, and their records."""

import json
import pickle
from dataclasses import replace
from datetime import date, timedelta

import pytest

import ddz
from ddz.puzzles import Exercise, MissedIdea, Schedule, due, exercises, missed_ideas
from ddz.puzzles._exercise_file import ExerciseFile
from support import DATA
from support.games import badly_played

DAY = date(2027, 1, 1)
FROZEN = (DATA / "exercises-1.jsonl").read_text(encoding="utf-8").splitlines()
BID, FAILED, RIGHT_ONCE = map(Exercise.from_json, FROZEN)


@pytest.fixture(scope="module")
def game():
    return badly_played()


@pytest.fixture(scope="module")
def found(game):
    return exercises(game)


def test_there_is_an_exercise_for_each_mark_of_the_review(game, found):
    review = ddz.review(game, node_limit=300)
    marked = [each for each in (*review.bids, *review.moves) if each.judgement]
    assert {each.view.phase for each in found} == {"bidding", "playing"}
    assert [(each.view.seat, each.move) for each in found] == [(each.seat, each.move) for each in marked]
    assert exercises(game, review) == found
    assert exercises(game, review, seat=0) == tuple(each for each in found if each.view.seat == 0)
    for exercise, mark in zip(found, marked, strict=True):
        verdict = exercise.judge(exercise.move)
        assert (verdict.is_right, verdict.judgement, verdict.best) == (False, mark.judgement, mark.preferred)
        assert exercise.ideas == tuple(idea.reason for idea in getattr(mark, "ideas", ()))
        assert exercise.judge(str(verdict.best)).is_right


def test_the_review_of_another_game_is_refused(game):
    shorter = game.copy()
    shorter.undo()
    with pytest.raises(ddz.ArgumentError, match="another game"):
        exercises(shorter, ddz.review(game, explain=False, node_limit=1))


def test_the_hidden_cards_make_no_difference(game, found):
    exercise = next(each for each in found if each.view.phase == "playing")
    twin = exercise.view.sample(seed=5)
    twin.step(exercise.move)
    assert exercises(twin, seat=exercise.view.seat)[-1] == exercise
    assert not any(
        str(hand) in exercise.to_json() for seat, hand in enumerate(twin.hands) if seat != exercise.view.seat
    )


def test_every_move_that_is_as_good_is_right():
    view = ddz.View.from_table(seat=0, hand="3AA22", landlord=0, unseen="4455", hand_sizes=(5, 2, 2))
    exercise = Exercise(view=view, move="3")
    assert [exercise.judge(move).is_right for move in ("AA", "22", "A")] == [True] * 3
    with pytest.raises(ddz.IllegalPlayError):
        exercise.judge("KK")


def test_only_the_seat_to_move_has_an_exercise():
    with pytest.raises(ddz.ArgumentError, match="the seat that is to move"):
        Exercise(view=ddz.Game(seed=1, landlord=0).view(1), move="pass")


def waits(*answers):
    """After each answer, given on the day that it is due: the days until the puzzle comes back."""
    schedule, today, found = Schedule(), DAY, []
    for is_right in answers:
        assert schedule.is_due(today)
        schedule = schedule.after(is_right, today=today)
        assert not schedule.is_due(today)
        assert schedule.is_done == (schedule.due is None)
        found.append(schedule.due and (schedule.due - today).days)
        today = schedule.due
    return found


def test_a_failed_puzzle_comes_back_at_growing_intervals():
    assert waits(True) == [None]
    assert waits(False, True, True, True) == [1, 3, 7, None]
    assert waits(False, True, True, False, True) == [1, 3, 7, 1, 3]


def test_an_early_answer_counts_only_if_it_is_wrong():
    waiting = RIGHT_ONCE.schedule
    assert waiting.after(True, today="2027-01-04") == waiting
    assert waiting.after(False, today="2027-01-03") == Schedule(due="2027-01-04", failures=2, tries=3)
    done = Schedule().after(True, today=DAY)
    assert done.after(True, today=DAY) == done
    assert done.after(False, today=DAY).due == DAY + timedelta(1)


def test_the_failed_come_first_and_can_be_chosen_by_idea():
    stored = [BID, RIGHT_ONCE, BID.after(True, today=DAY), FAILED]
    assert due(stored, today=DAY) == (BID,)
    assert due(stored, today="2027-01-02") == (FAILED, BID)
    assert due(stored, today="2030-01-01") == (FAILED, RIGHT_ONCE, BID)
    assert due(stored, today="2027-01-02", idea="idea_one_card") == (FAILED,)
    with pytest.raises(ddz.ArgumentError, match="idea must be"):
        due(stored, today=DAY, idea="luck")


def test_missed_ideas_add_up():
    tried = [
        (("idea_guard", "idea_feed"), Schedule(failures=1, tries=4)),
        (("idea_feed",), Schedule(failures=2, tries=2)),
        (("idea_block",), Schedule(streak=1, tries=1)),
    ]
    assert missed_ideas(tried) == (
        MissedIdea(idea="idea_feed", failures=3, tries=6),
        MissedIdea(idea="idea_guard", failures=1, tries=4),
    )


def test_the_frozen_samples_open():
    assert (BID.id, BID.move, BID.schedule) == ("4f72010b0b7862c9", ddz.Bid(2), Schedule())
    assert (FAILED.id, str(FAILED.view.hand), str(FAILED.move)) == ("f969fbf22deb7f20", "6A2", "2")
    assert RIGHT_ONCE.schedule == Schedule(due=date(2027, 1, 5), streak=1, failures=1, tries=2)
    assert [Exercise.from_json(line).to_json() for line in FROZEN] == FROZEN
    values = pickle.loads((DATA / "exercises-1.pickle").read_bytes())
    assert values[:2] == [RIGHT_ONCE, RIGHT_ONCE.schedule]
    assert (values[2].best, values[2].judgement, values[3].idea) == (ddz.PASS, "error", "idea_one_card")
    assert [eval(repr(value)) for value in values] == values


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "it has version 2"),
        ({"format": "ddz-game"}, "ddz-exercise"),
        ({"move": "R"}, "R"),
        ({"view": None}, "ddz-view"),
        ({"ideas": "idea_guard"}, "ideas must be"),
        ({"schedule": {"due": "soon", "streak": 0, "failures": 1, "tries": 1}}, "due must be a day"),
        ({"schedule": {"due": None, "streak": 0, "failures": 2, "tries": 1}}, "failures must be"),
        ({"schedule": []}, "it lacks due"),
    ],
)
def test_a_bad_record_is_refused(change, cause):
    with pytest.raises(ddz.RecordError, match=f"bad record of an exercise: .*{cause}"):
        Exercise.from_json(json.dumps(json.loads(FROZEN[1]) | change))


def test_an_idea_of_a_later_release_is_kept():
    later = replace(FAILED, ideas=("idea_bluff",))
    assert Exercise.from_json(later.to_json()) == later


def test_a_file_keeps_the_latest_schedule_and_loses_no_line(tmp_path):
    path, notes = tmp_path / "exercises.jsonl", []
    path.write_text(before := "\n".join([*FROZEN[1:], FROZEN[0][:50]]), encoding="utf-8")
    file, other = ExerciseFile(path, notes.append), ExerciseFile(path, [].append)
    assert [note.values["line_number"] for note in notes] == [3]
    assert file.add([replace(FAILED, schedule=Schedule()), BID]) == [RIGHT_ONCE, BID]
    other.write([again := RIGHT_ONCE.after(False, today=DAY)])
    assert path.read_text(encoding="utf-8").startswith(before + "\n")
    assert ExerciseFile(path, notes.append).exercises == [again, BID]
