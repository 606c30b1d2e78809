"""What `ddz arena` prints and writes while a match goes on, and after it."""

import json
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import click

from ddz._players.errors import BotReason
from ddz.arena import Result
from ddz.arena._exports import check_writable, is_same_file, new_figure, write_arrays, write_plot
from ddz.arena._matches import Match
from ddz.arena._tournament import Tournament
from ddz.cli import BAD_INPUT
from ddz.cli.arena.report import json_fields, repeating_command, text_lines
from ddz.cli.messages import as_error, as_note
from ddz.cli.speech import say, say_count
from ddz.cli.terminal.progress import ProgressBar
from ddz.cli.workers import ordered_map


@dataclass(frozen=True)
class Outputs:
    """What is printed and written after the match."""

    as_json: bool
    arrays: str | None
    plot: str | None

    def check(self, save: str | None, deals: str | None) -> None:
        """Refuses now what couldn't be written then, or would take the place of the match's other files."""
        taken = {"--save": save, "--file": deals}
        for flag, path, endings in (
            ("--arrays", self.arrays, (".npz",)),
            ("--plot", self.plot, (".png", ".svg", ".pdf")),
        ):
            if path is None:
                continue
            if not path.lower().endswith(endings):
                raise click.UsageError(
                    say("The name for {flag} must end in {endings}.", flag=flag, endings=", ".join(endings))
                )
            for other, its_path in taken.items():
                if its_path is not None and is_same_file(path, its_path):
                    raise click.UsageError(say("{flag} and {other} name the same file.", flag=flag, other=other))
            check_writable(path)
            taken[flag] = path
        if self.plot is not None:
            new_figure()

    def write_files(self, result: Result) -> None:
        if self.arrays is not None:
            write_arrays(result, self.arrays)
        if self.plot is not None:
            write_plot(result, self.plot)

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
