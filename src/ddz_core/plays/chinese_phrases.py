"""Cards as they are called at a table: `对6`, `三个9带5`, `4到8`, `顺子34567`. They become plain words."""

import re
from collections import Counter

from ddz_core.base.enums import LETTERS, Kind, Rank
from ddz_core.base.errors import NotationError
from ddz_core.plays import spellings
from ddz_core.plays.errors import NotationRule
from ddz_core.plays.kind_names import NAMES, kinds_named
from ddz_core.plays.legal import readings
from ddz_core.plays.rules import PRESETS
from ddz_core.plays.spellings import SHAPES, any_of

_TRADITIONAL = str.maketrans("带单张对条顺双连飞机弹", "帶單張對條順雙連飛機彈")
_KINDS = {
    spelling.upper(): kinds_named(name)
    for table in NAMES.values()
    for names in table
    for name in names.split(", ")
    for spelling in (name, name.replace("二", "两"), name.translate(_TRADITIONAL))
    if Kind.ROCKET not in kinds_named(name)
}
# The name of a kind of one rank counts its cards, as 对 does.
_COUNTS = spellings.COUNTS | {
    name: SHAPES[kinds[0]][0] for name, kinds in _KINDS.items() if len(set(SHAPES[kinds[0]])) == 1
}
_RANKS = spellings.RANKS | spellings.NUMERALS

_RANK, _COUNT, _CARD = any_of(_RANKS), any_of(_COUNTS), any_of(spellings.CARDS)
_JOKER, _ROCKET = any_of(spellings.JOKERS), any_of(spellings.ROCKETS)
_NO_COUNT = f"(?!{_COUNT})"  # the 3 of 3个9 is no rank
_NUMERAL = f"[{''.join(spellings.NUMERALS)}]"
# In 三个三带一个四, the second 三 is a rank, and starts no kind's name.
_NO_RANK = rf"(?!(?<=[个個张張条條仨]){_NUMERAL}|(?<=三三)三|(?<=四四四)四)"
_KIND = re.compile(rf"{_NO_RANK}({any_of(map(re.escape, _KINDS.keys() - _COUNTS.keys()))})\s*:?")
_PHRASE = re.compile(
    rf"""
    (?P<run>从?(?P<count_from>{_COUNT})?(?P<low>{_RANK})(?P<lows>(?P=low)*+)\s*+[{spellings.UP_TO}]\s*+
        (?P<count_to>{_COUNT})?(?P<high>{_RANK})(?P<highs>(?:{_NO_COUNT}(?P=high))*+))
    | (?P<rocket>{_ROCKET})(?:[\s:]*+(?:{_ROCKET}|(?:{_JOKER})[\s,]*+(?:{_JOKER})))?
    | (?P<count>{_COUNT})\s*+:?\s*+(?:(?P<rank>{_RANK})(?P<again>(?:[\s,]*+{_NO_COUNT}(?P=rank))*+)|(?P<joker>{_JOKER}))
    | (?P<with>[{spellings.WITH}])(?:{_NO_COUNT}(?P<numeral>[三四五六七八九十]))?
    | (?P<card>{_CARD})
    | (?P<bare>{_NUMERAL})
    """,
    re.VERBOSE,
)
_NEXT_RANKS = re.compile(rf"(?P<dash>\s*+-\s*+)?(?:{_NO_COUNT}(?:{_RANK}))++")
_IS_SPOKEN = re.compile(rf"{_COUNT}|{_KIND.pattern}|[{spellings.UP_TO}{spellings.WITH}]|{_ROCKET}|{_NUMERAL}")
# 十三 could be a king, and 三K three kings.
_NUMBER_OR_COUNT = re.compile(rf"十[二三四五六七]|[二三]十|(?<!{_NUMERAL})[二三四](?={_RANK})(?!{_NUMERAL})")
_TEN_IN_A_CHAIN = re.compile(r"十\s*+[J勾钩鉤]")


def is_spoken(text: str) -> bool:
    return _IS_SPOKEN.search(text) is not None


def plain(text: str) -> str:
    """The text with each phrase written out, and + for 带. What is no phrase stays, for the caller to refuse."""
    first, *rest = _KIND.split(text)
    words = [_written_out(first, 1)]
    for name, cards in zip(rest[::2], rest[1::2], strict=True):
        words.append(_of_kind(name, cards, is_alone=len(rest) == 2 and not first.strip()))
    return " ".join(words)


def _written_out(text: str, width: int) -> str:
    """`width` is the cards of each rank in a run that doesn't say."""
    counted: dict[str, str] = {}
    bare: set[str] = set()
    numerals: list[re.Match[str]] = []

    def write(phrase: re.Match[str]) -> str:
        if phrase["card"]:
            bare.add(spellings.CARDS[phrase["card"]])
            return phrase["card"]
        if phrase["bare"]:
            numerals.append(phrase)
            bare.add(_RANKS[phrase["bare"]])
            return f" {_spelt(phrase['bare'])} "
        if phrase["with"]:
            return "+" + _RANKS.get(phrase["numeral"], "")
        if phrase["rocket"]:
            return _rocket(phrase)
        if phrase["run"]:
            return f" {_run(phrase, width)} "
        counted[_RANKS.get(phrase["rank"], "")] = phrase[0]
        return f" {_counted(phrase)} "

    written = _PHRASE.sub(write, text)
    if numerals and not re.sub(rf"{_CARD}|[\s,+-]", "", written):  # else the caller names what is no card
        _check_numerals(text, numerals)
    for letter in bare & counted.keys():
        raise NotationError(NotationRule.UNCLEAR_COUNT(phrase=counted[letter]))
    return written


def _check_numerals(text: str, numerals: list[re.Match[str]]) -> None:
    """One or two alone could be a level's number, a bid or a count."""
    for numeral in numerals:
        if unclear := _NUMBER_OR_COUNT.match(text, numeral.start()):
            raise NotationError(NotationRule.UNCLEAR_NUMERAL(numeral=unclear[0]))
    if len(numerals) < 3 and not _TEN_IN_A_CHAIN.match(text, numerals[-1].start()):
        raise NotationError(NotationRule.UNCLEAR_NUMERAL(numeral=numerals[0][0]))


def _spelt(rank: str) -> str:
    """As it was, so that a Latin T among Cyrillic ranks is still seen."""
    return "10" if rank == "十" else spellings.NUMERALS.get(rank, rank)


def _rocket(phrase: re.Match[str]) -> str:
    """The rocket's name may stand before its cards."""
    after = "".join(spellings.CARDS[card] for card in re.findall(_CARD, phrase[0]))[2:]
    return phrase["rocket"] if sorted(after) == ["B", "R"] and phrase[0].count(phrase["rocket"]) == 1 else phrase[0]


def _counted(phrase: re.Match[str]) -> str:
    count, rank = _COUNTS[phrase["count"]], phrase["rank"]
    if phrase["joker"]:
        return " ".join([phrase["joker"]] * count)
    written = 1 + phrase["again"].count(rank)
    is_clear = written in (1, count)
    # 对34 could be two pairs, and 三张357 three cards.
    if written < count and (after := _NEXT_RANKS.match(phrase.string, phrase.end())):
        ranks = [LETTERS.index(_RANKS[each]) for each in re.findall(_RANK, after[0])]
        is_next = abs(ranks[0] - LETTERS.index(_RANKS[rank])) == 1
        is_all = len(ranks) + 1 == count and phrase["count"][-1] in "张張"
        is_clear = is_clear and not (after["dash"] or is_next or is_all)
    if not is_clear:
        raise NotationError(NotationRule.UNCLEAR_COUNT(phrase=phrase[0]))
    return " ".join([_spelt(rank)] * count)


def _run(phrase: re.Match[str], width: int) -> str:
    ends = (phrase["low"], phrase["high"])
    low, high = sorted(LETTERS.index(_RANKS[end]) for end in ends)
    written = {1 + phrase["lows"].count(ends[0]), 1 + phrase["highs"].count(ends[1])}
    said = {_COUNTS[count] for count in (phrase["count_from"], phrase["count_to"]) if count}
    widths = said | (written - {1}) or {width}
    width = min(widths)
    if (
        len(widths) > 1
        or len(written) > 1
        or high > Rank.ACE
        or high - low + 1 < spellings.SHORTEST_CHAIN.get(width, 99)
    ):
        raise NotationError(NotationRule.NOT_A_RUN(phrase=phrase[0]))
    inner = LETTERS[low + 1 : high].replace("T", "0")
    return " ".join(card for card in (_spelt(ends[0]), *inner, _spelt(ends[1])) for _ in range(width))


def _of_kind(name: str, text: str, is_alone: bool) -> str:
    """The cards after a kind's name. Where they are the whole text, the name chooses among their readings."""
    kinds = _KINDS[name]
    width, fewest = min(SHAPES[kind] for kind in kinds)
    dashed = re.fullmatch(rf"\s*({_RANK})\s*-\s*({_RANK})\s*", text)
    written = _written_out(f"{dashed[1]}到{dashed[2]}" if dashed else text, width)
    if re.sub(rf"{_CARD}|[\s,+-]", "", written):
        return written
    letters = "".join(spellings.CARDS[card] for card in re.findall(_CARD, written))
    if len(letters) < fewest or max(Counter(letters).values()) < width:
        raise NotationError(NotationRule.OTHER_KIND(name=name))
    if not is_alone:
        return written
    plays = [play for rules in PRESETS for play in readings(" ".join(letters), rules=rules)]
    fitting = [play for play in plays if play.kind in kinds]
    if plays and not fitting:
        raise NotationError(NotationRule.OTHER_KIND(name=name))
    if len(fitting) < len(plays) and "+" not in written:
        return " ".join(str(fitting[0]))
    return written
