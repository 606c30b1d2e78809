"""A player's own mistakes as puzzles.

A move is marked for what its seat could know, and the move that wins with open cards may be one that nobody could have
found. So an exercise shows only that seat's view, and its answers are judged just as the review judges a move.
"""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from ddz._policy.rule_choice import under
from ddz._storage.values import Value
from ddz.analysis._choices import choices_in
from ddz.analysis._errors import AnalysisReason
from ddz.analysis._ideas import IDEAS, ideas_for_better, ideas_from_seat
from ddz.analysis._judgements import Judgement, judged
from ddz.analysis._reviewed import Review, ReviewedBid, ReviewedMove
from ddz.analysis._worded import WordedValue
from ddz.puzzles._errors import PracticeReason
from ddz.puzzles._schedule import Schedule, checked_day
from ddz_core.base.arguments import choice, integer, wrong_type
from ddz_core.base.enums import Phase
from ddz_core.base.errors import ArgumentError, DdzError, Message, RecordError, Wanted, message_of
from ddz_core.game.bid import Bid
from ddz_core.game.errors import RecordReason
from ddz_core.game.game import Game, View
from ddz_core.game.records import _parsed, _require
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import Play

FORMAT, VERSION = "ddz-exercise", 1
_SCHEDULE_FIELDS = ("due", "streak", "failures", "tries")


@dataclass(frozen=True, kw_only=True, repr=False)
class Verdict(WordedValue):
    """An answer to an exercise. It `is_right` unless a review would mark it, with that `judgement`.

    `best` is the bot's own choice. A play has its `chance` to win from that seat, beside `best_chance`, and a bid has
    `points_lost`. The `ideas` say what speaks for a right play, or against a wrong one.
    """

    __module__ = "ddz.puzzles"

    move: Play | Bid
    best: Play | Bid
    judgement: Judgement | None
    chance: float | None = None
    best_chance: float | None = None
    points_lost: float | None = None
    ideas: tuple[Message, ...] = ()

    @property
    def is_right(self) -> bool:
        return self.judgement is None


@dataclass(frozen=True, kw_only=True, repr=False)
class Exercise(Value):
    """The `view` from which a marked `move` was made, the names of the `ideas` that it missed, and its `schedule`."""

    __module__ = "ddz.puzzles"

    view: View
    move: Play | Bid
    ideas: tuple[str, ...] = ()
    schedule: Schedule = field(default_factory=Schedule)

    def __post_init__(self) -> None:
        if not isinstance(self.view, View):
            raise wrong_type("view", Wanted.VIEW, self.view)
        if self.view.is_over or self.view.turn != self.view.seat:
            raise ArgumentError(PracticeReason.NOT_TO_MOVE())
        # A name that isn't in IDEAS is kept, since a later release may have written it.
        if not isinstance(self.ideas, list | tuple) or not all(isinstance(idea, str) for idea in self.ideas):
            raise wrong_type("ideas", PracticeReason.WANTED_IDEAS, self.ideas)
        if not isinstance(self.schedule, Schedule):
            raise wrong_type("schedule", PracticeReason.WANTED_SCHEDULE, self.schedule)
        object.__setattr__(self, "move", self.view.parse_move(self.move))
        object.__setattr__(self, "ideas", tuple(self.ideas))

    @property
    def id(self) -> str:
        """A key to store it by, which is the same for the same view."""
        view = json.dumps(json.loads(self.view.to_json()), sort_keys=True)
        return hashlib.sha256(view.encode()).hexdigest()[:16]

    def judge(self, move: Play | Bid | Hand | str) -> Verdict:
        """The same answer always gets the same verdict. For the solution, judge the exercise's own `move`."""
        view = self.view
        answer = view.parse_move(move)
        found = judged(view, answer)
        verdict = Verdict(move=answer, best=found.best, judgement=found.judgement)
        if view.phase != Phase.PLAYING:
            return replace(verdict, points_lost=found.lost)
        ideas = found.ideas
        if verdict.is_right:
            ideas = _ideas_against(view, self.move, answer) or ideas_from_seat(view, [answer])[0]
        return replace(verdict, chance=found.played_value, best_chance=found.best_value, ideas=ideas)

    def after(self, is_right: bool, *, today: date | str) -> "Exercise":
        """With its schedule after an answer."""
        return replace(self, schedule=self.schedule.after(is_right, today=today))

    def to_json(self) -> str:
        """One line."""
        schedule = {name: getattr(self.schedule, name) for name in _SCHEDULE_FIELDS}
        fields = {"view": json.loads(self.view.to_json()), "move": str(self.move), "ideas": self.ideas}
        return json.dumps({"format": FORMAT, "version": VERSION, **fields, "schedule": schedule}, default=str)

    @classmethod
    def from_json(cls, record: str | bytes) -> "Exercise":
        if not isinstance(record, str | bytes):
            raise wrong_type(RecordReason.RECORD, RecordReason.JSON, record)
        try:
            return cls(**_arguments_in(_parsed(record)))
        except (DdzError, TypeError) as error:
            raise RecordError(PracticeReason.IN_EXERCISE(cause=message_of(error))) from None


def _arguments_in(record: object) -> dict[str, Any]:
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise RecordError(RecordReason.OTHER_FORMAT(format=FORMAT))
    _require(record, ("version",), RecordReason.LACKS_FIELDS)
    if (version := integer(record["version"], "version", 1, 1_000_000)) > VERSION:
        raise RecordError(RecordReason.LATER_VERSION(version=version, latest=VERSION))
    _require(record, ("view", "move", "ideas", "schedule"), RecordReason.LACKS_FIELDS)
    schedule = record["schedule"] if isinstance(record["schedule"], dict) else {}
    _require(schedule, _SCHEDULE_FIELDS, RecordReason.LACKS_FIELDS)
    return {
        "view": View.from_json(json.dumps(record["view"])),
        "move": record["move"],
        "ideas": record["ideas"],
        "schedule": Schedule(**{name: schedule[name] for name in _SCHEDULE_FIELDS}),
    }


def _ideas_against(view: View, move: Play | Bid, better: Play | Bid | None) -> tuple[Message, ...]:
    if view.phase == Phase.PLAYING and isinstance(move, Play) and isinstance(better, Play) and move != better:
        return ideas_for_better(view, move, better)
    return ()


def exercises(game: Game, review: Review | None = None, *, seat: int | None = None) -> tuple[Exercise, ...]:
    """One for each move or bid of `seat` that a review marks, in the game's order. Without a seat, for all three.

    If the game's `review` is at hand, its marks are taken, and the moves aren't judged again.
    """
    if not isinstance(game, Game):
        raise wrong_type("game", AnalysisReason.WANTED_GAME, game)
    if not isinstance(review, Review | None):
        raise wrong_type("review", PracticeReason.WANTED_REVIEW, review)
    seats = range(3) if seat is None else [integer(seat, "seat", 0, 2)]
    marks: list[tuple[View, Play | Bid, Play | Bid | None]]  # each with the better move
    if review is None:
        choices = [(view, move) for view, move in _choices(game) if view.seat in seats and len(view.legal_moves()) > 1]
        marks = [(view, move, found.best) for view, move in choices if (found := judged(view, move)).judgement]
    else:
        marks = [(view, each.move, each.preferred) for view, each in _reviewed(game, review) if each.judgement]
    return tuple(
        Exercise(view=view, move=move, ideas=tuple(idea.reason.value for idea in _ideas_against(view, move, better)))
        for view, move, better in marks
        if view.seat in seats
    )


def _choices(game: Game) -> list[tuple[View, Play | Bid]]:
    """Each bid, double and move of the deal, with the view of the seat that made it."""
    return [(before.view(before.turn), move) for before, move in choices_in(game)]


def _reviewed(game: Game, review: Review) -> list[tuple[View, ReviewedBid | ReviewedMove]]:
    """The review may be under other rules than the record, where those were left open."""
    choices = _choices(under(game, review.rules or game.rules))
    reviewed: list[ReviewedBid | ReviewedMove] = [*review.bids, *review.moves]
    if not review.bids:  # as in a review that an earlier release made
        choices = [(view, move) for view, move in choices if view.phase == Phase.PLAYING]
    hands = game.landlord is not None and tuple(map(Hand.__add__, game.hands, game.played))
    if [move for _, move in choices] != [each.move for each in reviewed] or (hands or None) != review.hands:
        raise ArgumentError(PracticeReason.OTHER_GAME())
    return [(view, each) for (view, _), each in zip(choices, reviewed, strict=True)]


def due(exercises: Iterable[Exercise], *, today: date | str, idea: str | None = None) -> tuple[Exercise, ...]:
    """Those to do today, with that idea if one is named: first the failed ones, the longest due first, then the new."""
    today = checked_day(today, "today")
    if idea is not None:
        choice(idea, "idea", IDEAS)
    if isinstance(exercises, str | bytes) or not isinstance(exercises, Iterable):
        raise wrong_type("exercises", PracticeReason.WANTED_EXERCISES, exercises)
    found = []
    for each in exercises:
        if not isinstance(each, Exercise):
            raise wrong_type("exercises", PracticeReason.WANTED_EXERCISES, each)
        if each.schedule.is_due(today) and (idea is None or idea in each.ideas):
            found.append(each)
    return tuple(sorted(found, key=lambda each: each.schedule.due or date.max))
