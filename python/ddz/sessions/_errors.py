"""Why a session refuses a step, a saved game, or a game that a person has written down."""

from ddz_core.base.errors import Reason


class SessionReason(Reason):
    BOTS_TURN = "bots_turn", "seat {seat} is to move, and that is a bot's"
    PERSONS_TURN = "persons_turn", "seat {seat} is to move, and that is the person's"
    SESSION_OVER = "session_over", "the game is over"
    NO_MOVE_MADE = "no_move_made", "no move has been made"
    KITTY_NOT_KNOWN = "kitty_not_known", "the last bid can't be taken back, since the hand's kitty wasn't given"
    HANDS_TO_CORRECT = "hands_to_correct", "the level has {count} hands, and a correction needs as many"

    NOT_A_SEAT = "not_a_seat_or_role", "{argument} must be 0, 1 or 2, or landlord, next or previous, not {text:quoted}"
    NOT_ONE_SEAT = "not_one_seat", "{text:quoted} doesn't say which seat {argument} means; give its number, 0, 1 or 2"
    ROLE_WITH_BIDS = "role_with_bids", "the bids choose the landlord, so give {argument} as a number"
    NOTHING_TO_ADVISE = "nothing_to_advise", "the game is over, so there is no move to advise"
    OTHER_SEATS_TURN = (
        "other_seats_turn",
        "seat {turn} is to move, and yours is seat {seat}; give every move or bid up to your turn, the passes too",
    )

    SEVERAL_GAMES = "several_games", "{file} has several games; put the line of one in a file of its own"
    SAVE_TOO_NEW = "save_too_new", 'its "play" has version {version}, and this release of ddz reads up to {latest}'
    SAVE_DAMAGED = (
        "save_damaged",
        'its "play" must be an object with a version, a seat from 0 to 2, and the name of a bot',
    )
    SAVED_BOT_UNKNOWN = "saved_bot_unknown", "the saved game's bot won't do: {cause}"
    SAVED_BOT_IS_PROGRAM = (
        "saved_bot_is_program",
        "a file never starts a program, and the saved game was against the bot {bot:quoted}",
    )
    SAVED_BOT_IS_CODE = "saved_bot_is_code", "the saved game was against {bot}, and a record can't choose code to run"
    SAVE_CHANGED = "save_changed", "something else has written to it"
    SAVE_READ_ONLY = "save_read_only", "it is read-only"


class WrittenReason(Reason):
    TOO_LONG = "written_too_long", "a written game has at most {most:,} characters, on {lines:,} lines"
    NO_HANDS = (
        "written_no_hands",
        "it is neither a record nor a written game, which starts with three labelled hands: "
        "landlord, next and previous",
    )
    FEW_HANDS = "written_few_hands", "a game needs three hands, and there are only those of {labels}"
    HAND_SIZE = "written_hand_size", "the hand has {given} cards; each is dealt 17, and the landlord's may have 20"
    PEASANT_HAS_20 = "written_peasant_has_20", "this hand has 20 cards, but it isn't the landlord's"
    TWO_HANDS = "written_two_hands", "{label:quoted} has a hand already"
    NO_LANDLORD = (
        "written_no_landlord",
        "it doesn't say who the landlord is; label that hand so, or give it with its 20 cards",
    )
    TWO_LANDLORDS = "written_two_landlords", "two players are named as the landlord"
    UNKNOWN_PLAYER = "written_unknown_player", "{label:quoted} is none of the players, who are {labels}"
    OUT_OF_TURN = "written_out_of_turn", "it is given to {label:quoted}, but {who} is to move; is a pass missing?"

    SAID_TWICE = "written_said_twice", "{label:quoted} was given above, and differently"
    LANDLORD_LEADS = "written_landlord_leads", "it has {label:quoted} move first, but the landlord leads"
    TWO_READINGS = (
        "written_two_readings",
        "the moves could go on {first} or {second}; put each move on a line, with no comma or space between its cards",
    )

    BIDS_DONT_FIT = "written_bids_dont_fit", "the bids {bids} aren't a bidding that ends with this landlord"
    WHOSE_DOUBLE = (
        "written_whose_double",
        "it isn't clear whose {text:quoted} is; give each player's choice once, with that player's label",
    )

    SHOWN_LATE = "written_shown_late", "a hand can be shown only before the first play"
    PASS_MISSING = "written_pass_missing", "{cause}; is a pass missing?"
    AT_MOVE = "at_written_move", "line {line_number}, move {number} ({who}): {cause}"


class LogReason(Reason):
    """Why another program's game is refused."""

    BAD_PART = "log_bad_part", "its {part} can't be read as a part of a game"
    NO_DEAL = "log_without_deal", "the match log doesn't have the deal, which the judge calls allocation"
    FORFEIT = "log_forfeit", "seat {seat} forfeited the match during the bidding, so there is nothing to review"
    OUT_OF_TURN = "log_out_of_turn", "it is seat {seat}'s, but seat {turn} is to move"
    AT_MOVE = "at_logged_move", "move {number}: {cause}"
