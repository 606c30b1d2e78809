"""What a call gets from whoever hosts it, and what calls of all kinds have in common."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from time import monotonic
from typing import Annotated, TypeVar

from ddz._policy.rule_choice import other_rules
from ddz._service.errors import ServiceReason
from ddz._service.wording import Wording
from ddz._shapes.declaring import ABSENT, Absent, Length, Within, copied, served, shape
from ddz._shapes.positions import RulesJson
from ddz._solver.solutions import Progress
from ddz._solver.solver import Solver
from ddz._tables.errors import FileReason
from ddz_core.base.errors import DdzError, Message
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules

SPARE_SECONDS = 5.0  # past its time limit, for the rest of a call's work
_CHARACTERS_AT_ONCE = 2048

Moves = Annotated[Sequence[str], Length(300)]  # the longest game has fewer
Seed = Annotated[int, Within(0, 2**64 - 1)]

_Result = TypeVar("_Result")


@shape
class Limits:
    """What a host allows."""

    time_limit: Annotated[float, "The most seconds that a request may ask for."] = 120.0
    default_time_limit: Annotated[float, "For a request that asks for none."] = 20.0
    searches: Annotated[int, "Long ones at once."] = 4
    memory_mb: Annotated[int, "For each search."] = 128
    body_bytes: int = 128 * 1024
    file_bytes: Annotated[int, "In place of `body_bytes`, for a route that takes a file or a collection."] = 4 * 2**20
    requests: Annotated[int, "Those that are worked on at once."] = 64

    def __post_init__(self) -> None:
        self.default_time_limit = min(self.default_time_limit, self.time_limit)


@shape
class NoRequest:
    """Of a route that takes nothing."""


@shape
class TimedRequest:
    """The base of a request that may say how long to search."""

    time_limit: Annotated[float | None, Within(0), "The most seconds to search for."] = None


@shape
class ProgressJson:
    """How far a long call has come."""

    seconds: float
    nodes: int
    moves_done: int
    moves_total: int
    chance: Annotated[float | Absent, "That the side to move wins, once there is an estimate or a proof."]
    likely_move: Play | Absent


class Context:
    """One call's wording, limits and solver. `time_limit` is the seconds that it may search for."""

    def __init__(
        self,
        wording: Wording,
        limits: Limits,
        time_limit: float,
        progress: Callable[[str], object] | None,
        is_cancelled: Callable[[], object] | None,
    ) -> None:
        self.wording, self.limits, self.time_limit = wording, limits, time_limit
        self._progress, self._is_cancelled = progress, is_cancelled
        self._deadline = monotonic() + time_limit + SPARE_SECONDS

    @cached_property
    def solver(self) -> Solver:
        return Solver(memory_mb=self.limits.memory_mb)

    def check(self) -> None:
        """Raises if the call is to stop. Work that reports no progress calls this between its steps."""
        if self._is_cancelled is not None and self._is_cancelled():
            raise DdzError(ServiceReason.CANCELLED())
        if monotonic() > self._deadline:
            raise self.out_of_time()

    def report(self, progress: Progress) -> None:
        """The `progress` of every search."""
        self.check()
        if self._progress is not None:
            chance = ABSENT if progress.chance is None else progress.chance
            move = ABSENT if progress.likely_move is None else progress.likely_move
            self._progress(served(copied(ProgressJson, progress, chance=chance, likely_move=move)))

    def out_of_time(self) -> DdzError:
        return DdzError(ServiceReason.OUT_OF_TIME(seconds=self.time_limit))


class PastedText(io.StringIO):
    """Text as a file for a reader, which gets a little at a time, so that the call can be stopped in between."""

    def __init__(self, context: Context, text: str) -> None:
        super().__init__(text)
        self._context = context

    def read(self, size: int | None = -1, /) -> str:
        self._context.check()
        return super().read(size if size is None or size < 0 else min(size, _CHARACTERS_AT_ONCE))


@contextmanager
def at_move(number: int) -> Iterator[None]:
    """An error within it says which of the request's moves was refused, counted from 1."""
    try:
        yield
    except DdzError as error:
        raise error.within(ServiceReason.AT_MOVE, move_number=number) from None


def offering_other_rules(rules: Rules, attempt: Callable[[Rules], _Result]) -> _Result:
    """`attempt(rules)`. If the other of `house` and `standard` gets past its refusal, the error says so as a value."""
    try:
        return attempt(rules)
    except DdzError as error:
        other = other_rules(rules)
        if other is None or not _gets_past(error, partial(attempt, other)):
            raise
        raise error.within(ServiceReason.OTHER_RULES, other_rules=RulesJson.of(other).rules) from None


def _gets_past(refusal: DdzError, attempt: Callable[[], object]) -> bool:
    """A later move, or a later line, may have a fault of its own."""
    try:
        attempt()
    except DdzError as error:
        places = {"move_number", "line_number"} & refusal.values.keys() & error.values.keys()
        return any(error.values[place] > refusal.values[place] for place in places)
    return True


def without_file(message: Message) -> Message:
    """A reader's error or note, less the name of the file, since there is none."""
    while message.reason in (FileReason.IN_FILE, FileReason.AT_FILE_LINE):
        message = message.values["cause"]
    return message
