"""`ddz solve`: one position, a strategy, the play-along, and files of puzzles."""
