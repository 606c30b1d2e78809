"""Work for other processes, in a module that a spawned process can import."""

import os
import time

import ddz
from support.positions import leads


def endless_at_none(item, checkpoint):
    while item is None:
        checkpoint()
        time.sleep(0.001)
    return item


def die(_item, _checkpoint):
    os._exit(1)


def solve_and_play(jobs):
    """With positions that take long enough to be shared out."""
    positions = leads(60, (17, 17))
    solutions = list(ddz.solve_many(positions, shortest=True, node_limit=20_000, jobs=jobs))
    ours = ddz.arena.run(["greedy", "random"], deals=20, jobs=jobs)
    theirs = ddz.arena.run([lambda view: view.legal_moves()[0], "random"], deals=2, jobs=jobs)
    return solutions, ours, theirs
