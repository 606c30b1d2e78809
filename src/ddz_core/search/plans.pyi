from ddz_core.game.position import Position
from ddz_core.plays.play import Play

def plan_always_wins(position: Position, seat: int, plan: tuple[Play, ...]) -> bool: ...
