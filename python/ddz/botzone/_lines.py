"""The protocol's lines of JSON, their limits, and the values in them."""

import json
from contextlib import suppress
from typing import Any

from ddz._formats.json_depth import nests_deeper
from ddz.botzone._reasons import BotzoneReason
from ddz.compat._bids import TOP_BID
from ddz_core.base.errors import RecordError
from ddz_core.plays.hand import Hand

KEEP_RUNNING = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"
MOST_BYTES = 1 << 18
MOST_DEPTH = 32
CARD_IDS = range(54)
_MOST_CARDS = 20


def read_object(line: str | bytes) -> dict[str, Any]:
    if len(line) > MOST_BYTES:
        raise RecordError(BotzoneReason.TOO_LONG(most=MOST_BYTES))
    text = (line if isinstance(line, str) else line.decode(errors="replace")).lstrip("\ufeff")
    if nests_deeper(text, MOST_DEPTH):
        raise RecordError(BotzoneReason.TOO_DEEP(most=MOST_DEPTH))
    try:
        found = json.loads(text)
    except ValueError:
        found = None
    if not isinstance(found, dict):
        raise RecordError(BotzoneReason.NOT_JSON(text=text.strip()[:100]))
    return found


def field_of(message: object, field: str) -> Any:
    if not isinstance(message, dict) or field not in message:
        raise RecordError(BotzoneReason.LACKS(field=field))
    return message[field]


def read_list(value: object, field: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise RecordError(BotzoneReason.NOT_A_LIST(field=field))
    return list(value)


def read_ids(value: object, field: str) -> list[int]:
    """The judges take false and true for 0 and 1, and pass them on."""
    if (
        not isinstance(value, list | tuple)
        or len(value) > _MOST_CARDS
        or not all(isinstance(card, int) and card in CARD_IDS for card in value)
        or len(set(value)) < len(value)
    ):
        raise RecordError(BotzoneReason.BAD_CARDS(field=field))
    return [int(card) for card in value]


def read_number(value: object, field: str, low: int, high: int) -> int:
    if not isinstance(value, int) or not low <= value <= high:
        raise RecordError(BotzoneReason.BAD_NUMBER(field=field, low=low, high=high))
    return int(value)


def read_bid(value: Any, field: str) -> int:
    """The judge takes whatever `int` does, such as "1" and 1.0."""
    with suppress(TypeError, ValueError, OverflowError):
        value = int(value)
    return read_number(value, field, 0, TOP_BID)


def take(ids: list[int], held: list[int]) -> Hand:
    """Removes the ids from `held`, and gives their cards."""
    for card in ids:
        if card not in held:
            raise RecordError(BotzoneReason.NOT_HELD(id=card))
        held.remove(card)
    return Hand.from_ids(ids)
