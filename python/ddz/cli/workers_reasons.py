"""Why `--scheduler` can't be used."""

from ddz_core.base.errors import Reason


class WorkersReason(Reason):
    NEEDS_DASK = "scheduler_needs_dask", "--scheduler needs Dask: pip install distributed"
    NO_ADDRESS = "scheduler_no_address", "--scheduler needs an address, such as tcp://127.0.0.1:8786"
    NO_ANSWER = "scheduler_no_answer", "no Dask scheduler answers at {address}: {detail}"
