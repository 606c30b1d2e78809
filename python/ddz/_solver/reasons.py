# SHIM
from ddz._solver.errors import SolverReason as SolverReason
