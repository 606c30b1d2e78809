"""`Collector`: the decisions of a VecEnv's finished games, as arrays to learn from."""

import math
import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ddz._vecenv import Features, Step, VecEnv
from ddz_core.base.arguments import integer, wrong_type
from ddz_core.base.array_arguments import converted, real_array, wrong_shape
from ddz_core.base.errors import ArgumentError
from ddz_core.env.errors import EnvReason
from ddz_core.env.segments import places_of
from ddz_core.env.trajectories import RowStore

_MOST_EXTRAS = 32
_MOST_ENTRIES = 2**20  # of one extra, for one decision

_Layout = list[tuple[np.dtype[Any], tuple[int, ...]]]  # of each column's cell


@dataclass(frozen=True, slots=True, eq=False)
class Trajectories:
    """The K decisions of some finished games: game by game, and each game's in order. The arrays are yours to keep."""

    __module__ = "ddz"

    offsets: NDArray[np.int64]
    """Game i has the rows from `offsets[i]` to `offsets[i + 1]`."""
    seat: NDArray[np.int8]
    landlord: NDArray[np.int8]
    """[K]: as in the Step, so -1 during the bidding."""
    actions: NDArray[np.int32]
    returns: NDArray[np.float32]
    """[K]: that seat's reward at the end of the game; 0 if all three passed."""
    features: Features | None
    """A row for each decision. `moves` has the cards of the move that was made."""
    extras: Mapping[str, NDArray[Any]]


class Collector:
    """Steps a VecEnv, and keeps each decision until its game has ended. `len` counts those that `take` would give.

    If the VecEnv is reset or stepped by anything else, the decisions of its unfinished games are dropped.
    """

    __module__ = "ddz"

    def __init__(self, env: VecEnv) -> None:
        if not isinstance(env, VecEnv):
            raise wrong_type("env", EnvReason.VEC_ENV, env)
        self._env, self._lock = env, threading.RLock()
        self._latest: tuple[int, Step] | None = None  # with the VecEnv's count of changes at that time
        self._rows: RowStore | None = None
        self._layout: _Layout = []
        self._extras: tuple[str, ...] = ()

    def __len__(self) -> int:
        return 0 if self._rows is None else len(self._rows)

    def step(self, actions: ArrayLike, extras: Mapping[str, ArrayLike] | None = None) -> Step:
        """`VecEnv.step`. `extras` are arrays of numbers to keep beside the decisions, with a row for each game.

        It keeps the features as they are at this call, with any change that you have made to them.
        """
        # Copies, since an opponent may be the same policy, and write to the same arrays.
        ids, named = converted(actions, "actions", np.int32).copy(), self._read_extras(extras)
        if ids.shape != (len(self._env),):
            raise wrong_shape(ids, "actions", EnvReason.ID_A_GAME(size=len(self._env)))
        with self._lock:
            before = self._current()
            columns = [*_columns(before, ids), *named.values()]
            layout = [(column.dtype, column.shape[1:]) for column in columns]
            rows = self._store_for(layout, tuple(named))
            rows.reserve()
            after = self._env.step(ids)
            cells = [column.reshape(len(ids), -1).view(np.uint8) for column in columns]
            rows.add(cells, before.seat, after.done.view(np.uint8), after.thrown_in.view(np.uint8), after.rewards)
            self._rows, self._layout, self._extras = rows, layout, tuple(named)
            own = {name: getattr(after, name).copy() for name in ("seat", "landlord", "moves", "offsets")}
            self._latest = self._env._games.changes, replace(after, **own)
        return after

    def take(self) -> Trajectories:
        """Those of the games that have ended since the last call."""
        with self._lock:
            if self._rows is None:
                step = self._env.observe()
                columns = [column[:0] for column in _columns(step, step.moves[step.offsets[:-1]])]
                returns, offsets = np.zeros(0, np.float32), np.zeros(1, np.int64)
            else:
                cells, returns, offsets = self._rows.take()
                layout = zip(cells, self._layout, strict=True)
                columns = [each.view(dtype).reshape(len(each), *shape) for each, (dtype, shape) in layout]
            extras = {name: columns.pop() for name in reversed(self._extras)}
        seat, landlord, actions, *planes = columns
        return Trajectories(offsets, seat, landlord, actions, returns, Features(*planes) if planes else None, extras)

    def _read_extras(self, extras: object) -> dict[str, NDArray[Any]]:
        if extras is None:
            return {}
        if not isinstance(extras, Mapping) or not all(isinstance(name, str) for name in extras):
            raise wrong_type("extras", EnvReason.NAMED_ARRAYS, extras)
        integer(len(extras), "len(extras)", 0, _MOST_EXTRAS)
        arrays = {name: real_array(extras[name], f"extras[{name!r}]").copy() for name in sorted(extras)}
        for name, array in arrays.items():
            if array.shape[:1] != (len(self._env),) or not 0 < math.prod(array.shape[1:]) <= _MOST_ENTRIES:
                raise wrong_shape(array, f"extras[{name!r}]", EnvReason.ROW_A_GAME(size=len(self._env)))
        return arrays

    def _current(self) -> Step:
        if self._latest is not None and self._latest[0] == self._env._games.changes:
            return self._latest[1]
        if self._rows is not None:
            self._rows.drop_unfinished()
        return self._env.observe()

    def _store_for(self, layout: _Layout, extras: tuple[str, ...]) -> RowStore:
        if self._rows is None:
            return RowStore(len(self._env), tuple(dtype.itemsize * math.prod(shape) for dtype, shape in layout))
        if (layout, extras) != (self._layout, self._extras):
            kept = zip(self._extras, self._layout[len(self._layout) - len(self._extras) :], strict=True)
            wanted = {name: f"{dtype}{[len(self._env), *shape]}" for name, (dtype, shape) in kept}
            raise ArgumentError(EnvReason.OTHER_EXTRAS(wanted=str(wanted)))
        return self._rows


def _columns(step: Step, actions: NDArray[np.int32]) -> list[NDArray[Any]]:
    if step.features is None:
        return [step.seat, step.landlord, actions]
    made = step.features.moves.take(places_of(actions, step.moves, step.offsets), axis=0)
    return [step.seat, step.landlord, actions, step.features.state, step.features.history, made]
