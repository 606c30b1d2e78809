"""What `ddz arena` prints and writes while a match goes on, and after it."""

import json
import os
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import click

from ddz._players._reasons import BotReason
from ddz.arena import Result
from ddz.arena._matches import Match
from ddz.arena._plot import new_figure
from ddz.arena._tournament import Tournament
from ddz.cli import BAD_INPUT
from ddz.cli.arena.report import json_fields, repeating_command, text_lines
from ddz.cli.messages import as_error, as_note
from ddz.cli.speech import say, say_count
from ddz.cli.terminal.progress import ProgressBar
from ddz.cli.workers import ordered_map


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


def run_match(match: Match, outputs: Outputs, jobs: int | None, scheduler: str | None, **options: Any) -> int:
    """Prints the result, also of a match that Ctrl-C, a hang or a crash cut short, and returns the exit status.

    The `options` are those of a Tournament.
    """
    with ExitStack() as stack:
        bar = stack.enter_context(ProgressBar("deals"))
        tournament = Tournament(
            match,
            stack,
            keeps_arrays=outputs.arrays is not None,
            on_error=lambda error: bar.tell(as_error(error, flags=False)),
            on_note=lambda note: bar.tell(as_note(note)),
            **options,
        )
        standings = tournament.standings
        if resumed := standings.deals:
            bar.tell(as_note(say_count("resumed after {count:,} deal", "resumed after {count:,} deals", resumed)))
        with ordered_map(tournament.work, jobs, scheduler) as workers:
            fault = tournament.play(workers, lambda: _show_progress(bar, tournament))
            if workers.is_stopped:
                note = say_count(
                    "interrupted after {count:,} deal", "interrupted after {count:,} deals", standings.deals
                )
                bar.tell(as_note(note))
            bar.hide()
            if standings.deals:
                result = standings.result()
                if fault is None or fault.error.reason in (BotReason.TOO_SLOW, BotReason.CRASHED):
                    outputs.print(result)
                outputs.write_files(result)
        if fault:
            error = as_error(tournament.error_of(fault), flags=False)
            sys.exit(error + "\n" + say("To repeat it: {command}", command=repeating_command(match, fault)))
        if bad := tournament.bad_rows:
            bar.tell(as_error(say("{bad:,} of {rows:,} rows could not be read", bad=bad, rows=bad + standings.deals)))
        return BAD_INPUT if bad else 0


def _show_progress(bar: ProgressBar, tournament: Tournament) -> None:
    done, most = tournament.standings.deals, tournament.most_deals
    source = tournament.file.source if tournament.file else None
    if source is None or not source.is_typed:
        shares = [done / most if most else None, source.share_up_to(tournament.line) if source else None]
        bar.show(done, max((share for share in shares if share is not None), default=None))
