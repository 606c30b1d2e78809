"""Why a budget can't be made, and the signal that one is spent."""

from ddz_core.base.errors import Reason


class BudgetReason(Reason):
    WANTED_SOLVER = "wanted_solver", "a ddz.Solver"


class OutOfBudget(Exception):
    """It never leaves the library: the call that made the budget says what is left unknown."""
