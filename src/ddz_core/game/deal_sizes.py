"""The sizes of a deal, for code in Python. The compiled code has them in game_state.pxd."""

SEATS = 3
DEALT = 17
KITTY = 3
