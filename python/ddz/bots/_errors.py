"""Why `make` refuses."""

from ddz_core.base.errors import Reason


class MakeReason(Reason):
    TAKES_NO_EFFORT = "takes_no_effort", "only the search bot takes an effort, not {name}"
    TWO_EFFORTS = "two_efforts", "{name:quoted} has an effort in its name, so it takes no other"
    TAKES_NO_OBJECTIVE = "takes_no_objective", "only the search bot takes an objective, not {name}"
    TWO_OBJECTIVES = "two_objectives", "{name:quoted} has an objective in its name, so it takes no other"
