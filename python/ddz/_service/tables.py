"""A game as one seat sees it."""

from ddz._service.context import Answer
from ddz._service.moves import legal_fields, move_fields
from ddz_core.base.enums import Phase
from ddz_core.game.game import View
from ddz_core.plays.play import PASS

_FIELDS = (
    *("seat", "phase", "turn", "hand", "hand_sizes", "unseen", "landlord", "kitty"),
    *("bid", "bombs", "stake", "doubled", "spring"),
)


def table_fields(view: View) -> Answer:
    """Of another seat's legal moves it has those that all can see: the bids and the pass."""
    game = view.sample(seed=0)  # any deal will do for those, and for the order of the turns
    legal = [] if view.is_over else game.legal_moves()
    if view.turn != view.seat and view.phase == Phase.PLAYING:
        legal = [move for move in legal if move == PASS]
    history = []
    for _ in (*view.bids, *view.doubles, *view.moves):
        move = game.undo()
        history.append(
            {"seat": game.turn} | move_fields(move, () if game.phase == Phase.PLAYING else game.legal_moves())
        )
    return {name: getattr(view, name) for name in _FIELDS} | {
        "history": history[::-1],
        "legal": legal_fields(legal),
        "scores": view.scores if view.is_over else None,
    }
