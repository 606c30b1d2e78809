"""A file's lines, in whichever encoding and with whichever line ends it was saved. It reads a block at a time."""

import codecs
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import ddz

MOST_CHARACTERS = 65_536  # of a line; a longer one is a bad row
_GIVE_UP = 256 * MOST_CHARACTERS  # a line this long ends the reading
_BLOCK = 32_768

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
    "\ufeff".encode("gb18030"): "gb18030",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive; save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel workbook; save the sheet as CSV",
    b"\x1f\x8b": "compressed with gzip; pipe it through zcat, and give - as the file",
}

_DAMAGE = "\udcff"  # stands for bytes that the encoding lacks; no valid text decodes to it
codecs.register_error("ddz.damage", lambda error: (_DAMAGE, getattr(error, "end", 0)))

_LINE_END = re.compile("\r\n|\r|\n")
_RUSSIAN_WORD = re.compile("[А-ЯЁ]?[а-яё]+|[А-ЯЁ]+|(?i:[вдктjqkatbrxdyzo]+)|[\xa0«»“”„‘’–—…№]")
_RUSSIAN_CARDS = re.compile("(?i:[вдктjqkatbrxdyzo]+)|\xa0")


class Line(NamedTuple):
    number: int
    text: str
    fault: str | None = None  # why it can't be read


def read_lines(read: Callable[[int], bytes], encoding: str | None = None) -> Iterator[list[Line]]:
    """The lines, as many at a time as have arrived. `read` returns up to that many bytes, and none at the end."""
    decoder = _Decoder(encoding)
    number, rest, dropped, after_return = 0, "", 0, False
    too_long = f"it has more than {MOST_CHARACTERS:,} characters"
    for block in _blocks(read):
        text = decoder.decode(block)
        skip = after_return and text.startswith("\n")
        after_return = text.endswith("\r") if text else after_return
        *whole, rest = _LINE_END.split(rest + text[skip:])
        if not block and (rest or dropped):
            whole.append(rest)
        lines = []
        for each in whole:
            number += 1
            if dropped or len(each) > MOST_CHARACTERS:
                lines.append(Line(number, "", too_long))
            else:
                lines.append(Line(number, each.lstrip("\ufeff"), decoder.fault if _DAMAGE in each else None))
            dropped = 0
        yield lines
        if len(rest) > MOST_CHARACTERS:
            rest, dropped = "", dropped + len(rest)
            if dropped > _GIVE_UP:
                raise ddz.ArgumentError(f"line {number + 1} goes on and on: {too_long}")


def _blocks(read: Callable[[int], bytes]) -> Iterator[bytes]:
    """The first has enough bytes for a byte-order mark, and the last is empty."""
    block = read(_BLOCK)
    while 0 < len(block) < 4 and (more := read(_BLOCK)):
        block += more
    while block:
        yield block
        block = read(_BLOCK)
    yield b""


class _Decoder:
    """Settles on an encoding at the first bytes that aren't ASCII, which the likely ones all extend."""

    def __init__(self, encoding: str | None) -> None:
        self._decoder: codecs.IncrementalDecoder | None = None
        self._is_first = True
        self._held = b""
        self.fault = "its encoding isn't clearly UTF-8, GB18030 or Windows-1251; name it with --encoding"
        if encoding is not None:
            self._settle(encoding)

    def _settle(self, encoding: str) -> None:
        self._decoder = codecs.getincrementaldecoder(encoding)("ddz.damage")
        self.fault = f"it has bytes that aren't {encoding}, the encoding of the file; if that is wrong, use --encoding"

    def decode(self, block: bytes) -> str:
        """An empty block is the end."""
        if self._is_first and self._decoder is None and (encoding := _from_the_start(block)):
            self._settle(encoding)
        self._is_first = False
        data, self._held = self._held + block, b""
        if self._decoder is None and not data.isascii():
            whole = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1 if block and len(data) < _BLOCK * 8 else len(data)
            if encoding := _guess([line for line in data[:whole].splitlines() if not line.isascii()]):
                self._settle(encoding)
            else:
                data, self._held = data[:whole], data[whole:]
        if self._decoder is None:
            return data.decode("ascii", "ddz.damage")
        try:
            return self._decoder.decode(data, final=not block)
        except UnicodeError as error:
            raise ddz.ArgumentError(f"it can't be decoded: {error}") from None


def _from_the_start(block: bytes) -> str | None:
    for start, what in _NOT_TEXT.items():
        if block.startswith(start):
            raise ddz.ArgumentError(f"it is {what}")
    for mark, encoding in _MARKS.items():
        if block.startswith(mark):
            return encoding
    even, odd = block[::2].count(0), block[1::2].count(0)
    if (even + odd) * 8 <= len(block):
        return None
    if min(even, odd) * 8 > max(even, odd):
        raise ddz.ArgumentError("it isn't text")
    return "utf-16-be" if even > odd else "utf-16-le"


def _guess(lines: list[bytes]) -> str | None:
    """The encoding of these lines, or None if that is in doubt. Most bytes are valid in both of the old ones."""
    if not lines:
        return None
    if _most([_DAMAGE not in line.decode("utf-8", "ddz.damage") for line in lines], 0.5):
        return "utf-8"
    sample = b"\n".join(lines)
    words = [word for word in re.findall(r"[^\W\d_]+|\W", sample.decode("cp1251", "ddz.damage")) if not word.isascii()]
    if all(map(_RUSSIAN_CARDS.fullmatch, words)):
        return "cp1251"
    russian = _most([bool(_RUSSIAN_WORD.fullmatch(word)) for word in words], 0.8)
    chinese = _most([_is_common(each) for each in sample.decode("gb18030", "ddz.damage") if not each.isascii()], 0.6)
    return None if russian == chinese else "cp1251" if russian else "gb18030"


def _most(truths: list[bool], share: float) -> bool:
    return sum(truths) >= share * len(truths)


def _is_common(character: str) -> bool:
    """Whether it is punctuation, a card's suit, or one of the 3,755 Chinese characters of GB2312's first level."""
    return character in "♠♥♦♣" or b"\xa1" <= character.encode("gb2312", "ignore") < b"\xd8"
