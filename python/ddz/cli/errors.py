"""What only the command line refuses. These may name its flags."""

from ddz_core.base.errors import Reason


class CommandReason(Reason):
    FILE_FOR_HANDS = "file_for_hands", "to solve the puzzles of a file, put --file before its name"
    TOO_MANY_HANDS = (
        "too_many_hand_arguments",
        'a position has two or three hands, not {count}; quote a hand that has spaces, as in: ddz solve "3 K K" "4 A"',
    )
    HANDS_NOT_APART = (
        "hands_not_apart",
        "a position has two or three hands, with only a space between them, as in: ddz solve 3KK 4A",
    )
    NO_SUCH_GAME = "no_such_game", "there is no game {number}: the last of {file} is game {last}"
    IN_FILE = "in_reviewed_file", "{file}: {cause}"
    IN_GAME = "in_reviewed_game", "{file}, game {number}: {cause}"
    INPUT_CLOSED = "input_closed", "standard input is closed, so nothing can be asked"
    IN_VARIABLE = "in_variable", "{variable}: {cause}"


class AdviseReason(Reason):
    NOT_A_SEAT = "not_a_seat_or_role", "{argument} must be 0, 1 or 2, or landlord, next or previous, not {text:quoted}"
    ROLE_WITH_BIDS = "role_with_bids", "the bids choose the landlord, so give {argument} as a number"
    NOTHING_TO_ADVISE = "nothing_to_advise", "the game is over, so there is no move to advise"
    OTHER_SEATS_TURN = (
        "other_seats_turn",
        "seat {turn} is to move, and yours is seat {seat}; give every move or bid up to your turn, the passes too",
    )
