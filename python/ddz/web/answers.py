"""Answers and refusals, as JSON."""

import json
import logging
from collections.abc import Mapping
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from ddz._formats.record_reasons import RecordReason
from ddz._i18n import page
from ddz._i18n.language import Language
from ddz._service.errors import ServiceReason
from ddz.web.errors import WantedField, WebReason
from ddz_core.base.errors import DdzError, Message, Reason
from ddz_core.base.reasons import Wanted

_STATUSES: dict[Reason, int] = {
    WebReason.OTHER_ORIGIN: 403,
    WebReason.NOT_FOUND: 404,
    WebReason.WRONG_METHOD: 405,
    WebReason.SLOW_BODY: 408,
    WebReason.LARGE_BODY: 413,
    ServiceReason.OUT_OF_TIME: 422,
    WebReason.BUSY: 429,
    WebReason.FAILED: 500,
    WebReason.STOPPED: 503,
}
# By the type of Pydantic's error, whose own message is only in English.
_WANTED: dict[str, Reason] = {
    "int_type": Wanted.INTEGER,
    "string_type": Wanted.STRING,
    "list_type": Wanted.LIST,
    "bool_type": WantedField.BOOLEAN,
    "float_type": WantedField.NUMBER,
    "dict_type": RecordReason.OBJECT,
    "greater_than_equal": WantedField.AT_LEAST,
    "less_than_equal": WantedField.AT_MOST,
    "less_than": WantedField.BELOW,
    "too_long": WantedField.SHORTER,
}


def language_of(request: Request) -> Language:
    return page.PageLanguage(page.preferred(request.headers.get("accept-language", "")), is_settled=True)


def as_json(fields: object) -> str:
    return json.dumps(fields, default=str, separators=(",", ":"))


def answer(fields: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(as_json(fields), status, headers, "application/json")


def refusal(request: Request, error: Exception) -> Response:
    fields = refusal_fields(request, error)
    headers = {"Retry-After": "1"} if fields["reason"] == WebReason.BUSY else getattr(error, "headers", None)
    return answer(fields, _STATUSES.get(fields["reason"], 400), headers)


def refusal_fields(request: Request, error: Exception) -> dict[str, Any]:
    ours = error if isinstance(error, DdzError) else DdzError(_message_of(request, error))
    return {"reason": ours.reason, "message": language_of(request).message(ours.message)}


def _message_of(request: Request, error: Exception) -> Message:
    path = request.scope["path"]
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"][1:]))
        if first["type"] in ("missing", "extra_forbidden"):
            return (WebReason.MISSING_FIELD if first["type"] == "missing" else WebReason.UNKNOWN_FIELD)(field=field)
        wanted = _WANTED.get(first["type"])
        described = WantedField.AS_DESCRIBED() if wanted is None else wanted(**first.get("ctx", {}))
        return WebReason.BAD_FIELD(field=field, wanted=described)
    if isinstance(error, HTTPException) and error.status_code == 405:
        return WebReason.WRONG_METHOD(path=path, method=request.method)
    if isinstance(error, HTTPException):
        return WebReason.NOT_FOUND(path=path)
    logging.getLogger("uvicorn.error").error("%s %r failed", request.method, path, exc_info=error)
    return WebReason.FAILED()
