# SHIM
from ddz._policy.solving import SolveOptions as SolveOptions
from ddz._policy.solving import SolveResult as SolveResult
from ddz._policy.solving import best_solution as best_solution
