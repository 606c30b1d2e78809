"""`ddz solve --interactive`: advises each move of a level while it is played elsewhere."""

from collections.abc import Callable
from functools import partial

import ddz
from ddz._i18n import N_
from ddz._i18n.language import Language
from ddz._policy.rule_choice import RuleChoice
from ddz._policy.solving import Setup, SolveOptions
from ddz.cli import levels
from ddz.cli.explanations import explanation_lines, verdict
from ddz.cli.solve import has_passed, score_line, times
from ddz.cli.terminal.dialogue import Command, Dialogue, Refusal, Value, command_word
from ddz.cli.terminal.layout import percent
from ddz.cli.terminal.progress import progress_line
from ddz.cli.terminal.screen import BAD, DOUBTFUL, GOOD, Screen
from ddz.cli.terminal.views import show_result
from ddz.sessions import Advice, PlayAlong
from ddz.sessions._open_rules import OpenRules, gist, winning_moves

COMMANDS = ("why", "moves", "undo", "restart", "edit", "new", "rules", "help", "quit")

_GUESS_SECONDS = 0.2  # for the advice in a position whose proof was interrupted


def play_along(
    start: ddz.Position | None, setup: Setup, choice: RuleChoice, options: SolveOptions, ask_rules: bool
) -> None:
    """Plays levels until told to quit: first `start`, for the seat to move, if there is one."""
    screen = Screen()
    dialogue, entry = Dialogue(screen, COMMANDS), Dialogue(screen, levels.COMMANDS)
    solver = ddz.Solver()
    while True:
        seat = None
        if start is None:
            try:
                (start, choice), seat = levels.ask_level(entry, setup, choice, ask_rules), 0
            except Command:
                return
        game = OpenRules(PlayAlong(start, seat=seat, solver=solver), choice)
        if _Turns(game, dialogue, options, solver).play() == "quit":
            return
        start, choice = None, game.choice
        setup = Setup(choice.rules)  # the flags for seats and the table were for that level
        screen.write()


def _gist(advice: Advice) -> object:
    """Rule sets whose estimates differ only in the chance agree."""
    return advice, advice.likely_move


class _Turns:
    def __init__(
        self, game: OpenRules[PlayAlong], dialogue: Dialogue, options: SolveOptions, solver: ddz.Solver
    ) -> None:
        self._game, self._options, self._solver = game, options, solver
        self._dialogue, self._screen = dialogue, dialogue.screen
        self._unproved: set[tuple[ddz.Play, ...]] = set()  # the moves to each position that got only an estimate

    @property
    def _session(self) -> PlayAlong:
        return self._game.session

    @property
    def _position(self) -> ddz.Position:
        return self._session.position

    @property
    def _language(self) -> Language:
        return self._screen.language

    def play(self) -> str:
        """Goes on until the command "new" or "quit", and returns that."""
        self._dialogue.begin(self._game)
        self._dialogue.tell_rules(again=True)
        self._screen.say("Commands: {commands}", commands=self._dialogue.listed(COMMANDS))
        while True:
            try:
                self._dialogue.tell_rules()
                self._show()
                self._show_mistake()
                self._take_turn(self._advise())
            except Command as command:
                if command.name != "rules":
                    return command.name

    def _solved(
        self, ask: Callable[..., Value], key: Callable[[Value], object] = lambda answer: answer, **options: object
    ) -> Value:
        """What `ask` gives for the session, within the limits. If the open rule sets differ, the person chooses."""
        limits = {"time_limit": self._options.time_limit, "threads": self._options.threads}
        with progress_line() as progress:
            answers = self._game.answers(partial(ask, progress=progress, **limits, **options), key)
        return self._dialogue.agreed(answers)

    def _advice(self) -> Advice:
        """Once the proof shows an estimate, Ctrl-C stops only the proof, and the game goes on from an estimate."""
        asked = self._options
        ask = partial(PlayAlong.advice, shortest=asked.shortest, best_score=asked.best_score, threads=asked.threads)
        line = progress_line(self._language.say("press Ctrl-C to go on without a proof"))
        try:
            with line as progress:
                answers = self._game.answers(partial(ask, time_limit=asked.time_limit, progress=progress), _gist)
        except KeyboardInterrupt:
            if not line.shows_estimate:
                raise
            answers = self._game.answers(partial(ask, time_limit=_GUESS_SECONDS), _gist)
        return self._dialogue.agreed(answers)

    def _take_turn(self, default: ddz.Play | None) -> None:
        """Asks until the position changes."""
        while True:
            try:
                move = self._dialogue.ask(self._prompt(default), partial(self._read_move, default))
                return self._session.step(str(move))
            except Command as command:
                if command.name == "moves":
                    self._list_moves()
                elif command.name == "why":
                    self._explain(default)
                elif command.name == "edit":
                    return self._edit()
                elif command.name not in ("undo", "restart"):
                    raise
                elif not self._session.moves:
                    self._screen.say("No move has been made.")
                elif command.name == "restart":
                    return self._session.restart()
                else:
                    self._session.undo()
                    return

    def _edit(self) -> None:
        try:
            dropped = levels.ask_corrections(self._dialogue, self._session)
        except Command as command:
            if command.name in ("new", "quit", "rules"):
                raise
            return self._screen.say("The hands are left as they were.", style=DOUBTFUL)
        self._unproved.clear()
        if dropped:
            self._screen.say(
                "{play} no longer fits, so the game goes on from before it.",
                play=self._language.cards(dropped[0]),
                style=DOUBTFUL,
            )

    def _role(self, seat: int) -> str:
        return self._language.role(seat, self._position.landlord, len(self._position.hands))

    def _is_ours(self, seat: int) -> bool:
        return self._position.same_side(seat, self._session.seat)

    def _show(self) -> None:
        screen, language, position = self._screen, self._language, self._position
        screen.write()
        for seat, hand in enumerate(position.hands):
            whose = language.say("your partner") if self._is_ours(seat) else ""
            if seat == self._session.seat:
                whose = language.say("you")
            moving = seat == position.turn and not position.is_over
            state = language.say("to move") if moving else ""
            if has_passed(position, seat):
                state = language.say("passed")
            screen.cards(hand, self._role(seat), *filter(None, (whose, state)), stress=moving)
        if position.last is not None and position.last_by is not None and not position.is_over:
            screen.cards(position.last, language.say("to beat"), f"({self._role(position.last_by)})")

    def _show_mistake(self) -> None:
        """The offer is a command, not a question, so that the next line typed is read as it always was."""
        screen, language = self._screen, self._language
        if self._session.moves[:-1] in self._unproved:
            return
        mistake = self._solved(PlayAlong.mistake, gist)
        if mistake is not None:
            screen.say("{move} throws the win away.", move=language.cards(mistake.move), style=BAD)
            screen.write("\n".join(explanation_lines(mistake, language, screen.columns)))
            screen.say("Type {undo} to take it back.", undo=command_word("undo", language), style=DOUBTFUL)

    def _explain(self, move: ddz.Play | None) -> None:
        screen = self._screen
        if move is None or not self._is_ours(self._position.turn):
            return screen.say("No move is advised now.")
        why = self._solved(
            lambda session, **options: ddz.explain(session.position, str(move), **options), gist, solver=self._solver
        )
        screen.write(verdict(why, screen.language))
        screen.write("\n".join(explanation_lines(why, screen.language, screen.columns)))

    def _advise(self) -> ddz.Play | None:
        """Says how the game stands. Returns the move that Enter makes, if there is one."""
        screen, language, position, asked = self._screen, self._language, self._position, self._options
        advice = self._advice()
        wins, move = advice.outcome == ddz.Outcome.WIN, advice.move
        if position.is_over:
            show_result(screen, wins)
        elif advice.outcome == ddz.Outcome.UNKNOWN:
            self._unproved.add(self._session.moves)
            self._show_estimate(advice)
            move = advice.likely_move
        elif not wins:
            screen.say("This position is lost against best play.", style=BAD)
            if move is not None and advice.doublings is not None:
                screen.say("To lose least: {advice}.", advice=language.advice(move))
            elif move is not None and advice.is_shortest:
                screen.say("To hold out longest: {advice}.", advice=language.advice(move))
            elif move is not None:
                screen.say(
                    "The search reached its limit before it found the move that holds out longest; you can {advice}.",
                    advice=language.advice(move),
                )
        elif move is None:
            screen.say("You win, whatever comes now.", style=GOOD)
        elif position.turn == self._session.seat:
            screen.say("You win: {advice}.", advice=language.advice(move), style=GOOD)
        else:
            screen.say("You win with this move from your partner: {play}.", play=language.cards(move), style=GOOD)
        if asked.best_score and not position.is_over and advice.outcome != ddz.Outcome.UNKNOWN:
            screen.write(f"  {score_line(advice.doublings, language)}")
        return self._game.forced_move() if move is None else move

    def _show_estimate(self, advice: Advice) -> None:
        screen, move = self._screen, advice.likely_move
        screen.say(
            "The search stopped before a proof, so the outcome is unknown. Your chance is about {chance}%.",
            chance=percent(advice.chance or 0),
            style=DOUBTFUL,
        )
        if move is not None:
            screen.say("Unproved, but it looks best to {advice}.", advice=self._language.advice(move), style=DOUBTFUL)

    def _prompt(self, default: ddz.Play | None) -> str:
        language, position = self._language, self._position
        if position.is_over:
            return language.say(
                "What now? {commands}", commands=self._dialogue.listed(("new", "undo", "restart", "quit"))
            )
        return language.say(
            N_("Your move{default}:") if position.turn == self._session.seat else N_("What did {role} play{default}?"),
            role=self._player(position.turn),
            default="" if default is None else language.say(" (Enter for {play})", play=language.cards(default)),
        )

    def _player(self, seat: int) -> str:
        """A role, as a sentence needs it."""
        by_seat = len(self._position.hands) == 3 and seat != self._position.landlord
        return self._language.say(N_("the {role} player") if by_seat else N_("the {role}"), role=self._role(seat))

    def _read_move(self, default: ddz.Play | None, text: str) -> ddz.Play | ddz.Bid:
        position = self._position
        if text and not position.is_over:
            return self._dialogue.read_move(text, self._game.parse_move)
        if default is None:
            raise Refusal() if position.is_over else self._dialogue.no_move(may_pass=position.last is not None)
        return default

    def _list_moves(self) -> None:
        if self._position.is_over:
            return
        solutions = self._solved(PlayAlong.analyze, winning_moves, best_score=self._options.best_score)
        wins = [move for move, each in solutions.items() if each.outcome == ddz.Outcome.WIN]
        unsolved = [move for move, each in solutions.items() if each.outcome == ddz.Outcome.UNKNOWN]
        language, role = self._language, self._player(self._position.turn)
        if wins:
            plays = language.between_plays.join(language.cards(move) + times(solutions[move]) for move in wins)
            self._screen.listing(language.say("Winning moves for {role}: {plays}", role=role, plays=plays))
        elif not unsolved:
            self._screen.say("No move wins for {role}.", role=role)
        if unsolved:
            self._screen.say("Not solved in time: {plays}", plays=self._language.plays(unsolved), style=DOUBTFUL)
