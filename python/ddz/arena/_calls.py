"""`run`, `league` and `BotSpec`, and the checks on what describes a match."""

import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import KW_ONLY, dataclass
from math import inf
from numbers import Real

from ddz._parallel.chunks import CancelToken
from ddz._parallel.ordered_map import OrderedMap
from ddz._parallel.pools import worker_count
from ddz._parallel.sandbox import Sandboxed
from ddz._players.errors import BotReason
from ddz._players.players import KINDS, Entrant, Kind
from ddz._storage.values import Value
from ddz._tables.files import check_encoding
from ddz.arena._errors import ArenaReason
from ddz.arena._matches import Match
from ddz.arena._results import Result
from ddz.arena._statistics import Sprt
from ddz.arena._tournament import Deals, Tournament
from ddz_core.base.arguments import choice, flag, integer, wrong_type
from ddz_core.base.errors import ArgumentError, DdzError, Message, Wanted
from ddz_core.game.game import Game
from ddz_core.plays.rules import Rules


@dataclass(frozen=True, repr=False)
class BotSpec(Value):
    """A bot with its kind, and the name that results give it.

    `bot` is a name as on the command line, or an object of one of these kinds. Where a function may stand, so may an
    object with such a method `act`.

    "function": from a View to a move. An object that comes without a kind is this.
    "factory": from a seed to such a function. It is called for each seat of each game.
    "douzero": from DouZero's InfoSet to a list of its cards; or a mapping from its three positions to such agents.
    "douzero_factory": from a position to such an agent. It is called for each seat of each game.
    "policy": from a Step of many games to an action id for each. `features` is that of `ddz.encode`.
    """

    __module__ = "ddz.arena"

    bot: object
    _: KW_ONLY
    kind: Kind | None = None
    name: str | None = None
    features: str | None = "douzero"

    def __post_init__(self) -> None:
        from ddz._vecenv import encode  # here, since it loads NumPy

        if self.kind is not None:
            choice(self.kind, "kind", KINDS)
        if self.name is not None and not isinstance(self.name, str):
            raise wrong_type("name", Wanted.STRING, self.name)
        encode([], features=self.features)  # type: ignore[arg-type]
        _entrant(self)


def _entrant(bot: object) -> Entrant:
    return Entrant(bot.bot, bot.kind, bot.name, bot.features) if isinstance(bot, BotSpec) else Entrant(bot)


def match_of(
    bots: Iterable[object],
    rules: Rules | str,
    bidding: bool,
    shown: Mapping[int, int] | None,
    move_time_limit: float | None,
    is_league: bool,
) -> Match:
    if isinstance(bots, str | bytes | Mapping) or not isinstance(bots, Iterable):
        raise wrong_type("bots", Wanted.LIST, bots)
    if not isinstance(rules, Rules):
        rules = Rules.named(rules)
    if move_time_limit is not None:
        if isinstance(move_time_limit, bool) or not isinstance(move_time_limit, Real):
            raise wrong_type("move_time_limit", ArenaReason.WANTED_NUMBER, move_time_limit)
        if not move_time_limit > 0:
            raise ArgumentError(ArenaReason.TIME_LIMIT(argument="move_time_limit"))
    seconds = inf if move_time_limit is None or move_time_limit > 1e9 else float(move_time_limit)
    entrants = tuple(map(_entrant, bots))
    for entrant in entrants:
        entrant.check_rules(rules)
    return Match(
        entrants, rules, flag(bidding, "bidding"), is_league, seconds, tuple(Game(seed=0, shown=shown).shown.items())
    )


def run(
    bots: Iterable[object],
    *,
    deals: Deals = None,
    seed: int = 0,
    bidding: bool = False,
    rules: Rules | str = "house",
    shown: Mapping[int, int] | None = None,
    sprt: Sprt | None = None,
    move_time_limit: float | None = None,
    save: str | os.PathLike[str] | None = None,
    resume: bool = False,
    encoding: str | None = None,
    on_error: Callable[[DdzError], object] | None = None,
    on_note: Callable[[Message], object] | None = None,
    progress: Callable[[int], object] | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Result:
    """A match. Two bots play each deal from both sides; with bidding, or for three bots, it has all six seatings.

    bots: names as on the command line, functions from a View to a move, objects with such a method `act`, or BotSpecs.
    deals: how many to deal from `seed`; games at their start; or the path of a file of deals. By default 1,000, or
        with `sprt` up to 100,000.
    shown: the seats that play with an open hand in every game, with their multipliers, as for a Game. In a deal from
        the seed, seat 0 is the landlord or bids first.
    sprt: stops as soon as it is settled whether the first of two bots is the better.
    move_time_limit: in seconds. A bot that takes longer, crashes, raises or makes an illegal move causes a BotError.
    save: a new file for the games' records. With `resume` it may exist, and the deals in it aren't played again.
    encoding, on_error, on_note: for a file of deals, as for `ddz.puzzles.read`.
    progress: called with the number of deals that are finished, as it grows.
    jobs, executor: as for `ddz.solve_many`.

    Your bots play in child processes, and objects are copied there. They play in the calling thread instead if there
    is no executor and no time limit, and `jobs` is 1, or is None and one of them can't be copied.

    The KeyboardInterrupt of Ctrl-C has the `result` of the deals so far.
    """
    if sprt is not None and not isinstance(sprt, Sprt):
        raise wrong_type("sprt", ArenaReason.WANTED_SPRT, sprt)
    match = match_of(bots, rules, bidding, shown, move_time_limit, is_league=False)
    return _play(
        match,
        deals=deals,
        seed=seed,
        sprt=sprt,
        save=save,
        resume=resume,
        encoding=encoding,
        on_error=on_error,
        on_note=on_note,
        progress=progress,
        jobs=jobs,
        executor=executor,
    )


def league(
    bots: Iterable[object],
    *,
    deals: Deals = None,
    seed: int = 0,
    bidding: bool = False,
    rules: Rules | str = "house",
    shown: Mapping[int, int] | None = None,
    move_time_limit: float | None = None,
    save: str | os.PathLike[str] | None = None,
    resume: bool = False,
    encoding: str | None = None,
    on_error: Callable[[DdzError], object] | None = None,
    on_note: Callable[[Message], object] | None = None,
    progress: Callable[[int], object] | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Result:
    """A match between each two of the bots, all on the same deals. The options are those of `run`.

    Each bot's result also has its rating, `elo`, and its share of wins `against` each other bot.
    """
    match = match_of(bots, rules, bidding, shown, move_time_limit, is_league=True)
    return _play(
        match,
        deals=deals,
        seed=seed,
        sprt=None,
        save=save,
        resume=resume,
        encoding=encoding,
        on_error=on_error,
        on_note=on_note,
        progress=progress,
        jobs=jobs,
        executor=executor,
    )


def _play(
    match: Match,
    *,
    deals: Deals,
    seed: int,
    sprt: Sprt | None,
    save: str | os.PathLike[str] | None,
    resume: bool,
    encoding: str | None,
    on_error: Callable[[DdzError], object] | None,
    on_note: Callable[[Message], object] | None,
    progress: Callable[[int], object] | None,
    jobs: int | None,
    executor: Executor | None,
) -> Result:
    seed, cores = integer(seed, "seed", 0, 2**64 - 1), worker_count(jobs, executor)
    check_encoding(encoding)
    if save is not None and not isinstance(save, str | os.PathLike):
        raise wrong_type("save", ArenaReason.WANTED_PATH, save)
    for name, callback in ("on_error", on_error), ("on_note", on_note), ("progress", progress):
        if callback is not None and not callable(callback):
            raise wrong_type(name, ArenaReason.WANTED_FUNCTION, callback)

    with ExitStack() as stack:
        tournament = Tournament(
            match,
            stack,
            deals=deals,
            seed=seed,
            encoding=encoding,
            sprt=sprt,
            save=None if save is None else os.fsdecode(save),
            resume=flag(resume, "resume"),
            on_error=on_error,
            on_note=on_note,
        )
        standings, workers = tournament.standings, None
        reported = standings.deals

        def report() -> None:
            nonlocal reported
            if progress is not None and standings.deals > reported:
                progress(reported := standings.deals)

        try:
            if not _plays_here(tournament, jobs, executor):
                count = cores if tournament.most_deals is None else max(min(cores, tournament.most_deals), 1)
                workers = stack.enter_context(OrderedMap(tournament.work, jobs=count, executor=executor))
            fault = tournament.play(workers, report)
        except KeyboardInterrupt as interrupt:
            vars(interrupt).update(result=standings.result())
            raise
        if fault:
            error = tournament.error_of(fault)
            vars(error).update(deal=fault.deal.number + 1, seed=fault.deal.seed, result=standings.result())
            raise error from fault.error.__cause__
        return standings.result()


def _plays_here(tournament: Tournament, jobs: int | None, executor: Executor | None) -> bool:
    """Whether the games are played in the calling thread. It raises if they can be played nowhere."""
    match = tournament.match
    objects = [entrant for entrant in match.entrants if entrant.is_object and not entrant.ours]
    may_stay = bool(objects) and executor is None and match.time_limit == inf
    if may_stay and jobs == 1:
        return True
    try:
        for entrant in objects:
            entrant.pickled  # noqa: B018
        if may_stay and isinstance(tournament.work, Sandboxed):
            tournament.work.run_chunk([()], CancelToken())  # a block without deals only loads the bots
    except ArgumentError as error:
        if may_stay and jobs is None and error.reason == BotReason.CANT_PICKLE:
            return True
        raise
    return False
