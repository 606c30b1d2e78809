"""Reads a source that may block on a thread of its own, so that an ordered map needn't wait for it."""

import threading
from collections.abc import Iterable, Iterator
from queue import Empty, Queue

from ddz._parallel.chunks import Item
from ddz._parallel.errors import starting_workers
from ddz._parallel.ordered_map import MOST_A_CHUNK, Pause


def as_they_arrive(items: Iterable[Item]) -> Iterator[Item | Pause]:
    """The items of a source that may block, such as a pipe, with a PAUSE for each moment without one."""
    arrived: Queue[list[Item] | Exception] = Queue(MOST_A_CHUNK)

    def fetch() -> None:
        try:
            for item in items:
                arrived.put([item])
            arrived.put([])
        except Exception as error:
            arrived.put(error)

    with starting_workers():
        threading.Thread(target=fetch, daemon=True).start()
    while True:
        try:
            got = arrived.get(timeout=0.02)
        except Empty:
            yield Pause.PAUSE
            continue
        if isinstance(got, Exception):
            raise got
        if not got:
            return
        yield got[0]
