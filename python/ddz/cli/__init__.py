"""The `ddz` command."""

import io
import sys
from typing import NoReturn

BAD_INPUT = 2
LIMIT_REACHED = 3
INTERRUPTED = 130


def main() -> NoReturn:
    """Runs the command that `sys.argv` names, and exits."""
    for stream, errors in (sys.stdin, "replace"), (sys.stdout, "backslashreplace"):
        if isinstance(stream, io.TextIOWrapper):  # its encoding may lack Russian or Chinese
            stream.reconfigure(errors=errors)
    try:
        _run()
    except OSError as error:
        sys.exit(f"error: {error.strerror or error}")
    except MemoryError:
        sys.exit("error: out of memory")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    sys.exit(0)


def _run() -> None:
    import click  # here, so that Ctrl-C while they load shows no traceback

    from ddz.cli.app import app

    try:
        app(prog_name="ddz", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        sys.exit(BAD_INPUT)
    except click.Abort:
        sys.exit(INTERRUPTED)
