"""A game as the choices that were made in it."""

from ddz_core.base.errors import IllegalPlayError, PositionError
from ddz_core.game.bid import Bid
from ddz_core.game.errors import TableReason
from ddz_core.game.game import Game
from ddz_core.plays.play import Play


def choices_in(game: Game) -> list[tuple[Game, Play | Bid]]:
    """Each bid, double and move of the deal, with the game as it stood before it."""
    game, found = game.copy(), []
    for _ in (*game.bids, *game.doubles, *game.moves):
        try:
            move = game.undo()
        except IllegalPlayError:  # the play to beat at a table, before which nothing is known
            raise PositionError(TableReason.NO_HISTORY()) from None
        found.append((game.copy(), move))
    return found[::-1]
