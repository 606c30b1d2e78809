"""What a call gets from whoever hosts it."""

from dataclasses import dataclass
from functools import cached_property

from ddz._i18n.language import Language
from ddz._solver.search import Report
from ddz._solver.solver import Solver

Answer = dict[str, object]  # for `json.dumps` with `default=str`


@dataclass
class Context:
    language: Language
    time_limit: float  # seconds of search
    memory_mb: int
    progress: Report  # it raises to stop the call

    @cached_property
    def solver(self) -> Solver:
        return Solver(memory_mb=self.memory_mb)
