"""OpenAPI and the page's types, as they follow from the shapes of the routes.

python -m ddz._service.schemas > python/ddz/web/page/lib/types.js
"""

import inspect
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import MISSING, fields, is_dataclass
from enum import StrEnum
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

from ddz._service.checks import alternatives, is_required
from ddz._service.context import NoRequest, ProgressJson
from ddz._service.entry import RefusalJson
from ddz._service.routes import FILES, JSON, ROUTES
from ddz._shapes.declaring import ABSENT, Absent, Length, OneOf, Pattern, Within
from ddz_core.game.bid import Bid
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import Play

Schema = dict[str, Any]

_PLAIN: dict[object, Schema] = {
    Any: {},
    object: {},
    NoneType: {"type": "null"},
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number"},
    bytes: {"type": "string", "contentEncoding": "base64"},
    **{written_as_text: {"type": "string"} for written_as_text in (str, Hand, Play, Bid)},
}
_REFERENCE = "#/components/schemas/"
_IS_LISTED_ELSEWHERE = "x-one-of"  # such a field is a plain string to the page, which gets it from links and storage

_DESCRIPTION = """Dou Dizhu: an exact solver, puzzles, bots and advice. A request carries all that it needs.

Cards are text, in any notation that ddz reads, and come back as `3456789TJQKA2BR`. Messages are in English, Chinese or
Russian, by `Accept-Language`. With `Accept: application/x-ndjson`, a slow answer comes as lines: some with `progress`,
and then one with `answer` or `refusal`."""


class Schemas:
    """The JSON Schema of every shape and enum that the routes use, by name.

    In an answer, every field is there but one that may be absent. In a request, one with a default may be left out.
    """

    def __init__(self) -> None:
        self.named: dict[str, Schema] = {}
        self._classes: dict[str, type] = {}
        self.refusal = self._of(RefusalJson, is_request=False)
        self._of(ProgressJson, is_request=False)
        self.answers = {name: self._of(route.answer, is_request=False) for name, route in ROUTES.items()}
        self.requests = {
            name: self._of(route.request, is_request=True)
            for name, route in ROUTES.items()
            if route.request is not NoRequest
        }

    def _of(self, declared: Any, is_request: bool) -> Schema:
        origin, arguments = get_origin(declared), get_args(declared)
        if origin is Annotated:
            keywords = {key: value for each in arguments[1:] for key, value in _keywords(each).items()}
            return self._of(arguments[0], is_request) | keywords
        if len(alternatives(declared)) > 1:
            members = [self._of(each, is_request) for each in arguments if each is not Absent]
            distinct = [each for at, each in enumerate(members) if each not in members[:at]]
            return {"anyOf": distinct} if len(distinct) > 1 else distinct[0]
        if origin is Literal:
            return {"type": "string", "enum": list(arguments)}
        if origin in (Sequence, list):
            return {"type": "array", "items": self._of(arguments[0], is_request)}
        if origin is dict:
            return {"type": "object", "additionalProperties": self._of(arguments[1], is_request)}
        if declared in _PLAIN:
            return _PLAIN[declared]
        name = declared.__name__.removesuffix("Json")
        assert self._classes.setdefault(name, declared) is declared, f"two shapes are named {name}"
        if name not in self.named:
            is_enum = issubclass(declared, StrEnum)
            self.named[name] = _enum(declared) if is_enum else self._object(declared, is_request)
        return {"$ref": _REFERENCE + name}

    def _object(self, cls: Any, is_request: bool) -> Schema:
        schema: Schema = {"type": "object", "properties": {}, "required": [], "additionalProperties": False}
        if not cls.__doc__.startswith(cls.__name__):  # as that does which `dataclass` makes up
            schema["description"] = cls.__doc__
        for field in fields(cls):
            if "inline" in field.metadata:
                self._inline(schema, field.type, is_request)
                continue
            described = self._of(field.type, is_request)
            if is_request and field.default not in (MISSING, ABSENT, None):
                described = described | {"default": field.default}
            schema["properties"][field.name] = described
            if is_required(field) if is_request else not _may_be_absent(field.type):
                schema["required"].append(field.name)
        return schema

    def _inline(self, schema: Schema, declared: Any, is_request: bool) -> None:
        """Where a row may stand for the shape, any key is taken and none is required."""
        cls, *rows = alternatives(declared)
        assert is_dataclass(cls)
        self._of(cls, is_request)  # a name for it, which the page may use
        inner = self._object(cls, is_request)
        schema["properties"] |= inner["properties"]
        if rows:
            schema["additionalProperties"] = True
        else:
            schema["required"] += inner["required"]


def _enum(cls: type[StrEnum]) -> Schema:
    return {"type": "string", "enum": [member.value for member in cls]}


def _may_be_absent(declared: Any) -> bool:
    return Absent in alternatives(get_args(declared)[0] if get_origin(declared) is Annotated else declared)


def _keywords(annotation: object) -> Schema:
    match annotation:
        case Within(low=low, high=high):
            return {"minimum": low} | ({} if high is None else {"maximum": high})
        case Length(least=least, most=most):
            return {"minItems": least, "maxItems": most}
        case Pattern(expression=expression):
            return {"pattern": f"^{expression}$"}
        case OneOf(choices=choices):
            return {"enum": list(choices), _IS_LISTED_ELSEWHERE: True}
    return {"description": annotation}


def openapi(version: str) -> Schema:
    """As `ddz serve` has the routes: under /api/, by POST unless they take nothing."""
    schemas = Schemas()
    refused = {"4XX": {"description": RefusalJson.__doc__, "content": {JSON: {"schema": schemas.refusal}}}}
    paths: Schema = {}
    for name, route in ROUTES.items():
        answered = {"description": "The answer.", "content": {JSON: {"schema": schemas.answers[name]}}}
        operation: Schema = {
            "operationId": name.replace("/", "_"),
            "description": inspect.getdoc(route.call),
            "responses": {"200": answered} | refused,
        }
        if name in schemas.requests:
            operation["requestBody"] = {"required": True, "content": {JSON: {"schema": schemas.requests[name]}}}
        paths[f"/api/{name}"] = {"post" if name in schemas.requests else "get": operation}
    for name, file in FILES.items():
        paths[f"/{name}"] = _file(file.description, file.media_type)
    paths["/"] = _file("The page. Its modules and styles are under /page/.", "text/html")
    return {
        "openapi": "3.1.0",
        "info": {"title": "ddz", "version": version, "description": _DESCRIPTION},
        "paths": paths,
        "components": {"schemas": schemas.named},
    }


def _file(description: str, media_type: str) -> Schema:
    return {"get": {"responses": {"200": {"description": description, "content": {media_type: {}}}}}}


def page_types() -> str:
    """JSDoc for every shape. `Routes` has each route's answer, and `Requests` what it takes."""
    schemas = Schemas()
    tables = {"Routes": schemas.answers, "Requests": schemas.requests}
    parts = ["// The service's JSON. Don't edit this: it is written by `python -m ddz._service.schemas`."]
    parts += [_comment(_typedef(name, schema)) for name, schema in sorted(schemas.named.items())]
    for name, table in tables.items():
        rows = [f"  {json.dumps(route)}: {_type(schema)}," for route, schema in table.items()]
        parts.append(_comment(["@typedef {{", *rows, f"}}}} {name}"]))
    return "\n\n".join([*parts, "export {};"]) + "\n"


def _comment(lines: Iterable[str]) -> str:
    return "\n".join(["/**", *(f" * {line}".rstrip() for line in lines), " */"])


def _typedef(name: str, schema: Schema) -> Iterator[str]:
    if "description" in schema:
        yield schema["description"]
    if "enum" in schema:
        yield f"@typedef {{{_type(schema)}}} {name}"
        return
    yield f"@typedef {{object}} {name}"
    for key, field in schema["properties"].items():
        shown = key if key in schema["required"] else f"[{key}]"
        yield f"@property {{{_type(field)}}} {shown} {field.get('description', '')}"


def _type(schema: Schema) -> str:
    match schema:
        case {"$ref": str(reference)}:
            return reference.removeprefix(_REFERENCE)
        case {"anyOf": members}:
            return " | ".join(map(_type, members))
        case {"enum": choices} if not schema.get(_IS_LISTED_ELSEWHERE):
            return " | ".join(map(json.dumps, choices))
        case {"additionalProperties": values}:
            return f"Record<string, {_type(values)}>"
        case {"items": items}:
            item = _type(items)
            return f"({item})[]" if "|" in item else f"{item}[]"
        case {"type": str(name)}:
            return "number" if name == "integer" else name
    return "any"


if __name__ == "__main__":
    print(page_types(), end="")
