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


class WorkersReason(Reason):
    """Why `--scheduler` can't be used."""

    NEEDS_DASK = "scheduler_needs_dask", "--scheduler needs Dask: pip install distributed"
    NO_ADDRESS = "scheduler_no_address", "--scheduler needs an address, such as tcp://127.0.0.1:8786"
    NO_ANSWER = "scheduler_no_answer", "no Dask scheduler answers at {address}: {detail}"
