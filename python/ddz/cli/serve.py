"""`ddz serve`."""

import sys
from importlib.util import find_spec

import click

from ddz.cli.messages import as_error, as_note, say

_EXTRA = ("ifaddr", "segno", "starlette", "uvicorn")


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Listen on this address; 0.0.0.0 lets a phone in. Default: this computer alone.",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="0 takes any free one. Default: 8000."
)
@click.option(
    "--allow-host", "names", metavar="NAME", multiple=True, help="Answer to this name too, as behind a proxy."
)
@click.option(
    "--time-limit",
    type=click.IntRange(1, 86_400),
    metavar="SECONDS",
    help="The longest search that a request may ask for. Default: 120.",
)
@click.option("--searches", type=click.IntRange(1, 32), metavar="N", help="The most long searches at once. Default: 4.")
@click.option(
    "--memory", "memory_mb", type=click.IntRange(1, 2**20), metavar="MB", help="The most for a search. Default: 128."
)
def serve(host: str, port: int, names: tuple[str, ...], **limits: int | None) -> None:
    """Serve a page to solve, practise and play on, for a phone or a desktop.

    The same server answers programs in JSON; /openapi.json describes its routes. It needs the extra "web".

    \b
    Examples:
      ddz serve
      ddz serve --host 0.0.0.0 --port 8080
    """
    if not all(map(find_spec, _EXTRA)):
        sys.exit(as_error(say("ddz serve needs more packages: {command}", command='pip install "ddz[web]"')))
    from ddz._service.context import Limits
    from ddz.web.server import Server

    server = Server(host, port, Limits(**{name: limit for name, limit in limits.items() if limit}), names)
    first, *others = server.urls
    print(say("The page is at {url}", url=first))
    for url in others:
        print(say("and at {url}", url=url))
    if server.is_local:
        print(say("To open it on a phone, add --host 0.0.0.0. Ctrl-C stops the server."))
    else:
        import segno

        segno.make_qr(first).terminal(sys.stdout, compact=True, border=2)
        print(say("Scan this with a phone on the same network. Ctrl-C stops the server."))
        print(as_note(say("there is no log-in: anyone who can reach this address can use the server")))
    sys.stdout.flush()
    server.serve_forever()
