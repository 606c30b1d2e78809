"""The calling process's part of a match or a league: it hands out the deals, and collects and saves the results."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import chain, islice
from math import inf

from ddz._parallel.chunks import Work
from ddz._parallel.ordered_map import OrderedMap, as_they_arrive
from ddz._parallel.sandbox import Sandboxed
from ddz._players.players import deal_seed
from ddz._tables.blocks import Row
from ddz.arena._errors import ArenaReason
from ddz.arena._matches import Block, Deal, DealOutcome, Fault, Match, outcome_of
from ddz.arena._saved_games import SavedGames, rewound
from ddz.arena._standings import Standings
from ddz.arena._statistics import Sprt
from ddz.puzzles._files import RowFile, open_deals
from ddz_core.base.arguments import integer, wrong_type
from ddz_core.base.errors import ArgumentError, DdzError, Message, Subject
from ddz_core.game.game import Game

DEFAULT_DEALS = 1000
DEFAULT_SPRT_DEALS = 100_000
MOST_DEALS = 10**9  # of a call, which keeps arrays


def default_count(has_sprt: bool) -> int:
    return DEFAULT_SPRT_DEALS if has_sprt else DEFAULT_DEALS


def seeded_deals(seed: int, count: int) -> Iterator[Deal]:
    return (Deal(number, deal_seed(seed, number)) for number in range(count))


def deals_of_rows(rows: Iterable[Row], seed: int) -> Iterator[Deal]:
    """A file that the arena saved has each deal several times in a row, and gives it once."""
    number, previous = 0, None
    for row in rows:
        arena = row.values.get("arena")
        saved_seed = arena.get("seed") if isinstance(arena, dict) else None
        if saved_seed is None or saved_seed != previous:
            yield Deal(number, deal_seed(seed, number), row=row)
            number += 1
        previous = saved_seed


def given_deals(games: Iterable[object], seed: int, match: Match) -> Iterator[Deal]:
    for number, game in enumerate(games):
        if not isinstance(game, Game):
            raise wrong_type(Subject.ITEM(argument="deals", index=number), ArenaReason.WANTED_GAME, game)
        try:
            _check(game, match)
        except DdzError as error:
            raise error.within(ArenaReason.IN_DEAL, deal=number + 1) from None
        yield Deal(number, deal_seed(seed, number), game.copy())


def _check(game: Game, match: Match) -> None:
    if game.rules != match.rules:
        raise ArgumentError(ArenaReason.OTHER_RULES(theirs=game.rules, rules=match.rules))
    if game.shown and game.shown != dict(match.shown):
        raise ArgumentError(ArenaReason.OTHER_SHOWN())
    if not game.has_history or any(rewound(game)[1]):
        raise ArgumentError(ArenaReason.GAME_BEGUN())
    if match.bidding != (game.landlord is None):
        raise ArgumentError(ArenaReason.HAS_LANDLORD() if match.bidding else ArenaReason.NO_LANDLORD())


MOST_BOTS = 256

Deals = int | Iterable[Game] | str | os.PathLike[str] | None
Played = list[DealOutcome] | Fault


class Tournament:
    """Making one counts the deals that the saved file has. Then `play` plays the others, on an ordered map of `work`.

    Its files and its child processes last as long as `stack`.
    """

    def __init__(
        self,
        match: Match,
        stack: ExitStack,
        *,
        deals: Deals,
        seed: int,
        encoding: str | None = None,
        most_rows: int | None = None,
        sprt: Sprt | None = None,
        save: str | None = None,
        resume: bool = False,
        keeps_arrays: bool = True,
        on_error: Callable[[DdzError], object] | None = None,
        on_note: Callable[[Message], object] | None = None,
    ) -> None:
        """The options are those of `ddz.arena.run`. `most_rows` is the most deals that it takes from a file."""
        self.file: RowFile | None = None
        self.most_deals: int | None  # None if it isn't known
        dealt: Iterator[Deal]
        self._on_error, self._on_note = on_error, on_note
        if isinstance(deals, str | os.PathLike):
            self.file = stack.enter_context(open_deals(deals, encoding))
            self.most_deals, dealt = most_rows, islice(deals_of_rows(self.file, seed), most_rows)
            self._tell_notes()
        elif encoding is not None:
            raise ArgumentError(ArenaReason.ENCODING_WITHOUT_FILE(argument="encoding"))
        elif isinstance(deals, Iterable) and not hasattr(deals, "__index__"):
            self.most_deals, dealt = len(deals) if isinstance(deals, Sized) else None, given_deals(deals, seed, match)
        else:
            most = MOST_DEALS if keeps_arrays else sys.maxsize
            self.most_deals = default_count(sprt is not None) if deals is None else integer(deals, "deals", 0, most)
            dealt = seeded_deals(seed, self.most_deals)
        count = len(match.entrants)
        if match.is_league and not 2 <= count <= MOST_BOTS:
            raise ArgumentError(ArenaReason.LEAGUE_SIZE(count=count, most=MOST_BOTS))
        if not match.is_league and count not in (2, 3):
            raise ArgumentError(ArenaReason.BOT_COUNT(count=count))
        if sprt and count != 2:
            raise ArgumentError(ArenaReason.SPRT_OF_TWO())
        if resume and save is None:
            raise ArgumentError(ArenaReason.NOTHING_TO_RESUME(argument="resume"))
        self.match = match = replace(match, keeps_records=save is not None)
        self.standings = Standings(match, seed, sprt, keeps_arrays)
        self._saved = None if save is None else stack.enter_context(SavedGames(save, resume))
        self.bad_rows = 0
        self.line = 0  # of the file, as far as it is counted
        self.work: Work[Block, Played] | Sandboxed[Block, Played] = match
        if match.time_limit < inf or not all(entrant.ours for entrant in match.entrants):
            self.work = stack.enter_context(Sandboxed(match))
        self._left = self._resumed(dealt)

    def play(self, workers: OrderedMap[Block, Played] | None, on_batch: Callable[[], object]) -> Fault | None:
        """Until the deals end, it is settled, or the workers are stopped. Without them, it plays in this thread.

        Gives the fault that ended it, if any. `on_batch` is also called now and then while no deal ends.
        """
        batches: Iterator[list[Played]]
        if workers is None:
            batches = ([self.match(block, lambda: None)] for block in self._blocks())
        elif self.file and self.file.source.may_block:
            batches = workers.batches(as_they_arrive(self._blocks()))
        else:
            batches = workers.batches(self._blocks())
        for batch in batches:
            if workers and workers.is_stopped:  # the last batch has gaps, where the slow games are
                return None
            self._tell_notes()
            with _ctrl_c_put_off():
                fault = self._add(batch)
            if fault:
                return fault
            on_batch()
            if self.standings.is_settled:
                break
        if self.file and not self.standings.deals and not self.bad_rows:
            raise ArgumentError(ArenaReason.NO_DEALS(file=self.file.name))
        return None

    def error_of(self, fault: Fault) -> DdzError:
        return self._located(fault.error, fault.deal)

    def _blocks(self) -> Iterator[Block]:
        size = self.match.block_size
        for first in self._left:  # a resumed run has the same blocks, since a policy's moves may depend on its batch
            yield first, *islice(self._left, size - 1 - first.number % size)

    def _tell_notes(self) -> None:
        if self.file and self._on_note is not None:
            for note in self.file.new_notes():
                self._on_note(note)

    def _add(self, batch: Iterable[Played]) -> Fault | None:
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
        elif self._on_error is not None:
            self.bad_rows += 1
            self._on_error(self._located(deal.error, deal))
        else:
            raise self._located(deal.error, deal)
        return deal.error is None

    def _located(self, error: DdzError, deal: Deal) -> DdzError:
        if self.file and deal.row:
            return self.file.located(error, deal.row.line)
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
        seated, efforts = [], []
        for seating, (game, stand_in_moves) in zip(seatings, games, strict=True):
            seated.append((seating, game))
            efforts += list(zip(seating, rewound(game)[1], stand_in_moves, [None] * 3, strict=True))
        return outcome_of(deal, seated, efforts, "")


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """So that no deal is half counted. As `asyncio.run` does, it leaves alone a handler that isn't Python's own."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    pressed = []
    signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if pressed:
        raise KeyboardInterrupt
