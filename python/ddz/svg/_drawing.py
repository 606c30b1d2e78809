# SHIM
from ddz_core.game.drawing import letters_of as letters_of
from ddz_core.game.drawing import row as row
from ddz_core.game.drawing import sprite as sprite
