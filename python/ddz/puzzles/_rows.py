"""A row of a file, as a position or as a whole deal."""

import re
from typing import NamedTuple

from ddz._formats.position_setup import Setup
from ddz._formats.rows import Row
from ddz.puzzles import _cells
from ddz.puzzles._cells import cards_of
from ddz.puzzles._column_names import Role, is_turn_or_move
from ddz.puzzles._columns import PEASANTS, columns_of, meaning_of, playing_order
from ddz.puzzles._reasons import JSON_EXAMPLE, PuzzleReason
from ddz_core.base.errors import ArgumentError, PositionError
from ddz_core.game.game import Game
from ddz_core.game.position import Position
from ddz_core.plays import card_numbers
from ddz_core.plays.hand import Hand
from ddz_core.plays.legal import readings
from ddz_core.plays.notation import MAX_LENGTH
from ddz_core.plays.play import PASS
from ddz_core.plays.rules import Rules

EMPTY: tuple[object, ...] = ("", None, [])
_HIGH_NUMBER = re.compile("1[1-7]|[23]0")
_DOUZERO_KEYS = frozenset({"landlord_up", "landlord_down"})


class _Seats(NamedTuple):
    """Each is in playing order."""

    hands: list[str]
    columns: list[str]  # empty if the hands share one
    roles: list[Role]  # empty if they have none


class Fields:
    """A row, read by its columns. An empty cell counts as a missing one."""

    def __init__(self, values: dict[str, object]) -> None:
        self._values, self._columns = values, columns_of(tuple(values))
        hands = values.get(self._columns.fields.get("hands", ""))
        if (
            isinstance(hands, dict)
            and "hands" in self._columns.fields
            and not hands.keys() & values.keys() - {"landlord"}
        ):
            self._values = {name: value for name, value in values.items() if value is not hands} | hands
            self._columns = columns_of(tuple(self._values))
        cells: dict[str, object] = {}
        for field, column in self._columns.fields.items():
            value = self._values[column]
            cells[field] = value.strip() or None if isinstance(value, str) else value
        self.unread_turn: str | None = None  # a column such as "first move", where it names no player
        turn = cells.get("turn")
        if turn is not None and is_turn_or_move(column := self._columns.fields["turn"]) and not _is_player(turn):
            self.unread_turn, cells["turn"] = column, None
        self._get = cells.get

    @classmethod
    def of(cls, row: Row) -> "Fields":
        if row.fault:
            raise ArgumentError(row.fault)
        return cls(row.values)

    @property
    def name(self) -> str | None:
        name = self._get("name")
        return None if name is None else str(name)

    @property
    def typed_cards(self) -> str:
        return str([self._get("hands"), self._get("last"), *(self._values[name] for name in self._columns.hands)])

    def card_texts(self) -> list[str]:
        """The hands and the play to beat, as they were typed."""
        last = self._get("last")
        return self._seats().hands + ([] if last is None else [cards_of(last)])

    def position(self, defaults: Setup) -> Position:
        if isinstance(self._get("rules"), dict) and "moves" in self._values:
            raise ArgumentError(PuzzleReason.GAME_RECORD())
        seats = self._seats()
        hands, typed_last = self._numbered_alike(seats, "last")
        me = seats.roles.index(Role.ME) if Role.ME in seats.roles else 0
        landlord = self._landlord(seats, defaults.landlord)
        if landlord is None and len(hands) == 2:
            landlord = me
        last, last_by = self._get("last"), self._seat("last_by", seats, landlord)
        if last is None:
            play, last_by = defaults.last, defaults.last_by if last_by is None else last_by
        else:
            play = "pass" if typed_last is None else typed_last
            if last_by is None and readings(play) != [PASS]:
                last_by = defaults.last_by
        turn = self._seat("turn", seats, landlord)
        if turn is None:
            turn = me if defaults.turn is None else defaults.turn
        rules = self._rules(defaults.rules)
        return Position(*hands, landlord=landlord, turn=turn, last=play, last_by=last_by, rules=rules)

    def game(self, rules: Rules, bidding: bool) -> Game:
        """The row as a whole deal. Without bidding, the landlord is as it says, or has 20 cards, or else is seat 0."""
        seats = self._seats()
        texts, kitty = self._numbered_alike(seats, "kitty")
        hands = [Hand(hand) for hand in texts]
        landlord = self._landlord(seats, next((seat for seat, hand in enumerate(hands) if len(hand) == 20), 0))
        game = Game(hands=hands, kitty=kitty, landlord=landlord, rules=rules)
        if not bidding:
            return game
        if game.kitty is None:
            raise PositionError(PuzzleReason.NO_KITTY())
        dealt = [hand - game.kitty if seat == landlord else hand for seat, hand in enumerate(game.hands)]
        return Game(hands=dealt, rules=rules)

    def _numbered_alike(self, seats: _Seats, field: str) -> tuple[list[str], str | None]:
        """The hands, and the cards of one more field. Where they are numbers, each helps to read the others."""
        value = self._get(field)
        texts = seats.hands if value is None or _cells.is_nothing(value) else [*seats.hands, cards_of(value)]
        if _HIGH_NUMBER.search(" ".join(texts)) and max(map(len, texts)) <= MAX_LENGTH:
            is_douzero = not _DOUZERO_KEYS.isdisjoint(seats.columns)
            texts = card_numbers.letters_of(texts, is_douzero) or (
                (card_numbers.letters_of(seats.hands, is_douzero) or seats.hands) + texts[len(seats.hands) :]
            )
        return texts[: len(seats.hands)], texts[-1] if len(texts) > len(seats.hands) else None

    def _seats(self) -> _Seats:
        together, columns, roles = self._get("hands"), list(self._columns.hands), self._columns.roles
        if roles:
            columns = playing_order({name: role for name, role in roles.items() if self._values[name] not in EMPTY})
        while columns and self._values[columns[-1]] in EMPTY:
            columns.pop()
        if together is None:
            seated = [(name, hand) for name in columns for hand in self._hands_in(name)]
            columns, hands = [name for name, _ in seated], [hand for _, hand in seated]
        elif columns:
            raise ArgumentError(PuzzleReason.HANDS_TWICE(first=self._columns.fields["hands"], second=columns[0]))
        else:
            hands = together if isinstance(together, list) else list(_cells.split_hands(cards_of(together)))
        if not (self._columns.hands or self._columns.fields.keys() & {"hands", "landlord"}):
            raise PositionError(PuzzleReason.NO_HAND_KEYS(example=JSON_EXAMPLE))
        if not 2 <= len(hands) <= 3:
            raise _wrong_count(len(hands), together)
        texts = ["" if hand is None else cards_of(hand) for hand in hands]
        return _Seats(texts, columns, [roles[name] for name in columns] if roles else [])

    def _hands_in(self, column: str) -> list[object]:
        value = self._values[column]
        return _cells.peasants_hands(column, value) if self._columns.roles.get(column) == Role.PEASANT else [value]

    def _landlord(self, seats: _Seats, default: int | None) -> int | None:
        if Role.LANDLORD in seats.roles:
            seat = seats.roles.index(Role.LANDLORD)
            if (said := self._seat("landlord", seats, seat)) not in (None, seat):
                column = self._columns.fields["landlord"]
                raise PositionError(PuzzleReason.TWO_LANDLORDS(column=column, seat=said, other=seat))
            return seat
        if seats.roles and (Role.LANDLORD in self._columns.roles.values() or set(seats.roles) & set(PEASANTS)):
            raise PositionError(PuzzleReason.NO_LANDLORD_HAND())
        said = self._seat("landlord", seats, None)
        return default if said is None else said

    def _seat(self, field: str, seats: _Seats, landlord: int | None) -> int | None:
        """The seat that a cell gives by its number, by the name of its hand's column, or by its role."""
        value = self._get(field)
        if value is None or (field == "last_by" and _cells.is_nothing(value)):
            return None
        if (number := _cells.seat_number(value)) is not None:
            return number
        column, text = self._columns.fields[field], str(value)
        meaning = meaning_of(text)
        if meaning.role is None and meaning.place is None:
            raise PositionError(PuzzleReason.NOT_A_SEAT(column=column, text=text))
        found = [seat for seat, name in enumerate(seats.columns) if meaning_of(name)[1:3] == meaning[1:3]]
        players = len(seats.hands)
        if landlord is None and players == 2 and field != "landlord":
            landlord = 0
        # Where no hand is named as the landlord's, "next" could be counted from any.
        is_placed = meaning.role not in (Role.NEXT, Role.PREVIOUS) or Role.LANDLORD in seats.roles
        if not found and is_placed and landlord is not None and meaning.role in _FROM_LANDLORD[players]:
            found = [(landlord + _FROM_LANDLORD[players][meaning.role]) % players]
        if len(found) != 1:
            raise PositionError(PuzzleReason.UNCLEAR_SEAT(column=column, text=text))
        return found[0]

    def _rules(self, default: Rules) -> Rules:
        name, ban = self._get("rules"), self._get("ban")
        if name is None and ban is None:
            return default
        if isinstance(ban, list):
            ban = ",".join(map(str, ban))
        if name == "custom" and (switches := self._get("switches")) is not None:
            default, name = _cells.custom_rules(switches).without(*default.banned), None
        return _cells.rules_of(default, None if name is None else str(name), None if ban is None else str(ban))


# By the number of players, how many seats after the landlord each role sits.
_FROM_LANDLORD: dict[int, dict[Role | None, int]] = {
    2: {Role.LANDLORD: 0, Role.PEASANT: 1},
    3: {Role.LANDLORD: 0, Role.NEXT: 1, Role.PREVIOUS: 2},
}


def _is_player(value: object) -> bool:
    """A 2 could be a card as well as a seat."""
    meaning = meaning_of(str(value))
    return _cells.seat_number(value) in (0, 1) or meaning.role is not None or meaning.place is not None


def _wrong_count(count: int, together: object) -> PositionError:
    if not isinstance(together, str):
        return PositionError(PuzzleReason.HAND_COUNT(count=count))
    if count == 1 and re.search("[,;|，]", together):
        return PositionError(PuzzleReason.HANDS_IN_CELLS())
    return PositionError(
        (PuzzleReason.HANDS_WITH_SPACES if count > 3 else PuzzleReason.HANDS_RUN_TOGETHER)(count=count)
    )
