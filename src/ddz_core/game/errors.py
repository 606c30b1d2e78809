"""Why a move in a game, a deal, a position, a seat's history or a record is refused."""

from ddz_core.base.errors import Reason


class MoveReason(Reason):
    GAME_OVER = "game_over", "the game is over: {detail}"
    ALL_PASSED = "over_all_passed", "all three passed"
    WENT_OUT = "over_went_out", "seat {seat} has no cards left"

    UNREADABLE_BID = "unreadable_bid", 'can\'t read {text:quoted} as a bid: write "bid 1", "bid 2", "bid 3" or "pass"'
    STILL_BIDDING = (
        "still_bidding",
        'no cards are played during the bidding: seat {seat} must pass or bid, as in "bid 3"',
    )
    BID_TOO_LOW = "bid_too_low", "seat {seat} can't bid {bid}: it must pass or bid more than {highest}"
    BIDDING_OVER = "bidding_over", "the bidding is over: seat {landlord} is the landlord"
    NO_SUCH_ACTION = (
        "no_such_action",
        "there is no action {action}: the pass is {pass_id}, and only three bids follow it",
    )
    PAST_LAST_ACTION = "past_last_action", "there is no action {action}: the ids end at {last_id}"
    UNREADABLE_CHOICE = "unreadable_choice", 'can\'t read {text:quoted} as a move: write "{bid}" or "pass"'
    BID_OR_PASS = "bid_or_pass", 'seat {seat} can\'t make that move now: it must say "{bid}" or "pass"'
    NO_ROBBING = "no_robbing", 'these rules have no calls and no robs: players bid points, as in "bid 3"'
    NO_DOUBLING = "no_doubling", "these rules have no doubling"
    NO_SUPER_DOUBLE = "no_super_double", "these rules have no super double"
    UNREADABLE_DOUBLE = (
        "unreadable_double",
        'can\'t read {text:quoted} as a move: write "double", "super double" or "pass"',
    )
    DOUBLE_OR_PASS = (
        "double_or_pass",
        'seat {seat} can\'t make that move now: it must say "double", "super double" or "pass"',
    )
    DOUBLING_OVER = "doubling_over", "the doubling is over: all three have spoken"
    NOTHING_TO_UNDO = "no_move_to_undo", "there is no move to undo"


class DealReason(Reason):
    NOT_FROM_A_DEAL = "not_from_a_deal", "the learned policy needs three hands, and no peasant's of more than 17 cards"
    OTHER_SIZE = "deal_other_size", "seat {seat} holds {wanted} cards, and {argument} gives it {given}"
    LACKS_KNOWN = "deal_lacks_known", "seat {seat} is known to hold {cards}, which {argument} doesn't give it"
    NOT_UNSEEN = "deal_not_unseen", "{argument} must share out the unseen cards, which are {unseen}"
    HAND_COUNT = "deal_hand_count", "{argument} must have three hands, as cards or as 15 counts each"
    KITTY_SIZE = "kitty_size", "the kitty has {wanted} cards, not {given}"
    DEAL_SIZES = (
        "deal_sizes",
        "the hands have {first}, {second} and {third} cards; "
        "each is dealt 17, and the landlord's has 20 with the kitty",
    )
    TOO_FEW_HANDS = "deal_too_few_hands", "a game has three hands, not {given}"
    TOO_MANY_HANDS = "deal_too_many_hands", "a game has three hands, not more"
    WRONG_KITTY = "wrong_kitty", "the kitty is given as {kitty}, but the hands leave {rest}"
    LANDLORD_HAS_20 = "landlord_has_20", "seat {seat} has 20 cards, so {argument} must be given as {seat}"
    KITTY_NOT_HELD = "kitty_not_held", "the landlord's hand {hand} doesn't hold the kitty {kitty}"
    KITTY_WITHOUT_HANDS = "kitty_without_hands", "a kitty goes only with given hands"
    SEED_AND_HANDS = "seed_and_hands", "the cards come from a seed or from given hands, not from both"
    BID_WITHOUT_LANDLORD = "bid_without_landlord", "{argument} goes only with a given landlord"
    NO_SUCH_BID = "no_such_bid", "{argument} must be one of {choices}; not {given}"
    NO_REDEAL = "no_redeal", "only a game from a seed, with bidding, is dealt again"

    # Subjects, and what is wanted.
    KEY = "subject_seat_key", "a seat in {argument}"
    MULTIPLIER = "subject_multiplier", "a multiplier in {argument}"
    WANTED_BY_SEAT = "wanted_dict_by_seat", "a dict whose keys are seats"


class PositionReason(Reason):
    HAND_COUNT = "hand_count", "a position has two or three hands, one an argument, not {given}"
    EMPTY_HAND = "empty_hand", "the hand of seat {seat} is empty; a hand has 1 to {most} cards"
    HAND_TOO_LARGE = "hand_too_large", "the hand of seat {seat} has {size} cards; a hand has 1 to {most} cards"
    LANDLORD_NEEDED = "landlord_needed", "with three hands, {argument} must be given: the landlord's seat, 0 to 2"
    LAST_BY_NEEDED = (
        "last_by_needed",
        "with three hands and a last play, {argument} must be given: the seat that played it",
    )
    LAST_BY_WITHOUT_LAST = "last_by_without_last", "{argument} is given, but no last play"
    LAST_BY_MOVER = (
        "last_by_mover",
        "the last play is by seat {seat}, which is to move; if the others passed it leads, with no last play",
    )
    NO_POSITION_YET = "no_position_yet", "a game has a position only once it has a landlord"
    STILL_DOUBLING = "no_position_in_doubling", "a game has a position only once the doubling is over"


class HistoryReason(Reason):
    HAND_SIZE = (
        "history_hand_size",
        "the hand has {given} cards, but after these moves seat {seat} holds {wanted}; give the hand as it is now",
    )
    KITTY_NOT_SEEN = "history_lacks_kitty", "the landlord's hand and plays don't hold the kitty {kitty}"
    KITTY_MISTIMED = "kitty_mistimed", "{argument} goes only with the move that ends the bidding"
    KITTY_NEEDED = "kitty_needed", "this move makes seat {seat} the landlord, so the kitty that it takes must be given"
    KITTY_FACE_DOWN = "kitty_face_down", "a kitty is given, but it stays face down until there is a landlord"
    OTHER_LANDLORD = "other_landlord", "{argument} is given as {given}, but these bids make seat {seat} the landlord"
    NO_LANDLORD = "bids_make_no_landlord", "{argument} is given as {given}, but these bids make nobody the landlord"
    TOO_MANY_BIDS = "too_many_bids", "the bidding is over before it"
    TOO_FEW_BIDS = "too_few_bids", "there is no landlord yet: give landlord, or all the bids"
    OTHER_BID = "other_bid", "{argument} is given as {given}, but these bids come to {bid}"
    TOO_MANY_DOUBLES = "too_many_doubles", "there is no doubling at that point"
    TOO_FEW_DOUBLES = "too_few_doubles", "the doubling is not over: give all three doubles, with the passes"

    CANT_HAVE = "cant_have", "seat {seat} can't have {play}: {detail}"
    FEW_LEFT = "has_too_few_left", "it has only {count} left"
    UNSEEN_ARE = "unseen_cards_are", "the cards that are neither played nor in the hand are {unseen}"
    KITTY_LEFT = "kitty_is_left", "the landlord must still hold {cards} of the kitty"
    KNOWN_TO_HOLD = "known_to_hold", "seat {seat} is known to hold {cards}"

    KITTY_IS_HELD = "kitty_is_held", "the kitty can't be {kitty}: the cards in no known hand are {rest}"
    SHOWN_UNKNOWN = "shown_hand_unknown", "seat {seat} shows its hand, so {argument} must have all of it: {wanted}"
    SHOWN_LACKS = "shown_hand_lacks", "the hand that seat {seat} showed doesn't hold what it has played: {played}"
    SHOWN_DEALT_OR_NOW = (
        "shown_dealt_or_now",
        "the 17 cards of seat {seat} could be as they were dealt or as they are now; give all 20, with the kitty",
    )
    KNOWN_TOO_MANY = "known_too_many", "seat {seat} is known to hold {cards}, but it has only {count} left"
    KNOWN_NOT_UNSEEN = "known_not_unseen", "seat {seat} can't hold {cards}: the cards left for it are {rest}"
    KNOWN_NOT_HELD = "known_not_held", "seat {seat} is said to hold {cards}, but its hand is {hand}"


class TableReason(Reason):
    """Why the numbers on a table can't all be true."""

    SIZE_COUNT = "table_size_count", "{argument} must have three numbers, one for each seat from seat 0"
    OWN_SIZE = "table_own_size", "{argument} gives seat {seat} a hand of {wanted}, but its cards come to {given}"
    UNSEEN_SIZE = (
        "table_unseen_size",
        "the unseen cards come to {given}, but the other two hands to {first} + {second} = {wanted}",
    )
    COUNTER_HAS_HAND = "table_counter_has_hand", "{cause}; leave the seat's own hand out of them"
    LAST_BY_NEEDED = "table_last_by_needed", "with a play to beat, {argument} must be given: the seat that played it"
    LAST_TOO_LONG = (
        "table_last_too_long",
        "seat {seat} can't have played {play}: it was dealt {dealt}, and holds {left}",
    )
    LANDLORD_LEADS = "table_landlord_leads", "the landlord, seat {seat}, has all its cards, so it must be about to lead"
    ONLY_FIRST_LEAD = (
        "table_only_first_lead",
        "the landlord has made only its first lead, and nobody has beaten it, so each peasant must have 17 cards",
    )
    NO_LEAD_YET = "table_no_lead_yet", "seat {seat} has played no card, so it can't lead: give the play to beat"
    BEATS_NOTHING = (
        "table_beats_nothing",
        "{play} would be the first play of seat {seat}, a peasant, but nothing that it beats can have been played",
    )
    NO_HISTORY = "no_history", "this needs the whole game, and a view from a table has only the moves since then"

    SIZE = "subject_hand_size", "the number of cards of seat {seat}"


class TurnReason(Reason):
    """Why a bot can't choose a move from a view."""

    WANTED_VIEW = "wanted_view_of_mover", "a View, such as game.view(game.turn)"
    NO_MOVE_TO_CHOOSE = "no_move_to_choose", "the game is over, so there is no move to choose"
    NOT_TO_MOVE = "not_to_move", "this is the view of seat {seat}, but seat {turn} is to move"


class RecordReason(Reason):
    """Why the record of a game or a view is refused."""

    # Places. Every RecordError is within one of the first two.
    IN_RECORD = "in_game_record", "bad game record: {cause}"
    IN_VIEW = "in_view_record", "bad record of a view: {cause}"
    AT_MOVE = "at_record_move", "{field}[{index}]: {cause}"

    TOO_LONG = "record_too_long", "it is longer than {most:,} characters"
    BAD_BYTE = "record_bad_byte", "byte {offset} is not {encoding}"
    TOO_DEEP = "record_too_deep", "it is nested more than {most} deep"
    NOT_JSON = "record_not_json", "it is not JSON: {detail}"
    OTHER_FORMAT = "record_other_format", 'it must be a JSON object with "format": "{format}"'
    LATER_VERSION = "record_later_version", "it has version {version}, and this release of ddz reads up to {latest}"
    REPEATED_FIELD = "record_repeated_field", "the field {field:quoted} is there {count} times"
    LACKS_FIELDS = "record_lacks_fields", "it lacks {fields}"
    LACKS_RULES = "record_lacks_rules", "rules lacks {fields}"
    NOT_BY_SEAT = "record_not_by_seat", "{field} must have three entries, one for each seat"
    UNKNOWN_RULE = "record_unknown_rule", "there is no rule {field:quoted}"
    WRONG_SEED = (
        "record_wrong_seed",
        "the hands are not those that its seed deals; for other hands, make the seed null",
    )
    BIDDING_OVER = "record_bidding_over", "the bidding is over by then"
    STILL_BIDDING = "record_still_bidding", "the bidding is not over by then"
    STILL_DOUBLING = "record_still_doubling", "the doubling is not over by then"
    NOT_DOUBLING = "record_not_doubling", "there is no doubling by then"
    ALL_PASS = "record_all_pass", "all three pass, so the cards that it lists would not be played"
    WRONG_LANDLORD = "record_wrong_landlord", "landlord is {given:quoted}, but the bids give {wanted}"
    WRONG_BID = "record_wrong_bid", "bid is {given:quoted}, but the bids give {wanted}"
    WRONG_SCORES = "record_wrong_scores", "scores is {given:quoted}, but the moves give {wanted}"

    # Subjects, and what is wanted.
    RECORD = "subject_record", "a record"
    MOVE = "subject_record_move", "a move"
    JSON = "wanted_json", "JSON text or bytes"
    OBJECT = "wanted_json_object", "an object"


class DrawingReason(Reason):
    """Why something can't be drawn."""

    WANTED_POSITION = "wanted_position_to_draw", "a Position"
    LABEL_COUNT = "label_count", "{argument} must have a text for each of the {seats} seats, and has {given}"
