"""The one tokeniser for the text around cards. In one pass, it takes the longest word that it knows."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ddz._notation.vocabulary import HANDICAP, IDLE, LEVEL, ROUND, STRUCK_OUT, TAG_OF_WORD, Tag, folded
from ddz_core.base.errors import NotationError
from ddz_core.plays import spellings
from ddz_core.plays.hand import Hand

# An atom is a run of letters or of digits, one Chinese character, or one mark. Words are made of whole atoms.
_ATOM = re.compile(
    rf"""(?P<space>[ {spellings.IGNORED}*_\x1a]++)"""
    r"|(?P<aside>\((?:[^()]|\([^()]*+\))*+\)|\[[^][]*+\])"
    rf"|(?P<variant>{HANDICAP})|(?P<level>{LEVEL})|(?P<round>{ROUND})|(?P<idle>{IDLE})"
    r"|(?P<letters>[a-zà-ɏа-я]++|\d++)|(?P<character>[^\W\d_]|🃏)"
    r"|(?P<colon>[:=])|(?P<comma>,)|(?P<break>[;|\t\r\n→]|-{1,3}>)|(?P<slash>/++)|(?P<mark>.)",
    re.DOTALL,
)
_TAG_OF_ATOM = {
    "aside": Tag.ASIDE,
    "variant": Tag.VARIANT,
    "level": Tag.LEVEL,
    "round": Tag.ROUND,
    "idle": Tag.IDLE,
    "colon": Tag.COLON,
    "comma": Tag.COMMA,
    "break": Tag.BREAK,
    "slash": Tag.SLASH,
    "mark": Tag.MARK,
}
_INSIDE_A_WORD = re.compile(r"[ _'.-]{0,3}")

_CARD_LIKE = re.compile(r"[\dtjqkabrxdyzoвдкт]++")
_SUIT_LETTER = re.compile(r"[shcd]|[shcd][tjqka]|[tjqka][shcd]")
_YEAR = re.compile(r"(?:19|20)\d\d")
_NO_WORD = re.compile(r"[jq]|[jqka]{2,}|k")  # in any letter case, these can only be cards


class Token(NamedTuple):
    tag: Tag
    start: int
    end: int
    word: str = ""  # as the vocabulary has it


class Tokens(NamedTuple):
    """A line, its tokens, and their tags as one string."""

    text: str
    items: list[Token]
    tags: str

    def span(self, start: int, end: int) -> str:
        """The text of those tokens, with the suits and the quotes around them."""
        if start >= end:
            return ""
        left = self.items[start - 1].end if start else 0
        right = self.items[end].start if end < len(self.items) else len(self.text)
        return self.text[left:right].strip(" \u3000\xa0*_`")

    def inside(self, at: int) -> str:
        """The text in the brackets of an aside."""
        return self.text[self.items[at].start + 1 : self.items[at].end - 1]

    def has_gap_before(self, at: int) -> bool:
        return at > 0 and self.items[at - 1].end < self.items[at].start


def card_count(text: str) -> int | None:
    """None if the text isn't cards."""
    return _count_of_short(text) if len(text) <= _SHORT else _count_of(text)


def _count_of(text: str) -> int | None:
    try:
        return len(Hand(text))
    except NotationError:
        return None


_SHORT = 64  # characters; the same few words come again and again, and a refusal is slow
_count_of_short = lru_cache(maxsize=2048)(_count_of)


def tokenise(text: str, names: frozenset[str] = frozenset()) -> Tokens:
    """`names` are further words for players, as `compact` gives them."""
    items = list(_with_cards_joined(text, _words_in(folded(text), names)))
    return Tokens(text, items, "".join(token.tag for token in items))


def _prefixes(words: Iterable[str]) -> frozenset[str]:
    return frozenset(word[:end] for word in words for end in range(1, len(word) + 1))


_PREFIXES = _prefixes(TAG_OF_WORD)
_name_prefixes = lru_cache(maxsize=8)(_prefixes)


def _words_in(text: str, names: frozenset[str]) -> Iterator[Token]:
    at = 0
    while atom := _ATOM.match(text, at):
        kind, at = atom.lastgroup or "", atom.end()
        if kind == "aside":
            yield _bracketed(atom, names)
        elif kind == "mark" and _is_damage(atom[0]):
            yield Token(Tag.DAMAGE, *atom.span())
        elif kind == "mark" and atom[0] in STRUCK_OUT:
            yield Token(Tag.QUALIFIER, *atom.span())
        elif kind in _TAG_OF_ATOM:
            yield Token(_TAG_OF_ATOM[kind], *atom.span(), atom[0])
        elif kind != "space":
            word, at = _longest_word(atom, names)
            tag = Tag.PLAYER if word in names else TAG_OF_WORD.get(word, Tag.WORD)
            yield Token(Tag.DUBIOUS if tag == Tag.WORD and _CARD_LIKE.fullmatch(word) else tag, atom.start(), at, word)


def _is_damage(mark: str) -> bool:
    """Text that was read in the wrong encoding often has such a character."""
    return mark == "\ufffd" or unicodedata.category(mark) in ("Cc", "Cn", "Co", "Cs")


def _longest_word(first: re.Match[str], names: frozenset[str]) -> tuple[str, int]:
    """And its end. If no word of ours starts there, it is just the first atom."""
    text, known = first.string, _name_prefixes(names)
    word, end = found = first[0], first.end()
    while (word in _PREFIXES or word in known) and (gap := _INSIDE_A_WORD.match(text, end)):
        atom = _ATOM.match(text, gap.end())
        if not atom or atom.lastgroup not in ("letters", "character") or not _may_join(word, gap[0], atom[0]):
            break
        word, end = word + atom[0], atom.end()
        # The 2 of 农民2KK is a card.
        is_of_cards = atom.lastgroup == "letters" and len(atom[0]) == 1 and _CARD_LIKE.match(text, end)
        if (word in TAG_OF_WORD or word in names) and not is_of_cards:
            found = word, end
    return found


def _may_join(word: str, gap: str, atom: str) -> bool:
    """A space parts Chinese words, and never follows a word of one letter, such as the p of a pass."""
    is_chinese = word[-1] >= "\u4e00" and atom >= "\u4e00"
    return gap in ("", "-") or (len(word) > 1 and not is_chinese)


def _bracketed(atom: re.Match[str], names: frozenset[str]) -> Token:
    """Brackets around a level, or square ones around a player, are only ornament. A list of cards is cards."""
    inner = atom[0][1:-1]
    if inner.upper() in spellings.BRACKETED_JOKERS or (atom[0][0] == "[" and card_count(atom[0])):
        return Token(Tag.CARDS, *atom.span())
    if len(inner) < 40 and len(inside := list(_words_in(inner, names))) == 1:
        tag, word = inside[0].tag, inside[0].word
        if tag in (Tag.LEVEL, Tag.ROUND) or (tag in (Tag.PLAYER, Tag.KITTY) and atom[0][0] == "["):
            return Token(tag, *atom.span(), word)
    return Token(Tag.ASIDE, *atom.span())


def _with_cards_joined(text: str, tokens: Iterable[Token]) -> Iterator[Token]:
    """Atoms that could be cards, with no space between them, are one token."""
    run: list[Token] = []
    for token in tokens:
        is_suit = token.tag in (Tag.WORD, Tag.FILLER) and _SUIT_LETTER.fullmatch(token.word)
        is_possessive = token.word == "s" and text[token.start - 1 : token.start] in ("'", "’")
        may_be_cards = token.tag == Tag.DUBIOUS or (is_suit and not is_possessive)
        if run and not (may_be_cards and token.start == run[-1].end):
            yield _cards(text, run[0].start, run[-1].end)
            run = []
        if may_be_cards:
            run.append(token)
        else:
            yield token
    if run:
        yield _cards(text, run[0].start, run[-1].end)


def _cards(text: str, start: int, end: int) -> Token:
    written = text[start:end]
    return Token(_how_surely_cards(written) if len(written) < 100 else Tag.CARDS, start, end, folded(written))


@lru_cache(maxsize=4096)
def _how_surely_cards(written: str) -> Tag:
    word = folded(written)
    if _NO_WORD.fullmatch(word):
        return Tag.CARDS
    if word.isdecimal():
        return Tag.DUBIOUS if _YEAR.fullmatch(word) else Tag.CARDS if (card_count(word) or 0) > 1 else Tag.RANK
    if word.isalpha() and word < "\u4e00" and word not in TAG_OF_WORD:
        return (
            Tag.CARDS
            if written.isupper() and len(word) > 1 and "o" not in word
            else Tag.RANK
            if written.isupper() and len(word) == 1
            else Tag.DUBIOUS
        )
    if len(word) == 1:
        return Tag.RANK if written.isupper() else Tag.DUBIOUS
    return Tag.CARDS if card_count(written) or re.search(r"\d[tjqka]|[tjqka]\d", word) else Tag.DUBIOUS
