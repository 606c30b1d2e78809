"""Why the server refuses a request."""

from ddz_core.base.errors import Reason


class WebReason(Reason):
    UNKNOWN_HOST = "unknown_host", "this server doesn't answer to the name {host:quoted}; start it with --allow-host"
    OTHER_ORIGIN = "other_origin", "a page from {origin:quoted} may not use this server"
    NOT_FOUND = "not_found", "there is nothing at {path:quoted}; /openapi.json lists the routes"
    WRONG_METHOD = "wrong_method", "{path:quoted} doesn't take {method:quoted}; /openapi.json lists the routes"
    LARGE_BODY = "body_too_large", "a request may have at most {most:,} bytes"
    SLOW_BODY = "body_too_slow", "the request didn't arrive within {seconds} s"
    BAD_BODY = "bad_body", "can't read the request: {cause}"
    MISSING_FIELD = "missing_field", "the request needs the field {field:quoted}"
    UNKNOWN_FIELD = "unknown_field", "this route takes no field {field:quoted}"
    BAD_FIELD = "bad_field", "the field {field:quoted} must be {wanted}"
    LONG_TIME_LIMIT = "time_limit_too_long", "this server searches for at most {most:g} s, not {given:g}"
    BUSY = "server_busy", "the server is busy with other searches; try again in a moment"
    STOPPED = "server_stopped", "the server is stopping"
    FAILED = "server_failed", "the server has failed, and its log says why"

    CANT_LISTEN = "cant_listen", "can't listen on {host}, port {port}: {system_error}"


class WantedField(Reason):
    """What a field of a request must be, where the library has no words for it."""

    BOOLEAN = "wanted_json_boolean", "true or false"
    NUMBER = "wanted_json_number", "a number"
    AT_LEAST = "wanted_at_least", "at least {ge:g}"
    AT_MOST = "wanted_at_most", "at most {le}"
    BELOW = "wanted_below", "less than {lt}"
    SHORTER = "wanted_shorter_list", "a list of length {max_length} or less"
    AS_DESCRIBED = "wanted_as_described", "as /openapi.json describes it"
