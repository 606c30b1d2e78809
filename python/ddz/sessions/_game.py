"""A whole game, with a person in one seat and bots in the others."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from ddz._players.players import Entrant, Player, host_of
from ddz._policy.rule_choice import under
from ddz.analysis._errors import AnalysisReason
from ddz.analysis._ideas import ideas_from_seat
from ddz.bots import LEVELS, make
from ddz.sessions._errors import SessionReason
from ddz.sessions._saves import Save
from ddz_core.base.arguments import integer, wrong_type
from ddz_core.base.enums import Phase
from ddz_core.base.errors import ArgumentError, IllegalPlayError, Message, RecordError, Wanted
from ddz_core.base.pickling import reduced
from ddz_core.game.bid import Bid
from ddz_core.game.game import Game, View
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play
from ddz_core.plays.rules import Rules

DEFAULT_BOT = LEVELS[-1]

Move = Play | Bid


class GameSession:
    """It goes on from a copy of `game`. Nothing moves until `step` or `step_bot` is called.

    `bot` is a name, as on the command line, so it may import a module or run a program. With our own bots, a session
    that is rebuilt from its record goes on exactly as the first would.
    """

    __module__ = "ddz.sessions"

    def __init__(self, game: Game, *, seat: int = 0, bot: str = DEFAULT_BOT) -> None:
        if not isinstance(game, Game):
            raise wrong_type("game", AnalysisReason.WANTED_GAME, game)
        if not isinstance(bot, str):
            raise wrong_type("bot", Wanted.STRING, bot)
        self._game, self._seat = game.copy(), integer(seat, "seat", 0, 2)
        self._bot = Entrant.named(bot)
        self._bot.load()
        self._bot.check_rules(game.rules)
        self._save = Save(self._game, self._seat, self._bot.name)
        self._seat_bots()

    @classmethod
    def deal(
        cls,
        *,
        seed: int | None = None,
        rules: Rules | str = "house",
        bot: str = DEFAULT_BOT,
        landlord: int | None = None,
        bid: int | None = None,
        shown: Mapping[int, int] | None = None,
    ) -> Self:
        """A new game, with the person in seat 0. The seed fixes the cards, and who bids first.

        With a `landlord` there is no bidding, and the game is played for `bid`. That and `shown` are as in `ddz.Game`.
        """
        seed = Game(seed=seed).seed or 0
        first = seed % 3 if landlord is None else 0
        return cls(Game(seed=seed, first_bidder=first, landlord=landlord, bid=bid, shown=shown, rules=rules), bot=bot)

    @classmethod
    def from_json(cls, record: str | bytes, *, bot: str | None = None) -> Self:
        """Resumes any game's record; if it names no seat, the person takes the one to move.

        `bot` takes the place of the record's. A record may come from anyone, so it never chooses code to run.
        """
        save = Save.from_json(record)
        session = cls(save.game, seat=save.seat, bot=_saved_bot(save) if bot is None else bot)
        session._save = replace(session._save, fields=save.fields)
        return session

    def to_json(self) -> str:
        """The game's record, with the seat and the bot in its field "play". It has every hand."""
        return self._save.record

    @property
    def seat(self) -> int:
        return self._seat

    @property
    def bot(self) -> str:
        return self._bot.name

    @property
    def lang(self) -> str | None:
        """The code of the person's language, such as "zh". A front end sets it, and the record keeps it."""
        return self._save.lang

    @lang.setter
    def lang(self, code: str) -> None:
        if not isinstance(code, str):
            raise wrong_type("lang", Wanted.STRING, code)
        self._save = self._save.with_play(lang=code)

    @property
    def view(self) -> View:
        """All that the person may be shown until the game is over."""
        return self._game.view(self._seat)

    @property
    def game(self) -> Game:
        """A copy, with every hand."""
        return self._game.copy()

    @property
    def is_bots_turn(self) -> bool:
        return not self._game.is_over and self._game.turn != self._seat

    def with_rules(self, rules: Rules | str) -> Self:
        """The same session under other rules. Raises if they refuse a move that has been made."""
        return self._with_game(under(self._game, rules))

    def _with_game(self, game: Game) -> Self:
        """The same seat, bot and fields of the record, in another game."""
        session = type(self)(game, seat=self._seat, bot=self.bot)
        session._save = replace(session._save, fields=self._save.fields)
        return session

    def step(self, move: Move | Hand | str) -> None:
        """Makes the person's bid, double or play."""
        self._check_turn(bots=False)
        self._game.step(move)
        self._dismiss_if_over()

    def step_bot(self) -> Move:
        """Has the bot whose turn it is make one move, and returns it."""
        self._check_turn(bots=True)
        game, phase = self._game, self._game.phase
        with host_of(self._bot):
            self._players[game.turn].move_in(game)
        self._dismiss_if_over()
        made = {Phase.BIDDING: game.bids, Phase.DOUBLING: game.doubles}.get(phase, game.moves)
        return made[-1] if made else PASS  # after a third pass, the cards are dealt again

    def hint(self) -> Move:
        """The search bot's move for the person, from their view alone, playing for the score."""
        self._check_turn(bots=False)
        return make("search", seed=0, objective="score").act(self.view)

    def hint_ideas(self, move: Move | Hand | str) -> tuple[Message, ...]:
        """What speaks for a move of the person's, such as the hint, from their view alone. The main idea is first."""
        self._check_turn(bots=False)
        return ideas_from_seat(self.view, [self._game.parse_move(move)])[0]

    def take_back(self) -> tuple[Move, ...]:
        """Goes back to before the person's last move on this deal, if any. Returns the moves undone."""
        earlier = self._game.copy()
        for count in range(1, len(earlier.bids) + len(earlier.doubles) + len(earlier.moves) + 1):
            earlier.undo()
            if earlier.turn == self._seat:
                self._seat_bots()  # someone's own may remember the moves, or their role
                return tuple(self._game.undo() for _ in range(count))[::-1]
        return ()

    def _seat_bots(self) -> None:
        seed = self._game.seed or 0
        self._players = {seat: Player(self._bot, seat, seed) for seat in range(3) if seat != self._seat}

    def _dismiss_if_over(self) -> None:
        if self._game.is_over:
            for player in self._players.values():
                player.close()

    def _check_turn(self, *, bots: bool) -> None:
        if self._game.is_over:
            raise IllegalPlayError(SessionReason.SESSION_OVER())
        if self.is_bots_turn != bots:
            reason = SessionReason.PERSONS_TURN if bots else SessionReason.BOTS_TURN
            raise IllegalPlayError(reason(seat=self._game.turn))

    def __repr__(self) -> str:
        return f"<ddz.sessions.GameSession: seat {self._seat} against {self.bot}, in {self._game!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("GameSession", self.to_json(), self.bot)


def _saved_bot(save: Save) -> str:
    try:
        bot = Entrant.named(save.bot or DEFAULT_BOT)
    except ArgumentError as error:
        raise RecordError(SessionReason.SAVED_BOT_UNKNOWN(cause=error.message)) from None
    if bot.is_program:
        raise RecordError(SessionReason.SAVED_BOT_IS_PROGRAM(bot=bot.name))
    if bot.ours is None:
        raise RecordError(SessionReason.SAVED_BOT_IS_CODE(bot=bot.name))
    return bot.name
