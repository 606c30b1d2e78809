"""What an app shows of a game."""

import ddz

# The example of the manual.
TABLE = {
    "seat": 1,
    "hand": "4666TTKKK2",
    "landlord": 0,
    "unseen": "3345899JJQQAA22BR",
    "hand_sizes": (9, 10, 8),
    "last": "555+3",
    "last_by": 0,
    "known": {0: "A2"},
    "rules": "standard",
}
SHOWN_ON_A_TABLE = ("seat", "hand", "landlord", "unseen", "hand_sizes", "last", "last_by", "known", "turn", "rules")


def from_table(view, **changes):
    """The same view without its history."""
    return ddz.View.from_table(**{name: getattr(view, name) for name in SHOWN_ON_A_TABLE} | changes)
