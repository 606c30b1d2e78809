"""A row of a file, as a position or as a whole deal."""

import re
from collections import Counter
from typing import NamedTuple

from ddz._notation import cells
from ddz._notation.cells import cards_of
from ddz._notation.errors import TextReason
from ddz._notation.labels import is_turn_or_move, meaning_of
from ddz._notation.players import PEASANTS, Player, player_named, playing_order, roles_and_places, seats_of
from ddz._notation.vocabulary import BOTH_PEASANTS, PLAYER_COLUMNS, Role, compact
from ddz._policy.solving import Setup
from ddz._tables.blocks import Row
from ddz.puzzles._columns import columns_of
from ddz.puzzles._errors import JSON_EXAMPLE, PuzzleReason
from ddz_core.base.errors import ArgumentError, NotationError, PositionError
from ddz_core.game.deal_sizes import DEALT, KITTY
from ddz_core.game.game import Game
from ddz_core.game.position import Position
from ddz_core.plays import card_numbers
from ddz_core.plays.hand import Hand
from ddz_core.plays.legal import readings
from ddz_core.plays.notation import MAX_LENGTH
from ddz_core.plays.play import PASS
from ddz_core.plays.rules import Rules

EMPTY: tuple[object, ...] = ("", None, [])

_BY_SEAT: list[Player] = [frozenset([seat]) for seat in range(3)]
_DECK = Hand.from_ids(range(54))
_SUITED = re.compile(r"\b(?:(?:10|[2-9TJQKA])[SHC]|[SHC](?:10|[2-9TQKA]))\b", re.IGNORECASE)
_DIAMOND = re.compile(r"(?:10|[2-9TJQKA])D|D(?:10|[2-9TJQKA])", re.IGNORECASE)
_HIGH_NUMBER = re.compile("1[1-7]|[23]0")
_DOUZERO_KEYS = frozenset({"landlord_up", "landlord_down"})


class _Seats(NamedTuple):
    """Each is in playing order."""

    hands: list[str]
    columns: list[str]  # empty if the hands share one
    players: list[Player]

    def holder(self, role: Role) -> int | None:
        return (
            next((seat for seat, player in enumerate(self.players) if role in player), None) if self.columns else None
        )


class Fields:
    """A row, read by its columns. An empty cell counts as a missing one."""

    def __init__(self, values: dict[str, object]) -> None:
        self._values, self._columns = values, columns_of(tuple(values))
        hands = values[self._columns.fields["hands"][0]] if "hands" in self._columns.fields else None
        if isinstance(hands, dict) and not hands.keys() & values.keys() - {"landlord"}:
            self._values = {name: value for name, value in values.items() if value is not hands} | hands
            self._columns = columns_of(tuple(self._values))
        self._cells: dict[str, object] = {}
        self._column_of: dict[str, str] = {}
        for field, columns in self._columns.fields.items():
            for column in columns:
                self._take(field, column)
        self._get = self._cells.get
        for column in self._columns.carried:
            _check_carried(column, self._values[column])

    @classmethod
    def of(cls, row: Row) -> "Fields":
        if row.fault:
            raise ArgumentError(row.fault)
        return cls(row.values)

    def _take(self, field: str, column: str) -> None:
        value = self._values[column]
        if (value := value.strip() if isinstance(value, str) else value) in EMPTY:
            if value == [] and field == "ban":
                self._cells.setdefault(field, value)
            return
        if field == "variant" and not (cells.is_nothing(value) or value in (0, "0")):
            raise NotationError(TextReason.VARIANT(text=column))
        if field == "turn" and is_turn_or_move(column) and not self._is_a_player(value):
            return  # it is the answer
        if (
            field == "hands"
            and (self._columns.hands or "hands" in self._cells)
            and not meaning_of(column).is_own
            and not cells.is_hands(str(value))
        ):
            return  # a count, as "cards" may well be
        if field not in self._cells:
            self._cells[field], self._column_of[field] = value, column
        elif field != "name" and str(value) != str(self._cells[field]):
            raise ArgumentError(PuzzleReason.CELLS_DISAGREE(first=self._column_of.get(field, field), second=column))

    @staticmethod
    def _is_a_player(value: object) -> bool:
        """A 2 could be a card as well as a seat."""
        return cells.seat_number(value) in (0, 1) or meaning_of(str(value)).player is not None

    @property
    def name(self) -> str | None:
        name = self._get("name")
        return None if name is None else str(name)

    @property
    def typed_cards(self) -> str:
        return str([self._get("hands"), self._get("last"), *(self._values[name] for name in self._columns.hands)])

    def rules(self, default: Rules) -> Rules:
        """`default` stands in for what the row leaves out."""
        name, ban, switches = self._get("rules"), self._get("ban"), self._get("switches")
        return default if name is ban is switches is None else cells.rules_of(default, name, ban, switches)

    def position(self, defaults: Setup) -> Position:
        if isinstance(self._get("rules"), dict) and "moves" in self._values:
            raise ArgumentError(PuzzleReason.GAME_RECORD())
        seats = self._seats()
        hands, typed_last = self._numbered_alike(seats, "last")
        me = seats.holder(Role.ME) or 0
        landlord = self._landlord(seats, defaults.landlord)
        if landlord is None and len(hands) == 2:
            landlord = me
        last_by = self._seat("last_by", seats, landlord)
        if self._get("last") is None:
            play, last_by = defaults.last, defaults.last_by if last_by is None else last_by
        else:
            play = "pass" if typed_last is None else typed_last
            if last_by is None and readings(play) != [PASS]:
                last_by = defaults.last_by
        turn = self._seat("turn", seats, landlord)
        if turn is None:
            turn = me if defaults.turn is None else defaults.turn
        rules = self.rules(defaults.rules)
        position = Position(*hands, landlord=landlord, turn=turn, last=play, last_by=last_by, rules=rules)
        kitty = self._numbered_alike(seats, "kitty")[1] if "kitty" in self._cells else None
        return position if kitty is None else _with_kitty(position, Hand(kitty))

    def game(self, rules: Rules, bidding: bool) -> Game:
        """The row as a whole deal. Without bidding, the landlord is as it says, or has 20 cards, or else is seat 0."""
        seats = self._seats()
        texts, kitty = self._numbered_alike(seats, "kitty")
        hands = [Hand(hand) for hand in texts]
        landlord = self._landlord(seats, next((seat for seat, hand in enumerate(hands) if len(hand) == 20), 0))
        game = Game(hands=hands, kitty=kitty, landlord=landlord, rules=rules)
        last = self._numbered_alike(seats, "last")[1]
        if self._seat("turn", seats, landlord) not in (None, landlord) or (last and readings(last) != [PASS]):
            raise PositionError(PuzzleReason.DEAL_UNDER_WAY())
        if not bidding:
            return game
        if game.kitty is None:
            raise PositionError(PuzzleReason.NO_KITTY())
        dealt = [hand - game.kitty if seat == landlord else hand for seat, hand in enumerate(game.hands)]
        return Game(hands=dealt, rules=rules)

    def _numbered_alike(self, seats: _Seats, field: str) -> tuple[list[str], str | None]:
        """The hands, and the cards of one more field. Where they are numbers, each helps to read the others."""
        value = self._get(field)
        texts = seats.hands if value is None or cells.is_nothing(value) else [*seats.hands, cards_of(value)]
        joined = " ".join(texts)
        if _SUITED.search(joined) and any(_DIAMOND.fullmatch(text.strip()) for text in texts):
            raise NotationError(PuzzleReason.DIAMOND_OR_JOKER())
        if _HIGH_NUMBER.search(joined) and max(map(len, texts)) <= MAX_LENGTH:
            is_douzero = not _DOUZERO_KEYS.isdisjoint(seats.columns)
            texts = card_numbers.letters_of(texts, is_douzero) or (
                (card_numbers.letters_of(seats.hands, is_douzero) or seats.hands) + texts[len(seats.hands) :]
            )
        return texts[: len(seats.hands)], texts[-1] if len(texts) > len(seats.hands) else None

    def _seats(self) -> _Seats:
        together, columns, roles = self._get("hands"), list(self._columns.hands), self._columns.roles
        if roles:
            columns = [name for name in columns if self._values[name] not in EMPTY]
            columns = [columns[at] for at in playing_order([frozenset([roles[name]]) for name in columns], columns)]
        while columns and self._values[columns[-1]] in EMPTY:
            columns.pop()
        if together is None:
            seated = [(name, hand) for name in columns for hand in self._hands_in(name)]
            columns, hands = [name for name, _ in seated], [hand for _, hand in seated]
        elif columns:
            raise ArgumentError(PuzzleReason.HANDS_TWICE(first=self._column_of["hands"], second=columns[0]))
        else:
            hands = together if isinstance(together, list) else list(cells.split_hands(cards_of(together)))
        if not (self._columns.hands or self._columns.fields.keys() & {"hands", "landlord"}):
            raise PositionError(PuzzleReason.NO_HAND_KEYS(example=JSON_EXAMPLE))
        if not 2 <= len(hands) <= 3:
            raise _wrong_count(len(hands), together)
        texts = ["" if hand is None else cards_of(hand) for hand in hands]
        players: list[Player] = [frozenset([roles.get(name) or meaning_of(name).place or 0]) for name in columns]
        return _Seats(texts, columns, players or _BY_SEAT[: len(hands)])

    def _hands_in(self, column: str) -> list[object]:
        """A peasant's column may have the hands of both."""
        value = self._values[column]
        if self._columns.roles.get(column) != Role.PEASANT:
            return [value]
        if isinstance(value, str) and "/" in value:
            return list(value.split("/"))
        if isinstance(value, list) and any(isinstance(item, list) for item in value):
            return value
        items = value.split() if isinstance(value, str) else value
        if not isinstance(items, list) or len(items) != 2 or compact(column) not in BOTH_PEASANTS:
            return [value]
        if not any(cells.is_several_cards(str(item)) for item in items):
            raise PositionError(PuzzleReason.ONE_PEASANT_OR_TWO(column=column))
        return items

    def _landlord(self, seats: _Seats, default: int | None) -> int | None:
        if (seat := seats.holder(Role.LANDLORD)) is not None:
            if (said := self._seat("landlord", seats, seat)) not in (None, seat):
                column = self._column_of["landlord"]
                raise PositionError(PuzzleReason.TWO_LANDLORDS(column=column, seat=said, other=seat))
            return seat
        said = self._seat("landlord", seats, None)
        roles = self._columns.roles.values()
        if (
            roles
            and (Role.LANDLORD in roles or not PEASANTS.isdisjoint(roles))
            and (said is None or seats.players[said % len(seats.players)] & PEASANTS)
        ):
            raise PositionError(PuzzleReason.NO_LANDLORD_HAND())
        return default if said is None else said

    def _seat(self, field: str, seats: _Seats, landlord: int | None) -> int | None:
        """The seat that a cell gives by its number, by the name of its hand's column, or by its role."""
        value = self._get(field)
        if value is None or (field == "last_by" and cells.is_nothing(value)):
            return None
        column, text = self._column_of[field], str(value)
        if (number := cells.seat_number(value)) is not None:
            _check_number(number, column, seats)
            return number
        named = player_named(text)
        if meaning_of(text).player is None and (not named or named != roles_and_places(named)):
            raise PositionError(PuzzleReason.NOT_A_SEAT(column=column, text=text))
        named = roles_and_places(named)
        if not seats.columns and not compact(text).startswith(("seat", "座位", "место")):
            named -= set(range(10))  # of hands that share a column, "player 1" could be the first or the second
        if landlord is None and len(seats.hands) == 2 and field != "landlord":
            landlord = 0
        found = seats_of(named, seats.players, landlord)
        if len(found) != 1:
            raise PositionError(PuzzleReason.UNCLEAR_SEAT(column=column, text=text))
        return found.pop()


def _check_carried(column: str, value: object) -> None:
    """A column that we don't know may hold anything, but for a player's role beside the hands, or our own fields."""
    if isinstance(value, dict) and column != "input":  # which is the row again, in our own results
        for key in value:
            if meaning_of(key).field not in (None, "name", "hands", "landlord"):
                raise ArgumentError(PuzzleReason.NEARLY_KNOWN_COLUMN(column=f"{column}.{key}"))
    elif isinstance(value, str) and compact(column) in PLAYER_COLUMNS and meaning_of(value).role:
        raise ArgumentError(PuzzleReason.NEARLY_KNOWN_COLUMN(column=column))


def _check_number(number: int, column: str, seats: _Seats) -> None:
    """Our own hand1 to hand3 go with seats from 0. Beside "player 1", a 1 could well mean that player."""
    if 0 < number < len(seats.columns) and number in seats.players[number - 1]:
        label, other = seats.columns[number - 1 : number + 1]
        if not meaning_of(label).is_own and re.search(r"\d", label):
            raise PositionError(PuzzleReason.SEAT_OR_NUMBER(column=column, text=number, label=label, other=other))


def _with_kitty(position: Position, kitty: Hand) -> Position:
    """A landlord who has 17 cards beside two hands of 17 gets it. In any other position it is idle, if it can be."""
    hands, landlord, last = list(position.hands), position.landlord, position.last
    elsewhere = _DECK - sum(hands, Hand())
    if len(kitty) == KITTY and last is None and [*map(len, hands)] == [DEALT] * 3 and kitty == elsewhere:
        hands[landlord] += kitty
        return Position(*hands, landlord=landlord, turn=position.turn, rules=position.rules)
    if last is not None and position.last_by != landlord:
        elsewhere -= Hand(last)
    played = Counter(kitty) - Counter(hands[landlord])
    is_whole_deal = last is None and [*map(len, hands)] == [DEALT] * 3
    could_hold = played <= Counter(elsewhere) and played.total() + len(hands[landlord]) <= DEALT + KITTY
    if len(kitty) != KITTY or is_whole_deal or not could_hold:
        raise PositionError(PuzzleReason.KITTY_NOT_HELD(kitty=kitty))
    return position


def _wrong_count(count: int, together: object) -> PositionError:
    if not isinstance(together, str):
        return PositionError(PuzzleReason.HAND_COUNT(count=count))
    if count == 1 and re.search("[,;|，]", together):
        return PositionError(PuzzleReason.HANDS_IN_CELLS())
    return PositionError(
        (PuzzleReason.HANDS_WITH_SPACES if count > 3 else PuzzleReason.HANDS_RUN_TOGETHER)(count=count)
    )
