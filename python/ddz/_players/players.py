"""A bot in its seat: how it is asked for its move, and what it may do wrong."""

import weakref
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from math import inf
from time import perf_counter
from typing import Any

from ddz._formats.printable import printable
from ddz._players.entrants import Entrant
from ddz._players.errors import BotError, BotReason
from ddz._players.global_rngs import hosting
from ddz._players.seeds import derived
from ddz._players.user_bots import Act, Assisted, described, stand_in_move
from ddz_core.base.errors import DdzError, Reason
from ddz_core.game.actions import action_id
from ddz_core.game.bid import Bid
from ddz_core.game.game import Game, View
from ddz_core.plays.action_ids import all_plays
from ddz_core.plays.play import Play

__all__ = ["BotError", "Entrant", "Player", "host_of"]


def host_of(*entrants: Entrant) -> AbstractContextManager[None]:
    """What their moves must be made in."""
    return nullcontext() if all(entrant.ours for entrant in entrants) else hosting()


def fault(reason: Reason, entrant: Entrant, view: View, /, **values: object) -> BotError:
    return BotError(BotReason.IN_VIEW(cause=reason(bot=entrant.name, seat=view.seat, **values), view=view))


class Player:
    """An entrant in one seat of one game. It sees nothing but that seat's views. Close it when the game ends."""

    def __init__(self, entrant: Entrant, seat: int, game_seed: int, time_limit: float = inf) -> None:
        self.entrant, self._seat, self._time_limit = entrant, seat, time_limit
        self._seed = derived(game_seed, "seat", seat)
        self._act: Act | None = None
        self._teardown = ExitStack()
        self._assisted: Assisted | None = None
        self.moves = self.stand_in_moves = 0
        self.seconds = 0.0

    def close(self) -> None:
        self._teardown.close()

    @property
    def is_set_up(self) -> bool:
        return self._act is not None

    def set_up(self, view: View) -> None:
        """Its first move does this too. It counts towards no move's time."""
        if self.entrant.is_program:  # a game may be dropped before its end
            weakref.finalize(self, self._teardown.close)
        try:
            self._act = self.entrant.seated(view, self._seed, self._teardown, self._time_limit)
        except (Exception, SystemExit) as error:
            raise fault(BotReason.RAISED, self.entrant, view, exception=described(error)) from error
        bot = getattr(self._act, "__self__", None)
        self._assisted = bot if isinstance(bot, Assisted) else None

    def move_in(self, game: Game) -> Play | Bid:
        """Makes its move, and gives that as the game read it."""
        view = game.view(self._seat)
        if self._act is None:
            self.set_up(view)
        if self.entrant.kind == "policy":
            return move_together([self], [game])[0]
        answer, seconds = self._ask(view)
        if answer is None:
            raise fault(BotReason.RETURNED_NONE, self.entrant, view)
        try:
            move = game.parse_move(answer)
        except (DdzError, TypeError) as error:
            refusal = error.message if isinstance(error, DdzError) else printable(str(error))
            raise fault(BotReason.ILLEGAL_MOVE, self.entrant, view, refusal=refusal) from None
        game.step(move)
        self.moves += 1
        self.seconds += seconds
        return move

    def _ask(self, view: View) -> tuple[Any, float]:
        """As `_timed`, and it counts the move if `greedy` makes it."""
        if self._act is None:
            self.stand_in_moves += 1
            return self._timed(stand_in_move, view, view)
        if self._assisted is None:
            return self._timed(self._act, view, view)
        before = self._assisted.stand_in_moves  # one Program may have several seats
        answer = self._timed(self._act, view, view)
        self.stand_in_moves += self._assisted.stand_in_moves - before
        return answer

    def _timed(self, function: Callable[[Any], Any], shown: object, view: View) -> tuple[Any, float]:
        started = perf_counter()
        try:
            answer = function(shown)
        except (Exception, SystemExit) as error:
            if self.entrant.is_program and isinstance(error, BotError):
                raise fault(BotReason.FAILED, self.entrant, view, failure=error.message) from None
            raise fault(BotReason.RAISED, self.entrant, view, exception=described(error)) from error
        seconds = perf_counter() - started
        if seconds > self._time_limit:
            raise fault(BotReason.TOO_SLOW, self.entrant, view, seconds=self._time_limit)
        return answer, seconds


def move_together(players: Sequence[Player], games: Sequence[Game]) -> list[Play | Bid]:
    """Asks a policy once, for a move in each of the games. The players are its own, and are to move."""
    import numpy as np

    from ddz._vecenv import encode

    entrant, rules = players[0].entrant, games[0].rules
    views = [game.view(game.turn) for game in games]
    step = encode(views, features=entrant.features)
    answer, seconds = players[0]._timed(entrant.user_bot.target, step, views[0])
    try:
        ids = np.asarray(answer)
    except (TypeError, ValueError, RuntimeError) as error:  # such as a tensor on a GPU
        raise fault(BotReason.RAISED, entrant, views[0], exception=described(error)) from error
    if ids.shape != (len(games),) or ids.dtype.kind not in "iu":
        raise fault(BotReason.BAD_IDS, entrant, views[0], count=len(games), returned=f"{ids.dtype}{list(ids.shape)}")
    plays, moves = all_plays(rules), []
    for player, game, view, chosen in zip(players, games, views, ids.tolist(), strict=True):
        try:
            if 0 <= chosen < len(plays):
                move: Play | Bid = plays[chosen]
            else:
                move = {action_id(each, rules): each for each in view.legal_moves()}[chosen]
            game.step(move)
        except (KeyError, DdzError):
            raise fault(BotReason.ILLEGAL_ID, entrant, view, id=chosen) from None
        moves.append(move)
        player.moves += 1
        player.seconds += seconds / len(games)
    return moves
