"""The calling process's part of `ddz arena`: it hands out the deals, and collects, saves and prints the results."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count, islice, repeat
from typing import TextIO

import ddz
from ddz._formats.record_files import create
from ddz._formats.rows import Row
from ddz._formats.sources import Source
from ddz._players.seeds import deal_seed
from ddz.arena._matches import Deal, Match, Played
from ddz.arena._standings import Standings
from ddz.cli import BAD_INPUT
from ddz.cli.terminal.progress import ProgressBar
from ddz.cli.workers import as_they_arrive, spread_over
from ddz.puzzles._deals import open_deals


class ArenaRun:
    def __init__(self, match: Match, seed: int, most_deals: int | None, stack: ExitStack) -> None:
        """Without `most_deals`, it must be given a file."""
        self._match, self._seed, self._most, self._stack = match, seed, most_deals, stack
        self._standings = Standings(match, seed)
        self._bar = stack.enter_context(ProgressBar("deals"))
        self._rows: Iterable[Row | None] = repeat(None)
        self._source: Source | None = None
        self._records: TextIO | None = None
        self._line = self._bad_rows = 0

    def read_from(self, path: str, encoding: str | None) -> None:
        deals = self._stack.enter_context(open_deals(path, encoding))
        self._source, self._rows = deals.source, _without_replays(deals)
        for note in deals.new_notes():
            self._bar.tell(f"note: {note}")

    def save_to(self, path: str) -> None:
        self._records = self._stack.enter_context(_unless_empty(path))

    def run(self, jobs: int | None, scheduler: str | None, as_json: bool) -> int:
        """Prints the result, also of an interrupted match, and returns the exit status."""
        out = sys.stdout  # a thread that hosts someone's bot redirects it
        seeds = (deal_seed(self._seed, number) for number in count())
        deals = islice(map(Deal, seeds, self._rows), self._most)
        may_block = self._source is not None and self._source.size is None
        with spread_over(self._match, jobs, scheduler) as spread:
            for batch in spread.batches(as_they_arrive(deals) if may_block else deals):
                if spread.is_stopped:  # the last batch has gaps, where the slow games are
                    self._bar.tell(f"note: interrupted after {self._standings.deals:,} deals")
                    break
                for played in batch:
                    self._take(played)
                if self._records:
                    self._records.flush()
                self._show_progress()
            self._bar.hide()
            if self._standings.deals:
                lines = [json.dumps(self._standings.fields(), default=str)] if as_json else self._standings.lines()
                print(*lines, sep="\n", file=out, flush=True)
        if self._bad_rows:
            self._bar.tell(
                f"error: {self._bad_rows:,} of {self._bad_rows + self._standings.deals:,} rows could not be read"
            )
        elif self._source and not self._standings.deals:
            raise ddz.ArgumentError(f"{self._source.name} has no deals")
        return BAD_INPUT if self._bad_rows else 0

    def _take(self, played: Played) -> None:
        where = f"deal {self._standings.deals + 1:,}"
        if self._source and played.deal.row:
            self._line = played.deal.row.line
            where = f"{self._source.name}, line {self._line}"
        if played.fault:
            self._bar.hide()
            sys.exit(f"error: {where}: {played.fault}")
        if played.bad_row:
            self._bad_rows += 1
            self._bar.tell(f"error: {where}: {played.bad_row}")
            return
        self._standings.add(played)
        if self._records:
            self._records.write(played.records)

    def _show_progress(self) -> None:
        done, source = self._standings.deals, self._source
        if source is None or not source.is_typed:
            shares = [done / self._most if self._most else None, source.share_up_to(self._line) if source else None]
            self._bar.show(done, max((share for share in shares if share is not None), default=None))


def _without_replays(rows: Iterable[Row]) -> Iterator[Row]:
    """A file that `--save` wrote has each deal several times in a row."""
    previous = None
    for row in rows:
        arena = row.values.get("arena")
        seed = arena.get("seed") if isinstance(arena, dict) else None
        if seed is None or seed != previous:
            yield row
        previous = seed


@contextmanager
def _unless_empty(path: str) -> Iterator[TextIO]:
    """A new file that goes again if nothing is written, so that the corrected command can use its name."""
    with create(path) as file:
        try:
            yield file
        finally:
            if file.seekable() and not file.tell():
                file.close()
                os.remove(path)
