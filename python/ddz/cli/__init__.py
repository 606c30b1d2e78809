"""The `ddz` command."""

import sys
from contextlib import suppress
from typing import NoReturn

from ddz.cli import streams

FAILED = 1
BAD_INPUT = 2
LIMIT_REACHED = 3
INTERRUPTED = 130


def main() -> NoReturn:
    """Runs the command that `sys.argv` names, and exits."""
    try:
        streams.prepare()
        from ddz.cli.app import run  # here, so that Ctrl-C while it loads shows no traceback

        run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:  # the code itself couldn't be loaded, so nothing can be translated
        sys.exit(f"error: {error.strerror or error}")
    except MemoryError:
        sys.exit("error: out of memory")
    finally:
        with suppress(OSError, AttributeError):
            sys.stdout.flush()
    sys.exit(0)
