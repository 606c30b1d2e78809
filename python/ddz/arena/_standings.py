"""The result of a match, as JSON fields and as a table."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ddz.analysis._answers import rules_fields
from ddz.arena._intervals import FEWEST_DEALS, Estimate, average, share
from ddz.arena._matches import ROLES, Match, Played, Sums
from ddz.cli.terminal.layout import aligned


class _Figures(NamedTuple):
    games: int
    wins: Estimate
    score: Estimate
    adp: Estimate


class Standings:
    def __init__(self, match: Match, seed: int) -> None:
        self._match, self._seed = match, seed
        self.deals = self._games = self._passed_out = 0
        self._sums: defaultdict[tuple[int, str], Counter[Sums]] = defaultdict(Counter)  # many deals end alike
        self._moves = [0] * len(match.entrants)
        self._seconds = [0.0] * len(match.entrants)

    def add(self, played: Played) -> None:
        self.deals += 1
        self._games += played.games
        self._passed_out += played.passed_out
        for key, sums in played.sums.items():
            self._sums[key][sums] += 1
        for bot, moves, seconds in played.times:
            self._moves[bot] += moves
            self._seconds[bot] += seconds

    def fields(self) -> dict[str, object]:
        """For `json.dumps` with `default=str`."""
        match = self._match
        bots = [
            {"name": entrant.name, "moves": self._moves[bot], "seconds_per_move": self._seconds_a_move(bot)}
            | {role: _fields(self._figures(bot, role)) for role in ROLES}
            for bot, entrant in enumerate(match.entrants)
        ]
        counts = {"deals": self.deals, "games": self._games, "passed_out": self._passed_out}
        return {**counts, "seed": self._seed, **rules_fields(match.rules), "bidding": match.bidding, "bots": bots}

    def lines(self) -> list[str]:
        match = self._match
        rows = [["", "games", "share of wins", "score", "ADP"]]
        for bot in range(len(match.entrants)):
            rows += [[f"  {role}", *_cells(self._figures(bot, role))] for role in ROLES]
        header, *table = aligned(rows)
        bidding = "with bidding" if match.bidding else "no bidding"
        lines = [f"deals: {self.deals:,}, games: {self._games:,}, {bidding}, rules: {match.rules}, seed: {self._seed}"]
        lines += ["", header]
        for bot, entrant in enumerate(match.entrants):
            lines.append(f"{entrant.name}: {_duration(self._seconds_a_move(bot))} a move")
            lines += table[bot * len(ROLES) : (bot + 1) * len(ROLES)]
        lines.append("")
        if self._passed_out:
            lines.append(f"Games that are left out, since all three passed: {self._passed_out:,}.")
        enough = self.deals >= FEWEST_DEALS
        return [*lines, "Intervals are 95%." if enough else f"Intervals need {FEWEST_DEALS} deals or more."]

    def _seconds_a_move(self, bot: int) -> float:
        return self._seconds[bot] / max(self._moves[bot], 1)

    def _figures(self, bot: int, role: str) -> _Figures | None:
        deals = self._sums[bot, role].items()
        if not deals:
            return None
        return _Figures(
            sum(sums.games * alike for sums, alike in deals),
            share([(sums.games, sums.wins, alike) for sums, alike in deals]),
            average([(sums.games, sums.score, alike) for sums, alike in deals]),
            average([(sums.games, sums.adp, alike) for sums, alike in deals]),
        )


def _fields(figures: _Figures | None) -> dict[str, object] | None:
    if figures is None:
        return None
    return {name: each._asdict() if isinstance(each, Estimate) else each for name, each in figures._asdict().items()}


def _cells(figures: _Figures | None) -> list[str]:
    if figures is None:
        return ["0", "", "", ""]
    games, wins, *points = figures
    return [
        f"{games:,}",
        f"{wins.mean:.3f}" + ("" if wins.low is None else f" ({wins.low:.3f} to {wins.high:.3f})"),
        *(f"{each.mean:+.3f}" + ("" if each.low is None else f" ± {each.mean - each.low:.3f}") for each in points),
    ]


def _duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.1f} µs"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.1f} s"
