"""Many hands a call: NumPy in and out, with the GIL released.

`counts` is any integer array of shape [N, 15], a hand a row and threes first. Plays are action ids,
which differ between rule sets, so `rules` has no default where they go in or out.
"""

import threading
from functools import partial
from typing import Any, Final, Literal, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ddz._parallel.slices import run_slices
from ddz._solver.search import checked_nodes, checked_threads, proof_nodes
from ddz_core.base.arguments import choice, integer, wrong_type
from ddz_core.base.array_arguments import check_range, converted, real_array, wrong_shape
from ddz_core.base.errors import ArgumentError, ArrayReason
from ddz_core.bots import policy_playouts
from ddz_core.bots.playouts import play_rows
from ddz_core.bots.weights_file import shipped_networks
from ddz_core.env.errors import EnvReason
from ddz_core.env.segments import choose
from ddz_core.eval.estimate import estimate_rows
from ddz_core.eval.weights_file import shipped_weights
from ddz_core.game.position_rows import PositionRows
from ddz_core.game.row_moves import rows_after
from ddz_core.plays import batch as _kernels
from ddz_core.plays.rules import Rules
from ddz_core.search.engine import RowSolver

__all__ = [
    "NO_PLAY",
    "Positions",
    "after",
    "analyze",
    "argmax",
    "classify",
    "estimate",
    "fewest_plays",
    "legal_moves",
    "pass_id",
    "play_bodies",
    "play_counts",
    "playouts",
    "sample",
    "solve",
]

NO_PLAY: Final[int] = _kernels.NO_PLAY
"""The id of a row that is no play: the largest int32, so that using it as an index fails."""

_SOLVES_AT_ONCE = 1024
_ESTIMATES_AT_ONCE = 2048
_PLAYOUTS_AT_ONCE = {"random": 8192, "greedy": 256, "learned": 64}


class Positions(NamedTuple):
    """The arguments of `estimate`, `solve` and the like: `solve(**positions._asdict(), rules=rules)`."""

    counts: NDArray[np.uint8]
    landlord: NDArray[np.int8]
    turn: NDArray[np.int8]
    last: NDArray[np.int32]
    last_by: NDArray[np.int8]


def pass_id(rules: Rules | str) -> int:
    """The action id of the pass, which is the last."""
    return _kernels.pass_id(rules)


def play_counts(rules: Rules | str) -> NDArray[np.uint8]:
    """A new `uint8[ids, 15]`: the cards of each action id."""
    return _kernels.play_counts(rules)


def play_bodies(rules: Rules | str) -> NDArray[np.uint8]:
    """A new `uint8[ids, 3]`: the kind, length and rank of each action id.

    The kind is an index into `list(ddz.Kind)`. The pass has length and rank 0.
    """
    return _kernels.play_bodies(rules)


def classify(counts: ArrayLike, *, last: ArrayLike | None = None, rules: Rules | str) -> NDArray[np.int32]:
    """The action id of each row, read as `ddz.classify` does; NO_PLAY where that would raise.

    A row of zeros is the pass. `last` is an id for each row, or one for all; the pass's means a lead.
    """
    rows = _rows(counts)
    return _kernels.classify(rows, _last_ids(last, len(rows)), rules)


def legal_moves(
    counts: ArrayLike, *, last: ArrayLike | None = None, rules: Rules | str
) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """`(ids, offsets)`: row i may play `ids[offsets[i]:offsets[i + 1]]`, which are in rising order.

    `last` is an id for each row, or one for all; the pass's means a lead.
    """
    rows = _rows(counts)
    return _kernels.legal_moves(rows, _last_ids(last, len(rows)), rules)


def fewest_plays(counts: ArrayLike, *, rules: Rules | str = "house") -> NDArray[np.int32]:
    """How many plays each row needs, at the fewest."""
    return _kernels.fewest_plays(_rows(counts), rules)


def estimate(
    counts: ArrayLike,
    *,
    landlord: ArrayLike | None = None,
    turn: ArrayLike = 0,
    last: ArrayLike | None = None,
    last_by: ArrayLike | None = None,
    rules: Rules | str,
) -> NDArray[np.float64]:
    """`ddz.estimate` of each position. `counts` has the shape [N, 2, 15] or [N, 3, 15].

    The options are those of a Position, each with a number for each row or one for all. `last` holds ids;
    where it is the pass's, the row is a lead and its `last_by` is ignored.
    """
    rows = _positions(counts, landlord, turn, last, last_by, rules)
    chances = np.empty(rows.count)
    run_slices(
        lambda: partial(estimate_rows, shipped_weights(), rows, chances), rows.count, most_rows=_ESTIMATES_AT_ONCE
    )
    return chances


def solve(
    counts: ArrayLike,
    *,
    landlord: ArrayLike | None = None,
    turn: ArrayLike = 0,
    last: ArrayLike | None = None,
    last_by: ArrayLike | None = None,
    rules: Rules | str,
    node_limit: int | None = None,
    threads: int = 1,
) -> tuple[NDArray[np.int8], NDArray[np.int32]]:
    """`(outcomes, moves)`: `ddz.solve` of each position, which are given as to `estimate`.

    An outcome is 1 for a win of the side to move, -1 for a loss, and 0 where `node_limit` leaves it unknown. A
    move is an action id, or NO_PLAY if the outcome is unknown. The results don't depend on `threads`.
    """
    rows, limit = _positions(counts, landlord, turn, last, last_by, rules), checked_nodes(node_limit)
    limits = proof_nodes(limit), 0 if node_limit is None else limit - proof_nodes(limit)
    outcomes, moves = np.empty(rows.count, np.int8), np.empty(rows.count, np.int32)
    stop = threading.Event()
    run_slices(
        lambda: RowSolver(shipped_weights(), rows, outcomes, moves, *limits, stop.is_set).solve,
        rows.count,
        threads=checked_threads(threads),
        most_rows=_SOLVES_AT_ONCE,
        stop=stop.set,
    )
    return outcomes, moves


def analyze(
    counts: ArrayLike,
    *,
    landlord: ArrayLike | None = None,
    turn: ArrayLike = 0,
    last: ArrayLike | None = None,
    last_by: ArrayLike | None = None,
    rules: Rules | str,
    node_limit: int | None = None,
    threads: int = 1,
) -> tuple[NDArray[np.int32], NDArray[np.int64], NDArray[np.int8]]:
    """`(ids, offsets, outcomes)`: each position's `legal_moves`, and for each move an outcome as in `solve`.

    An outcome is that of the side that makes the move. `node_limit` is for each move.
    """
    hands, fields = _hands_and_fields(counts, landlord, turn, last, last_by)
    rows, turns, lasts = PositionRows(hands, fields, rules), fields[:, 1], fields[:, 2]
    ids, offsets = legal_moves(hands[np.arange(len(hands)), turns], last=None if last is None else lasts, rules=rules)
    parents = np.repeat(np.arange(len(hands)), np.diff(offsets))
    children = Positions(*rows_after(rows, lasts, parents, ids, hands.shape[1]))
    goes_on = children.counts.max(axis=2).min(axis=1) > 0
    left = Positions(*(field[goes_on] for field in children))
    answers, _ = solve(**left._asdict(), rules=rules, node_limit=node_limit, threads=threads)
    is_partner = (left.turn != left.landlord) & (turns[parents[goes_on]] != left.landlord)
    outcomes = np.ones(len(ids), np.int8)
    outcomes[goes_on] = np.where(is_partner, answers, -answers)
    return ids, offsets, outcomes


def after(
    counts: ArrayLike,
    moves: ArrayLike,
    *,
    landlord: ArrayLike | None = None,
    turn: ArrayLike = 0,
    last: ArrayLike | None = None,
    last_by: ArrayLike | None = None,
    rules: Rules | str,
) -> Positions:
    """Each position after its move, which is an action id. The rows are those of `estimate`.

    A move that goes out leaves a hand of zeros, and no call takes such a row.
    """
    hands, fields = _hands_and_fields(counts, landlord, turn, last, last_by)
    rows, ids = PositionRows(hands, fields, rules), converted(moves, "moves", np.int32)
    if ids.shape != (len(hands),):
        raise wrong_shape(ids, "moves", ArrayReason.ID_A_ROW)
    return Positions(*rows_after(rows, fields[:, 2], np.arange(len(hands), dtype=np.int64), ids, hands.shape[1]))


def argmax(values: ArrayLike, offsets: ArrayLike) -> NDArray[np.int64]:
    """For each row `values[offsets[i]:offsets[i + 1]]`, the index in `values` of its first largest entry."""
    return choose(_reals(values, "values"), _offsets(offsets), None)


def sample(logits: ArrayLike, offsets: ArrayLike, rng: np.random.Generator | int | None = None) -> NDArray[np.int64]:
    """As `argmax`, but drawn by the softmax of each row. `rng` may be a seed."""
    if not isinstance(rng, np.random.Generator):
        if rng is not None and not hasattr(rng, "__index__"):
            raise wrong_type("rng", EnvReason.GENERATOR, rng)
        rng = np.random.default_rng(None if rng is None else integer(rng, "rng", 0, 2**64 - 1))
    starts = _offsets(offsets)
    return choose(_reals(logits, "logits"), starts, rng.random(max(len(starts) - 1, 0)))


def playouts(
    counts: ArrayLike,
    *,
    landlord: ArrayLike | None = None,
    turn: ArrayLike = 0,
    last: ArrayLike | None = None,
    last_by: ArrayLike | None = None,
    rules: Rules | str,
    policy: Literal["random", "greedy", "learned"] = "random",
    seed: SupportsIndex = 0,
    threads: int = 1,
) -> tuple[NDArray[np.int8], NDArray[np.int32], NDArray[np.int32]]:
    """Plays each position to its end. The rows are those of `estimate`.

    Returns `(winners, doublings, lengths)`: the seat that went out, and from the position on, the bombs and rockets
    played and the moves made, with passes. "random" takes each legal move as often as any other, and "greedy" takes
    the greedy bot's. "learned" is the search bot's policy, and needs three hands that a deal can lead to. A row's
    result never depends on `threads`. With "random" it depends on the row's index and `seed`; the other two use no
    chance, and see only the mover's hand.
    """
    choice(policy, "policy", ("random", "greedy", "learned"))
    seed = integer(seed, "seed", 0, 2**64 - 1)
    threads = checked_threads(threads)
    rows = _positions(counts, landlord, turn, last, last_by, rules)
    results = np.empty(rows.count, np.int8), np.empty(rows.count, np.int32), np.empty(rows.count, np.int32)
    if policy == "learned":
        kernel = partial(policy_playouts.play_rows, shipped_networks(), rows, *results)
    else:
        kernel = partial(play_rows, rows, policy == "greedy", seed, *results)
    at_once = _PLAYOUTS_AT_ONCE[policy]
    run_slices(lambda: kernel, rows.count, threads=threads, most_rows=at_once)
    return results


def _positions(
    counts: ArrayLike,
    landlord: ArrayLike | None,
    turn: ArrayLike,
    last: ArrayLike | None,
    last_by: ArrayLike | None,
    rules: Rules | str,
) -> PositionRows:
    return PositionRows(*_hands_and_fields(counts, landlord, turn, last, last_by), rules)


def _hands_and_fields(
    counts: ArrayLike, landlord: ArrayLike | None, turn: ArrayLike, last: ArrayLike | None, last_by: ArrayLike | None
) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
    hands = converted(counts, "counts", np.uint8)
    if hands.shape == (0,):
        hands = hands.reshape(0, 2, 15)
    if hands.shape[1:] not in ((2, 15), (3, 15)):
        raise wrong_shape(hands, "counts", ArrayReason.POSITION_A_ROW)
    fields = np.empty((len(hands), 4), np.int32)
    for at, (name, values) in enumerate({"landlord": landlord, "turn": turn, "last": last, "last_by": last_by}.items()):
        if values is None:
            fields[:, at] = -1
        elif type(values) is int and 0 <= values <= NO_PLAY:  # NumPy's checks would cost more than a row does
            fields[:, at] = values
        else:
            column = converted(values, name, np.int32)
            if column.shape not in ((), (len(hands),)):
                raise ArgumentError(ArrayReason.ONE_OR_EACH(argument=name, rows=len(hands), shape=column.shape))
            if column.size:
                check_range(column, name, NO_PLAY)
            fields[:, at] = column
    return hands, fields


def _reals(values: ArrayLike, name: str) -> NDArray[np.floating[Any]]:
    array = real_array(values, name)
    if array.ndim != 1:
        raise wrong_shape(array, name, EnvReason.FLAT)
    return array if array.dtype == np.float32 else array.astype(np.float64, copy=False)


def _offsets(offsets: ArrayLike) -> NDArray[np.int64]:
    array = converted(offsets, "offsets", np.int64)
    if array.ndim != 1:
        raise wrong_shape(array, "offsets", EnvReason.FLAT)
    return array


def _rows(counts: ArrayLike) -> NDArray[np.uint8]:
    array = converted(counts, "counts", np.uint8)
    if array.shape == (0,):
        return array.reshape(0, 15)
    if array.ndim != 2:
        raise wrong_shape(array, "counts", ArrayReason.HAND_A_ROW)
    return array


def _last_ids(last: ArrayLike | None, rows: int) -> NDArray[np.int32] | None:
    if last is None:
        return None
    array = converted(last, "last", np.int32)
    if array.ndim > 1:
        raise wrong_shape(array, "last", ArrayReason.ID_A_ROW)
    return array if array.ndim else np.full(rows, array)
