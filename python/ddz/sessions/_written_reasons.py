"""Why a game that a person has written down is refused."""

from ddz_core.base.errors import Reason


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

    PASS_MISSING = "written_pass_missing", "{cause}; is a pass missing?"
    AT_MOVE = "at_written_move", "line {line_number}, move {number} ({who}): {cause}"
