"""Reads cards as people type them. Text as we print it never gets here: the core reads that itself."""

import re
import unicodedata
from typing import NamedTuple

from ddz._formats.notation_reasons import NotationReason, NotationRule
from ddz_core.base.enums import LETTERS, Rank
from ddz_core.base.errors import NotationError

MAX_LENGTH = 1000

_PASSES = frozenset({"PASS", "P", "过", "不要", "要不起", "不出", "ПАС"})

# Each spelling, in capitals, and its cards in our letters.
_SPELLINGS = {
    **{letter: letter for letter in LETTERS},
    **dict.fromkeys(["10", "1O", "0", "O"], "T"),
    **dict.fromkeys(["В", "ВАЛЕТ"], "J"),
    **dict.fromkeys(["Д", "ДАМА"], "Q"),
    **dict.fromkeys(["К", "КОРОЛЬ"], "K"),
    **dict.fromkeys(["Т", "ТУЗ"], "A"),
    **dict.fromkeys(["X", "Y", "BLACKJOKER", "小王", "ЧЕРНЫЙДЖОКЕР", "ЧЁРНЫЙДЖОКЕР"], "B"),
    **dict.fromkeys(["D", "Z", "REDJOKER", "大王", "КРАСНЫЙДЖОКЕР"], "R"),
    "王炸": "BR",
}
_JOKER_WORDS = {"BJ": "B", "RJ": "R", "CJ": "R"}
_LOOKALIKES = {"T": NotationRule.LATIN_T, "B": NotationRule.LATIN_B}

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_IGNORED = "♠♥♦♣♤♡♢♧\ufe0e\ufe0f\ufeff'\"`‘’“”„«»「」『』"
_PUNCTUATION = str.maketrans("‐‑‒–—―−、､【】", "-------,,[]", _IGNORED)

_CARD = re.compile("|".join(sorted(_SPELLINGS, key=len, reverse=True)))
_JOKER_NAME = re.compile(r"(BLACK|RED|ЧЕРНЫЙ|ЧЁРНЫЙ|КРАСНЫЙ)[\s_-]+(JOKER|ДЖОКЕР)")
_COLOURLESS_JOKER = re.compile("(?<!BLACK)(?<!RED)JOKER|(?<!НЫЙ)ДЖОКЕР|(?<![大小])王(?!炸)")
_LIST = re.compile(r"\[(.*)\]|\((.*)\)|\{(.*)\}", re.DOTALL)
_CYRILLIC = re.compile("[А-ЯЁ]")


class _Word(NamedTuple):
    """What stands between two separators."""

    text: str
    spellings: list[str]

    @property
    def letters(self) -> str:
        return _JOKER_WORDS.get(self.text) or "".join(_SPELLINGS[spelling] for spelling in self.spellings)


def read(text: str) -> list[list[int]]:
    """The ranks on each side of a `+`: no list for a pass, else one or two."""
    if len(text) > MAX_LENGTH:
        raise NotationError(NotationReason.TOO_LONG(length=len(text), most=MAX_LENGTH))
    clean = unicodedata.normalize("NFC", text).translate(_FULL_WIDTH).translate(_PUNCTUATION).upper().strip()
    if clean in _PASSES:
        return []
    try:
        parts = _parts(clean)
    except NotationError as error:
        raise NotationError(NotationReason.UNREADABLE(text=text, rule=error.message)) from None
    return [[LETTERS.index(letter) for word in part for letter in word.letters] for part in parts]


def _parts(text: str) -> list[list[_Word]]:
    text = _JOKER_NAME.sub(r"\1\2", text)
    if _COLOURLESS_JOKER.search(text):
        raise NotationError(NotationRule.COLOURLESS_JOKER())
    parts = [_words(part.strip()) for part in text.split("+")]
    if len(parts) > 2 or (len(parts) == 2 and not all(parts)):
        raise NotationError(NotationRule.ONE_PLUS())
    words = [word for part in parts for word in part]
    _check_joker_words(words)
    _check_alphabets(words)
    _check_ranges(text)
    return parts


def _words(text: str) -> list[_Word]:
    listed = _LIST.fullmatch(text)
    if not listed:
        return [_word(word) for word in re.findall(r"[^\s,-]+", text)]
    items = re.findall(r"[^\s,]+", text[1:-1])
    for item in items:
        if item not in _JOKER_WORDS and len(_SPELLINGS.get(item, "")) != 1:
            raise NotationError(NotationRule.LIST_ITEM(item=item))
    return [_word(item) for item in items]


def _word(text: str) -> _Word:
    if text in _JOKER_WORDS:
        return _Word(text, [])
    unknown = _CARD.sub("", text)[:1]
    if unknown == "1":
        raise NotationError(NotationRule.LONE_ONE())
    if unknown:
        values = {"character": unknown, "letters": " ".join(LETTERS)}
        if unknown.isascii():
            raise NotationError(NotationRule.NOT_A_CARD(**values))
        name = unicodedata.name(unknown, f"U+{ord(unknown):04X}")
        raise NotationError(NotationRule.NOT_A_CARD_NAMED(**values, name=name))
    return _Word(text, _CARD.findall(text))


def _check_joker_words(words: list[_Word]) -> None:
    if len(words) > 1 and all(len(word.letters) == 1 for word in words):
        return
    for word in words:
        if word.text in _JOKER_WORDS:
            rule = NotationRule.BLACK_JOKER_WORD if word.letters == "B" else NotationRule.RED_JOKER_WORD
            raise NotationError(rule(word=word.text))


def _check_alphabets(words: list[_Word]) -> None:
    spellings = [spelling for word in words for spelling in word.spellings]
    if any(_CYRILLIC.match(spelling) for spelling in spellings):
        for letter, rule in _LOOKALIKES.items():
            if letter in spellings:
                raise NotationError(rule())


def _check_ranges(text: str) -> None:
    for word in re.split(r"[\s,]+", re.sub(r"\s*-[\s-]*", "-", text)):
        ends = [_SPELLINGS.get(end, "") for end in word.split("-")]
        if [len(end) for end in ends] == [1, 1]:
            low, high = sorted(LETTERS.index(end) for end in ends)
            if high - low >= 4 and high <= Rank.ACE:
                raise NotationError(
                    NotationRule.RANGE(word=word, ends=LETTERS[low] + LETTERS[high], straight=LETTERS[low : high + 1])
                )
