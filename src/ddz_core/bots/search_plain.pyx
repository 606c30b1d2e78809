"""The search bot, for any CPU."""

include "search.pxi"
