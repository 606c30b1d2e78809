"""The head of a written game: three hands with their labels, and the kitty."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from ddz._formats.decoding import Line
from ddz._formats.file_reasons import FileReason
from ddz.analysis._seat_view import DEALT, KITTY, SEATS
from ddz.puzzles._cells import card_count, rules_of
from ddz.puzzles._column_names import PLACE_OF_LETTER, Role, compact
from ddz.puzzles._columns import meaning_of, playing_order
from ddz.puzzles._labels import BETWEEN_LABELS, Labels, labels_in, numbered
from ddz.sessions._written_reasons import WrittenReason
from ddz_core.base.errors import DdzError, PositionError, RecordError
from ddz_core.game.game import Game
from ddz_core.plays.hand import Hand
from ddz_core.plays.rules import Rules

LONGEST_LABEL = 40

Key = Role | int | str  # what a label says of a player: a role, a seat's number, or a name

ASIDE = re.compile(r"[(（]([^()（）]*)[)）]")
_LABEL_PARTS = re.compile(r"[][()（）【】/,，]|\s[-–—]\s")
_SEAT = re.compile(r"(\d)(?:号位?|号玩家)?")
_LABEL_END = re.compile(r"[:：=＝]|[,，;；|\t]|\s[-–—]\s")
# Where a label has several roles, as in "peasant (next)", the first of these says where that player sits.
_BY_USE = (Role.NEXT, Role.PREVIOUS, Role.FIRST_PEASANT, Role.SECOND_PEASANT, Role.LANDLORD, Role.ME, Role.PEASANT)
_NOT_KNOWN = ("", "unknown", "none", "na", "未知", "不详", "不知道", "无", "неизвестен", "неизвестно", "нет")
_FROM_LANDLORD = {Role.NEXT: 1, Role.FIRST_PEASANT: 1, Role.PREVIOUS: 2, Role.SECOND_PEASANT: 2}


@lru_cache(maxsize=1024)
def keys_of(label: str) -> frozenset[Key]:
    if len(label) > LONGEST_LABEL:
        return frozenset()
    if (key := _known_key(label)) is not None:
        return frozenset([key])
    keys: set[Key] = set()
    for part in filter(compact, _LABEL_PARTS.split(label)):
        keys |= _keys_of_part(part.strip())
    return frozenset(keys)


def seat_of_role(label: str, landlord: int) -> int | None:
    """None unless the label is a role that says where one sits."""
    steps = {Role.LANDLORD: 0, **_FROM_LANDLORD}
    role = meaning_of(label).role
    return (landlord + steps[role]) % SEATS if role in steps else None


def _known_key(label: str) -> Role | int | None:
    meaning, seat = meaning_of(label), _SEAT.fullmatch(compact(label))
    return meaning.role or (int(seat[1]) if seat else meaning.place if meaning.place != -1 else None)


def _keys_of_part(part: str) -> set[Key]:
    """It may be two words for one player, as in "seat 0 landlord"; if it is nothing that we know, it is a name."""
    if (key := _known_key(part)) is not None:
        return {key}
    for space in re.finditer(r"\s+", part):
        keys = [_known_key(part[: space.start()]), _known_key(part[space.end() :])]
        if None not in keys and not part[space.end() :].isdecimal():
            return {key for key in keys if key is not None}
    return {compact(part)}


@dataclass
class _Player:
    label: str
    line_number: int
    hand: Hand
    keys: set[Key]

    @property
    def place(self) -> int | None:
        letters = (PLACE_OF_LETTER.get(key) for key in self.keys if isinstance(key, str))
        return next((key for key in (*self.keys, *letters) if isinstance(key, int)), None)


@dataclass
class Deal:
    """Takes the lines up to the first move. Those that say nothing of the deal, as a title, are passed over."""

    rules: Rules
    _players: list[_Player] = field(default_factory=list)
    _kitty: tuple[int, Hand] | None = None  # with its line
    _landlord: frozenset[Key] = frozenset()  # as a line names it
    _label: str | None = None  # whose cards may be on the next line
    _doubt: DdzError | None = None  # of a line that may have been meant as a hand

    @property
    def has_hands(self) -> bool:
        return len(self._players) == SEATS

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(player.label or str(player.hand) for player in self._players)

    def take(self, line: Line, is_among_moves: bool) -> bool:
        """Whether the line is of the deal. Once the hands are there, few are, and among the moves only the kitty."""
        labels = _labels(line.text) or [(self._label or "", line.text)]
        self._label = None
        if is_among_moves and meaning_of(labels[0][0]).field != "kitty":
            return False
        try:
            taken = [self._take(line.number, label, value.strip(BETWEEN_LABELS + "（(")) for label, value in labels]
        except DdzError as error:
            raise error.within(FileReason.AT_LINE, line_number=line.number) from None
        return any(taken) or not self.has_hands

    def _take(self, number: int, label: str, value: str) -> bool:
        meaning = meaning_of(label)
        if meaning.field == "kitty" and not value:
            self._label = label
        elif meaning.field == "kitty":
            if compact(value) not in _NOT_KNOWN:
                self._kitty = number, Hand(ASIDE.sub("", value).rstrip(")）"))
        elif meaning.field in ("rules", "ban"):
            self.rules = rules_of(self.rules, *((value, None) if meaning.field == "rules" else (None, value)))
        elif meaning.field == "landlord" and self._names_landlord(value):
            self._landlord = keys_of(value)
        elif self.has_hands:
            return False
        elif not value:
            self._label = label
        else:
            self._take_hand(number, label, value)
        return True

    def _names_landlord(self, value: str) -> bool:
        """As in "landlord: seat 2". After the hands, it may be a move instead."""
        if not self.has_hands:
            return 0 < len(value) < DEALT and (card_count(value) or 0) <= 1
        if self._landlord or any(Role.LANDLORD in player.keys for player in self._players):
            return False
        named = [player for player in self._players if player.keys & keys_of(value)]
        return len(named) == 1 and len(named[0].hand) == max(len(player.hand) for player in self._players)

    def _take_hand(self, number: int, label: str, value: str) -> None:
        keys, cards = set(keys_of(label)), ASIDE.sub("", value)
        for aside in ASIDE.findall(value):
            if card_count(aside) == KITTY:
                self._kitty = number, Hand(aside)
            else:
                keys |= {key for key in keys_of(aside) if isinstance(key, Role)}
        is_player = any(isinstance(key, Role) for key in keys) or meaning_of(label).place is not None
        is_twin = bool(keys - {Role.PEASANT, Role.OPPONENT}) and any(player.keys == keys for player in self._players)
        try:
            hand = Hand(cards)
            if len(hand) not in (DEALT, DEALT + KITTY):
                raise PositionError(WrittenReason.HAND_SIZE(given=len(hand)))
        except DdzError as error:
            if is_twin or (not label and any(player.label for player in self._players)):
                return  # a move, so a hand is missing
            if is_player and len(cards) >= DEALT - KITTY:
                raise
            if self._doubt is None and (is_player or (card_count(cards) or 0) >= DEALT - KITTY):
                self._doubt = error.within(FileReason.AT_LINE, line_number=number)
            return
        if is_twin:
            raise PositionError(WrittenReason.TWO_HANDS(label=label))
        self._players.append(_Player(label, number, hand, keys))

    def seat_players(self) -> Game:
        """The game at its start. From now on `seats_of` answers."""
        if not self._players and self._doubt is None:
            raise RecordError(WrittenReason.NO_HANDS())
        if not self.has_hands:
            raise self._doubt or PositionError(WrittenReason.FEW_HANDS(labels=self.labels))
        players = self._players = self._in_order()
        landlord = self._landlord_seat()
        used = set().union(*(player.keys for player in players))
        for seat, player in enumerate(players):
            player.keys.add(Role.LANDLORD if seat == landlord else Role.PEASANT)
            step = (seat - landlord) % SEATS
            player.keys |= {role for role, steps in _FROM_LANDLORD.items() if steps == step and role not in used}
            if seat != landlord and len(player.hand) > DEALT:
                raise PositionError(WrittenReason.PEASANT_HAS_20()).within(
                    FileReason.AT_LINE, line_number=player.line_number
                )
        number = max(player.line_number for player in players)
        start = {"hands": [player.hand for player in players], "landlord": landlord, "rules": self.rules}
        try:
            game = Game(**start)  # type: ignore[arg-type]
            if self._kitty is not None:
                number, kitty = self._kitty
                game = Game(**start, kitty=kitty)  # type: ignore[arg-type]
        except DdzError as error:
            raise error.within(FileReason.AT_LINE, line_number=number) from None
        return game

    def _in_order(self) -> list[_Player]:
        """By their numbers, or else by their roles, or else as they stand."""
        players = self._players
        if len({player.place for player in players} - {None}) == SEATS:
            return sorted(players, key=lambda player: player.place or 0)
        roles = [next((role for role in _BY_USE if role in player.keys), Role.OPPONENT) for player in players]
        names = [player.label + " " * at for at, player in enumerate(players)]  # two may have one label
        return [players[names.index(name)] for name in playing_order(dict(zip(names, roles, strict=True)))]

    def _landlord_seat(self) -> int:
        keys = {Role.LANDLORD, *self._landlord}
        seats = [seat for seat, player in enumerate(self._players) if player.keys & keys]
        if len(seats) > 1:
            raise PositionError(WrittenReason.TWO_LANDLORDS())
        seats = seats or [seat for seat, player in enumerate(self._players) if len(player.hand) > DEALT]
        if not seats:
            raise PositionError(WrittenReason.NO_LANDLORD())
        return seats[0]

    def seats_of(self, label: str, wholly: bool = False) -> set[int]:
        """Those that a label can mean: two for a plain "peasant", and none if it isn't a player's.

        Words that no player has are passed over, unless it must fit `wholly`.
        """
        known = {key for key in keys_of(label) if any(key in player.keys for player in self._players)}
        if wholly and known != keys_of(label):
            return set()
        return {seat for seat, player in enumerate(self._players) if known and known <= player.keys}


def _labels(text: str) -> Labels:
    """With those that only a written game has: a name, a bare number, or two words for one player."""
    for rest in text, numbered(text)[1]:
        if labels := labels_in(rest):
            return labels
    end = _LABEL_END.search(text, 0, LONGEST_LABEL + 1)
    if end and (end[0] in ":：=＝" or card_count(text) is None):
        return [(text[: end.start()].strip(), text[end.end() :])]
    for space in re.finditer(r"\s+|(?<=[\u4e00-\u9fff)）】\]])(?=[\dA-Za-z])", text[:LONGEST_LABEL]):
        label, value = text[: space.start()], text[space.end() :]
        is_whole = card_count(text) in (DEALT, DEALT + KITTY)
        if not is_whole and (meaning_of(label).field == "kitty" or card_count(value) in (DEALT, DEALT + KITTY)):
            return [(label, value)]
    return [(text, "")] if meaning_of(text).role or meaning_of(text).field == "kitty" else []
