"""Which columns of a file hold the hands, and which the other fields."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ddz._notation.cells import OUR_HAND, OUR_HANDS, is_hands, is_several_cards
from ddz._notation.labels import UNKNOWN, Meaning, is_nearly_known, is_turn_or_move, meaning_of
from ddz._notation.tokens import card_count
from ddz._notation.vocabulary import FIELDS, PLAYER_COLUMNS, Role, compact
from ddz.puzzles._errors import PuzzleReason
from ddz_core.base.errors import ArgumentError, DdzError

# JSON's keys have no order, so its hands are put in this one.
_KEY_ORDER = (
    *(Role.ME, Role.LANDLORD, Role.PEASANT, Role.FIRST_PEASANT, Role.SECOND_PEASANT, Role.LANDLORD_NEXT),
    *(Role.NEXT, Role.LANDLORD_PREVIOUS, Role.PREVIOUS, Role.OPPONENT, Role.PARTNER),
)
_REPEATED = re.compile(r"(.+)_\d+")  # as a table names the second of two columns with one name


class Columns(NamedTuple):
    fields: dict[str, list[str]]  # from our name to the file's, our own spelling first
    hands: list[str]  # the columns of a hand each: in playing order, or as they stand if they have roles
    roles: dict[str, Role]
    carried: list[str]


@lru_cache(maxsize=16)
def columns_of(names: tuple[str, ...]) -> Columns:
    """It refuses a column that may bear on the answer and wouldn't be read."""
    meanings = {name: meaning_of(name) for name in names}
    for name in names:
        first = meanings.get(repeated[1]) if (repeated := _REPEATED.fullmatch(name)) else None
        if first and first.role == Role.PEASANT and not (meanings[name].role and compact(name).endswith("1")):
            meanings[name] = first
    hands, roles = _hand_columns(meanings)
    fields = {}
    for field in FIELDS:
        found = [name for name, meaning in meanings.items() if meaning.field == field and name not in roles]
        own = [name for name in found if meanings[name].is_own]
        others = [name for name in found if name not in own]
        if field not in ("name", "variant"):
            _refuse_twins(own or [name for name in others if not is_turn_or_move(name)])
        if found:
            fields[field] = own + others
    read = {*hands, *(name for found in fields.values() for name in found)}
    carried = [name for name in names if name not in read]
    for name in carried if hands or "hands" in fields else ():
        if meanings[name] != UNKNOWN:
            raise ArgumentError(PuzzleReason.SPARE_PLAYER_COLUMN(column=name))
        if is_nearly_known(name):
            raise ArgumentError(PuzzleReason.NEARLY_KNOWN_COLUMN(column=name))
    return Columns(fields, hands, roles, carried)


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
    if Role.LANDLORD in others or others >= {Role.ME, Role.OPPONENT} or len(sure) > 2:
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


def in_role_order(values: dict[str, object]) -> dict[str, object]:
    """A JSON object, with its hands from "me" on, or else from the landlord."""
    roles = columns_of(tuple(values)).roles
    if not roles:
        return values
    ordered = iter(sorted(roles, key=lambda name: (_KEY_ORDER.index(roles[name]), name)))
    return {key: values[key] for key in (next(ordered) if name in roles else name for name in values)}


def is_header(cells: Sequence[str]) -> bool:
    """Whether they name the hands, and none is cards. A # before a role starts a comment."""
    meanings = [meaning_of(cell) for cell in cells]
    if sum(meaning.player is not None for meaning in meanings) < 2 and all(each.field != "hands" for each in meanings):
        return False
    if cells[0].startswith("#") and meanings[0].role:
        return False
    if len(cells) == 2 and compact(cells[0]) in PLAYER_COLUMNS and meanings[1].field == "hands":
        return False  # each row is a labelled hand
    unknown = (cell for cell, meaning in zip(cells, meanings, strict=True) if meaning == UNKNOWN)
    return not any(
        (cell[:1].isdigit() and card_count(cell)) or (cell.isupper() and is_several_cards(cell)) for cell in unknown
    )


def has_hands(values: Mapping[str, object]) -> bool:
    """Whether the cells under a header have cards where the hands belong."""
    try:
        columns = columns_of(tuple(values))
    except DdzError:
        return False
    if columns.hands:
        cells = [str(values[name]) for name in columns.hands]
        return sum(bool(OUR_HAND.fullmatch(cell) or card_count(cell)) for cell in cells) > 1
    together = str(values[columns.fields["hands"][0]]) if "hands" in columns.fields else ""
    return bool(OUR_HANDS.fullmatch(together)) or is_hands(together)
