from ddz_core.game.game import Game
from ddz_core.game.position import Position
from ddz_core.plays.play import Play

UNLIMITED_PLAYS: int

def goal_after(
    position: Position, move: Play, seat: int, plays: int, doublings: int, spring: int
) -> tuple[int, int, int]: ...
def plays_floor(position: Position, seat: int) -> int: ...
def spring_of(game: Game, seat: int) -> int: ...
