"""The games of one `ddz play`: which comes first, against whom, and the next ones."""

import sys
from functools import partial

import ddz
from ddz._players.players import BotError, Entrant
from ddz.cli.messages import as_error, as_note
from ddz.cli.options import games_folder
from ddz.cli.play.turns import COMMANDS, Turns
from ddz.cli.review.reviewer import Reviewer
from ddz.cli.speech import follow_save, say, speak, spoken
from ddz.cli.terminal.dialogue import Command, Dialogue, command_word
from ddz.cli.terminal.screen import Screen
from ddz.sessions import GameSession
from ddz.sessions._game import DEFAULT_BOT
from ddz.sessions._save_files import SaveFile, latest_save
from ddz.sessions._saves import Save
from ddz_core.base.errors import message_of


def unfinished_game(dialogue: Dialogue) -> Save | None:
    """The person's last game, if it isn't over and they want to go on with it."""
    path = latest_save(games_folder())
    try:
        save = None if path is None else Save.read(path)
    except ddz.DdzError as error:
        print(as_note(error), file=sys.stderr)
        return None
    if save is None or save.game.is_over:
        return None
    before = spoken()
    follow_save(save.lang)
    if (
        dialogue.choose(
            say("Your last game is unfinished."), [say("resume"), command_word("deal", spoken())], default=0
        )
        == 0
    ):
        return save
    speak(before)
    return None


class Series:
    def __init__(
        self, screen: Screen, bot: str | None, reviewer: Reviewer, landlord: int | None, bid: int | None
    ) -> None:
        self._dialogue, self._reviewer = Dialogue(screen, COMMANDS), reviewer
        self._bot, self._deal = bot, partial(GameSession.deal, landlord=landlord, bid=bid)
        if bot is not None:
            Entrant.named(bot).load()  # before anything is asked

    def resume(self, save: Save, path: str | None) -> None:
        """Plays until told to quit. `path` is a new file for the first game."""
        follow_save(save.lang)
        self._play(GameSession.from_json(save.record, bot=self._bot), save.file, path)

    def start(self, rules: ddz.Rules, seed: int | None, path: str | None) -> None:
        """As `resume`, from a new deal."""
        self._play(self._deal(seed=seed, rules=rules, bot=self._bot or DEFAULT_BOT), SaveFile(), path)

    def _play(self, session: GameSession, file: SaveFile, path: str | None) -> None:
        if path is not None:
            file = SaveFile.create(path)
        while True:
            try:
                Turns(session, file, self._dialogue, self._reviewer).play()
            except BotError as fault:
                sys.exit(as_error(message_of(fault)))
            except Command as command:
                if command.name == "quit":
                    return
            session, file = self._deal(rules=session.view.rules, bot=session.bot), SaveFile()
            self._dialogue.screen.write()
