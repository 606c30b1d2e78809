"""Words that are looked up by a value, and so are marked here."""

import re

from ddz._i18n import N_, NC_

# The context "card" has a name that reads back. "card face" has a short one, for a row of cards.
CARDS = (NC_("card", "T"), NC_("card", "J"), NC_("card", "Q"), NC_("card", "K"), NC_("card", "A"))
JOKERS = (NC_("card", "B"), NC_("card", "R"), NC_("card face", "B"), NC_("card face", "R"))

BIDS = (NC_("bid", "call"), NC_("bid", "rob"), NC_("bid", "double"))
PASSES = (NC_("bidding", "pass"), NC_("robbing", "pass"), NC_("doubling", "pass"))

OUTCOMES = (N_("win"), N_("loss"), N_("unknown"))

SWITCHES = {
    "plane_kickers": N_("kickers on a plane"),
    "max_equal_kickers": N_("most single kickers of one rank"),
    "adjacent_kickers": N_("3+ kickers next to the plane"),
    "joker_kickers": N_("both jokers as kickers"),
    "quad_as_pairs": N_("four of a rank as two pairs"),
    "bidding": N_("bidding"),
    "doubling": N_("doubling"),
    "springs": N_("springs"),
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

_COUNTED = (
    r"\{(\w+)(?::,)?\} (?:single )?"
    r"(?:actions|cards|cells|characters|columns|deals|defences|entries|hands|ids|integers|labels|lines|ranks|times"
    r"|triples)\b"
)


def counted_value(template: str) -> str | None:
    """The value that chooses a Reason's plural form: the first that stands before something counted."""
    found = re.search(_COUNTED, template)
    return found[1] if found else None
