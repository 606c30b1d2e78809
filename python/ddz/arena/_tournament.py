"""The calling process's part of a match or a league: it hands out the deals, and collects and saves the results."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain, islice
from math import inf

import ddz
from ddz._parallel.chunks import Work
from ddz._parallel.sandbox import Sandboxed
from ddz.arena._matches import Block, Fault, Match
from ddz.arena._outcomes import Deal, DealOutcome, outcome_of
from ddz.arena._reasons import ArenaReason
from ddz.arena._saved_games import SavedGames, rewound
from ddz.arena._sprt import Sprt
from ddz.arena._standings import Standings
from ddz.puzzles._files import RowFile

MOST_BOTS = 256

Played = list[DealOutcome] | Fault


class Tournament:
    """Give `work` and `blocks()` to an ordered map, and its results to `add`, until they end or it is settled.

    Its file and its child processes last as long as `stack`.
    """

    def __init__(
        self,
        match: Match,
        stack: ExitStack,
        *,
        seed: int,
        sprt: Sprt | None = None,
        save: str | None = None,
        resume: bool = False,
        keeps_arrays: bool = True,
        file: RowFile | None = None,
        on_bad_row: Callable[[ddz.DdzError], None] | None = None,
    ) -> None:
        """`file` is the one that the deals come from. Without `on_bad_row`, a bad row in it raises."""
        count = len(match.entrants)
        if match.is_league and not 2 <= count <= MOST_BOTS:
            raise ddz.ArgumentError(ArenaReason.LEAGUE_SIZE(count=count, most=MOST_BOTS))
        if not match.is_league and count not in (2, 3):
            raise ddz.ArgumentError(ArenaReason.BOT_COUNT(count=count))
        if sprt and count != 2:
            raise ddz.ArgumentError(ArenaReason.SPRT_OF_TWO())
        if resume and save is None:
            raise ddz.ArgumentError(ArenaReason.NOTHING_TO_RESUME(argument="resume"))
        self.match = match = replace(match, keeps_records=save is not None)
        self.standings = Standings(match, seed, sprt, keeps_arrays)
        self._saved = None if save is None else stack.enter_context(SavedGames(save, resume))
        self._file, self._on_bad_row = file, on_bad_row
        self.line = 0  # of the file, as far as it is counted
        self.work: Work[Block, Played] | Sandboxed[Block, Played] = match
        if match.time_limit < inf or not all(entrant.ours for entrant in match.entrants):
            self.work = stack.enter_context(Sandboxed(match))

    def blocks(self, deals: Iterable[Deal]) -> Iterator[Block]:
        """Counts the deals that the saved file has, and gives the others."""
        left = self._resumed(iter(deals))

        def blocks() -> Iterator[Block]:
            size = self.match.block_size
            for first in left:  # a resumed run has the same blocks, since a policy's moves may depend on its batch
                yield first, *islice(left, size - 1 - first.number % size)

        return blocks()

    def add(self, batch: Iterable[Played]) -> Fault | None:
        """Gives the fault that ends the match, if there is one. All before it is counted and saved."""
        try:
            for played in batch:
                if isinstance(played, Fault):
                    return played
                for outcome in played:
                    if self._count(outcome) and self._saved:
                        self._saved.write(outcome.records)
                    if self.standings.is_settled:
                        return None
            return None
        finally:
            if self._saved:
                self._saved.flush()

    def _count(self, outcome: DealOutcome) -> bool:
        deal = outcome.deal
        self.line = deal.row.line if deal.row else 0
        if deal.error is None:
            self.standings.add(outcome)
        elif self._on_bad_row:
            self._on_bad_row(self.located(deal.error, deal))
        else:
            raise self.located(deal.error, deal)
        return deal.error is None

    def located(self, error: ddz.DdzError, deal: Deal) -> ddz.DdzError:
        if self._file and deal.row:
            return self._file.located(error, deal.row.line)
        return error.within(ArenaReason.IN_DEAL, deal=deal.number + 1)

    def _resumed(self, deals: Iterator[Deal]) -> Iterator[Deal]:
        if self._saved is None or not self._saved.has_more:
            return deals
        for deal in deals:
            outcome = self._saved_outcome(self.match.read(deal), self._saved)
            if outcome is None:
                return chain([deal], deals)
            self._count(outcome)
            if self.standings.is_settled:
                break
        return iter(())

    def _saved_outcome(self, deal: Deal, saved: SavedGames) -> DealOutcome | None:
        if deal.error:
            return outcome_of(deal, [], [], "")
        match, start = self.match, self.match.start(deal)
        seatings = [seating for pairing in match.pairings for seating in match.seatings(start, pairing)]
        games = saved.read_deal(start, deal.seed, list(map(match.names, seatings)))
        if games is None:
            return None
        seated = list(zip(seatings, games, strict=True))
        times = [(bot, moves, None) for bots, game in seated for bot, moves in zip(bots, rewound(game)[1], strict=True)]
        return outcome_of(deal, seated, times, "")
