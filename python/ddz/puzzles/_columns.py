"""Which columns of a file hold the hands, and which the other fields."""

import re
from collections import Counter
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from ddz.puzzles import _column_names
from ddz.puzzles._column_names import Role, compact
from ddz.puzzles._reasons import PuzzleReason, listed
from ddz_core.base.errors import ArgumentError, PositionError

PEASANTS = (Role.PEASANT, Role.FIRST_PEASANT, Role.SECOND_PEASANT)

_KEY_ORDER = (Role.ME, Role.LANDLORD, *PEASANTS, Role.NEXT, Role.PREVIOUS, Role.OPPONENT)
_LONGEST_NAME = 100
_ASIDE = re.compile(r"([^(（]+)[(（]([^)）]*)[)）]\W*")
_IDLE_ASIDE = re.compile(r"[\d\W]*(?:张|張|cards?|карты?|seat|optional|可选)?", re.IGNORECASE)
_OWN_SPELLING = re.compile(r"[#\ufeff\w\s-]+")
_REPEATED = re.compile(r"(.+)_\d+")  # as a table names the second of two columns with one name


class Meaning(NamedTuple):
    """What a name may stand for. That of the landlord is both a field and a role: the other columns decide."""

    field: str | None = None
    role: Role | None = None
    place: int | None = None  # of a numbered hand
    is_own: bool = False


class Columns(NamedTuple):
    fields: dict[str, str]  # from our name to the file's
    hands: list[str]  # the columns of a hand each: in playing order, or as they stand if they have roles
    roles: dict[str, Role]
    carried: list[str]


UNKNOWN = Meaning()


@lru_cache(maxsize=2048)
def _meaning(name: str) -> Meaning:
    plain = compact(name)
    role = _column_names.ROLE_OF_NAME.get(plain)
    is_own = _OWN_SPELLING.fullmatch(name) is not None
    if field := _column_names.FIELD_OF_OWN_NAME.get(plain):
        return Meaning(field, role, is_own=is_own)
    if hand := _column_names.OWN_HAND.fullmatch(plain):
        return Meaning(place=_place(hand[1]), is_own=is_own)
    if role or plain in _column_names.FIELD_OF_ALIAS:
        return Meaning(_column_names.FIELD_OF_ALIAS.get(plain), role)
    owner = cards[1] or cards[2] if (cards := _column_names.CARDS_OF.fullmatch(plain)) else plain
    if player := _column_names.NUMBERED_PLAYER.fullmatch(plain) or _column_names.NUMBERED_PLAYER.fullmatch(owner):
        return Meaning(place=_place(player[1]))
    if owner in _column_names.ROLE_OF_NAME:
        return Meaning(role=_column_names.ROLE_OF_NAME[owner])
    # Brackets may hold a count, or the name in another language. Anything else in them may change the meaning.
    if aside := _ASIDE.fullmatch(name):
        outer = _meaning(aside[1])._replace(is_own=False)
        if _IDLE_ASIDE.fullmatch(aside[2]) or _meaning(aside[2])._replace(is_own=False) == outer:
            return outer
    return UNKNOWN


def meaning_of(name: str) -> Meaning:
    return _meaning(name) if len(name) <= _LONGEST_NAME else UNKNOWN


def _place(mark: str | None) -> int:
    return -1 if mark is None else int(mark) if mark.isdecimal() else _column_names.PLACE_OF_LETTER[mark]


@lru_cache(maxsize=16)
def columns_of(names: tuple[str, ...]) -> Columns:
    """Our own name for a field wins over any other. Two of our own, or two others, are refused."""
    meanings = {name: meaning_of(name) for name in names}
    for name in names:
        if (repeated := _REPEATED.fullmatch(name)) and repeated[1] in meanings:
            first = meanings[repeated[1]]
            if first.role == Role.PEASANT and not (meanings[name].role and compact(name).endswith("1")):
                meanings[name] = first
    hands, roles = _hand_columns(meanings)
    fields = {}
    for field in _column_names.FIELDS:
        found = [name for name, meaning in meanings.items() if meaning.field == field and name not in roles]
        own = [name for name in found if meanings[name].is_own]
        if field == "turn":
            found = [name for name in found if not _column_names.is_turn_or_move(name)] or found[:1]
        others = [] if field == "hands" and hands else found[:1] if field == "name" else found
        if chosen := own or others:
            _refuse_twins(chosen)
            fields[field] = chosen[0]
    read = {*fields.values(), *hands}
    return Columns(fields, hands, roles, [name for name in names if name not in read])


def _hand_columns(meanings: dict[str, Meaning]) -> tuple[list[str], dict[str, Role]]:
    own = {name: meaning.place for name, meaning in meanings.items() if meaning.is_own and meaning.place is not None}
    if len(own) > 1 or any(meaning.is_own and meaning.field == "hands" for meaning in meanings.values()):
        return _by_place(own), {}
    roles = {name: Role.ME if name in own else meaning.role for name, meaning in meanings.items()}
    if len(by_role := _role_columns({name: role for name, role in roles.items() if role}, meanings)) > 1:
        return list(by_role), by_role
    numbered = {name: meaning.place for name, meaning in meanings.items() if meaning.place is not None}
    if len(numbered) > 1:
        return _by_place(numbered), {}
    has_all = any(meaning.field == "hands" for meaning in meanings.values())
    return [] if has_all else _by_place(own), {}


def _role_columns(roles: dict[str, Role], meanings: dict[str, Meaning]) -> dict[str, Role]:
    """A column named for the landlord has a seat if the hands are all there without it, and else cards."""
    sure = {name: role for name, role in roles.items() if not meanings[name].field}
    others = set(sure.values())
    if Role.LANDLORD in others or others >= {Role.ME, Role.OPPONENT} or others >= {Role.ME, Role.NEXT, Role.PREVIOUS}:
        roles = sure
    elif others <= {Role.ME, Role.OPPONENT} and any(
        meaning.field == "hands" or (meaning.place is not None and name not in roles)
        for name, meaning in meanings.items()
    ):
        return {}
    if len(roles) > 1:
        for role in set(Role) - {Role.PEASANT}:
            _refuse_twins([name for name in roles if roles[name] == role])
    return roles


def _by_place(places: dict[str, int]) -> list[str]:
    by_place: dict[int, str] = {}
    for name, place in places.items():
        if place in by_place:
            _refuse_twins([by_place[place], name])
        by_place[place] = name
    return [by_place[place] for place in sorted(by_place)]


def _refuse_twins(names: list[str]) -> None:
    if len(names) > 1:
        raise ArgumentError(PuzzleReason.TWIN_COLUMNS(first=names[0], second=names[1]))


def check_header(names: list[str]) -> None:
    """Only a peasant's column, one for the puzzle's name, and a plain `hand` may stand twice."""
    for name, count in Counter(names).items():
        meaning = meaning_of(name)
        if meaning != UNKNOWN and meaning.role != Role.PEASANT and meaning.field != "name" and meaning.place != -1:
            _refuse_twins([name] * count)


def playing_order(roles: dict[str, Role]) -> list[str]:
    """The hands that a row has, from the one that stands first. Roles that say who follows whom are heeded."""
    names, written = list(roles), list(roles.values())
    if len(names) != 3:
        return names
    if Role.NEXT in written or Role.PREVIOUS in written:
        circle = [Role.ME if Role.ME in written else Role.LANDLORD, Role.NEXT, Role.PREVIOUS]
        if set(circle) != set(written):
            raise PositionError(PuzzleReason.UNCLEAR_ORDER(columns=listed(names)))
    else:
        circle = [Role.LANDLORD, Role.FIRST_PEASANT, Role.SECOND_PEASANT]
        if set(circle) != set(written) or written.index(Role.FIRST_PEASANT) < written.index(Role.SECOND_PEASANT):
            return names
    start = circle.index(written[0])
    return [names[written.index(role)] for role in circle[start:] + circle[:start]]


def in_role_order(values: dict[str, object]) -> dict[str, object]:
    """The keys of a JSON object have no order, so its hands are put in one: from "me", or else from the landlord."""
    roles = columns_of(tuple(values)).roles
    if not roles:
        return values
    ordered = iter(sorted(roles, key=lambda name: (_KEY_ORDER.index(roles[name]), name)))
    return {key: values[key] for key in (next(ordered) if name in roles else name for name in values)}


def is_own_header(cells: list[str]) -> bool:
    own = [meaning for meaning in map(meaning_of, cells) if meaning.is_own]
    return any(meaning.field == "hands" for meaning in own) or sum(meaning.place is not None for meaning in own) > 1


def is_header(cells: list[str]) -> bool:
    meanings = [meaning_of(cell) for cell in cells]
    players = sum(meaning.role is not None or meaning.place is not None for meaning in meanings)
    return players > 1 or any(meaning.field == "hands" for meaning in meanings)


def field_meant_by(column: str, fields: list[str]) -> str | None:
    """The one of `fields` whose name this may be, misspelt."""
    if meaning_of(column) != UNKNOWN:
        return None
    first = _column_names.MOVES_FIRST.fullmatch(compact(column[:_LONGEST_NAME]))
    if first and (first[1] or first[2]) in _column_names.ROLE_OF_NAME and "turn" in fields:
        return "turn"
    names = {name: field for name, field in _column_names.FIELD_OF_ALIAS.items() if field in fields and len(name) > 3}
    names |= {compact(field): field for field in fields}
    close = get_close_matches(compact(column[:_LONGEST_NAME]), names, 1, 0.85)
    return names[close[0]] if close else None
