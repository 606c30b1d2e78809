"""The games of one `ddz play`: which comes first, against whom, and the next ones."""

import sys

import ddz
from ddz._players.players import BotFault, Entrant
from ddz.cli.play.turns import COMMANDS, Sitting
from ddz.cli.review.reviewer import Reviewer
from ddz.cli.terminal.dialogue import Command, Dialogue
from ddz.cli.terminal.screen import Screen
from ddz.sessions._saves import Save, latest_save

DEFAULT_BOT = "search"


def unfinished_game(dialogue: Dialogue) -> Save | None:
    """The person's last game, if it isn't over and they want to go on with it."""
    path, language = latest_save(), dialogue.screen.language
    try:
        save = None if path is None else Save.read(path)
    except ddz.DdzError as error:
        print(f"note: {error}", file=sys.stderr)
        return None
    if save is None or save.game.is_over:
        return None
    choices = [language.say("resume"), language.say("deal")]
    return None if dialogue.choose(language.say("unfinished"), choices, default=0) else save


class Series:
    def __init__(self, screen: Screen, bot: str | None, reviewer: Reviewer) -> None:
        self._dialogue, self._reviewer = Dialogue(screen, COMMANDS), reviewer
        self._bot = None if bot is None else Entrant.named(bot)
        if self._bot:
            self._bot.load()

    @staticmethod
    def new_game(rules: ddz.Rules, seed: int | None = None) -> Save:
        seed = ddz.Game(seed=seed).seed or 0
        return Save(ddz.Game(seed=seed, first_bidder=seed % 3, rules=rules), seat=0, bot=None)

    def play(self, save: Save, path: str | None) -> None:
        """Plays until told to quit. `path` is a new file for the first game."""
        bot = self._bot or _saved_bot(save)
        if path is not None:
            save.move_to(path)
        while True:
            save.bot = bot.name
            try:
                Sitting(save, bot, self._dialogue, self._reviewer).play()
            except BotFault as fault:
                sys.exit(f"error: {fault}")
            except Command as command:
                if command.name == "quit":
                    return
            save = self.new_game(save.game.rules)
            self._dialogue.screen.write()


def _saved_bot(save: Save) -> Entrant:
    """A file may come from anyone, so it never chooses a module to import."""
    try:
        bot = Entrant.named(save.bot or DEFAULT_BOT)
    except ddz.ArgumentError as error:
        raise ddz.RecordError(f"the saved game's bot won't do: {error}. Choose one with --bot") from None
    if bot.ours is None:
        raise ddz.RecordError(
            f"the saved game was against {bot.name}; to run that code, add --bot {bot.name}, or choose another bot"
        )
    return bot
