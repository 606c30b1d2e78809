"""`ddz arena`: what it prints and writes while a match goes on, and after it."""

import json
import shlex
import sys
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from math import inf
from typing import Any

import click

from ddz._i18n import N_
from ddz._players.errors import BotReason
from ddz._storage.rule_names import rules_fields
from ddz.arena import BotResult, Interval, Result, RoleResult, Sprt, SprtResult
from ddz.arena._calls import match_of
from ddz.arena._exports import check_writable, is_same_file, new_figure, write_arrays, write_plot
from ddz.arena._matches import ROLES, Fault, Match
from ddz.arena._statistics import FEWEST_DEALS
from ddz.arena._tournament import Tournament
from ddz.cli import BAD_INPUT
from ddz.cli.messages import as_error, as_note, say, say_count
from ddz.cli.options import RuleFlags, rule_arguments
from ddz.cli.terminal.layout import aligned
from ddz.cli.terminal.progress import ProgressBar
from ddz.cli.workers import ordered_map


def arena(
    bots: tuple[str, ...],
    deals: int | None,
    seed: int,
    bidding: bool,
    shown: dict[int, int],
    rule_flags: RuleFlags,
    path: str | None,
    encoding: str | None,
    save: str | None,
    resume: bool,
    league: bool,
    plot: str | None,
    sprt: tuple[float, float] | None,
    alpha: float | None,
    beta: float | None,
    move_time_limit: float | None,
    arrays: str | None,
    as_json: bool,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    league = league or len(bots) > 3
    rates = {name: rate for name, rate in {"alpha": alpha, "beta": beta}.items() if rate is not None}
    if len(bots) < 2:
        raise click.UsageError(say("Give two or three bots, as in: ddz arena search greedy"))
    if encoding is not None and path is None:
        raise click.UsageError(say("--encoding needs --file."))
    if "bidding" in rule_flags.switches and not bidding:
        raise click.UsageError(say("--bidding-rule needs --bidding."))
    if resume and save is None:
        raise click.UsageError(say("--resume needs --save."))
    if rates and sprt is None:
        raise click.UsageError(say("--alpha and --beta need --sprt."))
    if plot is not None and not league:
        raise click.UsageError(say("--plot needs --league."))
    match = match_of(bots, rule_flags.rules(), bidding, shown, move_time_limit, league)
    test = None if sprt is None else Sprt(elo0=sprt[0], elo1=sprt[1], **rates)
    source = {"deals": deals} if path is None else {"deals": path, "encoding": encoding, "most_rows": deals}
    outputs = Outputs(as_json, arrays, plot)
    outputs.check(save, path)
    sys.exit(run_match(match, outputs, jobs, scheduler, **source, seed=seed, sprt=test, save=save, resume=resume))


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


_MOST_CROSSED = 10  # bots whose shares against each other fit on a line
_ROLE_NAMES = {"overall": N_("overall"), "landlord": N_("landlord"), "peasant": N_("peasant")}
_VERDICTS = {
    "H1": N_("H1 is accepted: {new} is better than {old} by more than {elo0:g} Elo."),
    "H0": N_("H0 is accepted: {new} is not better than {old} by as much as {elo1:g} Elo."),
    None: N_("The deals ended before the test was settled."),
}
# Where the bound that the test has ruled out is below 0, or at it.
_VERDICTS_BELOW_0 = {
    "H1": N_("H1 is accepted: {new} is not worse than {old} by as much as {elo:g} Elo."),
    "H0": N_("H0 is accepted: {new} is worse than {old} by more than {elo:g} Elo."),
}
_VERDICTS_AT_0 = {
    "H1": N_("H1 is accepted: {new} is better than {old}."),
    "H0": N_("H0 is accepted: {new} is worse than {old}."),
}


def json_fields(result: Result) -> dict[str, object]:
    """For `json.dumps` with `default=str`."""
    bots = [
        {name: value for name, value in asdict(bot).items() if value is not None or name in ROLES}
        for bot in result.bots
    ]
    counts = {"deals": result.deals, "games": result.games, "passed_out": result.passed_out, "redeals": result.redeals}
    fields = {**counts, "seed": result.seed, **rules_fields(result.rules), "bidding": result.bidding, "bots": bots}
    fields |= {"shown": result.shown} if result.shown else {}
    return fields | ({"sprt": asdict(result.sprt)} if result.sprt else {})


def text_lines(result: Result) -> list[str]:
    heading = (
        N_("deals: {deals:,}, games: {games:,}, with bidding, rules: {rules}, seed: {seed}")
        if result.bidding
        else N_("deals: {deals:,}, games: {games:,}, no bidding, rules: {rules}, seed: {seed}")
    )
    words = [*rule_arguments(result.rules)[1:], *_shown_arguments(result.shown)]
    rules = " ".join(words) if result.switches or result.shown else result.rules
    lines = [say(heading, deals=result.deals, games=result.games, rules=rules, seed=result.seed)]
    lines += ["", *(_league(result.bots) if result.bots[0].elo else _by_role(result.bots)), ""]
    lines += [
        say("Moves that greedy made for {bot}: {count:,} of {moves:,}.", bot=bot.name, count=count, moves=bot.moves)
        for bot in result.bots
        if (count := bot.stand_in_moves)
    ]
    if result.passed_out:
        lines.append(say("Games that are left out, since all three passed: {games:,}.", games=result.passed_out))
    if result.redeals:
        lines.append(
            say("Deals that were thrown in and dealt again, since all three passed: {deals:,}.", deals=result.redeals)
        )
    if result.deals >= FEWEST_DEALS:
        lines.append(say("Intervals are 95%."))
    else:
        lines.append(say("Intervals need {deals} deals or more.", deals=FEWEST_DEALS))
    return lines + (["", *_test(result.sprt, *result.bots)] if result.sprt else [])


def repeating_command(match: Match, fault: Fault) -> str:
    """The one that plays the fault's deal alone."""
    start = fault.deal.game
    words = ["ddz", "arena", *match.names(fault.bots), "--seed", str(fault.deal.seed)]
    words += [*rule_arguments(match.rules), *_shown_arguments(match.shown)]
    words += ["--bidding"] if match.bidding else []
    words += ["--move-time-limit", f"{match.time_limit:g}"] if match.time_limit < inf else []
    if start is None:
        return shlex.join([*words, "--deals", "1"])
    row = json.dumps({"hands": start.hands, "kitty": start.kitty, "landlord": start.landlord}, default=str)
    return f"echo {shlex.quote(row)} | {shlex.join([*words, '--file', '-'])}"


def _shown_arguments(shown: tuple[tuple[int, int], ...]) -> list[str]:
    return [word for seat, multiplier in shown for word in ("--shown", f"{seat}:{multiplier}")]


def _by_role(bots: tuple[BotResult, ...]) -> list[str]:
    rows = [["", say("games"), say("share of wins"), say("score"), "ADP"]]
    rows += [[f"  {say(_ROLE_NAMES[role])}", *_cells(getattr(bot, role))] for bot in bots for role in ROLES]
    header, *table = aligned(rows)
    lines = [header]
    for number, bot in enumerate(bots):
        lines.append(say("{bot}: {time} a move", bot=bot.name, time=_duration(bot.seconds_per_move)))
        lines += table[number * len(ROLES) : (number + 1) * len(ROLES)]
    return lines


def _league(bots: tuple[BotResult, ...]) -> list[str]:
    ratings = [bot.elo or Interval(0) for bot in bots]
    ranked = sorted(range(len(bots)), key=lambda bot: -ratings[bot].mean)
    rows = [["", "", "Elo", say("share of wins"), "ADP", say("a move")]]
    crossed = [["", say("against"), *(str(place + 1) for place in range(len(bots)))]]
    for place, number in enumerate(ranked, start=1):
        bot = bots[number]
        _, wins, _, adp = _cells(bot.overall)
        rows.append([str(place), bot.name, _margin(ratings[number], 0), wins, adp, _duration(bot.seconds_per_move)])
        shares = [(bot.against or ())[other] for other in ranked]
        crossed.append([str(place), bot.name, *("" if share is None else f"{share:.3f}" for share in shares)])
    return aligned(rows) + (["", *aligned(crossed)] if len(bots) <= _MOST_CROSSED else [])


def _test(test: SprtResult, *bots: BotResult) -> list[str]:
    return [
        say(
            "SPRT of {elo0:g} against {elo1:g} Elo: LLR {llr:.2f}, with the bounds {lower:.2f} and {upper:.2f}.",
            **vars(test),
        ),
        _verdict(test, bots[0].name, bots[1].name),
    ]


def _verdict(test: SprtResult, new: str, old: str) -> str:
    bound = test.elo0 if test.accepted == "H1" else test.elo1
    if test.accepted is None or bound > 0:
        return say(_VERDICTS[test.accepted], new=new, old=old, elo0=test.elo0, elo1=test.elo1)
    return say((_VERDICTS_BELOW_0 if bound else _VERDICTS_AT_0)[test.accepted], new=new, old=old, elo=-bound)


def _cells(figures: RoleResult | None) -> list[str]:
    if figures is None:
        return ["0", "", "", ""]
    wins = figures.wins
    share = f"{wins.mean:.3f}" if wins.low is None else say("{mean:.3f} ({low:.3f} to {high:.3f})", **vars(wins))
    return [f"{figures.games:,}", share, _margin(figures.score, 3), _margin(figures.adp, 3)]


def _margin(interval: Interval, decimals: int) -> str:
    margin = "" if interval.low is None else f" ± {interval.mean - interval.low:.{decimals}f}"
    return f"{interval.mean:+.{decimals}f}{margin}"


def _duration(seconds: float) -> str:
    if seconds < 1e-3:
        return say("{time:.1f} µs", time=seconds * 1e6)
    return say("{time:.1f} ms", time=seconds * 1e3) if seconds < 1 else say("{time:.1f} s", time=seconds)
