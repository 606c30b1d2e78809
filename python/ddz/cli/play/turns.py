"""One game of `ddz play`: the person's turns and commands, the bots' turns, and the saving after each."""

import shlex
from collections.abc import Sequence
from functools import partial
from typing import NoReturn

import ddz
import ddz.bots
from ddz._formats.text import printable
from ddz._players.players import Entrant, Player, host_of
from ddz.cli.play.display import show_end, show_move, show_recent, show_table
from ddz.cli.review.reviewer import Reviewer, show_review
from ddz.cli.terminal.dialogue import Command, Dialogue, Refusal
from ddz.cli.terminal.listing import by_kind
from ddz.cli.terminal.screen import DOUBTFUL, GOOD
from ddz.sessions._saves import Save

COMMANDS = ("hint", "legal", "back", "review", "deal", "help", "quit")


class Sitting:
    def __init__(self, save: Save, bot: Entrant, dialogue: Dialogue, reviewer: Reviewer) -> None:
        self._save, self._game, self._you = save, save.game, save.seat
        self._bot, self._reviewer = bot, reviewer
        self._dialogue, self._screen = dialogue, dialogue.screen
        self._players = self._seat_bots()
        self._is_saved = True

    @property
    def _view(self) -> ddz.View:
        return self._game.view(self._you)

    def _seat_bots(self) -> dict[int, Player]:
        return {seat: Player(self._bot, seat, self._game.seed or 0) for seat in range(3) if seat != self._you}

    def play(self) -> NoReturn:
        """Goes on until it raises the Command "deal" or "quit". However it ends, the game is saved."""
        screen = self._screen
        try:
            screen.write(f"{screen.language.say('rules').capitalize()}: {self._game.rules}")
            screen.say("opponents", bot=self._bot.name)
            screen.say("commands", commands=self._dialogue.listed(COMMANDS))
            screen.write()
            show_recent(screen, self._view)
            while True:
                self._let_bots_move()
                self._write()
                if self._game.is_over:
                    show_end(screen, self._game, self._you)
                else:
                    show_table(screen, self._view)
                self._take_turn()
        finally:
            self._write()
            self._say_where()

    def _let_bots_move(self) -> None:
        while not self._game.is_over and self._game.turn != self._you:
            before = self._view
            with host_of(self._bot):
                self._players[before.turn].move_in(self._game)
            show_move(self._screen, before, self._view)

    def _take_turn(self) -> None:
        """Asks until the game changes."""
        view = self._view
        legal = view.legal_moves()
        default = legal[0] if len(legal) == 1 else None
        while True:
            try:
                self._game.step(self._dialogue.ask(self._prompt(default), partial(self._read_move, default)))
                self._screen.write()
                return show_move(self._screen, view, self._view)
            except Command as command:
                if command.name == "back":
                    if self._take_back():
                        return
                elif command.name == "review":
                    self._review()
                elif command.name not in ("hint", "legal"):
                    raise
                elif view.is_over:
                    self._screen.say("is over")
                elif command.name == "hint":
                    default = ddz.bots.make("search", seed=0).act(view)
                    self._screen.say("hinted", move=self._named(default), style=GOOD)
                else:
                    self._list(legal)

    def _list(self, legal: Sequence[ddz.Play | ddz.Bid]) -> None:
        screen = self._screen
        if self._game.landlord is None:
            screen.write(self._dialogue.bids(legal))
        else:
            plays = [move for move in legal if isinstance(move, ddz.Play)]
            screen.write("\n".join(by_kind(plays, screen.language, screen.columns)))

    def _named(self, move: ddz.Play | ddz.Bid) -> str:
        return self._screen.language.move(move, bidding=self._game.landlord is None)

    def _prompt(self, default: ddz.Play | ddz.Bid | None) -> str:
        language, view = self._screen.language, self._view
        if view.is_over:
            return language.say("what now", commands=self._dialogue.listed(("review", "deal", "back", "quit")))
        return language.say(
            "your bid" if view.landlord is None else "your move",
            bids=self._dialogue.bids(view.legal_moves()) if view.landlord is None else "",
            default="" if default is None else language.say("default", play=self._named(default)),
        )

    def _read_move(self, default: ddz.Play | ddz.Bid | None, text: str) -> ddz.Play | ddz.Bid:
        view = self._view
        if view.is_over:
            raise Refusal
        if not text and default is not None:
            return default
        if view.landlord is None:
            return self._dialogue.read_bid(text, view.legal_moves())
        if not text:
            raise self._dialogue.no_move(may_pass=view.last is not None)
        return self._dialogue.read_move(text, view.hand, view.last, view.rules)

    def _take_back(self) -> bool:
        """Goes back to before the person's last move on this deal, if there is one."""
        earlier = self._game.copy()
        for count in range(1, len(earlier.bids) + len(earlier.moves) + 1):
            earlier.undo()
            if earlier.turn == self._you:
                for _ in range(count):
                    self._game.undo()
                self._players = self._seat_bots()  # someone's own may remember the moves, or their role
                self._screen.write()
                show_recent(self._screen, self._view)
                return True
        self._screen.say("nothing to undo")
        return False

    def _review(self) -> None:
        if self._game.is_over:
            self._screen.write()
            show_review(self._screen, self._reviewer.review(self._game), self._you)
        else:
            self._screen.say("not over")

    def _write(self) -> None:
        """Where its file can't be written, the game goes on in a new one, or else without."""
        save = self._save
        for path in dict.fromkeys([save.path, None]):
            try:
                save.path = path
                save.write()
                self._is_saved = True
                return
            except OSError as error:
                if self._is_saved:
                    key = "saved elsewhere" if path else "not saved"
                    self._screen.say(key, path=printable(str(path)), why=error.strerror, style=DOUBTFUL)
        self._is_saved = False

    def _say_where(self) -> None:
        """Unfolded, so that a command can be copied."""
        language, game = self._screen.language, self._game
        self._screen.write()
        if not self._is_saved:
            self._screen.say("record follows", style=DOUBTFUL)
            print(self._save.record, end="")
            return
        path = str(self._save.path)
        path = printable(shlex.quote(f"./{path}" if path.startswith("-") else path))
        if game.is_over:
            print(language.say("saved to review", command=f"ddz review {path}"))
        else:
            own = "" if self._bot.ours else f" --bot {self._bot.name}"
            print(language.say("saved", command=f"ddz play {path}{own}"))
