"""The arguments and options that several commands share."""

import os
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

import ddz
from ddz._i18n import LANGUAGES
from ddz._policy.budget import AUTO, TimeLimit
from ddz._policy.rule_choice import CANDIDATES, RuleChoice
from ddz._policy.solving import Setup
from ddz._solver.search import checked_seconds
from ddz._storage.rule_names import preset_and_switches
from ddz.cli.errors import CommandReason
from ddz.cli.messages import say
from ddz_core.plays.kind_names import split_names

SEEDS = click.IntRange(0, 2**64 - 1)


def _text_encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        if name is not None:
            "3".encode(name, "replace")
    except (LookupError, UnicodeError):
        why = say("{name!r} is no encoding; some are utf-8, gb18030, big5, cp1251 and cp1252", name=name)
        raise click.BadParameter(why) from None
    return name


def auto_unless_given(_context: click.Context, _option: click.Parameter, seconds: float | None) -> TimeLimit:
    """For a --time-limit that takes the place of a budget in nodes."""
    return AUTO if seconds is None else checked_seconds(seconds)


def by_seat(_context: click.Context, option: click.Parameter, items: tuple[str, ...]) -> dict[str, str]:
    """For a flag that is repeated as SEAT:VALUE."""
    values = {}
    for item in items:
        seat, colon, value = item.replace("：", ":").partition(":")
        if not colon:
            raise click.BadParameter(say("write it as {form}, not {text!r}", form=option.metavar, text=item))
        if seat.strip() in values:
            raise click.UsageError(say("{flag} names a seat twice.", flag=option.opts[0]))
        values[seat.strip()] = value
    return values


def _multipliers(context: click.Context, option: click.Parameter, items: tuple[str, ...]) -> dict[int, int]:
    """A seat alone has the multiplier 2."""
    typed = [unicodedata.normalize("NFKC", item) for item in items]
    given = by_seat(context, option, tuple(item if ":" in item else f"{item}:2" for item in typed))
    seats, multipliers = click.Choice(["0", "1", "2"]), click.IntRange(2, 5)
    return {int(seats(seat, option, context)): multipliers(times, option, context) for seat, times in given.items()}


shown_option = click.option(
    "--shown",
    metavar="SEAT[:TIMES]",
    multiple=True,
    callback=_multipliers,
    help="That seat plays with an open hand, for 2 to 5 times the stake. Default: 2 times. Repeat it for more seats.",
)
rules_option = click.option(
    "--rules",
    "rules_name",
    metavar="NAME",
    help=f"The rule set: {', '.join(ddz.PRESETS)}. Default: $DDZ_RULES, or else {CANDIDATES[0]}.",
)
ban_option = click.option(
    "--ban",
    "bans",
    metavar="KIND",
    multiple=True,
    help="Ban a kind, such as triple_pair, or by its Chinese or Russian name. Repeat it, or use commas.",
)
lang_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    expose_value=False,  # `speech.begin` has read it
    help="The language. Default: the one that the cards are typed in, or else the locale's.",
)
last_option = click.option("--last", metavar="PLAY", help="The play to beat.")
time_limit_option = click.option(
    "--time-limit", type=float, metavar="SECONDS", help="Give up after this long, and answer unknown."
)
csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print a file's results as CSV.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
html_option = click.option(
    "--html", "as_html", is_flag=True, help="Print a sheet for paper, with the answers on their own page."
)
title_option = click.option("--title", metavar="TEXT", help="The sheet's title.")
jobs_option = click.option("--jobs", "-j", type=int, metavar="N", help="How many processes work. Default: one a core.")
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address.")
threads_option = click.option("--threads", default=1, metavar="N", help="How many threads search. Default: 1.")
encoding_option = click.option(
    "--encoding", metavar="NAME", callback=_text_encoding, help="The file's encoding. Default: detected."
)
review_limit_option = click.option(
    "--time-limit",
    type=float,
    callback=auto_unless_given,
    metavar="SECONDS",
    help="The longest that a review spends on one position. Default: a fixed amount of work.",
)


def check_flags(clashes: Mapping[str, tuple[str, ...]], needs: Mapping[str, tuple[str, ...]]) -> set[str]:
    """Gives the flags that were typed. By flag, it takes those that don't go with it, and those that need it."""
    context = click.get_current_context()
    given = {
        option.opts[0]
        for option in context.command.params
        if context.get_parameter_source(option.name or "") == click.core.ParameterSource.COMMANDLINE
    }
    for flag, others in clashes.items():
        if flag in given and (clashing := sorted(given.intersection(others))):
            raise click.UsageError(say("{flag} doesn't go with {other}.", flag=flag, other=clashing[0]))
    for flag, others in needs.items():
        if flag not in given and (needless := sorted(given.intersection(others))):
            raise click.UsageError(say("{flag} needs {other}.", flag=needless[0], other=flag))
    return given


def _preset_in_environment() -> str | None:
    if name := os.environ.get("DDZ_RULES", "").lower():
        try:
            ddz.Rules.named(name)
        except ddz.ArgumentError as error:
            raise error.within(CommandReason.IN_VARIABLE, variable="DDZ_RULES") from None
    return name or None


# By the argument of Rules that each sets: its flags, the type of its value if it has one, and its help.
_KICKER_SWITCHES: dict[str, tuple[str, Any, str]] = {
    "plane_kickers": ("--plane-kickers", click.Choice(["two", "each"]), "A plane takes two kickers, or one a triple."),
    "max_equal_kickers": ("--max-equal-kickers", click.IntRange(1, 4), "The most single kickers of one rank."),
    "adjacent_kickers": (
        "--adjacent-kickers/--no-adjacent-kickers",
        None,
        "Three or more kickers may have a rank that would lengthen the plane.",
    ),
    "joker_kickers": ("--joker-kickers/--no-joker-kickers", None, "Both jokers may be kickers of one play."),
    "quad_as_pairs": ("--quad-as-pairs/--no-quad-as-pairs", None, "Four of a rank may be two kicker pairs."),
}
_GAME_SWITCHES: dict[str, tuple[str, Any, str]] = {
    "bidding": (
        "--bidding-rule",
        click.Choice(["once", "auction", "rob"]),
        "Each player bids once, or the bids go round, or players call and rob as in the apps. Default: once.",
    ),
    "doubling": ("--doubling/--no-doubling", None, "Each player may double before the first lead. Default: no."),
    "super_double": (
        "--super-double/--no-super-double",
        None,
        "With doubling, each player may also make it four times. Default: no.",
    ),
    "shuffle": ("--shuffle/--no-shuffle", None, "Without it, the deck is hardly shuffled. Default: yes."),
    "springs": ("--springs/--no-springs", None, "A spring doubles the stake. Default: yes."),
}
_SWITCHES = _KICKER_SWITCHES | _GAME_SWITCHES


@dataclass(frozen=True)
class RuleFlags:
    """What the command line says of the rules. It is false if that is nothing."""

    name: str | None = None
    bans: tuple[str, ...] = ()
    switches: Mapping[str, Any] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return self.name is not None or bool(self.bans or self.switches)

    def choice(self) -> RuleChoice:
        """The rule sets that these flags and `DDZ_RULES` leave open."""
        name = _preset_in_environment() if self.name is None else self.name.lower()
        return RuleChoice.of(name, split_names(",".join(self.bans)) if self.bans else (), **self.switches)

    def rules(self) -> ddz.Rules:
        """For a command that has just one answer."""
        return self.choice().rules


def rule_options(*, whole_games: bool = False) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command `--rules`, `--ban` and every switch, which reach it as one parameter, `rule_flags`.

    The switches for bidding and scoring are in its help only if it plays `whole_games`.
    """

    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        @wraps(function)
        def command(rules_name: str | None, bans: tuple[str, ...], **others: Any) -> None:
            given = {name: value for name in _SWITCHES if (value := others.pop(f"rule_{name}")) is not None}
            function(rule_flags=RuleFlags(rules_name, bans, given), **others)

        for name, (flags, values, about) in reversed(_SWITCHES.items()):
            hidden = name in _GAME_SWITCHES and not whole_games
            metavar = "N" if isinstance(values, click.IntRange) else None
            click.option(flags, f"rule_{name}", type=values, default=None, metavar=metavar, help=about, hidden=hidden)(
                command
            )
        return rules_option(ban_option(command))

    return decorate


def rule_arguments(rules: ddz.Rules) -> list[str]:
    """The words of a command line that asks for these rules."""
    preset, switches = preset_and_switches(rules)
    words = ["--rules", preset, *(["--ban", ",".join(rules.banned)] if rules.banned else [])]
    for name, value in switches.items():
        flags = _SWITCHES[name][0].split("/")
        words += [flags[not value]] if isinstance(value, bool) else [flags[0], str(value)]
    return words


def games_folder() -> Path:
    """Where `ddz play` saves, and `ddz review` looks."""
    return Path(click.get_app_dir("ddz")) / "games"


_BETWEEN_HANDS = ("/", "|", "v", "vs", "vs.")
_PARAMETERS = (
    click.argument("hands", metavar="HAND HAND [HAND]", nargs=-1),
    click.option("--landlord", type=int, metavar="SEAT", help="The landlord's seat. Needed with three hands; else 0."),
    click.option("--turn", type=int, metavar="SEAT", help="The seat to move. Default: 0."),
    last_option,
    click.option("--last-by", type=int, metavar="SEAT", help="The seat that played --last. Needed with three hands."),
)


def position_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command `hands`, `landlord`, `turn`, `last` and `last_by`."""
    for parameter in reversed(_PARAMETERS):
        command = parameter(command)
    return command


def reader_of(hands: tuple[str, ...], setup: Setup) -> Callable[[ddz.Rules], ddz.Position]:
    """What makes the position of the arguments, under any rules."""
    return lambda rules: replace(setup, rules=rules).position(hands)


def check_hands_and_flags(
    hands: tuple[str, ...], clashes: Mapping[str, tuple[str, ...]], needs: Mapping[str, tuple[str, ...]]
) -> None:
    """`clashes` and `needs` are the command's own, as for `check_flags`."""
    _check_hands(hands)
    given = check_flags(
        {**clashes, "--csv": ("--json",)}, {**needs, "--file": ("--csv", "--encoding", "--jobs", "--scheduler")}
    )
    if hands and "--file" in given:
        raise click.UsageError(say("Give hands or --file, not both."))


def _check_hands(hands: tuple[str, ...]) -> None:
    """Says how to write what was probably meant, where the arguments aren't a hand each."""
    if len(hands) == 1 and (hands[0] == "-" or os.path.isfile(hands[0])):
        raise ddz.ArgumentError(CommandReason.FILE_FOR_HANDS())
    if len(hands) > 3:
        raise ddz.PositionError(CommandReason.TOO_MANY_HANDS(count=len(hands)))
    if len(hands) == 1 or any(hand.lower() in _BETWEEN_HANDS for hand in hands):
        raise ddz.PositionError(CommandReason.HANDS_NOT_APART())
