"""The moves of a written game, which may have numbers, players and remarks around them."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from ddz._formats.decoding import Line
from ddz._formats.move_lists import split_moves, split_words
from ddz.analysis._why_reasons import player
from ddz.puzzles._cells import card_count
from ddz.puzzles._column_names import REMARKS, compact
from ddz.puzzles._labels import labels_in
from ddz.sessions._written_deal import ASIDE, LONGEST_LABEL, Deal
from ddz.sessions._written_reasons import WrittenReason
from ddz_core.base.errors import DdzError, IllegalPlayError, NotationError
from ddz_core.game.bid_names import bid_named
from ddz_core.game.game import Game
from ddz_core.plays.legal import readings
from ddz_core.plays.play import PASS
from ddz_core.plays.spellings import COLOURLESS_JOKERS

_MOST_ITEMS = 1000  # far more than a game has, so that what follows can only be remarks

# These match a label as `compact` gives it.
_HEADING = re.compile(
    r"(?:the|game)?(?:moves?|plays?|game|history|record|log)(?:list|sofar|played)?|(?:出牌|打牌|对局|牌局|游戏)(?:记录|記錄|过程|過程|顺序|順序)?"
    r"|过程|记录|牌谱|ходы|ходигры|ходпартии|игра|партия|розыгрыш"
)
_COLUMN = re.compile(r"player|seat|who|cards|no|n|玩家|序号|牌|игрок|ход|карты")
_NO_MOVES = re.compile(
    r"bids?|bidding|stake|result|winner|scores?|叫分|叫牌|底分|倍数|结果|結果|胜者|赢家|得分|торговля|заявк[аи]|ставка|итог|результат|победитель"
)
_ROUND = re.compile(
    r"(?:第\s*[\d一二三四五六七八九十]{1,3}\s*(?:[轮輪手步圈]|回合)|(?:round|trick|turn|move|круг|раунд|ход)\s*\d{1,3}(?=\s*[:：.)]|$))"
    r"[\s:：.)]*",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[(（]?(\d{1,3})(?:(?P<sure>[)）]|[.．]\s)|(?P<colon>[:：])|[.．、\s]|$)\s*")
_CIRCLED = re.compile(r"^[①-⑳㉑-㉟㊱-㊿][.．、:：\s]*")
_VERB = re.compile(
    r"(?:[\s:：\]】–—]|-\s)*+(?:(?:play(?:s|ed)?|leads?|led|играет|сыграл|ходит|кладёт)\b|出(?:牌|了)?(?!$)|打出?|[压壓管跟]上?)?[\s:：]*",
    re.IGNORECASE,
)
_ONE_WORD = re.compile(r"\d\d|[^\W\d\u4e00-\u9fff]{2}")  # no label ends between these
_PASS = re.compile(r"pass(?:es|ed)|пасует|пасую|пропуск(?:ает)?|[过過]了|不要了|不跟|[-–—]", re.IGNORECASE)
_ALL_PASS = re.compile(
    r"(?:all|both)pass(?:ed)?|(?:两家|大家)?都(?:不要|不出|要不起|过)|两家(?:不要|过)|(?:все|оба)пас(?:уют)?"
)


@dataclass(frozen=True)
class _Item:
    line_number: int
    label: str | None
    text: str


class _Refused(Exception):
    def __init__(self, error: DdzError, progress: tuple[int, int]) -> None:
        self.error, self.progress = error, progress


def played(start: Game, deal: Deal, lines: Sequence[Line]) -> Game:
    """Commas part the moves. But if they can't, they may part a play's cards, and spaces may part the moves.

    If no way fits, the error is that of the one that got furthest.
    """
    lines = [line for line in map(_moves_only, lines) if line.text]
    ways = [split_moves]
    if len(lines) > 1 or any(":" in line.text or "：" in line.text for line in lines):
        ways.insert(0, _whole)
    if _may_be_spaced(lines):
        ways.append(split_words)
    refusals = {}
    for split in ways:
        try:
            return _replayed(start.copy(), deal, list(islice(_items(lines, split, deal), _MOST_ITEMS)))
        except _Refused as refusal:
            refusals[split] = refusal
    raise max(refusals.items(), key=lambda each: (each[1].progress, each[0] is split_moves))[1].error


def lists_moves(text: str) -> bool:
    """Whether a line is a heading with moves after it, which may even stand above the hands."""
    label, *rest = re.split("[:：]", text, maxsplit=1)
    return _HEADING.fullmatch(compact(label)) is not None and any(map(_is_move, split_moves("".join(rest))[1:2]))


def _moves_only(line: Line) -> Line:
    """Without a heading, and empty if it is all a remark."""
    label, *rest = re.split("[:：]", line.text, maxsplit=1)
    name = compact(label[: LONGEST_LABEL + 1])
    if _HEADING.fullmatch(name):
        return line._replace(text="".join(rest).strip())
    is_header = all(
        _HEADING.fullmatch(cell) or _COLUMN.fullmatch(cell) for cell in map(compact, split_moves(line.text))
    )
    return line._replace(text="") if is_header or (rest and (name in REMARKS or _NO_MOVES.fullmatch(name))) else line


def _whole(text: str) -> list[str]:
    return [text.strip(",，;；")]


def _may_be_spaced(lines: Sequence[Line]) -> bool:
    """Not where a line is a move, or "3 4" on one would be two moves and not a fault."""
    words = [split_words(line.text) for line in lines]
    is_one_a_line = any(len(each) < 2 for each in words[:-1]) or any(len(split_moves(line.text)) > 1 for line in lines)
    return not is_one_a_line and any(card_count(word) != 1 for each in words for word in each)


def _items(lines: Sequence[Line], split: Callable[[str], list[str]], deal: Deal) -> Iterator[_Item]:
    label, numbers, made = None, _Numbers(deal), 0
    for line in lines:
        heading = _ROUND.match(line.text)
        parts = split(line.text[heading.end() :] if heading else line.text)
        if len(parts) > 1 and all(deal.seats_of(part, wholly=True) and not _is_move(part) for part in parts):
            continue  # the head of a table with a column for each player
        for at, part in enumerate(parts):
            for named, text in _labelled(numbers.without(part, made, at == 0, len(parts) == 1), deal):
                label = named or label
                for move in _moves_in(text):
                    yield _Item(line.number, label, move)
                    label, made = None, made + 1


class _Numbers:
    """Those of the moves or the rounds. One that could be a card counts up from 1, with the same mark each time."""

    def __init__(self, deal: Deal) -> None:
        self._deal, self._last, self._mark = deal, 0, ""

    def without(self, text: str, moves_made: int, starts_line: bool, is_whole_line: bool) -> str:
        found = _NUMBER.match(text := _CIRCLED.sub("", text))
        if not found or (found["colon"] and self._deal.seats_of(found[1])):
            return text
        number, mark, rest = int(found[1]), text[found.end(1) : found.end()].strip(), text[found.end() :]
        is_next = number in (self._last + 1, moves_made + 1) and mark == self._mark if self._last else number == 1
        if is_next and (starts_line or mark not in ("", "、")) and (rest or not is_whole_line):
            self._last, self._mark = number, mark
            return rest
        return rest if found["sure"] and rest else text


def _labelled(text: str, deal: Deal) -> Sequence[tuple[str | None, str]]:
    """Who plays what. A label alone is for the move that follows."""
    if len(several := labels_in(text)) > 1 and all(deal.seats_of(label) for label, _ in several):
        return several
    if _is_move(text):
        return [(None, text)]
    label, *rest = re.split("[:：]", text, maxsplit=1)
    if rest and len(label) <= LONGEST_LABEL:
        return [(label.strip() if deal.seats_of(label) else re.sub(r"\s*(?:plays?|出牌?)$", "", label), rest[0])]
    ends = (at for at in range(min(len(text), LONGEST_LABEL), 0, -1) if not _ONE_WORD.fullmatch(text[at - 1 : at + 1]))
    named = [(text[:at].strip(" ["), _without_verb(text[at:])) for at in ends if deal.seats_of(text[:at], wholly=True)]
    if named and not named[0][1] and len(deal.seats_of(text)) == 1:  # in "peasant 2", the 2 is no card
        return named[:1]
    return [next((each for each in named if _is_move(each[1])), named[0] if named else (None, text))]


def _without_verb(text: str) -> str:
    verb = _VERB.match(text)
    return text[verb.end() :] if verb else text


def _bare(text: str) -> str:
    """Without a remark in brackets, or marks such as "?!"."""
    return (ASIDE.sub(lambda aside: aside[1] if card_count(aside[1]) else "", text)).strip().rstrip("!！?？。").strip()


def _moves_in(text: str) -> list[str]:
    """One, or none, or several passes."""
    text = _bare(text)
    if not _is_move(text) and _is_move(rest := _without_verb(text)):
        text = rest
    if _ALL_PASS.fullmatch(compact(text)):
        return ["pass"] * 2
    words = text.split()
    return ["pass"] * len(words) if all(map(_is_pass, words)) else [text]


@lru_cache(maxsize=256)
def _is_pass(text: str) -> bool:
    with suppress(NotationError):
        return _PASS.fullmatch(text) is not None or readings(text) == [PASS]
    return False


@lru_cache(maxsize=256)
def _is_move(text: str) -> bool:
    """Whether it is cards, a pass or a bid."""
    text = _bare(text)
    return bool(card_count(text) or _is_pass(text) or bid_named(text) or text.upper() in COLOURLESS_JOKERS)


def _replayed(game: Game, deal: Deal, items: list[_Item]) -> Game:
    opening = next(
        (at for at, item in enumerate(items) if not (item.text == "pass" or bid_named(item.text))), len(items)
    )
    if any(bid_named(item.text) for item in items[:opening]):
        items = items[opening:]  # the bidding, which changes nothing in the play
    omits_passes = all(item.text != "pass" and item.label for item in items)
    for item in items:
        if game.is_over and (item.text == "pass" or not _is_move(item.text)):
            continue  # a closing remark, or a pass on the last play
        try:
            if item.label and not game.is_over:
                _give_turn(game, deal, item.label, omits_passes)
            game.step(item.text)
        except DdzError as error:
            if not item.label and _follows_passes(game, item.text):
                error = error.within(WrittenReason.PASS_MISSING)
            who, number = player(game.position(), game.turn), len(game.moves) + 1
            error = error.within(WrittenReason.AT_MOVE, line_number=item.line_number, number=number, who=who)
            raise _Refused(error, (item.line_number, number)) from None
    return game


def _follows_passes(game: Game, move: str) -> bool:
    """Whether a later player could make the move, if those before passed."""
    game = game.copy()
    while game.last is not None and not game.is_over:
        game.step(PASS)
        with suppress(DdzError):
            game.step(move)
            return True
    return False


def _give_turn(game: Game, deal: Deal, label: str, omits_passes: bool) -> None:
    """Where every move names its player and none is a pass, those in between have passed."""
    if not (seats := deal.seats_of(label)):
        raise NotationError(WrittenReason.UNKNOWN_PLAYER(label=label, labels=deal.labels))
    while game.turn not in seats and omits_passes and game.last is not None:
        game.step(PASS)
    if game.turn not in seats:
        raise IllegalPlayError(WrittenReason.OUT_OF_TURN(label=label, who=player(game.position(), game.turn)))
