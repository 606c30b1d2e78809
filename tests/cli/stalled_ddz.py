"""`ddz`, with a solver that never finishes a whole deal: it reports progress, and waits for its time limit.

The tests of Ctrl-C and of progress run this as a script, so that they hold however fast the real solver gets.
"""

import math
import time

import ddz
from ddz.cli import main


def stalling(search):
    def call(solver, position, *, time_limit=None, progress=None, **options):
        if sum(map(len, position.hands)) < 54:
            return search(solver, position, time_limit=time_limit, progress=progress, **options)
        started = time.monotonic()
        while (seconds := time.monotonic() - started) < (math.inf if time_limit is None else time_limit):
            time.sleep(0.05)
            if progress:
                progress(ddz.Progress(seconds=seconds, nodes=1234, moves_done=0, moves_total=9))
        return search(solver, position, time_limit=0, **options)

    return call


# Not under the guard, since a worker that isn't forked imports this file.
ddz.Solver.solve, ddz.Solver.analyze = stalling(ddz.Solver.solve), stalling(ddz.Solver.analyze)

if __name__ == "__main__":
    main()
