"""Reads cards as people type them. Text as we print it never gets here: the core reads that itself."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ddz_core.base.enums import LETTERS, Rank
from ddz_core.base.errors import NotationError
from ddz_core.plays import card_numbers, spellings
from ddz_core.plays.errors import NotationReason, NotationRule
from ddz_core.plays.spellings import CARDS, COLOURLESS_JOKERS, JOKER_WORDS, any_of

MAX_LENGTH = 1000

_LOOKALIKES = {"T": NotationRule.LATIN_T, "B": NotationRule.LATIN_B}

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PUNCTUATION = str.maketrans("‐‑‒–—―−、､【】。｡", "-------,,[]..", spellings.IGNORED)
_SUIT_NAME = re.compile(any_of(spellings.SUIT_NAMES))

_CARD = re.compile(any_of(CARDS))
_CARD_OR_COLOURLESS = re.compile(any_of([*CARDS, *COLOURLESS_JOKERS]), re.IGNORECASE)
_JOKER_NAME = re.compile(rf"({any_of(spellings.JOKER_COLOURS)})[\s_-]+({any_of(spellings.JOKER_NOUNS)})", re.IGNORECASE)
_SUITED = re.compile("[{0}]({1})|({1})[{0}]".format(spellings.SUIT_LETTERS, any_of(spellings.RANKS)))
_BRACKETED_JOKER = re.compile(rf"\(({any_of(spellings.BRACKETED_JOKERS)})\)", re.IGNORECASE)
# "to" is two tens only inside a longer run of cards.
_UP_TO = re.compile(r"(?<=\w)\s++to\s++(?=\w)|(?:(?<=\b[3-9JQKA])|(?<=\b10))to(?=(?:10|[3-9JQKA])\b)", re.IGNORECASE)
_OR = re.compile(r"\w\s++or\s++\w")
_TIMES = re.compile(r"(?!X)(10|[A-Z\d])x([234])")
_ANY_WORD = re.compile(r"[^][(){}\s,+-]+")
_OUR_LETTERS = re.compile(rf"[][{LETTERS}10 ,+-]*")
_CYRILLIC = re.compile("[А-ЯЁ]")
_JOKER_NAMES = {"B": "小王", "R": "大王"}  # which mean the same beside any other spelling


class _Word(NamedTuple):
    """What stands between two separators."""

    text: str
    spellings: list[str]

    @property
    def letters(self) -> str:
        return JOKER_WORDS.get(self.text) or "".join(CARDS[spelling] for spelling in self.spellings)


def read(text: str, joker: str | None = None) -> list[list[int]]:
    """The ranks on each side of a `+`: no list for a pass, else one or two.

    `joker` is the letter that a joker without a colour stands for: that of a hand that holds just one.
    """
    if len(text) > MAX_LENGTH:
        raise NotationError(NotationReason.TOO_LONG(length=len(text), most=MAX_LENGTH))
    clean = _cleaned(text)
    if clean.upper() in spellings.PASSES:
        return []
    try:
        parts = _parts(clean, joker)
    except NotationError as error:
        raise NotationError(NotationReason.UNREADABLE(text=text, rule=error.message)) from None
    ranks = [[LETTERS.index(letter) for word in part for letter in word.letters] for part in parts]
    if len(ranks) <= 2:
        return ranks
    # Each kicker has a + of its own, and the body stands at one end.
    body, *kickers = ranks if len(ranks[0]) >= len(ranks[-1]) else reversed(ranks)
    return [body, [rank for kicker in kickers for rank in kicker]]


def check_alphabets(texts: Iterable[object]) -> None:
    """Refuses the cards of one position if some are in Cyrillic and others have a Latin T or B."""
    short = [text for text in texts if isinstance(text, str) and len(text) <= MAX_LENGTH]
    if _CYRILLIC.search(" ".join(short).upper()):
        words: list[_Word] = []
        for text in short:
            with suppress(NotationError):
                words += [word for part in _parts(_cleaned(text), None) for word in part]
        try:
            _check_alphabets(words)
        except NotationError as error:
            raise NotationError(NotationReason.UNREADABLE(text=" ".join(short), rule=error.message)) from None


def _cleaned(text: str) -> str:
    clean = unicodedata.normalize("NFC", text).translate(_FULL_WIDTH).translate(_PUNCTUATION).strip()
    return clean[:-1].rstrip() if clean.endswith(".") and len(clean) > 1 else clean


def _parts(text: str, joker: str | None) -> list[list[_Word]]:
    if not _OUR_LETTERS.fullmatch(text):
        if _OR.search(text):
            raise NotationError(NotationRule.OR())
        if times := _TIMES.search(text):
            raise NotationError(NotationRule.TIMES(word=times[0], rank=times[1], times=times[2]))
        text = _BRACKETED_JOKER.sub(lambda name: _JOKER_NAMES[spellings.BRACKETED_JOKERS[name[1].upper()]], text)
        text = _UP_TO.sub(spellings.UP_TO[0], text)
        text = _JOKER_NAME.sub(r"\1\2", _SUIT_NAME.sub("", text))
        text = _without_suit_letters(text.upper()) or _with_big_joker(_with_colours(text, joker).upper())
    if numbered := card_numbers.read_parts(re.split(f"[+{spellings.WITH}]", text)):
        text = "+".join(numbered)
    elif not text.isascii() or "~" in text or "ROCKET" in text:
        from ddz_core.plays import chinese_phrases  # its patterns take long to compile

        if chinese_phrases.is_spoken(text) and not card_numbers.is_list(text):
            text = chinese_phrases.plain(text)
    parts = [_words(part.strip()) for part in text.split("+")]
    if len(parts) > 1 and not all(parts):
        raise NotationError(NotationRule.ONE_PLUS())
    words = [word for part in parts for word in part]
    _check_joker_words(words)
    _check_alphabets(words)
    _check_ranges(text)
    return parts


def _without_suit_letters(text: str) -> str | None:
    """None unless it has two or more words, and each is a rank with a suit's letter, or a joker."""
    words = _ANY_WORD.findall(text)
    suited = [word for word in words if _SUITED.fullmatch(word)]
    if len(words) < 2 or not all(word in suited or word in spellings.JOKERS or word in JOKER_WORDS for word in words):
        return None
    is_unsure = set(suited) <= {"CJ"} or (set(suited) == {"SJ"} and len(suited) < len(words))
    if is_unsure or (len(suited) == 1 and ("D" in suited[0] or min(map(len, words)) == 1)):
        return None  # CJ, SJ and D are jokers too
    if "SJ" in words and "BJ" in words:
        raise NotationError(NotationRule.SPADE_OR_JOKER())
    if "CJ" in words and "BJ" in words and "RJ" not in words:
        raise NotationError(NotationRule.CLUB_OR_JOKER())
    bare = _ANY_WORD.sub(lambda word: _SUITED.sub(r"\1\2", word[0]) if word[0] in suited else word[0], text)
    return bare.replace("-", " ")


def _with_big_joker(text: str) -> str:
    """Beside SJ, the small joker, BJ is the big one."""
    if "SJ" not in _ANY_WORD.findall(text):
        return text
    return _ANY_WORD.sub(lambda word: "RJ" if word[0] == "BJ" else word[0], text)


def _with_colours(text: str, joker: str | None) -> str:
    """One spelling in both letter cases is both jokers. Any other joker without a colour is `joker`."""
    found = [
        card
        for card in _CARD_OR_COLOURLESS.finditer(text)
        if card[0].upper() in COLOURLESS_JOKERS or (card[0].upper() in spellings.JOKERS and len(card[0]) == 1)
    ]
    if not found:
        return text
    if _are_both_jokers(text, found):
        letters = "BR"
    else:
        found = [card for card in found if card[0].upper() in COLOURLESS_JOKERS]
        if len(found) > (joker is not None):
            raise NotationError(NotationRule.COLOURLESS_JOKER())
        letters = (joker or "") * len(found)
    for card, letter in zip(reversed(found), letters, strict=True):
        text = text[: card.start()] + _JOKER_NAMES[letter] + text[card.end() :]
    return text


def _are_both_jokers(text: str, found: list[re.Match[str]]) -> bool:
    if len(found) != 2 or any(text[card.start() :][:2].upper() in JOKER_WORDS for card in found):
        return False
    first, second = found
    if first[0] == second[0] or first[0].upper() != second[0].upper():
        return False
    # Other letters count only side by side, or a word such as "Bob" would be cards.
    return first[0].upper() in ("X", *COLOURLESS_JOKERS) or not _ANY_WORD.search(text, first.end(), second.start())


def _words(text: str) -> list[_Word]:
    if not card_numbers.is_list(text):
        return [_word(word) for word in re.findall(r"[^\s,-]+", text)]
    items = re.findall(r"[^\s,]+", text[1:-1])
    for item in items:
        if item not in JOKER_WORDS and len(CARDS.get(item, "")) != 1:
            raise NotationError(NotationRule.LIST_ITEM(item=item))
    return [_word(item) for item in items]


def _word(text: str) -> _Word:
    if text in JOKER_WORDS:
        return _Word(text, [])
    unknown = _CARD.sub("", text)[:1]
    if unknown == "1":
        raise NotationError(NotationRule.LONE_ONE())
    if unknown:
        values = {"character": unknown, "letters": " ".join(LETTERS)}
        if unknown.isascii() or (unknown >= "\u4e00" and unknown.isalpha()):  # which looks like no other
            raise NotationError(NotationRule.NOT_A_CARD(**values))
        name = unicodedata.name(unknown, f"U+{ord(unknown):04X}")
        raise NotationError(NotationRule.NOT_A_CARD_NAMED(**values, name=name))
    return _Word(text, _CARD.findall(text))


def _check_joker_words(words: list[_Word]) -> None:
    if len(words) > 1 and all(len(word.letters) == 1 for word in words):
        return
    for word in words:
        if word.text in JOKER_WORDS:
            rule = NotationRule.BLACK_JOKER_WORD if word.letters == "B" else NotationRule.RED_JOKER_WORD
            raise NotationError(rule(word=word.text))


def _check_alphabets(words: list[_Word]) -> None:
    typed = [spelling for word in words for spelling in word.spellings]
    if any(_CYRILLIC.match(spelling) for spelling in typed):
        for letter, rule in _LOOKALIKES.items():
            if letter in typed:
                raise NotationError(rule())


def _check_ranges(text: str) -> None:
    for word in re.split(r"[\s,]+", re.sub(r"\s*-[\s-]*", "-", text)):
        sides = word.split("-")
        if len(sides) != 2 or _CARD.sub("", word) != "-":
            continue
        first, second = ("".join(CARDS[card] for card in _CARD.findall(side)) for side in sides)
        width = len(first)
        if len(set(first)) == len(set(second)) == 1 and len(second) == width:
            low, high = sorted(LETTERS.index(end[0]) for end in (first, second))
            if high - low + 1 >= spellings.SHORTEST_CHAIN.get(width, 99) and high - low > 1 and high <= Rank.ACE:
                ends, chain = (
                    "".join(letter * width for letter in letters)
                    for letters in (LETTERS[low] + LETTERS[high], LETTERS[low : high + 1])
                )
                rule = NotationRule.RANGE if width == 1 else NotationRule.RANGE_OF_GROUPS
                raise NotationError(rule(word=word, ends=ends, straight=chain))
