"""The one way into the service: a route's name and JSON text in, a status and JSON text out."""

import logging
from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

from ddz._service.checks import checked_shape
from ddz._service.context import Context, Limits, TimedRequest
from ddz._service.errors import ServiceReason
from ddz._service.routes import FILES, JSON, ROUTES, Route
from ddz._service.wording import MessageJson, Wording
from ddz._shapes.declaring import ABSENT, Absent, copied, served, shape
from ddz._tables.json_values import decoded
from ddz_core.base.errors import ArgumentError, DdzError, Reason

# Any other refusal is 400.
_STATUSES: dict[Reason, int] = {
    ServiceReason.NOT_FOUND: 404,
    ServiceReason.LARGE_BODY: 413,
    ServiceReason.OUT_OF_TIME: 422,
    ServiceReason.CANCELLED: 499,
    ServiceReason.FAILED: 500,
}


class Reply(NamedTuple):
    """With the status 200, `text` is the answer. With any other it is a refusal. The statuses are HTTP's."""

    status: int
    text: str
    media_type: str = JSON


@shape
class RefusalJson(MessageJson):
    """Bad input, or a limit of the server's."""

    move_number: Annotated[int | Absent, "Which of the request's `moves` is refused, counted from 1."] = ABSENT
    other_rules: Annotated[
        Literal["house", "standard"] | Absent, "The play that is refused is allowed under this preset."
    ] = ABSENT


def call(
    name: str,
    body: str = "{}",
    language: str = "en",
    progress: Callable[[str], object] | None = None,
    is_cancelled: Callable[[], object] | None = None,
    limits: Limits | None = None,
) -> Reply:
    """Answers one request, in the calling thread. Bad input gives a refusal, and so does a fault of ours.

    `name` is one of `ROUTES`, or one of `FILES`, which take no body. `language` is a code such as "zh", or a list as
    Accept-Language has it; with "mul", every message also has its `wordings` in all languages.

    About ten times a second, a long call gives `progress` the JSON of how far it has come, and asks `is_cancelled`. If
    that is true, the call ends with the refusal "cancelled".
    """
    try:
        try:
            return _answer(name, body, language, progress, is_cancelled, limits or Limits())
        except DdzError as error:
            return refusal(error, language)
    except Exception:
        logging.getLogger("ddz").exception("the route %r failed", name)
        return refusal(DdzError(ServiceReason.FAILED()), language)


def _answer(
    name: str,
    body: str,
    language: str,
    progress: Callable[[str], object] | None,
    is_cancelled: Callable[[], object] | None,
    limits: Limits,
) -> Reply:
    if name in FILES:
        return Reply(200, FILES[name].make(), FILES[name].media_type)
    if name not in ROUTES:
        raise ArgumentError(ServiceReason.NOT_FOUND(path=name))
    route = ROUTES[name]
    request = checked_shape(route.request, _json_object(body, route.most_bytes(limits)))
    context = Context(Wording(language), limits, _time_limit(route, request, limits), progress, is_cancelled)
    return Reply(200, served(route.call(context, request)))


def refusal(error: DdzError, language: str) -> Reply:
    """A host words its own refusals with this too."""
    refused = copied(
        RefusalJson,
        Wording(language).message(error.message),
        reason=error.reason,
        move_number=error.values.get("move_number", ABSENT),
        other_rules=error.values.get("other_rules", ABSENT),
    )
    return Reply(_STATUSES.get(error.reason, 400), served(refused))


def _json_object(body: str, most_bytes: int) -> dict[str, object]:
    """As a row of JSON Lines is read: no key twice, and no deep nesting."""
    if len(body.encode(errors="replace")) > most_bytes:
        raise ArgumentError(ServiceReason.LARGE_BODY(most=most_bytes))
    try:
        value = decoded(body)
    except DdzError as error:
        raise error.within(ServiceReason.BAD_BODY) from None
    if not isinstance(value, dict):
        raise ArgumentError(ServiceReason.NOT_AN_OBJECT())
    return value


def _time_limit(route: Route[Any, Any], request: object, limits: Limits) -> float:
    if not isinstance(request, TimedRequest) or request.time_limit is None:
        return limits.time_limit if route.counts_nodes else limits.default_time_limit
    if request.time_limit > limits.time_limit:
        raise ArgumentError(ServiceReason.LONG_TIME_LIMIT(most=limits.time_limit, given=request.time_limit))
    return request.time_limit
