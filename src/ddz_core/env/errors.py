"""Why a call of `VecEnv`, of `encode` or of another engine's interface in `ddz.compat` is refused."""

from ddz_core.base.errors import Reason


class EnvReason(Reason):
    NOT_RESET = "not_reset", "there are no games yet: call reset first"
    ACTION_COUNT = "action_count", "there are {given} actions for {size} games"
    IN_GAME = "in_env_game", "no game was stepped, since action {action} is illegal in game {game}: {cause}"
    BY_POLICY = "by_policy", "no game was stepped, since a policy's action {action} is illegal in game {game}: {cause}"
    BAD_ROWS = "bad_rows", "{argument} must be a slice, a mask or indices, of {size} games"
    EMPTY_POOL = "empty_pool", "a pool in {argument} is empty"
    BAD_OFFSETS = "bad_offsets", "{argument} must rise from 0 to {total}, and give each row at least one entry"
    NO_BEST = "no_best_value", "row {row} of {argument} has a NaN"
    NO_CHANCES = "no_chances", "row {row} of {argument} has a NaN, or no finite largest entry"
    OTHER_EXTRAS = "other_extras", "each step needs the same extras, with the same types and shapes: {wanted}"
    NO_SEAT_LEFT = "no_seat_left", "{argument} must leave you a seat"
    MIXED_RULES = "mixed_rules", "views[{index}] has other rules for kickers than views[0], and so other action ids"
    BAD_OUT = "bad_out", "{argument} must be a writable, contiguous array with a row for each game"
    SEATS_AND_ROLES = "seats_and_roles", "the keys of {argument} are seats or roles, not both"
    TWO_OPPONENTS = "two_opponents", "{argument} gives one player two bots"
    GAME_COUNT = "env_game_count", "{argument} must have {size} games, one for each slot"
    OTHER_RULES = "env_other_rules", "the rules of games[{index}] are {theirs}, and the VecEnv's are {rules}"
    NEEDS_BIDDING = "env_needs_bidding", "games[{index}] is still in the bidding, so the VecEnv needs bidding=True"
    BAD_SNAPSHOT = "env_bad_snapshot", "the pickle of a VecEnv is damaged: its games don't fit its options"

    # Subjects, and what is wanted.
    GAME_INDEX = "subject_game_index", "the index of a game"
    VIEW_COUNT = "subject_view_count", "the number of views"
    OPPONENT_SEAT = "subject_opponent_seat", "a key of opponents, a seat,"
    OPPONENT_ROLE = "subject_opponent_role", "a key of opponents, a role,"
    OPPONENT = "subject_opponent", "an opponent"
    OUR_BOT = "wanted_our_bot", "the name of one of our bots, or what ddz.bots.make returns"
    BOT_OR_POLICY = "wanted_bot_or_policy", "one of our bots or its name, a function of a Step, or a list of those"
    NAMED_ARRAYS = "wanted_named_arrays", "a dict of names and arrays"
    VEC_ENV = "wanted_vec_env", "a VecEnv"
    GENERATOR = "wanted_generator", "a NumPy Generator or a seed"
    ROW_A_GAME = "wanted_row_a_game", "[{size}, ...], a row a game"
    FLAT = "wanted_flat", "[M], with one dimension"
    GAME = "wanted_env_game", "a Game"
    OPPONENTS = "wanted_opponents", 'a dict of seats and names, such as {{1: "greedy", 2: "greedy"}}'
    BOOL_ARRAY = "wanted_bool_array", "an array of bool"
    VIEWS = "wanted_views", "a list of Views"
    ID_A_GAME = "wanted_id_a_game", "[{size}], an id a game"


class CompatReason(Reason):
    NOT_DEALT = "not_dealt", "there is no game yet: call {method} first"
    DEAL_AGAIN = "over_deal_again", "call {method} for another"
    NO_OBSERVATION = "no_observation_yet", "there is no observation before there is a landlord"
    NO_INFOSET = "no_infoset_yet", "DouZero has no bidding, so a view has an InfoSet only once there is a landlord"
    NO_DOUBLING = "drop_in_no_doubling", "{engine} has only the play of the cards, and no moves for the doubling"
    NOT_A_DOUZERO_CARD = "not_a_douzero_card", "DouZero's cards are 3 to 14, 17, 20 and 30, not {given}"
    INFOSET_LACKS = "infoset_lacks", "the InfoSet lacks a field, or an entry for a position: {detail}"
    DEAL_LACKS = "deal_lacks", "the deal lacks {fields}"

    # Subjects, and what is wanted.
    DOUZERO_CARDS = "subject_douzero_cards", "DouZero's cards"
    DOUZERO_CARD = "subject_douzero_card", "a card of DouZero's"
    CARDS_LEFT = "subject_cards_left", "a number of cards left"
    DEAL = "subject_deal", "a deal"
    ACTION_ID = "subject_action_id", "an action id"
    RAW_ACTION = "subject_raw_action", "a raw action"
    INFOSET = "wanted_infoset", "an InfoSet"
    INFOSET_WITH = "wanted_infoset_with", "an InfoSet, which has {field}"
    BOT = "wanted_actor", 'something with act(view), such as ddz.bots.make("greedy")'
    DICT = "wanted_dict", "a dict"
    CARD_LISTS = "wanted_card_lists", "a dict of lists of cards"
    AGENTS = "wanted_agents", "a dict with an agent for each position"
