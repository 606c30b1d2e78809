from ddz_core.game.position import Position
from ddz_core.plays.play import Play

def natural_order(position: Position) -> list[tuple[Play, int]]: ...
