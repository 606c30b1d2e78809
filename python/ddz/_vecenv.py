"""`VecEnv` and `encode`: many games a call, as NumPy arrays."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ddz._parallel.slices import run_slices
from ddz_core.base.arguments import wrong_type
from ddz_core.base.array_arguments import converted, wrong_shape
from ddz_core.base.errors import ArgumentError
from ddz_core.base.pickling import reduced
from ddz_core.env import steps, vecenv
from ddz_core.env.errors import EnvReason
from ddz_core.game.actions import action_id
from ddz_core.game.game import Game, View
from ddz_core.plays.rules import Rules

if TYPE_CHECKING:
    from ddz.bots import Bot


@dataclass(frozen=True, slots=True, eq=False)
class Features:
    """What the mover knows, for a network. The arrays are yours to keep, as are views and tensors of them."""

    __module__ = "ddz"

    state: NDArray[np.int8]
    """For "douzero", [N, 430]: its `x_no_action`. The landlord's has 319 entries, and then zeros.

    For "full", [N, 555]: the same entries for each seat and phase, with the bids, the stake and the doubles.

    For "known", [N, 678]: those, and then the cards known to be in each other hand, the shown seats and super doubles.
    """
    history: NDArray[np.int8]
    """[N, 5, 162]: DouZero's `z`, the last 15 moves."""
    moves: NDArray[np.int8]
    """[len(step.moves), 54]: the cards of each legal move."""


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """Where N games stand. `done` and `rewards` are of a game that just ended; all else is already the next's."""

    __module__ = "ddz"

    seat: NDArray[np.int8]
    """[N]: who is to move."""
    landlord: NDArray[np.int8]
    """[N]: its seat, or -1 during the bidding."""
    moves: NDArray[np.int32]
    """Game i may play `moves[offsets[i]:offsets[i + 1]]`, which are in rising order."""
    offsets: NDArray[np.int64]
    done: NDArray[np.bool_]
    rewards: NDArray[np.float32]
    """[N, 3]: by seat, and zeros unless `done`."""
    features: Features | None
    thrown_in: NDArray[np.bool_] = None  # type: ignore[assignment]
    """[N]: whether all three just passed. A game from a seed is then dealt again, and any other is `done`."""
    last: NDArray[np.int32] = None  # type: ignore[assignment]
    """[N]: the id of the play to beat, or the pass's at a lead."""
    last_by: NDArray[np.int8] = None  # type: ignore[assignment]
    """[N]: the seat that made it, or the seat to move at a lead."""

    def __post_init__(self) -> None:
        if self.thrown_in is None:
            object.__setattr__(self, "thrown_in", np.zeros(getattr(self.done, "shape", 0), np.bool_))

    def select(self, rows: ArrayLike | slice) -> "Step":
        """Just those games, in new arrays. `rows` is a slice, a mask or indices."""
        try:
            games = np.arange(len(self.seat))[rows if isinstance(rows, slice) or np.size(rows) else []]  # type: ignore[index]
        except (IndexError, OverflowError, TypeError, ValueError):
            games = None
        if games is None or games.ndim != 1:
            raise ArgumentError(EnvReason.BAD_ROWS(argument="rows", size=len(self.seat)))
        counts = np.diff(self.offsets)[games]
        offsets = np.concatenate([[0], np.cumsum(counts)])
        moves = np.repeat(self.offsets[games] - offsets[:-1], counts) + np.arange(offsets[-1])
        features = self.features and Features(
            self.features.state[games], self.features.history[games], self.features.moves[moves]
        )
        by_game = ("seat", "landlord", "done", "rewards", "thrown_in", "last", "last_by")
        fields = {name: array[games] for name in by_game if (array := getattr(self, name)) is not None}
        return Step(moves=self.moves[moves], offsets=offsets, features=features, **fields)


Policy: TypeAlias = Callable[[Step], ArrayLike]
Opponent: TypeAlias = "str | Bot | Policy | Sequence[str | Bot | Policy]"
_Answer = TypeVar("_Answer")

_CLASSES = Step, Features  # the core fills their slots in order
_VIEWS_AT_ONCE = 16


class VecEnv:
    """`size` games that are stepped together, without the GIL. One that ends is replaced at once.

    bidding: whether games start with it, from seat 0; if not, seat 0 is the landlord.
    reward: the "score", or DouZero's "wp", "adp" or "logadp".
    features: "douzero", "full" or "known" adds those observations to each Step.
    skip_forced: whether to make a move unasked where it is the only one.
    opponents: who plays unasked, by seat as in `{1: "greedy", 2: "search:1000"}`, or by role: "landlord",
        "peasants", "landlord_down" (after the landlord) or "landlord_up". By role, all the bidding is yours.
        A bot is what `ddz.bots.make` returns, or a name for it with the seed 0. A policy is a function: it gets a Step
        of all the games that wait on it, and gives an action id for each. A list of them is a pool, in which game i
        gets the member i modulo its length. A policy mustn't use this VecEnv, nor wait for a thread that does or forks.
    shown: the seats that play with an open hand in each new game, with their multipliers, as for a Game.
    threads: the most to use; it has no effect on the games.

    A call that raises moves no game. A pickle or a copy goes on exactly as the original would.
    """

    __module__ = "ddz"

    def __init__(
        self,
        size: SupportsIndex,
        *,
        rules: Rules | str,
        seed: SupportsIndex | None = 0,
        bidding: bool = False,
        reward: Literal["score", "wp", "adp", "logadp"] = "score",
        features: Literal["douzero", "full", "known"] | None = None,
        skip_forced: bool = False,
        opponents: "Mapping[int, Opponent] | Mapping[str, Opponent] | None" = None,
        shown: Mapping[int, int] | None = None,
        threads: SupportsIndex = 1,
    ) -> None:
        bots = _opponents(opponents)
        self._games = vecenv.VecEnvCore(
            _CLASSES, size, rules, seed, bidding, reward, features, skip_forced, bots, threads, shown
        )
        self._options: dict[str, Any] = {
            "rules": rules if isinstance(rules, Rules) else Rules.named(rules),
            "bidding": bidding,
            "reward": str(reward),
            "features": features and str(features),
            "skip_forced": skip_forced,
            "opponents": {str(key) if isinstance(key, str) else operator.index(key): bot for key, bot in bots.items()},
            "threads": operator.index(threads),
        }
        if shown:
            self._options["shown"] = {operator.index(seat): operator.index(times) for seat, times in shown.items()}

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        seed, state = self._games.snapshot()
        has_pools = any(isinstance(each, tuple) for each in self._options["opponents"].values())
        is_newer = has_pools or "shown" in self._options or self._options["features"] == "known"
        return reduced("VecEnv", len(self), self._options | {"seed": seed}, state, version=2 if is_newer else 1)

    def __len__(self) -> int:
        return self._games.size

    @property
    def action_count(self) -> int:
        """How many action ids there are: the plays, the pass, and with bidding the three bids.

        With robbing or doubling, six follow the pass: the three bids, the call, the rob and the double. The super
        double is a seventh.
        """
        return self._games.action_count

    def reset(
        self, *, seed: SupportsIndex | None = None, deals: ArrayLike | None = None, games: Iterable[Game] | None = None
    ) -> Step:
        """Starts new games: the next ones of the seed, or the first ones of a `seed` given here.

        `deals` is [M, 3, 15] counts, for any M. Game i takes the deals i, i + N, i + 2N and so on, and after
        them random ones. A hand of 20 cards is the landlord's, and leaves out the bidding.

        `games` has a Game for each slot, under the same rules and at any point; a copy of it comes before all
        those. One that is over, or ends unasked, is `done` at once.
        """
        if deals is not None:
            deals = converted(deals, "deals", np.uint8)
            if deals.ndim != 3:
                raise wrong_shape(deals, "deals", "[M, 3, 15]")
        return cast("Step", self._games.reset(seed, deals, games))

    def step(self, actions: ArrayLike) -> Step:
        """Makes one move in each game. If any is illegal, it raises IllegalPlayError and makes none."""
        ids = converted(actions, "actions", np.int32)
        if ids.ndim != 1:
            raise wrong_shape(ids, "actions", EnvReason.ID_A_GAME(size=len(self)))
        return cast("Step", self._games.step(ids))

    def observe(self) -> Step:
        """Where the games stand, as after loading a pickle. It moves none, so none is `done`."""
        return cast("Step", self._games.observe())

    def finished(self) -> dict[int, Game]:
        """By slot, the games that ended in the latest `step` or `reset`: those where `done` is set."""
        return self._games.finished()

    def mask(self, *, out: NDArray[np.bool_] | None = None) -> NDArray[np.bool_]:
        """The legal moves as `bool[N, action_count]`, in `out` if that is given."""
        if out is None:
            out = np.empty((len(self), self.action_count), np.bool_)
        if not isinstance(out, np.ndarray) or out.dtype != np.bool_:
            raise wrong_type("out", EnvReason.BOOL_ARRAY, out)
        if out.ndim != 2 or not out.flags.carray:
            raise ArgumentError(EnvReason.BAD_OUT(argument="out"))
        self._games.mask(out.view(np.uint8))
        return out

    def hands(self) -> NDArray[np.uint8]:
        """[N, 3, 15]: every seat's hand, the hidden ones too."""
        return self._games.cards(False)

    def played(self) -> NDArray[np.uint8]:
        """[N, 3, 15]: the cards that each seat has played."""
        return self._games.cards(True)

    def kitty(self) -> NDArray[np.uint8]:
        """[N, 15]: the kitty once all have seen it, else zeros."""
        return self._games.kitty()

    def history(self) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """`(ids, offsets)`: game i's bids, doubles and moves so far are `ids[offsets[i]:offsets[i + 1]]`."""
        return self._games.history()

    def game(self, index: SupportsIndex) -> Game:
        """A copy of one game."""
        return self._games.game(index)

    def views(self) -> list[View]:
        """Each game as its seat to move sees it."""
        return self._games.views()

    def bot_moves(self, bot: "str | Bot") -> NDArray[np.int32]:
        """[N]: what one of our bots would play in each game. A name stands for the bot with the seed 0."""
        made, rules = _bot(bot, "bot", EnvReason.OUR_BOT), self._options["rules"]
        actions = self._games.kernel_moves(made)
        if actions is None:
            actions = np.array([action_id(move, rules) for move in self._of_each_view(made.act)], np.int32)
        return actions

    def bot_values(self, bot: "str | Bot") -> NDArray[np.float32]:
        """[M]: that bot's `values`, one for each of the Step's `moves`."""
        made, rules = _bot(bot, "bot", EnvReason.OUR_BOT), self._options["rules"]
        by_game = self._of_each_view(made.values)
        by_id = (sorted([(action_id(move, rules), value) for move, value in each.items()]) for each in by_game)
        return np.array([value for each in by_id for _, value in each], np.float32)

    def _of_each_view(self, ask: Callable[[View], _Answer]) -> list[_Answer]:
        views, answers = self.views(), {}

        def work(first: int, end: int) -> None:
            answers[first] = [ask(view) for view in views[first:end]]

        run_slices(lambda: work, len(views), threads=self._options["threads"], most_rows=_VIEWS_AT_ONCE)
        return [answer for first in sorted(answers) for answer in answers[first]]


def encode(views: Iterable[View], *, features: Literal["douzero", "full", "known"] | None = "douzero") -> Step:
    """Views as a VecEnv would show their games, in new arrays. They must have the same action ids.

    `seat` is each view's own, which has no moves unless it is to move. `done` and `rewards` are zeros.
    """
    if not isinstance(views, Iterable):
        raise wrong_type("views", EnvReason.VIEWS, views)
    return cast("Step", steps.encode(_CLASSES, tuple(views), features))


def _opponents(opponents: object) -> dict[int | str, object]:
    """A policy or a pool becomes a tuple."""
    if opponents is None:
        return {}
    if not isinstance(opponents, Mapping):
        raise wrong_type("opponents", EnvReason.OPPONENTS, opponents)
    return {key: _opponent(each) for key, each in opponents.items()}


def _opponent(given: object) -> object:
    if callable(given):
        return (given,)
    if not isinstance(given, list | tuple):
        return _bot(given, EnvReason.OPPONENT, EnvReason.BOT_OR_POLICY)
    if not given:
        raise ArgumentError(EnvReason.EMPTY_POOL(argument="opponents"))
    return tuple(each if callable(each) else _bot(each, EnvReason.OPPONENT, EnvReason.BOT_OR_POLICY) for each in given)


def _bot(given: object, name: str, wanted: EnvReason) -> "Bot":
    from ddz.bots._bots import MadeBot, make

    if not isinstance(given, str | MadeBot):
        raise wrong_type(name, wanted, given)
    return make(given, 0) if isinstance(given, str) else given
