"""A worker's part of a match: all the games on a few deals, and what is counted of them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, permutations, product
from math import inf
from typing import Any, NamedTuple

from ddz._parallel.sandbox import Crash, Journal
from ddz._players.errors import BotError, BotReason, ending_of
from ddz._players.players import Entrant, Player, fault, host_of, move_together
from ddz._players.user_bots import seed_generators
from ddz._storage.rule_names import GAME_SWITCHES
from ddz._tables.blocks import Row
from ddz.arena._errors import ArenaReason
from ddz.arena._saved_games import record_of
from ddz.puzzles._files import game_of, rules_of_row
from ddz_core.base.errors import ArgumentError, DdzError
from ddz_core.game.game import Game
from ddz_core.plays.rules import Rules

ROLES = ("overall", "landlord", "peasant")

Seating = tuple[int, int, int]  # the bot in each seat
# Of one seat in one game: the bot, its moves, those of them that `greedy` made, and their seconds if they are known.
Effort = tuple[int, int, int, float | None]


class Deal(NamedTuple):
    number: int  # from 0
    seed: int  # for the bots, and without a game for the cards
    game: Game | None = None
    row: Row | None = None  # which `Match.read` turns into a game or an error
    error: DdzError | None = None


class GameOutcome(NamedTuple):
    bots: Seating
    landlord: int  # -1 if all passed
    winner: int
    redeals: int
    scores: tuple[int, int, int]
    adp: tuple[int, int, int]


class Sums(NamedTuple):
    """Over a bot's games in one role, on one deal. Its score is that of all its seats."""

    games: int = 0
    trials: int = 0  # what `wins` is out of: settlements overall, and games in a role
    wins: int = 0
    score: int = 0
    adp: int = 0


class DealOutcome(NamedTuple):
    deal: Deal  # without its game
    games: list[GameOutcome]
    sums: dict[tuple[int, str], Sums]  # by bot and role
    efforts: Sequence[Effort]
    records: str


def outcome_of(
    deal: Deal, games: Iterable[tuple[Seating, Game]], efforts: Sequence[Effort], records: str
) -> DealOutcome:
    outcomes = [
        GameOutcome(seating, _seat(game.landlord), _seat(game.winner), game.redeals, game.scores, game.adp)
        for seating, game in games
    ]
    sums: dict[tuple[int, str], Sums] = {}
    for outcome in outcomes:
        for key, more in _sums(outcome).items():
            sums[key] = Sums(*map(int.__add__, sums[key], more)) if key in sums else more
    return DealOutcome(deal._replace(game=None), outcomes, sums, efforts, records)


def settlements(game: GameOutcome) -> list[tuple[int, int]]:
    """The bot that won and the one that lost, between the landlord and each peasant that is another bot's.

    Counting these, and not seats, gives a side the same weight whether it has one seat or two. So equal bots get
    a share of 0.5, however often the landlord wins.
    """
    if game.landlord < 0:
        return []
    landlord = game.bots[game.landlord]
    has_won = game.winner == game.landlord
    return [(landlord, peasant) if has_won else (peasant, landlord) for peasant in game.bots if peasant != landlord]


@lru_cache(maxsize=4096)  # many games end alike
def _sums(game: GameOutcome) -> dict[tuple[int, str], Sums]:
    if game.landlord < 0:
        return {}
    seats: dict[tuple[int, str], list[int]] = {}
    for seat, bot in enumerate(game.bots):
        for role in ("overall", "landlord" if seat == game.landlord else "peasant"):
            seats.setdefault((bot, role), []).append(seat)
    sums = {}
    for (bot, role), own in seats.items():
        score, adp = sum(game.scores[seat] for seat in own), sum(game.adp[seat] for seat in own)
        won = [pair[0] == bot for pair in settlements(game) if bot in pair] if role == "overall" else [score > 0]
        sums[bot, role] = Sums(1, len(won), sum(won), score, adp)
    return sums


def _seat(seat: int | None) -> int:
    return -1 if seat is None else seat


MOST_REDEALS = 100
POLICY_BLOCK = 256  # deals whose games a policy is asked about together
LOADING_SECONDS = 60  # beyond the limit for a move, to load a bot or to set it up for a game

Block = tuple[Deal, ...]


class Fault(NamedTuple):
    deal: Deal
    bots: tuple[int, ...]  # of the pairing
    error: BotError


class _Table(NamedTuple):
    """One game under way."""

    deal: Deal
    seating: Seating
    game: Game
    players: list[Player]


@dataclass(frozen=True)
class Match:
    """Bots are known by their place in `entrants`. In a league each pair meets on each deal."""

    entrants: tuple[Entrant, ...]
    rules: Rules
    bidding: bool
    is_league: bool = False
    time_limit: float = inf
    shown: tuple[tuple[int, int], ...] = ()  # seats, and their multipliers
    keeps_records: bool = False

    @cached_property
    def pairings(self) -> list[tuple[int, ...]]:
        bots = range(len(self.entrants))
        return list(combinations(bots, 2)) if self.is_league else [tuple(bots)]

    @cached_property
    def orders(self) -> list[tuple[int, ...]]:
        """Which of a pairing's bots is in each seat, from the landlord's or the first bidder's on."""
        if len(self.pairings[0]) == 3:
            return list(permutations(range(3)))
        if self.bidding:
            return [order for order in product((0, 1), repeat=3) if len(set(order)) == 2]
        return [(0, 1, 1), (1, 0, 0)]

    @cached_property
    def block_size(self) -> int:
        """A program may take a process for each game, so it never has many games at once."""
        has_policy = any(entrant.kind == "policy" for entrant in self.entrants)
        return POLICY_BLOCK if has_policy and not any(entrant.is_program for entrant in self.entrants) else 1

    def read(self, deal: Deal) -> Deal:
        if deal.row is None:
            return deal
        just_its_line = Row(deal.row.line, {})
        try:
            self._check_rules(rules_of_row(deal.row, self.rules))
            self._check_shown(deal.row.values.get("shown"))
            return deal._replace(game=game_of(deal.row, self.rules, self.bidding), row=just_its_line)
        except DdzError as error:
            return deal._replace(error=error, row=just_its_line)

    def _check_rules(self, named: Rules) -> None:
        """One result is for one rule set. A preset's name says nothing of bidding and scoring, so those may differ."""
        if named == self.rules:
            return
        unsaid = [switch for switch in GAME_SWITCHES if getattr(named, switch) == getattr(Rules(), switch)]
        named = named.replace(**{switch: getattr(self.rules, switch) for switch in unsaid})
        if named != self.rules:
            raise ArgumentError(ArenaReason.FILES_RULES(theirs=named, rules=self.rules))

    def _check_shown(self, recorded: object) -> None:
        """A record has a multiplier or null for each seat."""
        ours = [dict(self.shown).get(seat) for seat in range(3)]
        if isinstance(recorded, list) and any(recorded) and recorded != ours:
            raise ArgumentError(ArenaReason.OTHER_SHOWN())

    def start(self, deal: Deal) -> Game:
        game, shown = deal.game, dict(self.shown) or None
        if game is None:
            return Game(seed=deal.seed, landlord=None if self.bidding else 0, shown=shown, rules=self.rules)
        if shown is None:
            return game.copy()
        cards: dict[str, Any] = {"hands": game.hands, "kitty": game.kitty} if game.seed is None else {"seed": game.seed}
        bid = None if game.landlord is None else game.bid
        return Game(
            **cards, landlord=game.landlord, bid=bid, first_bidder=game.first_bidder, shown=shown, rules=self.rules
        )

    def seatings(self, start: Game, pairing: tuple[int, ...]) -> list[Seating]:
        first = start.first_bidder if start.landlord is None else start.landlord
        return [(pairing[order[-first]], pairing[order[1 - first]], pairing[order[2 - first]]) for order in self.orders]

    def __call__(
        self, block: Block, checkpoint: Callable[[], None], journal: Journal | None = None
    ) -> list[DealOutcome] | Fault:
        """With a journal, it keeps there what `crashed` needs: the pairing's number, and then each table's moves."""
        for bot, entrant in enumerate(self.entrants):
            if journal:
                journal.watch(-1 - bot, self.time_limit + LOADING_SECONDS)
            entrant.load()
        block = tuple(map(self.read, block))
        played: dict[int, list[_Table]] = {deal.number: [] for deal in block}
        for number, pairing in enumerate(self.pairings):
            if journal:
                journal.clear()
                journal.write(str(number))
            tables = self._tables(block, pairing)
            if tables and (found := self._play(tables, pairing, checkpoint, journal)):
                return found
            for table in tables:
                played[table.deal.number].append(table)
        if journal:
            journal.watch(0, inf)
        return [self._outcome(deal, played[deal.number]) for deal in block]

    def crashed(self, block: Block, crash: Crash) -> Fault:
        """Replays the journal, to find who was to move, and where."""
        ending = None if crash.status is None else ending_of(crash.status)
        number, *moves = crash.lines or ["0"]
        pairing = self.pairings[int(number)]
        tables = self._tables(tuple(map(self.read, block)), pairing)
        if crash.subject < 0 or not crash.lines or not tables:
            name = self.entrants[max(-1 - crash.subject, 0)].name
            if ending is None:
                raise BotError(BotReason.SLOW_TO_LOAD(bot=name, seconds=self.time_limit + LOADING_SECONDS))
            raise BotError(BotReason.CRASHED_LOADING(bot=name, ending=ending))
        for line in moves:
            at, _, move = line.partition(" ")
            tables[int(at)].game.step(move)
        deal, _, game, players = tables[crash.subject]
        entrant, view = players[game.turn].entrant, game.view(game.turn)
        if ending is None:
            return Fault(deal, pairing, fault(BotReason.TOO_SLOW, entrant, view, seconds=self.time_limit))
        return Fault(deal, pairing, fault(BotReason.CRASHED, entrant, view, ending=ending))

    def _tables(self, block: Block, pairing: tuple[int, ...]) -> list[_Table]:
        tables = []
        for deal in block:
            if deal.error is None:
                start = self.start(deal)
                for seating in self.seatings(start, pairing):
                    players = [
                        Player(self.entrants[bot], seat, deal.seed, self.time_limit) for seat, bot in enumerate(seating)
                    ]
                    tables.append(_Table(deal, seating, start.copy(), players))
        return tables

    def _play(
        self, tables: list[_Table], pairing: tuple[int, ...], checkpoint: Callable[[], None], journal: Journal | None
    ) -> Fault | None:
        """Each game goes on until it ends or a policy is to move. Then each policy moves in all of its games."""
        entrants = [self.entrants[bot] for bot in pairing]
        with nullcontext() if journal else host_of(*entrants), ExitStack() as teardown:
            if not all(entrant.ours for entrant in entrants):
                seed_generators(tables[0].deal.seed)
                for table in tables:
                    teardown.callback(_close, table)
            going, asked = list(range(len(tables))), [0]
            try:
                while going:
                    waiting: dict[int, list[int]] = {}
                    for at in going:
                        asked = [at]
                        if (policy := self._play_on(at, tables[at], checkpoint, journal)) is not None:
                            waiting.setdefault(policy, []).append(at)
                    going = []
                    for asked in waiting.values():
                        self._ask_policy(asked, tables, journal)
                        going += asked
            except BotError as error:
                view = error.values.get("view")
                at = next((at for at in asked if view and tables[at].game.view(view.seat) == view), asked[0])
                return Fault(tables[at].deal, pairing, error)
        return None

    def _play_on(self, at: int, table: _Table, checkpoint: Callable[[], None], journal: Journal | None) -> int | None:
        """Gives the policy that is to move, or None at the end."""
        _, seating, game, players = table
        while not game.is_over:
            checkpoint()
            if game.redeals == MOST_REDEALS:
                raise BotError(ArenaReason.NOBODY_BIDS(count=MOST_REDEALS))
            player = players[game.turn]
            if player.entrant.kind == "policy":
                return seating[game.turn]
            if journal is None:
                player.move_in(game)
                continue
            if not player.is_set_up:
                journal.watch(at, self.time_limit + LOADING_SECONDS)
                player.set_up(game.view(game.turn))
            journal.watch(at, self.time_limit)
            journal.write(f"{at} {player.move_in(game)}")
        if journal:
            journal.watch(at, self.time_limit + LOADING_SECONDS)
        _close(table)
        return None

    def _ask_policy(self, asked: list[int], tables: list[_Table], journal: Journal | None) -> None:
        if journal:
            journal.watch(asked[0], self.time_limit)
        games = [tables[at].game for at in asked]
        moves = move_together([tables[at].players[tables[at].game.turn] for at in asked], games)
        if journal:
            journal.write("\n".join(f"{at} {move}" for at, move in zip(asked, moves, strict=True)))

    def _outcome(self, deal: Deal, tables: Sequence[_Table]) -> DealOutcome:
        efforts = [
            (bot, player.moves, player.stand_in_moves, player.seconds)
            for table in tables
            for bot, player in zip(table.seating, table.players, strict=True)
        ]
        kept = tables if self.keeps_records else ()
        records = "".join(
            record_of(game, self.names(seating), deal.seed, [player.stand_in_moves for player in players])
            for _, seating, game, players in kept
        )
        return outcome_of(deal, [(table.seating, table.game) for table in tables], efforts, records)

    def names(self, bots: Sequence[int]) -> tuple[str, ...]:
        return tuple(self.entrants[bot].name for bot in bots)


def _close(table: _Table) -> None:
    for player in table.players:
        player.close()
