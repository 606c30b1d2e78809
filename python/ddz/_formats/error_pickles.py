"""Errors, their messages and their reasons, as pickles store them."""

from contextlib import suppress
from typing import Any

from ddz._formats.pickles import loader
from ddz._formats.reason_index import all_reasons, loaded_reasons
from ddz_core.base.arguments import wrong_type
from ddz_core.base.errors import DdzError, GeneralReason, Message, Reason, rebuilt
from ddz_core.base.reasons import Wanted


@loader("Reason")
def _reason(value: str) -> Reason:
    """One from a later release is "other"."""
    if not isinstance(value, str):
        raise wrong_type("reason", Wanted.STRING, value)
    known = next((reason for reason in loaded_reasons() if reason == value), None)
    return known or next((reason for reason in all_reasons() if reason == value), GeneralReason.OTHER)


@loader("Message")
def _message(reason: str, values: dict[str, Any], text: str) -> Message:
    """It keeps its text if this release lacks the reason, or can't fill the template with these values."""
    message = _reason(reason)(**values)
    if message.reason == reason:
        with suppress(LookupError, TypeError, ValueError):
            str(message)
            return message
    return GeneralReason.OTHER(**{name: value for name, value in values.items() if name != "cause"} | {"text": text})


@loader("DdzError")
def _error(cls: type[DdzError], args: tuple[object, ...], message: Message) -> DdzError:
    if not issubclass(cls, DdzError) or not isinstance(message, Message):
        raise TypeError("it needs a class of error and a message")
    return rebuilt(cls, args, message)
