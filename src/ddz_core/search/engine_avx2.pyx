"""The search, for x86-64 with AVX2 and BMI2."""

include "engine.pxi"
include "rows.pxi"
