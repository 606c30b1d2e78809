"""The calls for practice on one's own marked moves, and for the ideas that one misses."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from ddz._service.context import Context, NoRequest
from ddz._service.tables import TableJson
from ddz._service.wording import MessageJson
from ddz._shapes.analysis import Ideas, MoveJson
from ddz._shapes.declaring import copied, inline, shape
from ddz._shapes.positions import RulesJson
from ddz.analysis._ideas import IDEAS, idea_title
from ddz.analysis._judgements import Judgement
from ddz.puzzles._exercises import Exercise, due
from ddz.puzzles._schedule import Schedule, checked_day, missed_ideas
from ddz_core.base.errors import DdzError

Stored = Annotated[str, "An exercise's JSON, as text. It has its schedule in it."]
Day = Annotated[str, "The date where the person is, as 2027-01-31."]


@shape
class ExerciseJson:
    """A marked move, to be made again from its seat's view."""

    id: Annotated[str, "The same for the same view."]
    seat: int
    exercise: Stored

    @staticmethod
    def of(exercise: Exercise) -> "ExerciseJson":
        return ExerciseJson(id=exercise.id, seat=exercise.view.seat, exercise=exercise.to_json())


@shape
class ExerciseRequest:
    exercise: Stored


@shape
class ExerciseAnswer:
    table: TableJson
    played: Annotated[MoveJson, "In the game."]
    rules: RulesJson = inline()


def pose(_context: Context, request: ExerciseRequest) -> ExerciseAnswer:
    """An exercise's table, which has no hidden card."""
    exercise = Exercise.from_json(request.exercise)
    view = exercise.view
    played = MoveJson.of(exercise.move, view.legal_moves())
    return ExerciseAnswer(table=TableJson.of(view), played=played, rules=RulesJson.of(view.rules))


@shape
class AnswerRequest(ExerciseRequest):
    move: str
    today: Day


@shape
class VerdictAnswer:
    is_right: bool
    move: MoveJson
    best: MoveJson
    judgement: Judgement | None
    chance: float | None
    best_chance: float | None
    points_lost: float | None
    ideas: Ideas
    exercise: Annotated[Stored, "To be kept in place of the request's, if this was the first answer."]


def judge(context: Context, request: AnswerRequest) -> VerdictAnswer:
    """An answer is right if the review wouldn't mark it."""
    exercise = Exercise.from_json(request.exercise)
    verdict, legal = exercise.judge(request.move), exercise.view.legal_moves()
    return copied(
        VerdictAnswer,
        verdict,
        move=MoveJson.of(verdict.move, legal),
        best=MoveJson.of(verdict.best, legal),
        ideas=list(map(context.wording.sentence, verdict.ideas)),
        exercise=exercise.after(verdict.is_right, today=request.today).to_json(),
    )


@shape
class TriedPuzzleJson:
    """A generated puzzle that has been tried."""

    ideas: Sequence[str]
    is_right: Annotated[bool, "It was solved at the first try, with no hint."]


@shape
class PlanRequest:
    exercises: Sequence[Stored] = ()
    puzzles: Sequence[TriedPuzzleJson] = ()
    today: Day


@shape
class MissedIdeaJson:
    idea: str
    failures: int
    tries: int


@shape
class PlanAnswer:
    due: Annotated[Sequence[str], "The ids of the exercises to do now, in order."]
    waiting: Annotated[int, "How many come back later."]
    next_due: Annotated[str | None, "When the first of those does."]
    done: int
    unreadable: Annotated[int, "Damaged, or of a later release. They spoil no other."]
    missed: Annotated[Sequence[MissedIdeaJson], "The worst first."]


def plan(context: Context, request: PlanRequest) -> PlanAnswer:
    """Which exercises are due, and which ideas are missed, in them and in puzzles."""
    today, exercises = checked_day(request.today, "today"), []
    for text in request.exercises:
        context.check()
        with suppress(DdzError):
            exercises.append(Exercise.from_json(text))
    schedules = [each.schedule for each in exercises]
    later = [each.due for each in schedules if each.due is not None and not each.is_due(today)]
    tried = [(each.ideas, each.schedule) for each in exercises]
    tried += [(tuple(each.ideas), Schedule().after(each.is_right, today=today)) for each in request.puzzles]
    return PlanAnswer(
        due=[each.id for each in due(exercises, today=today)],
        waiting=len(later),
        next_due=min(later).isoformat() if later else None,
        done=sum(each.is_done for each in schedules),
        unreadable=len(request.exercises) - len(exercises),
        missed=[copied(MissedIdeaJson, each) for each in missed_ideas(tried)],
    )


@shape
class IdeaJson:
    name: str
    title: MessageJson


@shape
class IdeasAnswer:
    ideas: Sequence[IdeaJson]


def list_ideas(context: Context, _request: NoRequest) -> IdeasAnswer:
    """The ideas that explanations, advice and puzzles may have."""
    return IdeasAnswer(ideas=[IdeaJson(name=name, title=context.wording.message(idea_title(name))) for name in IDEAS])
