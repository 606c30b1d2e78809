"""The library's errors and notes, as the command line prints them."""

from ddz_core.base.errors import DdzError, Message


def explain(what: DdzError | Message) -> str:
    """The line for an error or a note, without "error:" or "note:" before it."""
    return str(what)
