"""Why cards, a play or a rule set are refused."""

from ddz_core.base.errors import Reason


class CardsReason(Reason):
    PASS_FOR_CARDS = "pass_for_cards", "{text:quoted} is a pass, and cards are needed here"
    NOT_IN_HAND = "not_in_hand", "{hand} doesn't hold {cards}"
    EMPTY_HAND = "an_empty_hand", "an empty hand"
    COUNTS_LENGTH = "counts_length", "counts must have {wanted} entries, one a rank, not {given}"
    CARD_ID_TWICE = "card_id_twice", "the card id {card_id} is there twice"
    CARD_IDS_LACK = "card_ids_lack", "the ids held lack {lacking} of {cards}"

    # It has `rank` and `count` too. Its `excess` is one of the next, and it is always within a Holder.
    TOO_MANY_OF_A_RANK = "too_many_of_a_rank", "{excess}"
    EXCESS_CARDS = "excess_cards", "{count} cards of rank {rank}, and the deck has four"
    BLACK_JOKER_TWICE = "black_joker_twice", "the black joker twice, and the deck has one"
    RED_JOKER_TWICE = "red_joker_twice", "the red joker twice, and the deck has one"
    EXCESS_BLACK_JOKERS = "excess_black_jokers", "the black joker {count} times, and the deck has one"
    EXCESS_RED_JOKERS = "excess_red_jokers", "the red joker {count} times, and the deck has one"


class Holder(Reason):
    """Where there are too many cards of a rank."""

    TEXT = "text_has", "{text:quoted} has {cause}"
    SUM = "sum_has", "{hand} and {cards} have {cause}"
    ROW = "counts_row_has", "row {row} of counts has {cause}"
    LIST = "card_list_has", "a list of cards has {cause}"
    SEAT = "seat_has", "the hand of seat {seat} has {cause}"
    HANDS = "hands_have", "the hands have {cause}"
    HANDS_AND_LAST = "hands_and_last_have", "the hands and the last play have {cause}"
    TABLE = "table_has", "the hand, the unseen cards and the play to beat have {cause}"
    HAND_AND_UNSEEN = "hand_and_unseen_have", "the hand and the unseen cards have {cause}"
    HAND_AND_KITTY = "hand_and_kitty_have", "the hand and the kitty have {cause}"


class PlayReason(Reason):
    # `rule` is a PlayRule. `offer` is the Hand `cards`, or else WITH_KICKERS.
    NOT_A_PLAY = "not_a_play", "{offer} is not a play under {rule_set}: {rule}"
    WITH_KICKERS = "with_kickers", "{body}+{kickers}"
    PRESET_RULES = "preset_rules", "the {preset} rules"
    THESE_RULES = "these_rules", "these rules"
    LEGAL_UNDER = "legal_under", "{cause}. It is legal under the {legal_under} rules"

    TOO_WEAK = "too_weak", "{play} doesn't beat {last}: {rule}"
    NOT_HELD = "not_held", "seat {seat} doesn't hold {play}: its hand is {hand}"
    LEADER_PASSED = "leader_passed", "a leader can't pass"
    SEAT_LEADS = "seat_leads", "seat {seat} leads, and {cause}"
    SEAT_LEADS_FROM = "seat_leads_from", "seat {seat} leads from {hand}, and {cause}"
    NO_CARDS = "no_cards", '{text:quoted} has no cards; a pass is written "pass"'

    BAD_PASS = "bad_pass", "the pass has no cards, a length of 0 and a rank of None"
    BAD_READING = "bad_reading", "under no rules is '{cards}' a {kind} of length {length} and rank {rank}"
    CANT_BE_BANNED = "cant_be_banned", "{kind} can't be banned: a game couldn't go on without it"
    SUPER_DOUBLE_ALONE = "super_double_alone", "a super double is a choice in the doubling, so it needs doubling too"

    COUNTS_COLUMNS = "counts_columns", "counts must have {wanted} columns, one a rank, not {given}"
    LAST_LENGTH = "last_length", "last has {given} ids for {rows} rows of counts"
    LAST_ID = "last_id", "last[{row}] is {given}, and ids run from 0 to {pass_id}, the pass's, which means a lead"


class PlayRule(Reason):
    """The rule that a refused play breaks."""

    # A switch of the rule set.
    KICKER_EACH = "rule_kicker_each", "a plane takes one kicker for each triple"
    TWO_KICKERS = "rule_two_kickers", "a plane takes two kickers, however long it is"
    JOKER_KICKERS = "rule_joker_kickers", "the two jokers can't both be kickers"
    QUAD_AS_PAIRS = "rule_quad_as_pairs", "four of a rank can't be two kicker pairs"
    DIFFERENT_KICKERS = "rule_different_kickers", "single kickers must be of different ranks"
    EQUAL_KICKERS = "rule_equal_kickers", "at most {most} single kickers may have one rank"
    ADJACENT_KICKERS = "rule_adjacent_kickers", "three or more kickers can't have a rank that would lengthen the plane"
    BANNED = "rule_banned", "{kind} is banned"

    # A shape that no rule set allows.
    MOST_CARDS = "rule_most_cards", "no play has more than {most} cards"
    TAKES_NO_KICKERS = "rule_takes_no_kickers", "only a triple, a plane or four of a rank takes kickers"
    KICKER_IN_BODY = "rule_kicker_in_body", "a kicker can't have a rank of the body"
    PLANE_KICKERS = "rule_plane_kickers", "a plane of {length} triples takes {count} single cards or {count} pairs"
    FOUR_KICKERS = "rule_four_kickers", "four of a rank takes two single cards or two pairs"
    TRIPLE_KICKERS = "rule_triple_kickers", "a triple takes one card or one pair"
    JOKERS_NO_PAIR = "rule_jokers_no_pair", "{rule}, and the jokers are not a pair"
    MIXED = "rule_mixed", "single cards and pairs don't mix, but as the kickers of a triple, a plane or four of a rank"
    TWO_CARDS = "rule_two_cards", "two cards must be a pair or both jokers"
    STRAIGHT_LENGTH = "rule_straight_length", "a straight needs at least {fewest} ranks in a row"
    PAIR_CHAIN_LENGTH = "rule_pair_chain_length", "a pair chain needs at least {fewest} ranks in a row"
    STRAIGHT_RANKS = "rule_straight_ranks", "a straight runs from 3 to A, with no 2 and no joker"
    PAIR_CHAIN_RANKS = "rule_pair_chain_ranks", "a pair chain runs from 3 to A, with no 2 and no joker"
    PLANE_RANKS = "rule_plane_ranks", "a plane runs from 3 to A, with no 2 and no joker"
    STRAIGHT_GAP = "rule_straight_gap", "the ranks of a straight must be in a row"
    PAIR_CHAIN_GAP = "rule_pair_chain_gap", "the ranks of a pair chain must be in a row"
    PLANE_GAP = "rule_plane_gap", "the ranks of a plane must be in a row"

    # What beats what.
    ROCKET_WINS = "rule_rocket_wins", "nothing beats the rocket"
    HIGHER_RANK = "rule_higher_rank", "its rank must be higher"
    HIGHER_BOMB = "rule_higher_bomb", "only a higher bomb or the rocket beats a bomb"
    SAME_LENGTH = "rule_same_length", "a reply must have the same length, {length} ranks"
    SAME_KIND = "rule_same_kind", "it is a {kind}, and a reply must be a {last_kind}, a bomb or the rocket"


class NotationReason(Reason):
    TOO_LONG = "cards_too_long", "the text has {length:,} characters, and cards may take at most {most:,}"
    UNREADABLE = "unreadable_cards", "can't read {text:quoted}: {rule}"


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
    OR = "rule_or", "'or' could be a word, or a ten and the red joker (write TR)"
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
