"""Puts the server together."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from ddz.web import routes
from ddz.web.answers import refusal
from ddz.web.guard import Guard, Hosts
from ddz.web.searches import Searches
from ddz_core.base.errors import DdzError

_DESCRIPTION = """Dou Dizhu: an exact solver, puzzles, bots and advice. A request carries all that it needs.

Cards are text, in any notation that ddz reads, and come back as `3456789TJQKA2BR`. Messages are in English, Chinese or
Russian, by `Accept-Language`. With `Accept: application/x-ndjson`, a slow answer comes as lines: some with `progress`,
and then one with `answer` or `refusal`."""


def make_app(searches: Searches, hosts: Hosts) -> ASGIApp:
    app = FastAPI(
        title="ddz",
        version=version("ddz"),
        description=_DESCRIPTION,
        docs_url=None,  # both load scripts from elsewhere
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.searches = searches
    app.include_router(routes.api)
    app.include_router(routes.page)
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    app.mount("/page", GZipMiddleware(StaticFiles(directory=Path(__file__).with_name("page"))))
    for kind in (DdzError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, refusal)
    return Guard(app, hosts)
