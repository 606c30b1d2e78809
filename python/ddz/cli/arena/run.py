"""What `ddz arena` prints and writes while a match goes on, and after it."""

import json
import os
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice

import click

import ddz
from ddz._players._reasons import BotReason
from ddz.arena import Result, Sprt
from ddz.arena._deals import deals_of_rows, default_count, seeded_deals
from ddz.arena._matches import Match
from ddz.arena._plot import new_figure
from ddz.arena._reasons import ArenaReason
from ddz.arena._tournament import Tournament
from ddz.cli import BAD_INPUT
from ddz.cli.arena.report import json_fields, repeating_command, text_lines
from ddz.cli.messages import as_error, as_note
from ddz.cli.speech import say, say_count
from ddz.cli.terminal.progress import ProgressBar
from ddz.cli.workers import as_they_arrive, ordered_map
from ddz.puzzles._deals import open_deals


@dataclass(frozen=True)
class Outputs:
    """It refuses at once what it couldn't write after the match."""

    as_json: bool
    arrays: str | None
    plot: str | None

    def __post_init__(self) -> None:
        for flag, path, endings in (
            ("--arrays", self.arrays, (".npz",)),
            ("--plot", self.plot, (".png", ".svg", ".pdf")),
        ):
            if path is not None and not path.lower().endswith(endings):
                raise click.UsageError(
                    say("The name for {flag} must end in {endings}.", flag=flag, endings=", ".join(endings))
                )
            if path is not None and not os.access(os.path.dirname(path) or ".", os.W_OK):
                raise click.UsageError(say("{flag} needs a folder that exists and can be written to.", flag=flag))
        if self.plot is not None:
            new_figure()

    def write_files(self, result: Result) -> None:
        if self.arrays is not None:
            import numpy as np

            with open(self.arrays, "wb") as file:
                np.savez_compressed(file, names=[bot.name for bot in result.bots], **vars(result.per_deal))
        if self.plot is not None:
            result.plot().savefig(self.plot)

    def print(self, result: Result) -> None:
        lines = [json.dumps(json_fields(result), default=str)] if self.as_json else text_lines(result)
        print(*lines, sep="\n", flush=True)


class ArenaRun:
    def __init__(self, stack: ExitStack, outputs: Outputs, path: str | None, encoding: str | None) -> None:
        self._stack, self._outputs = stack, outputs
        self._bar = stack.enter_context(ProgressBar("deals"))
        self._file = None if path is None else stack.enter_context(open_deals(path, encoding))
        self._bad_rows = 0
        self._tell_notes()

    def prepare(
        self, match: Match, seed: int, most_deals: int | None, sprt: Sprt | None, save: str | None, resume: bool
    ) -> None:
        self._tournament = Tournament(
            match,
            self._stack,
            seed=seed,
            sprt=sprt,
            save=save,
            resume=resume,
            keeps_arrays=self._outputs.arrays is not None,
            file=self._file,
            on_bad_row=self._tell_bad_row,
        )
        if self._file is None:
            most_deals = most_deals or default_count(sprt is not None)
            self._blocks = self._tournament.blocks(seeded_deals(seed, most_deals))
        else:
            self._blocks = self._tournament.blocks(islice(deals_of_rows(self._file, seed), most_deals))
        self._most = most_deals
        if resumed := self._tournament.standings.deals:
            self._bar.tell(as_note(say_count("resumed after {count:,} deal", "resumed after {count:,} deals", resumed)))

    def run(self, jobs: int | None, scheduler: str | None) -> int:
        """Prints the result, also of a match that Ctrl-C, a hang or a crash cut short, and returns the exit status."""
        tournament, standings, fault = self._tournament, self._tournament.standings, None
        may_block = self._file is not None and self._file.source.may_block
        with ordered_map(tournament.work, jobs, scheduler) as workers:
            for batch in workers.batches(as_they_arrive(self._blocks) if may_block else self._blocks):
                if workers.is_stopped:  # the last batch has gaps, where the slow games are
                    note = say_count(
                        "interrupted after {count:,} deal", "interrupted after {count:,} deals", standings.deals
                    )
                    self._bar.tell(as_note(note))
                    break
                self._tell_notes()
                if (fault := tournament.add(batch)) or standings.is_settled:
                    break
                self._show_progress()
            self._bar.hide()
            if standings.deals:
                result = standings.result()
                if fault is None or fault.error.reason in (BotReason.TOO_SLOW, BotReason.CRASHED):
                    self._outputs.print(result)
                self._outputs.write_files(result)
        if fault:
            error = as_error(tournament.located(fault.error, fault.deal), flags=False)
            sys.exit(error + "\n" + say("To repeat it: {command}", command=repeating_command(tournament.match, fault)))
        if self._bad_rows:
            rows = self._bad_rows + standings.deals
            self._bar.tell(as_error(say("{bad:,} of {rows:,} rows could not be read", bad=self._bad_rows, rows=rows)))
        elif self._file and not standings.deals:
            raise ddz.ArgumentError(ArenaReason.NO_DEALS(file=self._file.name))
        return BAD_INPUT if self._bad_rows else 0

    def _tell_notes(self) -> None:
        for note in self._file.new_notes() if self._file else ():
            self._bar.tell(as_note(note))

    def _tell_bad_row(self, error: ddz.DdzError) -> None:
        self._bad_rows += 1
        self._bar.tell(as_error(error, flags=False))

    def _show_progress(self) -> None:
        done, source = self._tournament.standings.deals, self._file.source if self._file else None
        if source is None or not source.is_typed:
            of_file = source.share_up_to(self._tournament.line) if source else None
            shares = [done / self._most if self._most else None, of_file]
            self._bar.show(done, max((share for share in shares if share is not None), default=None))
