"""The `ddz` command."""

import atexit
import gc
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from ddz.cli import streams

FAILED = 1
BAD_INPUT = 2
LIMIT_REACHED = 3
INTERRUPTED = 130


def main() -> NoReturn:
    """Runs the command that `sys.argv` names, and exits."""
    try:
        atexit.register(_keep_exit_status)  # first, so that it runs last
        streams.prepare()
        with _loading():
            from ddz.cli.app import run  # here, so that Ctrl-C while it loads shows no traceback
        run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:  # the code itself couldn't be loaded, so nothing can be translated
        sys.exit(f"error: {error.strerror or error}")
    except MemoryError:
        sys.exit("error: out of memory")
    finally:
        _flush()
    sys.exit(0)


@contextmanager
def _loading() -> Iterator[None]:
    """Modules leave no garbage, yet searching them for it, while they load and at exit, is a tenth of a short run."""
    if "ddz.cli.app" in sys.modules:
        yield
        return
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()


def _flush() -> None:
    with suppress(OSError, AttributeError):
        sys.stdout.flush()


def _keep_exit_status() -> None:
    """While Python frees its modules it has no signal handlers, and a late Ctrl-C would kill it."""
    _flush()  # it may wait on a full pipe, so Ctrl-C must still work here
    signal.signal(signal.SIGINT, signal.SIG_IGN)
