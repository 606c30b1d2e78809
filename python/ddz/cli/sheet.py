"""`--html` and `--title`: a command's puzzles as a sheet to print."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

import ddz
from ddz.cli.speech import spoken

if TYPE_CHECKING:
    from ddz.puzzles import Puzzle

html_option = click.option(
    "--html", "as_html", is_flag=True, help="Print a sheet for paper, with the answers on their own page."
)
title_option = click.option("--title", metavar="TEXT", help="The sheet's title.")


def print_sheet(puzzles: Iterable[Puzzle], title: str | None) -> list[Puzzle]:
    """Prints those that come, also if an error or Ctrl-C stops the rest, and gives them."""
    printed = []
    try:
        for puzzle in puzzles:
            printed.append(puzzle)
    finally:
        if printed:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            print(ddz.sheets.html(printed, title=title, lang=spoken().code), end="", flush=True)
    return printed
