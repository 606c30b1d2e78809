# SHIM
from ddz._tables.csv_output import *  # noqa: F403
