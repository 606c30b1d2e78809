"""Adds up the deals of a match. Its memory is flat, but for a league's ratings and for the arrays."""

from array import array
from collections import Counter, defaultdict
from typing import Any

from ddz.arena._matches import DealOutcome, Match, Sums, settlements
from ddz.arena._results import BotResult, DealResults, Result, RoleResult
from ddz.arena._statistics import SequentialTest, Sprt, average, ratings, share


class Standings:
    def __init__(self, match: Match, seed: int, sprt: Sprt | None, keeps_arrays: bool) -> None:
        self._match, self._seed = match, seed
        self.deals = self._games = self._passed_out = self._redeals = 0
        self._sums: defaultdict[tuple[int, str], Counter[Sums]] = defaultdict(Counter)  # many deals end alike
        self._moves = [0] * len(match.entrants)
        self._stand_in_moves = [0] * len(match.entrants)
        self._timed_moves = [0] * len(match.entrants)  # a saved file has no times
        self._seconds = [0.0] * len(match.entrants)
        self._test = SequentialTest(sprt, 2 * len(match.orders)) if sprt else None
        self._pairs = _Pairs(match) if match.is_league else None
        self._arrays = _Arrays(match) if keeps_arrays else None

    @property
    def is_settled(self) -> bool:
        return self._test is not None and self._test.accepted is not None

    def add(self, outcome: DealOutcome) -> None:
        self.deals += 1
        for game in outcome.games:
            self._games += game.landlord >= 0
            self._passed_out += game.landlord < 0
            self._redeals += game.redeals
        for key, sums in outcome.sums.items():
            self._sums[key][sums] += 1
        for bot, moves, stand_in_moves, seconds in outcome.efforts:
            self._moves[bot] += moves
            self._stand_in_moves[bot] += stand_in_moves
            if seconds is not None:
                self._timed_moves[bot] += moves
                self._seconds[bot] += seconds
        if self._test:
            first = outcome.sums.get((0, "overall"), Sums())
            self._test.add(first.wins, first.trials)
        if self._pairs:
            self._pairs.add(outcome)
        if self._arrays:
            self._arrays.add(outcome)

    def result(self) -> Result:
        match = self._match
        rated = self._pairs.fields() if self._pairs else [{}] * len(match.entrants)
        bots = [
            BotResult(
                name=entrant.name,
                moves=self._moves[bot],
                stand_in_moves=self._stand_in_moves[bot],
                seconds_per_move=self._seconds[bot] / max(self._timed_moves[bot], 1),
                overall=self._figures(bot, "overall"),
                landlord=self._figures(bot, "landlord"),
                peasant=self._figures(bot, "peasant"),
                **rated[bot],
            )
            for bot, entrant in enumerate(match.entrants)
        ]
        return Result(
            deals=self.deals,
            games=self._games,
            passed_out=self._passed_out,
            redeals=self._redeals,
            seed=self._seed,
            rules=match.rules,
            bidding=match.bidding,
            shown=match.shown,
            bots=tuple(bots),
            sprt=self._test.result() if self._test else None,
            per_deal=self._arrays.result() if self._arrays else None,
        )

    def _figures(self, bot: int, role: str) -> RoleResult | None:
        deals = self._sums[bot, role].items()
        if not deals:
            return None
        return RoleResult(
            games=sum(sums.games * alike for sums, alike in deals),
            wins=share([(sums.trials, sums.wins, alike) for sums, alike in deals]),
            score=average([(sums.games, sums.score, alike) for sums, alike in deals]),
            adp=average([(sums.games, sums.adp, alike) for sums, alike in deals]),
        )


class _Pairs:
    """For each deal and each pair of a league, the settlements that its first bot won, and had."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._wins, self._trials = bytearray(), bytearray()

    def add(self, outcome: DealOutcome) -> None:
        won = Counter(pair for game in outcome.games for pair in settlements(game))
        for first, second in self._match.pairings:
            self._wins.append(won[first, second])
            self._trials.append(won[first, second] + won[second, first])

    def fields(self) -> list[dict[str, Any]]:
        import numpy as np

        bots, pairs = len(self._match.entrants), self._match.pairings
        wins, trials = (np.array(each, np.uint8).reshape(-1, len(pairs)) for each in (self._wins, self._trials))
        against: list[list[float | None]] = [[None] * bots for _ in range(bots)]
        for (first, second), won, total in zip(pairs, wins.sum(0).tolist(), trials.sum(0).tolist(), strict=True):
            if total:
                against[first][second], against[second][first] = won / total, (total - won) / total
        return [{"elo": elo, "against": tuple(against[bot])} for bot, elo in enumerate(ratings(bots, wins, trials))]


class _Arrays:
    def __init__(self, match: Match) -> None:
        games, self._bots = len(match.pairings) * len(match.orders), len(match.entrants)
        self._layout = {
            "seed": ("Q", ()),
            "bots": ("h", (games, 3)),
            **dict.fromkeys(("landlord", "winner", "redeals"), ("b", (games,))),
            **dict.fromkeys(("scores", "adp"), ("i", (games, 3))),
            **dict.fromkeys(("wins", "settlements"), ("i", (self._bots,))),
        }
        self._columns: dict[str, array[int]] = {name: array(code) for name, (code, _) in self._layout.items()}

    def add(self, outcome: DealOutcome) -> None:
        columns = self._columns
        columns["seed"].append(outcome.deal.seed)
        for game in outcome.games:
            for name, value in zip(game._fields, game, strict=True):
                columns[name].extend(value if isinstance(value, tuple) else (value,))
        for bot in range(self._bots):
            sums = outcome.sums.get((bot, "overall"), Sums())
            columns["wins"].append(sums.wins)
            columns["settlements"].append(sums.trials)

    def result(self) -> DealResults:
        import numpy as np

        arrays: dict[str, Any] = {
            name: np.frombuffer(self._columns[name].tobytes(), code).reshape(-1, *shape)
            for name, (code, shape) in self._layout.items()
        }
        return DealResults(**arrays)
