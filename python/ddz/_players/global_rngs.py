"""The global random generators, which a user's bot may draw from: those of `random`, NumPy and PyTorch."""

import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial

_ONE_AT_A_TIME = threading.RLock()
_bots_states: list[Callable[[], object]] = []  # each puts one generator where the bots left it


@contextmanager
def hosting() -> Iterator[None]:
    """For such bots' moves in the caller's process, whose generators are set aside. What they print is no result."""
    with _ONE_AT_A_TIME, redirect_stdout(sys.stderr):
        callers = _swap(_bots_states)
        try:
            yield
        finally:
            _bots_states[:] = _swap(callers)


def _swap(states: list[Callable[[], object]]) -> list[Callable[[], object]]:
    import numpy as np

    before: list[Callable[[], object]] = [
        partial(random.setstate, random.getstate()),
        partial(np.random.set_state, np.random.get_state(legacy=False)),
    ]
    if torch := sys.modules.get("torch"):
        before.append(partial(torch.set_rng_state, torch.get_rng_state()))
        if torch.cuda.is_initialized():
            before.append(partial(torch.cuda.set_rng_state_all, torch.cuda.get_rng_state_all()))
    for restore in states:
        restore()
    return before


def seed_generators(seed: int) -> None:
    import numpy as np

    random.seed(seed)
    np.random.seed(seed % 2**32)
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed)
