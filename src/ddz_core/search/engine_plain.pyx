"""The search, for any CPU."""

include "engine.pxi"
include "rows.pxi"
