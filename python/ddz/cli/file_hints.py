"""What the command line adds to the library's errors and notes about files."""

# By reason: a flag, and what follows the reason's template in a command that has that flag.
FILE_HINTS = {
    "undecodable": ("--encoding", "; name the file's encoding with --encoding"),
    "not_text": ("--encoding", "; if it is text, name its encoding with --encoding"),
    "encoding_in_doubt": ("--encoding", "; if that is wrong, name its encoding with --encoding"),
    "file_exists": ("--save", "; give --save another name"),
    "row_is_game_record": ("--file", "; ddz review opens it"),
}
