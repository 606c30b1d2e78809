"""Bytes that someone has sent."""

import json

from ddz._formats.file_reasons import FileReason
from ddz._formats.json_rows import decoded
from ddz_core.base.errors import ArgumentError


def json_object(content: bytes) -> dict[str, object]:
    """As a row of JSON Lines is read: no key twice, no deep nesting, and no NaN."""
    try:
        value = decoded(content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError as error:
        raise ArgumentError(FileReason.UNDECODABLE(encoding=error.encoding)) from None
    if not isinstance(value, dict):
        raise ArgumentError(FileReason.NOT_AN_OBJECT())
    return value
