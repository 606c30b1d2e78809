"""A worker's part of `ddz arena`: all the games on one deal."""

import json
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations, product
from typing import NamedTuple

import ddz
from ddz._formats.record_files import record_with
from ddz._formats.rows import Row
from ddz._players.players import BotFault, Entrant, Player, host_of
from ddz.puzzles._deals import game_of

RECORD_VERSION = 1  # of the field "arena"
MOST_REDEALS = 100
ROLES = ("overall", "landlord", "peasant")


class Deal(NamedTuple):
    seed: int  # for the bots, and without a row for the cards
    row: Row | None = None


class Sums(NamedTuple):
    """Over a bot's games on one deal. Its score is that of all its seats."""

    games: int = 0
    wins: float = 0  # half, where it sat on both sides
    score: int = 0
    adp: int = 0


@dataclass
class Played:
    """Bots are known by their place on the command line."""

    deal: Deal
    games: int = 0
    passed_out: int = 0
    sums: dict[tuple[int, str], Sums] = field(default_factory=dict)  # by bot and role
    times: list[tuple[int, int, float]] = field(default_factory=list)  # a bot, its moves and their seconds
    records: str = ""
    bad_row: str | None = None
    fault: str | None = None

    def add(self, game: ddz.Game, seating: tuple[int, ...]) -> None:
        if game.landlord is None:
            self.passed_out += 1
            return
        self.games += 1
        scores: dict[tuple[int, str], list[int]] = {}
        for seat, (bot, score) in enumerate(zip(seating, game.scores, strict=True)):
            for role in ("overall", "landlord" if seat == game.landlord else "peasant"):
                scores.setdefault((bot, role), []).append(score)
        for key, seats in scores.items():
            games, wins, score, adp = self.sums.get(key, Sums())
            won, total = sum(each > 0 for each in seats) / len(seats), sum(seats)
            self.sums[key] = Sums(games + 1, wins + won, score + total, adp + total // game.stake * 2**game.bombs)


@dataclass(frozen=True)
class Match:
    entrants: tuple[Entrant, ...]
    rules: ddz.Rules
    bidding: bool
    keeps_records: bool = False

    @cached_property
    def _seatings(self) -> list[tuple[int, ...]]:
        """The bot in each seat, from the landlord's or the first bidder's on."""
        if len(self.entrants) == 3:
            return list(permutations(range(3)))
        if self.bidding:
            return [seating for seating in product((0, 1), repeat=3) if len(set(seating)) == 2]
        return [(0, 1, 1), (1, 0, 0)]

    def __call__(self, deal: Deal, heed: Callable[[], None]) -> Played:
        for entrant in self.entrants:
            entrant.load()
        try:
            start = self._start(deal)
        except ddz.DdzError as error:
            return Played(deal, bad_row=str(error))
        played, first = Played(deal), start.turn
        for order in self._seatings:
            game, seating = start.copy(), tuple(order[(seat - first) % 3] for seat in range(3))
            players = [Player(self.entrants[bot], seat, deal.seed) for seat, bot in enumerate(seating)]
            try:
                with host_of(*self.entrants):
                    _play(game, players, heed)
            except BotFault as fault:
                return Played(deal, fault=f"{fault}\nTo repeat it: {self._command(deal, start)}")
            played.add(game, seating)
            played.times += [(bot, each.moves, each.seconds) for bot, each in zip(seating, players, strict=True)]
            if self.keeps_records:
                names = [self.entrants[bot].name for bot in seating]
                fields = {"version": RECORD_VERSION, "bots": names, "seed": deal.seed}
                played.records += record_with(game, {"arena": fields})
        return played

    def _start(self, deal: Deal) -> ddz.Game:
        if deal.row is None:
            return ddz.Game(seed=deal.seed, landlord=None if self.bidding else 0, rules=self.rules)
        return game_of(deal.row, self.rules, self.bidding)

    def _command(self, deal: Deal, start: ddz.Game) -> str:
        """The one that plays this deal alone."""
        words = ["ddz", "arena", *(entrant.name for entrant in self.entrants), "--seed", str(deal.seed)]
        words += ["--rules", str(self.rules.replace(banned=()))]
        words += ["--ban", ",".join(self.rules.banned)] if self.rules.banned else []
        words += ["--bidding"] if self.bidding else []
        if deal.row is None:
            return shlex.join([*words, "--deals", "1"])
        row = json.dumps({"hands": start.hands, "kitty": start.kitty, "landlord": start.landlord}, default=str)
        return f"echo {shlex.quote(row)} | {shlex.join([*words, '--file', '-'])}"


def _play(game: ddz.Game, players: list[Player], heed: Callable[[], None]) -> None:
    while not game.is_over:
        heed()
        players[game.turn].move_in(game)
        if game.redeals == MOST_REDEALS:
            raise BotFault(f"no bot has bid in {MOST_REDEALS} deals in a row")
