"""`ddz play`: whole games against two bots, which are saved after each turn."""

import shlex
import sys
from collections.abc import Callable, Sequence
from functools import partial

import click

import ddz
from ddz._i18n import N_
from ddz._players.players import BotError, Entrant
from ddz._policy.budget import TimeLimit
from ddz._policy.rule_choice import RuleChoice
from ddz.cli.messages import as_error, as_note, explain, follow_save, say, speak, spoken
from ddz.cli.options import RuleFlags, games_folder
from ddz.cli.review import Reviewer
from ddz.cli.terminal.dialogue import Command, Dialogue, Refusal, command_word
from ddz.cli.terminal.layout import by_kind, sentence_lines
from ddz.cli.terminal.reviews import show_review
from ddz.cli.terminal.screen import DOUBTFUL, GOOD, Screen
from ddz.cli.terminal.views import offered, show_chances, show_end, show_move, show_recent, show_table
from ddz.sessions import GameSession
from ddz.sessions._game import DEFAULT_BOT
from ddz.sessions._open_rules import OpenGame, reviews_under
from ddz.sessions._saves import Save, SaveFile, choice_of, latest_save
from ddz_core.base.errors import message_of, printable

COMMANDS = ("hint", "why", "legal", "back", "review", "deal", "rules", "help", "quit")

_MOVES_COMPARED = 3

_QUESTIONS = {
    None: N_("Your move{default}:"),
    ddz.Bid(3): N_("Your bid ({bids}){default}:"),
    ddz.CALL: N_("Do you call for the landlord ({bids}){default}?"),
    ddz.ROB: N_("Do you rob the landlord ({bids}){default}?"),
    ddz.DOUBLE: N_("Do you double ({bids}){default}?"),
}


def run_play(
    path: str | None,
    bot: str | None,
    seed: int | None,
    landlord: int | None,
    bid: int | None,
    shown: dict[int, int] | None,
    rule_flags: RuleFlags,
    save: str | None,
    time_limit: TimeLimit,
) -> None:

    is_new = (seed, landlord, bid) != (None, None, None) or bool(rule_flags or shown)
    if path is not None and is_new:
        raise click.UsageError(
            say("A saved game has its cards and rules, so FILE goes with no --seed, --rules, --ban or the like.")
        )
    if path == "-":
        raise click.UsageError(say("Standard input is for your moves, so FILE can't be -."))
    screen = Screen()
    series = Series(
        screen, bot, Reviewer(time_limit), partial(GameSession.deal, landlord=landlord, bid=bid, shown=shown)
    )
    if path is not None:
        first: Save | None = Save.read(path)
    else:
        try:
            first = None if is_new or save is not None else unfinished_game(Dialogue(screen, ("help", "quit")))
        except Command:
            return
    if first is None:
        series.start(rule_flags.choice(), seed, save)
    else:
        series.resume(first, rule_flags.choice(), save)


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
    def __init__(self, screen: Screen, bot: str | None, reviewer: Reviewer, deal: Callable[..., GameSession]) -> None:
        self._dialogue, self._reviewer = Dialogue(screen, COMMANDS), reviewer
        self._bot, self._deal = bot, deal
        if bot is not None:
            Entrant.named(bot).load()  # before anything is asked

    def resume(self, save: Save, named: RuleChoice, path: str | None) -> None:
        """Plays until told to quit. `path` is a new file for the first game."""
        follow_save(save.lang)
        session = GameSession.from_json(save.record, bot=self._bot)
        self._play(OpenGame(session, choice_of(save.game, save.fields, named)), save.file, path)

    def start(self, choice: RuleChoice, seed: int | None, path: str | None) -> None:
        """As `resume`, from a new deal."""
        self._play(self._new_game(choice, self._bot or DEFAULT_BOT, seed), SaveFile(), path)

    def _new_game(self, choice: RuleChoice, bot: str, seed: int | None = None) -> OpenGame:
        return OpenGame(choice.first(lambda rules: self._deal(seed=seed, rules=rules, bot=bot)), choice)

    def _play(self, game: OpenGame, file: SaveFile, path: str | None) -> None:
        if path is not None:
            file = SaveFile.create(path)
        try:
            while Turns(game, file, self._dialogue, self._reviewer).play() != "quit":
                game, file = self._new_game(game.choice, game.session.bot), SaveFile()
                self._dialogue.screen.write()
        except BotError as fault:
            sys.exit(as_error(message_of(fault)))


class Turns:
    def __init__(self, game: OpenGame, file: SaveFile, dialogue: Dialogue, reviewer: Reviewer) -> None:
        self._game, self._file, self._reviewer = game, file, reviewer
        self._dialogue, self._screen = dialogue, dialogue.screen
        self._is_saved = True

    @property
    def _session(self) -> GameSession:
        return self._game.session

    @property
    def _view(self) -> ddz.View:
        return self._session.view

    def play(self) -> str:
        """Goes on until the command "deal" or "quit", and returns that. However it ends, the game is saved."""
        screen = self._screen
        try:
            self._dialogue.begin(self._game)
            self._dialogue.tell_rules(again=True)
            screen.say("Bots: {bot}", bot=self._session.bot)
            screen.say("Commands: {commands}", commands=self._dialogue.listed(COMMANDS))
            screen.write()
            show_recent(screen, self._view)
            while True:
                try:
                    self._play_round()
                except Command as command:
                    if command.name != "rules":
                        return command.name
        finally:
            self._write()
            self._say_where()

    def _play_round(self) -> None:
        self._dialogue.tell_rules()
        while self._session.is_bots_turn:
            before = self._view
            if (move := self._game.step_bot()) is None:
                self._dialogue.ask_rules()
            else:
                show_move(self._screen, before, move, self._view)
        self._write()
        if self._view.is_over:
            show_end(self._screen, self._session.game, self._session.seat)
        else:
            show_table(self._screen, self._view)
        self._take_turn()

    def _take_turn(self) -> None:
        """Asks until the game changes."""
        view = self._view
        default: ddz.Play | ddz.Bid | None = self._game.forced_move()
        while True:
            try:
                move = self._dialogue.ask(self._prompt(default), partial(self._read_move, default))
                self._session.step(move)
                self._screen.write()
                return show_move(self._screen, view, move, self._view)
            except Command as command:
                if command.name == "back":
                    if self._take_back():
                        return
                elif command.name == "review":
                    self._review()
                elif command.name not in ("hint", "why", "legal"):
                    raise
                elif view.is_over:
                    self._screen.say("The game is over.")
                elif command.name in ("hint", "why"):
                    default = self._dialogue.agreed(self._game.hints())
                    self._hint(default, in_full=command.name == "why")
                else:
                    self._list(self._dialogue.agreed(self._game.legal_moves()))

    def _hint(self, move: ddz.Play | ddz.Bid, *, in_full: bool) -> None:
        """With its main idea; or in full, with all its ideas and the chances of the best few moves."""
        screen, ideas = self._screen, self._session.hint_ideas(move)
        screen.say("Hint: {move}.", move=self._named(move), style=GOOD)
        for idea in ideas if in_full else ideas[:1]:
            screen.write("\n".join(sentence_lines(idea, screen.language, screen.columns)))
        if in_full:
            screen.say("The bot has tried each move on many deals that fit what you have seen:")
            show_chances(screen, ddz.advise(self._view, objective="score"), _MOVES_COMPARED)

    def _list(self, legal: Sequence[ddz.Play | ddz.Bid]) -> None:
        screen = self._screen
        if offered(self._view):
            screen.write(self._dialogue.bids(legal))
        else:
            plays = [move for move in legal if isinstance(move, ddz.Play)]
            screen.write("\n".join(by_kind(plays, screen.language, screen.columns)))

    def _named(self, move: ddz.Play | ddz.Bid) -> str:
        return self._screen.language.move(move, offered(self._view))

    def _prompt(self, default: ddz.Play | ddz.Bid | None) -> str:
        language, view = self._screen.language, self._view
        if view.is_over:
            return language.say(
                "What now? {commands}", commands=self._dialogue.listed(("review", "deal", "back", "quit"))
            )
        offer = offered(view)
        return language.say(
            _QUESTIONS[offer],
            bids=self._dialogue.bids(view.legal_moves()) if offer else "",
            default="" if default is None else language.say(" (Enter for {play})", play=self._named(default)),
        )

    def _read_move(self, default: ddz.Play | ddz.Bid | None, text: str) -> ddz.Play | ddz.Bid:
        view = self._view
        if view.is_over:
            raise Refusal
        if not text and default is not None:
            return default
        if self._game.start_round_for(text):
            if (self._view.bids, self._view.moves) != (view.bids, view.moves):
                self._screen.say("That changes the rules, so the game goes back to the start of that round.")
            self._dialogue.type_ahead(text)
            raise Command("rules")
        if offered(view):
            return self._dialogue.read_bid(text, view.legal_moves(), view.parse_move)
        if not text:
            raise self._dialogue.no_move(may_pass=view.last is not None)
        return self._dialogue.read_move(text, self._game.parse_move)

    def _take_back(self) -> bool:
        if not self._session.take_back():
            self._screen.say("No move has been made.")
            return False
        self._screen.write()
        show_recent(self._screen, self._view)
        return True

    def _review(self) -> None:
        if self._view.is_over:
            self._screen.write()
            reviews = reviews_under(self._session.game, self._game.choice, self._reviewer.review)
            show_review(self._screen, self._dialogue.agreed(reviews), self._session.seat)
        else:
            self._screen.say("A review shows all hands, so it comes after the game.")

    def _write(self) -> None:
        self._session.lang = self._screen.language.code
        failures = self._file.write(self._game.to_json(), games_folder())
        for path, why in failures if self._is_saved else ():
            self._screen.say(
                N_("Can't save to {path} ({why}), so the game gets a new file.")
                if path
                else N_("Can't save the game ({why}). When you leave it, its record will be printed."),
                path=printable(str(path)),
                why=explain(why),
                style=DOUBTFUL,
            )
        self._is_saved = self._file.path is not None

    def _say_where(self) -> None:
        """Unfolded, so that a command can be copied."""
        language, bot = self._screen.language, self._session.bot
        self._screen.write()
        if not self._is_saved:
            self._screen.say("The game is not saved. To keep it, put this line in a file:", style=DOUBTFUL)
            print(self._game.to_json())
            return
        path = str(self._file.path)
        path = printable(shlex.quote(f"./{path}" if path.startswith("-") else path))
        if self._view.is_over:
            print(language.say("Saved. To review: {command}", command=f"ddz review {path}"))
        else:
            own = "" if Entrant.named(bot).ours else f" --bot {shlex.quote(bot)}"
            print(language.say("Saved. To go on: {command}", command=f"ddz play {path}{own}"))
