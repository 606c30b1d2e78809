"""Why the server refuses a request before the service sees it, or can't start."""

from ddz_core.base.errors import Reason


class WebReason(Reason):
    UNKNOWN_HOST = "unknown_host", "this server doesn't answer to the name {host:quoted}; start it with --allow-host"
    OTHER_ORIGIN = (
        "other_origin",
        "a page from {origin:quoted} may not use this server; if that is its proxy, start it with --allow-host",
    )
    WRONG_METHOD = "wrong_method", "{path:quoted} doesn't take {method:quoted}; /openapi.json lists the routes"
    SLOW_BODY = "body_too_slow", "the request didn't arrive within {seconds} s"
    NOT_UTF8 = "body_not_utf8", "a request must be in UTF-8"
    BUSY = "server_busy", "the server is busy with other searches; try again in a moment"
    STOPPED = "server_stopped", "the server is stopping"

    BAD_NAME = "bad_host_name", "{name:quoted} is no host's name; write it as in ddz.example or ddz.example:8443"
    CANT_LISTEN = "cant_listen", "can't listen on {host}, port {port}: {system_error}"


STATUSES: dict[Reason, int] = {
    WebReason.OTHER_ORIGIN: 403,
    WebReason.WRONG_METHOD: 405,
    WebReason.SLOW_BODY: 408,
    WebReason.BUSY: 429,
    WebReason.STOPPED: 503,
}
