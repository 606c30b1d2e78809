"""Weights files, and the evaluator's: a header, then a network's 16-bit numbers, little-endian."""

import os
import struct
import sys
import zlib
from array import array
from functools import cache

from ddz_core.base.errors import DdzError, WeightsReason
from ddz_core.eval.weights import ARCHITECTURE, WEIGHT_BYTES, Weights

PATH = os.path.join(os.path.dirname(__file__), "evaluator.bin")

_HEADER = struct.Struct("<8sII")  # the mark, and the CRC-32 of the architecture and of the numbers
_MARK = b"ddz-net2"


def _swapped(numbers: bytes) -> bytes:
    """From the file's byte order to this machine's, or back."""
    if sys.byteorder == "little":
        return numbers
    words = array("h", numbers)
    words.byteswap()
    return words.tobytes()


class Layout:
    """The files of one architecture, whose numbers have `size` bytes."""

    def __init__(self, architecture: tuple[int, ...], size: int) -> None:
        self._architecture, self._size = zlib.crc32(repr(architecture).encode()), size

    def read(self, path: str) -> bytes:
        try:
            with open(path, "rb") as file:
                header, numbers, extra = file.read(_HEADER.size), file.read(self._size), file.read(1)
        except OSError as error:
            raise DdzError(WeightsReason.UNREADABLE(path=path, why=error.strerror)) from error
        if not header.startswith(_MARK):
            raise DdzError(WeightsReason.FORMAT(path=path))
        if len(header) == _HEADER.size and _HEADER.unpack(header)[1] != self._architecture:
            raise DdzError(WeightsReason.ARCHITECTURE(path=path))
        if len(numbers) < self._size or extra:
            raise DdzError((WeightsReason.TOO_LONG if extra else WeightsReason.TOO_SHORT)(path=path))
        if header != self._header_of(numbers):
            raise DdzError(WeightsReason.CHECKSUM(path=path))
        return _swapped(numbers)

    def write(self, path: str, weights: bytes) -> None:
        numbers = _swapped(weights)
        with open(path, "wb") as file:
            file.write(self._header_of(numbers) + numbers)

    def _header_of(self, numbers: bytes) -> bytes:
        return _HEADER.pack(_MARK, self._architecture, zlib.crc32(numbers))


_EVALUATOR = Layout(ARCHITECTURE, WEIGHT_BYTES)
read_weights, write_weights = _EVALUATOR.read, _EVALUATOR.write


@cache
def shipped_weights() -> Weights:
    return Weights(read_weights(PATH))
