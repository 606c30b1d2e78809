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
