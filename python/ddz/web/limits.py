"""What one server allows. docs/reference/http.md states these."""

from dataclasses import dataclass

BODY_BYTES = 128 * 1024
BODY_SECONDS = 10  # for a body to arrive
REQUESTS = 64  # that are being worked on
CONNECTIONS = 1000
MOVES = 300  # in a list; the longest game has fewer
DEFAULT_SECONDS = 20.0  # of search, for a request that gives no time limit
SPARE_SECONDS = 5.0  # past its time limit, for the rest of a call's work
LONG_SECONDS = 0.1  # of CPU time, after which a search is a long one


@dataclass(frozen=True)
class Limits:
    time_limit: float = 120.0  # the most seconds that a request may ask for
    searches: int = 4  # long ones at once
    memory_mb: int = 128  # for each search

    @property
    def default_time_limit(self) -> float:
        return min(DEFAULT_SECONDS, self.time_limit)
