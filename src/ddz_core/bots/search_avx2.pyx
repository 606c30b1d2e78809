"""The search bot, for x86-64 with AVX2 and BMI2."""

include "search.pxi"
