"""Why a pickle is refused."""

from ddz_core.base.errors import Reason


class PickleReason(Reason):
    UNNAMED = "pickle_unnamed", "can't load a damaged pickle: it names no format and type"
    UNKNOWN = (
        "pickle_unknown",
        "can't load a pickled {type:quoted} of format {version}: the pickle is damaged, or from a later release",
    )
    DAMAGED = "pickle_damaged", "can't load a damaged pickle of a {type}: {detail}"
