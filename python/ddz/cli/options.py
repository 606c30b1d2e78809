"""The options that several commands share."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import click

import ddz
from ddz._i18n.texts import LANGUAGES
from ddz.analysis._review import REVIEW_SECONDS
from ddz.cli._reasons import CommandReason

DEFAULT_RULES = "house"
SEEDS = click.IntRange(0, 2**64 - 1)


def _text_encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        if name is not None:
            "3".encode(name, "replace")
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"{name!r} is no encoding; some are utf-8, gb18030, big5, cp1251 and cp1252") from None
    return name


rules_option = click.option(
    "--rules",
    "rules_name",
    metavar="NAME",
    help=f"The rule set: {', '.join(ddz.PRESETS)}. Default: $DDZ_RULES, or else {DEFAULT_RULES}.",
)
ban_option = click.option(
    "--ban",
    "bans",
    metavar="KIND",
    multiple=True,
    help="Ban a kind, such as triple_pair, or by its Chinese name. Repeat it, or use commas.",
)
lang_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="Print cards and roles in this language. Default: the one that the cards are typed in.",
)
last_option = click.option("--last", metavar="PLAY", help="The play to beat.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
jobs_option = click.option("--jobs", "-j", type=int, metavar="N", help="How many processes work. Default: one a core.")
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address.")
threads_option = click.option("--threads", default=1, metavar="N", help="How many threads search. Default: 1.")
encoding_option = click.option(
    "--encoding", metavar="NAME", callback=_text_encoding, help="The file's encoding. Default: detected."
)
review_limit_option = click.option(
    "--time-limit",
    default=REVIEW_SECONDS,
    metavar="SECONDS",
    help=f"The longest that a review spends on one position. Default: {REVIEW_SECONDS:g}.",
)


def chosen_rules(name: str | None = None, bans: tuple[str, ...] = ()) -> ddz.Rules:
    """The rules that `--rules`, `DDZ_RULES` and `--ban` ask for."""
    if name is not None:
        preset = ddz.Rules.named(name.lower())
    else:
        try:
            preset = ddz.Rules.named(os.environ.get("DDZ_RULES", "").lower() or DEFAULT_RULES)
        except ddz.ArgumentError as error:
            raise error.within(CommandReason.IN_VARIABLE, variable="DDZ_RULES") from None
    words = re.findall(r"[^\s,;/，、；]+", " ".join(bans).lower())
    return preset.without(*words)


def games_folder() -> Path:
    """Where `ddz play` saves, and `ddz review` looks."""
    return Path(click.get_app_dir("ddz")) / "games"


@dataclass(frozen=True)
class Setup:
    """All of a position but its hands. None is what was not given."""

    rules: ddz.Rules
    landlord: int | None = None
    turn: int | None = None
    last: ddz.Play | str | None = None
    last_by: int | None = None

    def position(self, hands: Iterable[ddz.Hand | str]) -> ddz.Position:
        return ddz.Position(
            *hands, landlord=self.landlord, turn=self.turn or 0, last=self.last, last_by=self.last_by, rules=self.rules
        )
