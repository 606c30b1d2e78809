"""`ddz practice` and `ddz review --practice`: a person's own mistakes as puzzles."""

import sys
from collections.abc import Sequence
from datetime import date
from functools import partial

import ddz
from ddz._policy.rule_choice import RuleChoice, under
from ddz._storage.rule_names import preset_and_switches
from ddz.analysis import IDEAS, idea_title
from ddz.cli.messages import as_note, follow
from ddz.cli.options import games_folder
from ddz.cli.terminal.dialogue import Command, Dialogue
from ddz.cli.terminal.layout import aligned, by_kind, either_rules, percent, sentence_lines
from ddz.cli.terminal.screen import BAD, GOOD, Screen
from ddz.cli.terminal.views import named, offered, show_recent, show_table
from ddz.cli.themes import idea_named
from ddz.puzzles import Exercise, Verdict, due, exercises, missed_ideas
from ddz.puzzles._exercise_file import ExerciseFile

COMMANDS = ("clue", "answer", "skip", "legal", "help", "quit")

_SHOWN_IDEAS = 2  # of a verdict


def run_practice(idea: str | None) -> None:
    follow(idea)
    practice = Practice()
    practice.go_through(due(practice.file.exercises, today=date.today(), idea=idea and idea_named(idea)))
    if not practice.file.exercises:
        return practice.screen.say("There is nothing to practise yet. After a game, run: ddz review --practice")
    practice.sum_up()


class Practice:
    """One sitting. Each answer is stored as soon as it is given."""

    def __init__(self) -> None:
        self.screen = Screen()
        self.file = ExerciseFile(
            games_folder().with_name("exercises.jsonl"), lambda note: print(as_note(note, flags=False), file=sys.stderr)
        )
        self.has_quit = False
        self._dialogue = Dialogue(self.screen, COMMANDS)
        self._answers: list[bool] = []
        self._preset: str | None = None  # that the person has named when asked

    def replay(self, game: ddz.Game, choice: RuleChoice, you: int | None, number: int | None) -> None:
        """The person's marked moves, or everyone's if the game has no person. Those that they don't get to are kept."""
        if number:
            self.screen.write()
            self.screen.say("Game {number}", number=number, style="bold")
        try:
            found = self.file.add(exercises(self._under_own_rules(game, choice), seat=you))
        except Command:
            self.has_quit = True
            return
        if not found:
            self.screen.say("No move is marked, so this game has nothing to practise.", style=GOOD)
        self.go_through(found)

    def _under_own_rules(self, game: ddz.Game, choice: RuleChoice) -> ddz.Game:
        games = list(choice.attempt(partial(under, game)).values())
        dealt = [hand + played for hand, played in zip(game.hands, game.played, strict=True)]
        if len(games) == 1 or not choice.differ_on(dealt):
            return games[0]
        names = [preset_and_switches(each.rules)[0] for each in games]
        if self._preset not in names:
            self.screen.say("What comes next depends on the rules. To name them for good, set DDZ_RULES.")
            question = self.screen.language.say("Which do you play by?")
            dialogue = Dialogue(self.screen, ("help", "quit"))
            self._preset = names[dialogue.choose(question, names, default=names.index("standard"))]
        return games[names.index(self._preset)]

    def go_through(self, chosen: Sequence[Exercise]) -> None:
        if chosen:
            self.screen.say("Commands: {commands}", commands=self._dialogue.listed(COMMANDS))
        for number, exercise in enumerate(chosen, start=1):
            self.screen.write()
            self.screen.say("Exercise {number} of {total}", number=number, total=len(chosen), style="bold")
            self._show(exercise)
            try:
                self._take_answer(exercise)
            except Command as command:
                if command.name == "quit":
                    self.has_quit = True
                    return

    def _show(self, exercise: Exercise) -> None:
        screen, language, view = self.screen, self.screen.language, exercise.view
        screen.say("Rules: {rules}", rules=either_rules([view.rules], language))
        if earlier := view.moves[:-3]:
            screen.listing(language.say("Earlier moves: {moves}", moves=language.items(map(language.cards, earlier))))
        show_recent(screen, view)
        show_table(screen, view)

    def _take_answer(self, exercise: Exercise) -> None:
        move = self._ask(exercise)
        verdict = exercise.judge(exercise.move if move is None else move)
        is_right = move is not None and verdict.is_right
        after = exercise.after(is_right, today=date.today())
        self.file.write([after])
        self._answers.append(is_right)
        self._show_verdict(exercise, verdict, is_given_up=move is None)
        if after.schedule.due is not None:
            self.screen.say("It comes back on {day}.", day=after.schedule.due.isoformat())

    def _ask(self, exercise: Exercise) -> ddz.Play | ddz.Bid | None:
        """None if the person gives up."""
        language, view = self.screen.language, exercise.view
        question = language.say(
            "In the game, your move was {move}. Find a better one:", move=named(language, view, exercise.move)
        )
        while True:
            try:
                return self._dialogue.ask(question, partial(self._read, view))
            except Command as command:
                if command.name == "answer":
                    return None
                if command.name == "clue":
                    self._give_clue(exercise)
                elif command.name == "legal":
                    self._list_moves(view)
                else:
                    raise

    def _give_clue(self, exercise: Exercise) -> None:
        screen = self.screen
        if idea := next((idea for idea in exercise.ideas if idea in IDEAS), None):
            screen.say("The idea to look for: {idea}.", idea=screen.language.message(idea_title(idea)))
        screen.say(
            "To give up, and see the better move and why, type: {command}", command=self._dialogue.listed(["answer"])
        )

    def _read(self, view: ddz.View, text: str) -> ddz.Play | ddz.Bid:
        if offered(view):
            return self._dialogue.read_bid(text, view.legal_moves(), view.parse_move)
        if not text:
            raise self._dialogue.no_move(may_pass=view.last is not None)
        return self._dialogue.read_move(text, view.parse_move)

    def _list_moves(self, view: ddz.View) -> None:
        screen, legal = self.screen, view.legal_moves()
        if offered(view):
            return screen.write(self._dialogue.bids(legal))
        plays = [move for move in legal if isinstance(move, ddz.Play)]
        screen.write("\n".join(by_kind(plays, screen.language, screen.columns)))

    def _show_verdict(self, exercise: Exercise, verdict: Verdict, *, is_given_up: bool) -> None:
        screen, language = self.screen, self.screen.language
        moves = {name: named(language, exercise.view, getattr(verdict, name)) for name in ("move", "best")}
        if is_given_up:
            screen.say("The answer: {best}.", best=moves["best"], style="bold")
        elif not verdict.is_right:
            screen.say("No: {best} is better.", best=moves["best"], style=BAD)
        elif verdict.move == verdict.best:
            screen.say("Right: {move} is the best move.", move=moves["move"], style=GOOD)
        else:
            screen.say("Right: {move} will do. The bot's own choice is {best}.", style=GOOD, **moves)
        if not verdict.is_right:
            screen.write("\n".join(sentence_lines(self._cost(verdict, moves), language, screen.columns)))
        for idea in verdict.ideas[:_SHOWN_IDEAS]:
            screen.write("\n".join(sentence_lines(idea, language, screen.columns)))

    def _cost(self, verdict: Verdict, moves: dict[str, str]) -> str:
        language = self.screen.language
        if verdict.chance is None or verdict.best_chance is None:
            points = f"{verdict.points_lost:.1f}"
            return language.say("On average, {move} gets {points} points less than {best}.", points=points, **moves)
        return language.say(
            "From your seat, the chance to win is {best_chance}% with {best}, and {chance}% with {move}.",
            best_chance=percent(verdict.best_chance),
            chance=percent(verdict.chance),
            **moves,
        )

    def sum_up(self) -> None:
        screen, stored, today = self.screen, self.file.exercises, date.today()
        if self._answers:
            screen.write()
            screen.say("Right answers: {right} of {total}.", right=sum(self._answers), total=len(self._answers))
        days = [each.schedule.due for each in stored if each.schedule.due is not None]
        if waiting := due(stored, today=today):
            screen.say("Exercises that are still due: {count}. To go on: ddz practice", count=len(waiting))
        elif days:
            screen.say("Nothing is due now. On {day}, run: ddz practice", day=min(days).isoformat())
        elif stored:
            screen.say("All your exercises are done.", style=GOOD)
        self._show_missed_ideas(stored)

    def _show_missed_ideas(self, stored: Sequence[Exercise]) -> None:
        language = self.screen.language
        rows = [
            [language.message(idea_title(each.idea)), f"{each.failures}/{each.tries}", each.idea]
            for each in missed_ideas((exercise.ideas, exercise.schedule) for exercise in stored)
            if each.idea in IDEAS
        ]
        if rows:
            self.screen.write()
            headings = [language.say("ideas that you miss"), language.say("failed"), "--idea"]
            self.screen.write("\n".join(aligned([headings, *rows])))
