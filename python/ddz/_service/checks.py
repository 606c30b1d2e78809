"""Makes a request's shape from its JSON, and refuses what doesn't fit the declaration."""

import base64
import re
from collections.abc import Iterable, Sequence
from dataclasses import MISSING, Field, fields, is_dataclass
from difflib import get_close_matches
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from ddz._service.errors import ServiceReason, WantedField
from ddz._shapes.declaring import Absent, Length, OneOf, Pattern, Within
from ddz_core.base.arguments import choice
from ddz_core.base.errors import ArgumentError, Message, Reason, Wanted

_Shape = TypeVar("_Shape")

_WANTED: dict[object, Reason] = {
    bool: WantedField.BOOLEAN,
    int: Wanted.INTEGER,
    float: WantedField.NUMBER,
    str: Wanted.STRING,
    list: Wanted.LIST,
    dict: WantedField.OBJECT,
}
_NEARLY_THE_SAME = 0.85  # difflib's ratio, from which a key is taken for a misspelling


def alternatives(declared: Any) -> tuple[Any, ...]:
    """The members of a union; any other type is its own one member."""
    return get_args(declared) if get_origin(declared) in (Union, UnionType) else (declared,)


def is_required(field: Field[Any]) -> bool:
    return field.default is MISSING and field.default_factory is MISSING


def checked_shape(cls: type[_Shape], given: dict[str, object], place: str = "") -> _Shape:
    """A null counts as a key that is left out. An inline field, of which there is one at most, gets the other keys."""
    named, inlined = _declared_fields(cls)
    others = {key: value for key, value in given.items() if key not in named}
    for key in others:
        if inlined is None or _is_misspelt(key, named, inlined):
            raise ArgumentError(ServiceReason.UNKNOWN_FIELD(field=place + key))
    values = {} if inlined is None else {inlined.name: _checked(inlined.type, others, place.removesuffix("."))}
    for name, field in named.items():
        if given.get(name) is not None:
            values[name] = _checked(field.type, given[name], place + name)
        elif is_required(field):
            raise ArgumentError(ServiceReason.MISSING_FIELD(field=place + name))
    return cls(**values)


def _declared_fields(cls: Any) -> tuple[dict[str, Field[Any]], Field[Any] | None]:
    named = {field.name: field for field in fields(cls) if "inline" not in field.metadata}
    return named, next((field for field in fields(cls) if "inline" in field.metadata), None)


def _is_misspelt(key: str, names: Iterable[str], inlined: Field[Any]) -> bool:
    """An inline shape refuses what it doesn't know. An inline row takes any key, and would carry this one along."""
    return not is_dataclass(inlined.type) and bool(get_close_matches(key.lower(), names, 1, _NEARLY_THE_SAME))


def _checked(declared: Any, value: Any, name: str) -> Any:
    origin, arguments = get_origin(declared), get_args(declared)
    if origin is Annotated:
        value = _checked(arguments[0], value, name)
        for limit in arguments[1:]:
            _check_limit(limit, value, name)
        return value
    if origin in (Union, UnionType):
        return _first_that_fits([each for each in arguments if each not in (NoneType, Absent)], value, name)
    if origin is Literal:
        return arguments[choice(_of_type(str, value, name), name, arguments)]
    if origin is Sequence:
        return [_checked(arguments[0], item, f"{name}.{at}") for at, item in enumerate(_of_type(list, value, name))]
    if isinstance(declared, type) and is_dataclass(declared):
        return checked_shape(declared, _of_type(dict, value, name), name and f"{name}.")
    if declared is bytes:
        return _from_base64(_of_type(str, value, name), name)
    return _of_type(origin or declared, value, name)


def _first_that_fits(types: Sequence[Any], value: object, name: str) -> object:
    for declared in types[:-1]:
        try:
            return _checked(declared, value, name)
        except ArgumentError:
            continue
    return _checked(types[-1], value, name)


def _of_type(wanted: type, value: Any, name: str) -> Any:
    if wanted is float and type(value) is int and value.bit_length() <= 64:
        return float(value)
    if type(value) is not wanted:
        raise _bad_field(name, _WANTED[wanted]())
    return value


def _from_base64(text: str, name: str) -> bytes:
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise _bad_field(name, WantedField.AS_DESCRIBED()) from None


def _check_limit(limit: object, value: Any, name: str) -> None:
    match limit:
        case Within(low=low) if value < low:
            raise _bad_field(name, WantedField.AT_LEAST(low=low))
        case Within(high=int(high)) if value > high:
            raise _bad_field(name, WantedField.AT_MOST(high=high))
        case Length(most=most) if len(value) > most:
            raise _bad_field(name, WantedField.SHORTER(max_length=most))
        case Length(least=least) if len(value) < least:
            raise _bad_field(name, WantedField.AS_DESCRIBED())
        case Pattern(expression=expression) if not re.fullmatch(expression, value):
            raise _bad_field(name, WantedField.AS_DESCRIBED())
        case OneOf(choices=choices):
            choice(value, name, choices)


def _bad_field(name: str, wanted: Message) -> ArgumentError:
    return ArgumentError(ServiceReason.BAD_FIELD(field=name, wanted=wanted))
