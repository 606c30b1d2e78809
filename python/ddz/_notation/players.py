"""Whom a label names, and where that player sits."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from ddz._notation.errors import TextReason, quoted_names
from ddz._notation.tokens import tokenise
from ddz._notation.vocabulary import NUMBERED_HAND, PLACE_OF_MARK, PLACE_OF_NAME, ROLE_OF_NAME, Role, Tag, compact
from ddz_core.base.errors import PositionError

LONGEST_LABEL = 100

Key: TypeAlias = Role | int | str  # a role, a hand's number, or a name
Player: TypeAlias = frozenset[Key]  # all that a label says of one, as in "Ann (landlord)"

PEASANTS = frozenset({Role.PEASANT, Role.FIRST_PEASANT, Role.SECOND_PEASANT})

_NOT_OF_A_NAME = (Tag.FILLER, Tag.HAND, Tag.IDLE, Tag.MARK, Tag.COMMA, Tag.SLASH, Tag.BREAK, Tag.COLON)
_FROM_LANDLORD: dict[Key, int] = {Role.LANDLORD: 0, Role.LANDLORD_NEXT: 1, Role.LANDLORD_PREVIOUS: 2}
_FROM_ME: dict[Key, int] = {Role.NEXT: 1, Role.PREVIOUS: 2}
_NUMBERED_PEASANTS: dict[Key, int] = {Role.FIRST_PEASANT: 1, Role.SECOND_PEASANT: 2}


@lru_cache(maxsize=1024)
def player_named(label: str) -> Player:
    """Its roles and numbers. Its other words, outside and inside each pair of brackets, are a name."""
    plain = compact(label)
    if hand := NUMBERED_HAND.fullmatch(plain):
        return frozenset([PLACE_OF_MARK[hand["mark"]]])
    if plain in PLACE_OF_NAME:
        return frozenset([PLACE_OF_NAME[plain]])
    if plain in PLACE_OF_MARK:
        return frozenset([PLACE_OF_MARK[plain], plain] if not plain.isdecimal() else [int(plain)])
    line = tokenise(label[:LONGEST_LABEL])
    keys: set[Key] = set()
    name = ""
    for at, token in enumerate(line.items):
        if token.tag == Tag.PLAYER:
            keys.add(ROLE_OF_NAME.get(token.word) or PLACE_OF_NAME[token.word])
        elif token.tag == Tag.ASIDE:
            keys |= player_named(line.inside(at))
        elif token.tag not in _NOT_OF_A_NAME:
            name += compact(line.span(at, at + 1))
    return frozenset(keys | {name} if name else keys)


def name_in(label: str) -> str:
    """The part of a label, outside its brackets or inside them, that is a name and no role. It may be empty."""
    parts = (part.strip() for part in re.split("[(（)）]", label))
    return next((part for part in parts if (named := player_named(part)) and not named & set(Role)), "")


def roles_and_places(player: Player) -> Player:
    return frozenset(key for key in player if isinstance(key, Role | int))


def place_of(player: Player) -> int | None:
    return min((key for key in player if isinstance(key, int)), default=None)


def playing_order(players: Sequence[Player], labels: Sequence[str]) -> list[int]:
    """The indexes of some hands: by their numbers, or else from the first on, as their roles say who follows whom."""
    written = list(range(len(players)))
    places = [place_of(player) for player in players]
    if len(set(places) - {None}) == len(players):
        return sorted(written, key=lambda at: places[at] or 0)
    if len(players) != 3:
        return written

    def holder(key: Key) -> int | None:
        return next((at for at, player in enumerate(players) if key in player), None)

    landlord, me = holder(Role.LANDLORD), holder(Role.ME)
    beside = {key: at for key in _FROM_ME if (at := holder(key)) is not None}
    if len(beside) == 2:
        origin: int | None = 3 - sum(beside.values())
    else:  # one alone could be counted from either
        origin = landlord if me in (None, landlord, *beside.values()) else me if landlord is None else None
    steps = [(origin, at, _FROM_ME[key]) for key, at in beside.items()]
    if landlord is None and None not in (others := [holder(Role.LANDLORD_NEXT), holder(Role.LANDLORD_PREVIOUS)]):
        landlord = 3 - sum(at or 0 for at in others)
    steps += [(landlord, at, step) for key, step in _FROM_LANDLORD.items() if (at := holder(key)) is not None]
    first, second = holder(Role.FIRST_PEASANT), holder(Role.SECOND_PEASANT)
    if first is not None and second is not None and second < first:
        steps.append((first, second, 1))
    for order in [0, 1, 2], [0, 2, 1]:
        if all(start in order and (order.index(at) - order.index(start)) % 3 == step for start, at, step in steps):
            return order
    raise PositionError(TextReason.UNCLEAR_ORDER(columns=quoted_names(list(labels))))


def seats_of(named: Player, players: Sequence[Player], landlord: int | None) -> set[int]:
    """The seats that fit all that a label says: two for a plain "peasant", and none if it names nobody.

    `players` are in playing order.
    """
    seats = set(range(len(players))) if named else set()
    for key in named:
        seats &= {seat for seat, player in enumerate(players) if key in player} - _ruled_out(key, landlord) or _implied(
            key, players, landlord
        )
    return seats


def _ruled_out(key: Key, landlord: int | None) -> set[int]:
    return {landlord} if key in PEASANTS and landlord is not None else set()


def _implied(key: Key, players: Sequence[Player], landlord: int | None) -> set[int]:
    """The seats of a role that no hand has as its label."""
    count = len(players)
    me = next((seat for seat, player in enumerate(players) if Role.ME in player), None)
    if (
        me is None
        and not any(isinstance(each, Role) for player in players for each in player)
        and key in (Role.ME, Role.OPPONENT)
    ):
        me = 0
    if key == Role.ME:
        return set() if me is None else {me}
    if key == Role.OPPONENT and count == 2 and me is not None:
        return {1 - me}
    if key in _FROM_ME and me is not None:
        return {(me + _FROM_ME[key]) % count} if count == 3 else {1 - me}
    if landlord is None:
        return set()
    peasants = set(range(count)) - {landlord}
    if key == Role.PEASANT:
        return peasants
    if key == Role.PARTNER:
        return peasants - {me} if me in peasants else set()
    if key in _FROM_ME and not any(Role.LANDLORD in player for player in players):
        return set()  # it could be counted from any hand
    step = (_FROM_LANDLORD | _FROM_ME | _NUMBERED_PEASANTS).get(key)
    return set() if step is None or step >= count else {(landlord + step) % count}


def seat_of_role(label: str, landlord: int) -> int | None:
    """At a table of three. None unless the label is a role that says where one sits."""
    players = [frozenset([Role.LANDLORD] * (seat == landlord)) for seat in range(3)]
    seats = seats_of(player_named(label), players, landlord)
    return seats.pop() if len(seats) == 1 else None


def seats_called(label: str, me: int, landlord: int | None) -> set[int]:
    """Those that one who sits at `me` may mean by a label. "Next" may count from there, or from the landlord."""
    table: list[Player] = [frozenset([seat, *[Role.LANDLORD] * (seat == landlord)]) for seat in range(3)]
    with_me = [player | {Role.ME} if seat == me else player for seat, player in enumerate(table)]
    named = player_named(label)
    return seats_of(named, with_me, landlord) | (set() if Role.ME in named else seats_of(named, table, landlord))
