"""What the command line adds to the library's errors and notes about files."""

from ddz._i18n import N_

# By reason: a flag, and what follows the reason's template in a command that has that flag.
FILE_HINTS = {
    "undecodable": ("--encoding", N_("; name the file's encoding with --encoding")),
    "not_text": ("--encoding", N_("; if it is text, name its encoding with --encoding")),
    "encoding_in_doubt": ("--encoding", N_("; if that is wrong, name its encoding with --encoding")),
    "file_exists": ("--save", N_("; give --save another name")),
    "row_is_game_record": ("--file", N_("; ddz review opens it")),
}
