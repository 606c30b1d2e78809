"""Why text can't be read as cards."""

from ddz_core.base.errors import Reason


class NotationReason(Reason):
    TOO_LONG = "cards_too_long", "the text has {length:,} characters, and cards may take at most {most:,}"
    UNREADABLE = "unreadable_cards", "can't read {text:quoted}: {rule}"

    # Notes
    LATIN_T_IS_TEN = "latin_t_is_ten", "the Latin T is read as a ten; for an ace, write the Cyrillic Т"
    LATIN_B_IS_JOKER = "latin_b_is_joker", "the Latin B is read as the black joker; for a jack, write the Cyrillic В"


class NotationRule(Reason):
    """The `rule` of unreadable cards. Its values are text, since they say what to type."""

    NOT_A_CARD = "rule_not_a_card", "{character:quoted} is not a card; the cards are {letters}"
    NOT_A_CARD_NAMED = "rule_not_a_card_named", "{character:quoted} ({name}) is not a card; the cards are {letters}"
    COLOURLESS_JOKER = "rule_colourless_joker", "a joker without a colour could be the black one (B) or the red one (R)"
    ONE_PLUS = "rule_one_plus", "a + stands between the body of a play and its kickers, with cards on both sides"
    LIST_ITEM = "rule_list_item", "each item of a list must be one card, and {item:quoted} is not"
    LONE_ONE = "rule_lone_one", "a lone 1 could be an ace (A) or a part of a ten (10); a jack is J and a queen Q"
    BLACK_JOKER_WORD = (
        "rule_black_joker_word",
        "{word} could be the black joker (write B), or a joker and a jack (write JB)",
    )
    RED_JOKER_WORD = "rule_red_joker_word", "{word} could be the red joker (write R), or a joker and a jack (write JR)"
    LATIN_T = "rule_latin_t", "among Cyrillic ranks, the Latin T could be a ten, or the Cyrillic Т, an ace"
    LATIN_B = "rule_latin_b", "among Cyrillic ranks, the Latin B could be the black joker, or the Cyrillic В, a jack"
    RANGE = "rule_range", "{word} could be two cards (write {ends}) or a straight (write {straight})"
    RANGE_OF_GROUPS = (
        "rule_range_of_groups",
        "{word} could be just those cards (write {ends}) or a chain (write {straight})",
    )
    TIMES = "rule_times", "in {word}, the x could be a joker (write B) or mean {times} times {rank} (write each card)"
    SPADE_OR_JOKER = "rule_spade_or_joker", "beside BJ, SJ could be the jack of spades (write JS) or a joker (write B)"
    SEVENTEEN = "rule_seventeen", "17 could be a two, as DouZero numbers it (write 2), or the red joker (write R)"
    TWO_TWOS = "rule_two_twos", "beside a 2, 15 could be a two (write 2) or a joker (write B or R)"
    JOKER_NUMBER = (
        "rule_joker_number",
        "{number} could be a joker, as DouZero numbers it (write {joker}), or two cards (write {cards})",
    )
    CLUB_OR_JOKER = "rule_club_or_joker", "CJ could be the jack of clubs (write JC), or the red joker (write RJ)"
    UNCLEAR_COUNT = "rule_unclear_count", "it isn't clear which cards {phrase:quoted} counts; write each card"
    UNCLEAR_NUMERAL = (
        "rule_unclear_numeral",
        "{numeral:quoted} could be a rank, a count or a part of a number; write ranks in digits",
    )
    NOT_A_RUN = (
        "rule_not_a_run",
        "{phrase:quoted} is no chain: that is five or more ranks, three pairs or two triples, from 3 up to A",
    )
    OTHER_KIND = "rule_other_kind", "the cards after {name:quoted} aren't of that kind"
