"""`ddz solve --interactive`: advises each move of a level while it is played elsewhere."""

import sys
from functools import partial
from typing import NoReturn

import ddz
from ddz._formats.position_setup import Setup
from ddz._i18n.language import Language
from ddz.analysis._solving import SolveOptions
from ddz.cli import levels
from ddz.cli.answers import explanation_lines, has_passed, score_line, standard_note, times, verdict
from ddz.cli.terminal.dialogue import Command, Dialogue, Refusal, command_word
from ddz.cli.terminal.progress import progress_line
from ddz.cli.terminal.screen import BAD, DOUBTFUL, GOOD, Screen
from ddz.sessions import PlayAlong

COMMANDS = ("why", "moves", "undo", "restart", "edit", "new", "rules", "help", "quit")


def play_along(start: ddz.Position | None, setup: Setup, options: SolveOptions, ask_rules: bool) -> None:
    """Plays levels until told to quit: first `start`, for the seat to move, if there is one."""
    screen = Screen()
    dialogue, entry = Dialogue(screen, COMMANDS), Dialogue(screen, levels.COMMANDS)
    solver = ddz.Solver()
    while True:
        try:
            session = (
                PlayAlong(start, solver=solver)
                if start
                else PlayAlong(levels.ask_level(entry, setup, ask_rules), seat=0, solver=solver)
            )
            dialogue.rules = session.start.rules
            setup = Setup(dialogue.rules)  # the flags for seats and the table were for this level
            _Turns(session, dialogue, options, solver).play()
        except Command as command:
            if command.name == "quit":
                return
        start = None
        screen.write()


class _Turns:
    def __init__(self, session: PlayAlong, dialogue: Dialogue, options: SolveOptions, solver: ddz.Solver) -> None:
        self._session, self._options, self._solver = session, options, solver
        self._dialogue, self._screen = dialogue, dialogue.screen

    @property
    def _position(self) -> ddz.Position:
        return self._session.position

    @property
    def _language(self) -> Language:
        return self._screen.language

    def play(self) -> NoReturn:
        """Goes on until it raises the Command "new" or "quit"."""
        self._screen.say("Rules: {rules}", rules=self._language.rules(self._position.rules))
        self._screen.say("Commands: {commands}", commands=self._dialogue.listed(COMMANDS))
        if note := standard_note(self._position):
            print(note, file=sys.stderr)
        while True:
            self._show()
            self._show_mistake()
            self._take_turn(self._advise())

    def _take_turn(self, default: ddz.Play | None) -> None:
        """Asks until the position changes."""
        while True:
            try:
                return self._session.step(self._dialogue.ask(self._prompt(default), partial(self._read_move, default)))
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
            if command.name in ("new", "quit"):
                raise
            return self._screen.say("The hands are left as they were.", style=DOUBTFUL)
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
            whose = language.say("you" if seat == self._session.seat else "your partner") if self._is_ours(seat) else ""
            moving = seat == position.turn and not position.is_over
            state = language.say("to move") if moving else ""
            if has_passed(position, seat):
                state = language.say("passed")
            screen.cards(hand, self._role(seat), *filter(None, (whose, state)), stress=moving)
        if position.last is not None and position.last_by is not None and not position.is_over:
            screen.cards(position.last, language.say("to beat"), f"({self._role(position.last_by)})")

    def _show_mistake(self) -> None:
        """The offer is a command, not a question, so that the next line typed is read as it always was."""
        screen, language, asked = self._screen, self._language, self._options
        with progress_line() as progress:
            mistake = self._session.mistake(time_limit=asked.time_limit, threads=asked.threads, progress=progress)
        if mistake is not None:
            screen.say("{move} throws the win away.", move=language.cards(mistake.move), style=BAD)
            screen.write("\n".join(explanation_lines(mistake, language, screen.columns)))
            screen.say("Type {undo} to take it back.", undo=command_word("undo", language), style=DOUBTFUL)

    def _explain(self, move: ddz.Play | None) -> None:
        screen, position, asked = self._screen, self._position, self._options
        if move is None or not self._is_ours(position.turn):
            return screen.say("No move is advised now.")
        with progress_line() as progress:
            why = ddz.explain(
                position,
                move,
                time_limit=asked.time_limit,
                threads=asked.threads,
                progress=progress,
                solver=self._solver,
            )
        screen.write(verdict(why, screen.language))
        screen.write("\n".join(explanation_lines(why, screen.language, screen.columns)))

    def _advise(self) -> ddz.Play | None:
        """Says how the game stands. Returns the move that Enter makes, if there is one."""
        screen, language, position = self._screen, self._language, self._position
        with progress_line() as progress:
            asked = self._options
            advice = self._session.advice(
                shortest=asked.shortest,
                best_score=asked.best_score,
                time_limit=asked.time_limit,
                threads=asked.threads,
                progress=progress,
            )
        wins, move = advice.outcome == ddz.Outcome.WIN, advice.move
        if position.is_over:
            screen.say("You have won." if wins else "You have lost.", style=GOOD if wins else BAD)
        elif advice.outcome == ddz.Outcome.UNKNOWN:
            screen.say("The time limit was reached, so the outcome is unknown.", style=DOUBTFUL)
        elif not wins:
            screen.say("This position is lost against best play.", style=BAD)
            if move is not None and advice.doublings is not None:
                screen.say("To lose least: {advice}.", advice=language.advice(move))
            elif move is not None:
                screen.say(
                    "To hold out longest: {advice}."
                    if advice.is_shortest
                    else "There was no time to find the move that holds out longest; you can {advice}.",
                    advice=language.advice(move),
                )
        elif move is None:
            screen.say("You win, whatever comes now.", style=GOOD)
        else:
            screen.say(
                "You win: {advice}."
                if position.turn == self._session.seat
                else "You win with this move from your partner: {play}.",
                advice=language.advice(move),
                play=language.cards(move),
                style=GOOD,
            )
        if asked.best_score and not position.is_over and advice.outcome != ddz.Outcome.UNKNOWN:
            screen.write(f"  {score_line(advice.doublings, language)}")
        moves = position.legal_moves()
        return moves[0] if move is None and len(moves) == 1 else move

    def _prompt(self, default: ddz.Play | None) -> str:
        language, position = self._language, self._position
        if position.is_over:
            return language.say(
                "What now? {commands}", commands=self._dialogue.listed(("new", "undo", "restart", "quit"))
            )
        return language.say(
            "Your move{default}:" if position.turn == self._session.seat else "What did {role} play{default}?",
            role=self._player(position.turn),
            default="" if default is None else language.say(" (Enter for {play})", play=language.cards(default)),
        )

    def _player(self, seat: int) -> str:
        """A role, as a sentence needs it."""
        by_seat = len(self._position.hands) == 3 and seat != self._position.landlord
        return self._language.say("the {role} player" if by_seat else "the {role}", role=self._role(seat))

    def _read_move(self, default: ddz.Play | None, text: str) -> ddz.Play:
        position = self._position
        if text and not position.is_over:
            return self._dialogue.read_move(text, self._attempt)
        if default is None:
            raise Refusal() if position.is_over else self._dialogue.no_move(may_pass=position.last is not None)
        return default

    def _attempt(self, move: str) -> ddz.Play:
        self._session.step(move)
        return self._session.undo()

    def _list_moves(self) -> None:
        if self._position.is_over:
            return
        with progress_line() as progress:
            asked = self._options
            solutions = self._session.analyze(
                best_score=asked.best_score, time_limit=asked.time_limit, threads=asked.threads, progress=progress
            )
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
