"""What the columns of a file of puzzles, or of deals, mean."""

import json
import re
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

import ddz
from ddz._formats.decoding import read_lines
from ddz._formats.sources import Source, reading
from ddz._formats.tables import Layout, Table
from ddz._formats.text import printable
from ddz.cli.options import Setup, chosen_rules

_FLAGS = ("hands", "landlord", "turn", "last", "last_by", "rules", "ban", "name", "kitty")
PUZZLE_FLAGS = ("landlord", "turn", "last", "last_by", "rules", "ban")
DEAL_FLAGS = ("landlord", "kitty")
# Names that people give these columns, and that aren't spelt much like ours.
_OTHER_NAMES = {
    name: flag
    for flag, names in {
        "landlord": "landlord_seat 地主 помещик",
        "turn": "to_move",
        "last": "last_play last_move to_beat",
        "last_by": "last_player played_by",
        "rules": "ruleset rule_set 规则 правила",
        "ban": "banned",
        "kitty": "底牌 прикуп",
    }.items()
    for name in names.split()
}
_HAND_COLUMN = re.compile(r"hand_?(?:(\d{1,3})|([abc]))?")

# A space doesn't end a hand inside brackets or quotes, after a comma, or in a joker's name. A run of spaces is
# tried only from its start, or a long one would take quadratic time.
_SPACED_HAND = re.compile(r"""(?:\[[^][]*\]|"[^"]*"|[,，、]\s*|(?<!\s)\s++(?=joker|джокер)|\S)+""", re.IGNORECASE)

# What spreadsheets make of cards that are all digits, and what each form has lost.
_SPOILED = {
    re.compile(r"\d+([.,]\d+)?E\+?\d+", re.IGNORECASE): "is a long run of digits that a spreadsheet has rounded",
    re.compile(r"\d{15}0+"): "may be a run of digits that a spreadsheet has cut to 15 and filled up with zeros",
    re.compile(r"\d\d?([-/.])\d\d?\1(19|20)\d\d|(19|20)\d\d-\d\d-\d\d|\d\d?-[A-Z][a-z]{2}"): "is a spreadsheet's date",
}


class Columns(NamedTuple):
    flags: dict[str, str]  # from a flag's name to the file's
    hands: list[str]  # the columns of a hand each, in playing order


def _plain_name(name: str) -> str:
    plain = re.sub(r"[\s_-]+", "_", name.strip("#-\ufeff \t").lower())
    return "last_by" if plain == "lastby" else plain


@lru_cache(maxsize=16)
def columns_of(names: tuple[str, ...]) -> Columns:
    flags: dict[str, str] = {}
    hands: dict[int, str] = {}
    for name in names:
        plain, twin = _plain_name(name), None
        if plain in _FLAGS:
            twin, flags[plain] = flags.get(plain), name
        elif hand := _HAND_COLUMN.fullmatch(plain):
            place = int(hand[1]) if hand[1] else "abc".index(hand[2]) if hand[2] else -1
            twin, hands[place] = hands.get(place), name
        if twin is not None:
            raise ddz.ArgumentError(f"the columns {twin!r} and {name!r} mean the same; rename one")
    return Columns(flags, [hands[place] for place in sorted(hands)])


def _is_header(cells: list[str]) -> bool:
    names = [_plain_name(cell) for cell in cells]
    return "hands" in names or sum(bool(_HAND_COLUMN.fullmatch(name)) for name in names) > 1


def _is_name(cell: str) -> bool:
    try:
        ddz.Hand(cell)
    except ddz.NotationError:
        return cell[:1].isalpha()
    return False


def _is_bare_row(text: str) -> bool:
    try:
        return 2 <= len([ddz.Hand(hand) for hand in _split_hands(text)]) <= 3
    except ddz.DdzError:
        return False


LAYOUT = Layout(
    _is_header,
    _is_name,
    _is_bare_row,
    "hands",
    "name them hand0, hand1 and perhaps hand2, in playing order, or name one with all the hands 'hands'",
)


def open_table(path: str, encoding: str | None, stack: ExitStack, flags: tuple[str, ...]) -> tuple[Source, Table]:
    """A file whose rows have hands, and may have `flags`. It stays open for as long as `stack`."""
    with reading(path):
        source = Source(path, stack)
        table = Table(read_lines(source.read, encoding), LAYOUT)
        _note_doubts(table, source.name, flags)
    return source, table


def _note_doubts(table: Table, name: str, flags: tuple[str, ...]) -> None:
    columns = columns_of(tuple(table.header))
    missing = [flag for flag in flags if flag not in columns.flags]
    for column in table.header:
        plain = _plain_name(column)
        if plain not in _FLAGS and (meant := get_close_matches(_OTHER_NAMES.get(plain, plain), missing, 1, 0.85)):
            print(f"note: the column {column!r} is not read; if it means {meant[0]}, name it so", file=sys.stderr)
    if columns.hands and columns.hands[0].endswith("1") and columns.flags.keys() & {"landlord", "turn", "last_by"}:
        print(f"note: seats count from 0, so {printable(columns.hands[0])} is seat 0", file=sys.stderr)
    for line in table.titles:
        if LAYOUT.is_bare_row(line.text):
            print(f"note: {name}, line {line.number}: skipped, since it is above the header", file=sys.stderr)


@dataclass(frozen=True)
class Puzzle:
    """A row, read by its columns. An empty cell counts as a missing one."""

    values: dict[str, object]
    columns: Columns

    @classmethod
    def of(cls, values: dict[str, object]) -> "Puzzle":
        return cls(values, columns_of(tuple(values)))

    def _get(self, flag: str) -> object:
        value = self.values.get(self.columns.flags[flag]) if flag in self.columns.flags else None
        return value.strip() or None if isinstance(value, str) else value

    @property
    def name(self) -> str | None:
        name = self._get("name")
        return None if name is None else str(name)

    @property
    def typed_cards(self) -> str:
        return str([self._get("hands"), self._get("last"), *(self.values[name] for name in self.columns.hands)])

    def position(self, flags: Setup) -> ddz.Position:
        if isinstance(self._get("rules"), dict) and "moves" in self.values:
            raise ddz.ArgumentError("it is a game's record, which ddz review opens")
        last, last_by = self._get("last"), self._seat("last_by", None)
        if last is None:
            play, last_by = flags.last, flags.last_by if last_by is None else last_by
        else:
            play = _cards(last) if last != [] else "pass"
            if last_by is None and ddz.readings(play) != [ddz.PASS]:
                last_by = flags.last_by
        landlord, turn = self._seat("landlord", flags.landlord), self._seat("turn", flags.turn)
        return Setup(self._rules(flags.rules), landlord, turn, play, last_by).position(self._hands())

    def game(self, rules: ddz.Rules, bidding: bool) -> ddz.Game:
        """The row as a whole deal. Without bidding, the landlord is as it says, or has 20 cards, or else is seat 0."""
        hands = [ddz.Hand(hand) for hand in self._hands()]
        kitty = None if self._get("kitty") in (None, []) else ddz.Hand(_cards(self._get("kitty")))
        landlord = self._seat("landlord", next((seat for seat, hand in enumerate(hands) if len(hand) == 20), 0))
        game = ddz.Game(hands=hands, kitty=kitty, landlord=landlord, rules=rules)
        if not bidding:
            return game
        if game.kitty is None:
            raise ddz.PositionError("a hand has 20 cards; for the bidding, give 17 each, or a column named kitty")
        dealt = [hand - game.kitty if seat == landlord else hand for seat, hand in enumerate(game.hands)]
        return ddz.Game(hands=dealt, rules=rules)

    def _hands(self) -> list[str]:
        together = self._get("hands")
        apart = [self.values[name] for name in self.columns.hands]
        while apart and apart[-1] in ("", None, []):
            apart.pop()
        if together is not None and apart:
            raise ddz.ArgumentError(f"it has cards both in hands and in {self.columns.hands[0]}")
        if together is None:
            hands = apart
        else:
            hands = together if isinstance(together, list) else list(_split_hands(_cards(together)))
        if not 2 <= len(hands) <= 3:
            hint = "put / between hands whose cards have spaces" if len(hands) > 3 else "separate them by spaces or /"
            if len(hands) == 1 and re.search("[,;|，]", str(together)):
                hint += ", or if they are columns, put hand0 and hand1 above them"
            raise ddz.PositionError(
                f"a position has two or three hands, and it has {len(hands)}"
                + (f"; {hint}" if isinstance(together, str) else "")
            )
        return ["" if hand is None else _cards(hand) for hand in hands]

    def _seat(self, flag: str, default: int | None) -> int | None:
        value = self._get(flag)
        if value is None:
            return default
        number = re.fullmatch(r"'?(\d{1,9})([.,]0+)?", str(value))
        if not number:
            raise ddz.PositionError(f"{flag} must be a seat, counted from 0, not {str(value)[:60]!r}")
        return int(number[1])

    def _rules(self, default: ddz.Rules) -> ddz.Rules:
        name, ban = self._get("rules"), self._get("ban")
        if isinstance(ban, list):
            ban = " ".join(map(str, ban))
        return _rules(default, None if name is None else str(name), None if ban is None else str(ban))


@lru_cache(maxsize=64)
def _rules(default: ddz.Rules, name: str | None, ban: str | None) -> ddz.Rules:
    bans = default.banned if ban is None else () if ban.lower() == "none" else (ban,)
    return chosen_rules(str(default.replace(banned=())) if name is None else name, bans)


def _split_hands(text: str) -> list[str]:
    if "/" in text or "／" in text:
        return re.split("[/／]", text)
    if "\t" in text.strip():
        return re.split(r"\t+", text.strip())
    hands = _SPACED_HAND.findall(text)
    # In "7,334 55", the 7 is more likely a cell of a table without a header than a card.
    for hand in hands if len(hands) > 1 and "," in text else ():
        items = hand.split(",")
        if len(items) > 1 and not hand.startswith("[") and any(len(ddz.Hand(item)) > 1 for item in items):
            raise ddz.NotationError(f"the commas of {hand!r} could part cards or cells; a table needs a header")
    return hands


def _cards(value: object) -> str:
    """A cell as text for the reader of cards."""
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False)
    text = str(value).strip()
    if text[:1].isdigit():
        for form, fault in _SPOILED.items():
            if form.fullmatch(text):
                raise ddz.NotationError(
                    f"{text[:60]} {fault}; format the column as text and type the cards again, with T for a ten"
                )
    # A number as pandas writes it in a column with gaps, and the formula that keeps digits as text.
    wrapped = re.fullmatch(r'(\d+)\.0|="(.*)"', text)
    return wrapped[1] or wrapped[2] if wrapped else text
