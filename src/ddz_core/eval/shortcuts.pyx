"""The names of the shortcuts, for tests and benchmarks."""

SHORTCUTS = {
    "equivalent cards": EQUIVALENT_CARDS, "lowest kickers": LOWEST_KICKERS, "relative ranks": RELATIVE_RANKS,
    "dominance": DOMINANCE, "race": RACE, "control": CONTROL, "reserve": RESERVE, "fewest plays": FEWEST_PLAYS,
    "last play": LAST_PLAY, "own bombs": OWN_BOMBS, "spare kickers": SPARE_KICKERS, "relaxed moves": RELAXED_MOVES,
    "locked bombs": LOCKED_BOMBS, "idle partner": IDLE_PARTNER, "no spare play": NO_SPARE_PLAY, "run-out": RUN_OUT,
    "feeding": FEEDING,
}
