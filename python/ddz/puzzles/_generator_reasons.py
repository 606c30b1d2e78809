"""Why puzzles can't be generated."""

from ddz_core.base.errors import Reason


class GeneratorReason(Reason):
    THEME_NEEDS_PARTNER = "theme_needs_partner", "the theme {theme} needs three players: with two, nobody has a partner"
    THEME_BANNED = "theme_banned", "the theme {theme} needs a kind that is banned: {kind}"
    THEME_NEEDS_CARDS = "theme_needs_cards", "the theme {theme} needs {argument} to be {least} or more"
    LEVEL_TOO_HIGH = (
        "level_too_high",
        "no puzzle of level {level} was found with up to {size} cards in a hand, only easier ones "
        "(positions tried: {tries:,}). Ask for more cards or a lower level",
    )
    NONE_FOUND = (
        "no_puzzle_found",
        "no such puzzle was found with up to {size} cards in a hand (positions tried: {tries:,}). "
        "Ask for another size or level, or for fewer conditions",
    )
    NO_MORE = (
        "no_more_puzzles",
        "only {made:,} of {count:,} such puzzles were found with up to {size} cards in a hand: any others are too "
        "rare, or differ from these only by a shift of ranks. Ask for more cards or fewer puzzles",
    )
