"""Words that are looked up by a value, and so are marked here."""

from ddz._i18n import N_, NC_

# The context "card" has a name that reads back. "card face" has a short one, for a row of cards.
CARDS = (NC_("card", "T"), NC_("card", "J"), NC_("card", "Q"), NC_("card", "K"), NC_("card", "A"))
JOKERS = (NC_("card", "B"), NC_("card", "R"), NC_("card face", "B"), NC_("card face", "R"))

BIDS = (NC_("bid", "call"), NC_("bid", "rob"), NC_("bid", "double"), NC_("bid", "super double"))

OUTCOMES = (N_("win"), N_("loss"), N_("unknown"))

THEME_NAMES = {
    "break_bomb": N_("breaking a bomb"),
    "break_straight": N_("breaking a straight"),
    "pass": N_("passing on purpose"),
    "feed_partner": N_("feeding the partner"),
}

SWITCHES = {
    "plane_kickers": N_("kickers on a plane"),
    "max_equal_kickers": N_("most single kickers of one rank"),
    "adjacent_kickers": N_("3+ kickers next to the plane"),
    "joker_kickers": N_("both jokers as kickers"),
    "quad_as_pairs": N_("four of a rank as two pairs"),
    "bidding": N_("bidding"),
    "doubling": N_("doubling"),
    "springs": N_("springs"),
    "super_double": N_("super doubles"),
    "shuffle": N_("shuffled deck"),
}
SETTINGS = (
    *(NC_("setting", "yes"), NC_("setting", "no"), NC_("setting", "two"), NC_("setting", "each")),
    *(NC_("setting", "once"), NC_("setting", "auction"), NC_("setting", "rob")),
)

# What the system says most often. The C library gives it to Python in English.
SYSTEM_ERRORS = (
    NC_("system", "No such file or directory"),
    NC_("system", "Permission denied"),
    NC_("system", "Operation not permitted"),
    NC_("system", "Is a directory"),
    NC_("system", "Not a directory"),
    NC_("system", "File exists"),
    NC_("system", "File name too long"),
    NC_("system", "File too large"),
    NC_("system", "No space left on device"),
    NC_("system", "Disk quota exceeded"),
    NC_("system", "Read-only file system"),
    NC_("system", "Too many open files"),
    NC_("system", "Input/output error"),
    NC_("system", "Bad file descriptor"),
    NC_("system", "Broken pipe"),
    NC_("system", "Address already in use"),
    NC_("system", "Cannot allocate memory"),
    NC_("system", "Resource temporarily unavailable"),
    NC_("system", "can't start new thread"),
)

# The value that chooses a Reason's plural form is `count`, but for these reasons, whose number has another name.
_COUNTED = {
    "action_count": "given",
    "botzone_card_count": "wanted",
    "cards_too_long": "length",
    "counts_columns": "wanted",
    "counts_length": "wanted",
    "deal_sizes": "third",
    "empty_hand": "most",
    "endless_row": "most",
    "hand_fits_neither": "given",
    "hand_not_as_dealt": "given",
    "hand_too_large": "size",
    "history_hand_size": "given",
    "kitty_size": "wanted",
    "last_length": "given",
    "level_too_high": "size",
    "long_puzzle": "lines",
    "long_record_in_file": "most",
    "long_row": "most",
    "no_more_puzzles": "size",
    "no_puzzle_found": "size",
    "open_quote": "lines",
    "program_too_much": "lines",
    "record_too_long": "most",
    "rule_most_cards": "most",
    "rule_pair_chain_length": "fewest",
    "rule_plane_kickers": "length",
    "rule_same_length": "length",
    "rule_straight_length": "fewest",
    "too_many_cells": "cells",
    "too_many_columns": "most",
    "tree_too_large": "most",
    "written_hand_size": "given",
    "written_too_long": "most",
}


def counted_value(reason: str) -> str:
    return _COUNTED.get(reason, "count")
