"""Ranks as numbers, as programs write them: `3 11 12`, or DouZero's `[3, 17, 20]`."""

import re
from collections.abc import Sequence

from ddz_core.base.errors import NotationError
from ddz_core.plays.errors import NotationRule
from ddz_core.plays.spellings import NUMBERS

_BY_TEXT = {str(number): number for number in NUMBERS}
_LIST = re.compile(r"\[(.*)\]|\((.*)\)|\{(.*)\}", re.DOTALL)
_SURE = frozenset(range(11, 18))  # no run of letters has these
_DOUZERO_JOKERS = frozenset({20, 30})


def is_list(text: str) -> bool:
    return _LIST.fullmatch(text) is not None


def numbers_in(text: str) -> list[int] | None:
    text = text.strip()
    words = re.findall(r"[^\s,，、'\"-]+", text[1:-1] if is_list(text) else text)
    return [_BY_TEXT[word] for word in words] if all(word in _BY_TEXT for word in words) else None


def letters_of(texts: Sequence[str], is_douzero: bool = False) -> list[str] | None:
    """The cards of each of some texts that number them in one way, such as the hands of a deal.

    None unless all are lists of numbers, and one has a number that our letters can't spell.
    """
    lists = []
    for text in texts:
        if (numbers := numbers_in(text)) is None:
            return None
        lists.append(numbers)
    every = [number for numbers in lists for number in numbers]
    is_sure = any(
        (is_list(text.strip()) and _DOUZERO_JOKERS.intersection(numbers))
        or ((is_list(text.strip()) or len(numbers) > 1) and _SURE.intersection(numbers))
        for text, numbers in zip(texts, lists, strict=True)
    )
    if not is_sure:
        return None
    if 2 in every and 15 in every:
        raise NotationError(NotationRule.TWO_TWOS())
    letters = NUMBERS
    is_in_order = 15 in every or 16 in every
    if _DOUZERO_JOKERS.intersection(every) or (not is_in_order and (is_douzero or every.count(17) > 1)):
        letters = NUMBERS | {17: "2"}
    elif 17 in every and not is_in_order:
        raise NotationError(NotationRule.SEVENTEEN())
    return [" ".join(letters[number] for number in numbers) for numbers in lists]


def read_parts(parts: Sequence[str]) -> list[str] | None:
    """As `letters_of`, for the sides of a `+`. It refuses a list that could be either letters or numbers."""
    if letters := letters_of(parts):
        return letters
    numbers = numbers_in(" ".join(parts))
    if numbers is None or len(numbers) == len(parts):
        return None
    if _SURE.intersection(numbers):
        return letters_of([f"[{part}]" for part in parts])
    if jokers := sorted(_DOUZERO_JOKERS.intersection(numbers)):
        raise NotationError(
            NotationRule.JOKER_NUMBER(number=jokers[0], joker=NUMBERS[jokers[0]], cards=f"{jokers[0] // 10}T")
        )
    return None
