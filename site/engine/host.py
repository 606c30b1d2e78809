"""The service's host in a browser's worker. It is the module `host` there."""

import gc
import json
import sys
from collections.abc import Callable

gc.disable()  # the imports make next to no garbage

from ddz._service.context import Limits  # noqa: E402
from ddz._service.entry import call  # noqa: E402

gc.freeze()
gc.enable()

_LIMITS = Limits(memory_mb=40)  # with the rest of the engine and the page, that stays under 256 MB


class NotFetched(BaseException):
    """A file is needed whose pack isn't here yet. As it is no `Exception`, nothing takes it for a missing file."""


def watch_files(pack_awaited_for: Callable[[str], str | None]) -> None:
    """Until its pack arrives, an empty file stands in the place of each."""

    def on_event(event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and (pack := pack_awaited_for(str(arguments[0]))):
            raise NotFetched(pack)

    sys.addaudithook(on_event)


def answer(
    route: str,
    body: str,
    language: str,
    progress: Callable[[str], object],
    is_cancelled: Callable[[], object],
) -> str:
    """JSON with the reply, or with the pack that it `needs`. No call changes anything, so it can then be made again."""
    try:
        reply = call(route, body, language, progress, is_cancelled, _LIMITS)
    except NotFetched as error:
        return json.dumps({"needs": error.args[0]})
    finally:
        gc.collect()  # a stopped search's table may hang on a traceback, and a heap that has grown never shrinks
    return f'{{"reply":{{"status":{reply.status},"json":{reply.text}}}}}'
