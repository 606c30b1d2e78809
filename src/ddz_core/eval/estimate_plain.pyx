"""The evaluator, for any CPU."""

include "estimate.pxi"
