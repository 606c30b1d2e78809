"""The evaluator's weights file: a header, then the network's 16-bit numbers, little-endian."""

import os
import struct
import sys
import zlib
from array import array
from functools import cache

from ddz_core.base.errors import DdzError
from ddz_core.search.engine import WEIGHT_BYTES, Evaluator

PATH = os.path.join(os.path.dirname(os.path.dirname(__file__)), "evaluator.bin")

_HEADER = struct.Struct("<8sI")  # the mark, and the CRC-32 of the numbers
_MARK = b"ddz-net1"


def _swapped(numbers: bytes) -> bytes:
    """From the file's byte order to this machine's, or back."""
    if sys.byteorder == "little":
        return numbers
    words = array("h", numbers)
    words.byteswap()
    return words.tobytes()


def read_weights(path: str) -> bytes:
    def damaged(cause: str) -> DdzError:
        return DdzError(f"the evaluator's weights, {path}, {cause}; install ddz again")

    try:
        with open(path, "rb") as file:
            header, numbers, extra = file.read(_HEADER.size), file.read(WEIGHT_BYTES), file.read(1)
    except OSError as error:
        raise damaged(f"can't be read ({error.strerror})") from error
    if not header.startswith(_MARK):
        raise damaged("are not in the format of this release")
    if len(numbers) < WEIGHT_BYTES or extra:
        raise damaged(f"are too {'long' if extra else 'short'}")
    if header != _HEADER.pack(_MARK, zlib.crc32(numbers)):
        raise damaged("don't match their checksum")
    return _swapped(numbers)


def write_weights(path: str, weights: bytes) -> None:
    numbers = _swapped(weights)
    with open(path, "wb") as file:
        file.write(_HEADER.pack(_MARK, zlib.crc32(numbers)) + numbers)


@cache
def evaluator() -> Evaluator:
    return Evaluator(read_weights(PATH))
