"""When a puzzle that was failed comes back, and which ideas a player misses. The caller says what day it is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from ddz._storage.values import Value
from ddz.puzzles._errors import PracticeReason
from ddz_core.base.arguments import flag, integer, wrong_type
from ddz_core.base.errors import ArgumentError

WAITS = (1, 3, 7)  # in days: after a failure, and after each right answer from then on
_MOST_TRIES = 2**31


@dataclass(frozen=True, kw_only=True, repr=False)
class Schedule(Value):
    """How a player has done at one puzzle, and the day on which it is `due` again, if any.

    Of their `tries`, some were `failures`. `streak` counts the right answers since the last of those. Wherever a day
    is taken, text such as "2027-01-31" will do.
    """

    __module__ = "ddz.puzzles"

    due: date | None = None
    streak: int = 0
    failures: int = 0
    tries: int = 0

    def __post_init__(self) -> None:
        if self.due is not None:
            object.__setattr__(self, "due", checked_day(self.due, "due"))
        object.__setattr__(self, "tries", integer(self.tries, "tries", 0, _MOST_TRIES))
        object.__setattr__(self, "failures", integer(self.failures, "failures", 0, self.tries))
        object.__setattr__(self, "streak", integer(self.streak, "streak", 0, self.tries - self.failures))

    @property
    def is_done(self) -> bool:
        """Whether it was tried, and won't come back."""
        return self.due is None and self.tries > 0

    def is_due(self, today: date | str) -> bool:
        """One that was never tried is due."""
        today = checked_day(today, "today")
        return not self.tries if self.due is None else self.due <= today

    def after(self, is_right: bool, *, today: date | str) -> "Schedule":
        """After the first answer of a sitting. Giving up, or taking a hint, is a wrong answer.

        A puzzle that is right at first sight is done. One that is failed comes back the next day. If it is then right
        it comes back after 3 days, and once more after 7. A failure starts that again, and a right answer before the
        day changes nothing.
        """
        today = checked_day(today, "today")
        if not flag(is_right, "is_right"):
            return Schedule(due=_later(today, WAITS[0]), failures=self.failures + 1, tries=self.tries + 1)
        if not self.is_due(today):
            return self
        streak = self.streak + 1
        due = _later(today, WAITS[streak]) if self.failures and streak < len(WAITS) else None
        return replace(self, due=due, streak=streak, tries=self.tries + 1)

    def __repr__(self) -> str:
        due = self.due and self.due.isoformat()
        return f"ddz.puzzles.Schedule(due={due!r}, streak={self.streak}, failures={self.failures}, tries={self.tries})"


def checked_day(day: date | str, name: str) -> date:
    if isinstance(day, str):
        try:
            return date.fromisoformat(day)
        except ValueError:
            raise ArgumentError(PracticeReason.NOT_A_DAY(argument=name, text=day)) from None
    if not isinstance(day, date) or isinstance(day, datetime):
        raise wrong_type(name, PracticeReason.WANTED_DATE, day)
    return day


def _later(day: date, days: int) -> date:
    return date.fromordinal(min(day.toordinal() + days, date.max.toordinal()))


@dataclass(frozen=True, kw_only=True, repr=False)
class MissedIdea(Value):
    """Of a player's `tries` at puzzles with this `idea`, so many were `failures`."""

    __module__ = "ddz.puzzles"

    idea: str
    failures: int
    tries: int


def missed_ideas(puzzles: Iterable[tuple[Sequence[str], Schedule]]) -> tuple[MissedIdea, ...]:
    """The ideas that were failed at least once, the most often first. A puzzle is its ideas and its schedule."""
    if isinstance(puzzles, str | bytes) or not isinstance(puzzles, Iterable):
        raise wrong_type("puzzles", PracticeReason.WANTED_TRIED_PUZZLES, puzzles)
    failures: Counter[str] = Counter()
    tries: Counter[str] = Counter()
    for puzzle in puzzles:
        match puzzle:
            case [[*ideas], Schedule() as schedule] if all(isinstance(idea, str) for idea in ideas):
                failures.update(dict.fromkeys(ideas, schedule.failures))
                tries.update(dict.fromkeys(ideas, schedule.tries))
            case _:
                raise wrong_type("puzzles", PracticeReason.WANTED_TRIED_PUZZLES, puzzle)
    missed = [MissedIdea(idea=idea, failures=count, tries=tries[idea]) for idea, count in failures.items() if count]
    return tuple(sorted(missed, key=lambda each: (-each.failures, each.tries, each.idea)))
