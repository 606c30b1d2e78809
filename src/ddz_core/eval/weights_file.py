"""Weights files, and the evaluator's: a header, then some networks, packed as packing.pxd says."""

import os
import struct
import zlib
from functools import cache

from ddz_core.base.errors import DdzError, WeightsReason
from ddz_core.eval.weights import ARCHITECTURE, MOST_BYTES, Weights

PATH = os.path.join(os.path.dirname(__file__), "evaluator.bin")

_HEADER = struct.Struct("<8sIII")  # the mark, the CRC-32 of the architecture and of the numbers, and their size
_MARK = b"ddz-net3"


class Layout:
    """The files of one architecture, whose numbers have up to `most_bytes`."""

    def __init__(self, architecture: tuple[int, ...], most_bytes: int) -> None:
        self._architecture, self._most_bytes = zlib.crc32(repr(architecture).encode()), most_bytes

    def read(self, path: str) -> bytes:
        try:
            with open(path, "rb") as file:
                header, numbers = file.read(_HEADER.size), file.read(self._most_bytes + 1)
        except OSError as error:
            raise DdzError(WeightsReason.UNREADABLE(path=path, why=error.strerror)) from error
        if not header.startswith(_MARK):
            raise DdzError(WeightsReason.FORMAT(path=path))
        if len(header) < _HEADER.size:
            raise DdzError(WeightsReason.TOO_SHORT(path=path))
        _, architecture, _, size = _HEADER.unpack(header)
        if architecture != self._architecture:
            raise DdzError(WeightsReason.ARCHITECTURE(path=path))
        if len(numbers) != size:
            raise DdzError((WeightsReason.TOO_LONG if len(numbers) > size else WeightsReason.TOO_SHORT)(path=path))
        if header != self._header_of(numbers):
            raise DdzError(WeightsReason.CHECKSUM(path=path))
        return numbers

    def write(self, path: str, numbers: bytes) -> None:
        with open(path, "wb") as file:
            file.write(self._header_of(numbers) + numbers)

    def _header_of(self, numbers: bytes) -> bytes:
        return _HEADER.pack(_MARK, self._architecture, zlib.crc32(numbers), len(numbers))


LAYOUT = Layout(ARCHITECTURE, MOST_BYTES)


@cache
def shipped_weights() -> Weights:
    return Weights(LAYOUT.read(PATH))
