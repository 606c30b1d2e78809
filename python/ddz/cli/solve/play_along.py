"""`ddz solve --interactive`: advises each move of a level while it is played elsewhere."""

import sys
from dataclasses import replace
from functools import partial
from typing import NoReturn

import ddz
from ddz._i18n.language import Language
from ddz.cli.options import Setup
from ddz.cli.solve.answers import Answer, Question, standard_note
from ddz.cli.solve.levels import Level, ask_corrections, ask_level
from ddz.cli.terminal.dialogue import Command, Dialogue, Refusal
from ddz.cli.terminal.progress import progress_line
from ddz.cli.terminal.screen import BAD, DOUBTFUL, GOOD, Screen

COMMANDS = ("moves", "undo", "restart", "edit", "new", "help", "quit")
HOLD_OUT_SECONDS = 2.0  # without --time-limit, the longest that it looks for the longest defence in a lost position


def play_along(start: ddz.Position | None, setup: Setup, question: Question, language: Language) -> None:
    """Plays levels until told to quit: first `start`, for the seat to move, if there is one."""
    screen = Screen(language)
    dialogue, entry = Dialogue(screen, COMMANDS), Dialogue(screen, ("restart", "help", "quit"))
    level = None if start is None else Level(start, you=start.turn)
    solver = ddz.Solver()
    while True:
        try:
            level = level or ask_level(entry, setup)
            setup = Setup(setup.rules)  # the flags for seats and the table were for this level
            _Game(level, dialogue, solver, question).play()
        except Command as command:
            if command.name == "quit":
                return
        level = None
        screen.write()


class _Game:
    def __init__(self, level: Level, dialogue: Dialogue, solver: ddz.Solver, question: Question) -> None:
        self._dialogue, self._screen = dialogue, dialogue.screen
        self._solver, self._question = solver, question
        self._level = level
        self._positions = [level.start]
        self._moves: list[ddz.Play] = []

    @property
    def _position(self) -> ddz.Position:
        return self._positions[-1]

    @property
    def _language(self) -> Language:
        return self._screen.language

    def play(self) -> NoReturn:
        """Goes on until it raises the Command "new" or "quit"."""
        self._screen.write(f"{self._language.say('rules').capitalize()}: {self._position.rules}")
        self._screen.say("commands", commands=self._dialogue.listed(COMMANDS))
        if note := standard_note(self._position):
            print(note, file=sys.stderr)
        while True:
            self._show()
            self._take_turn(self._advise())

    def _take_turn(self, default: ddz.Play | None) -> None:
        """Asks until the position changes."""
        while True:
            try:
                return self._make(self._dialogue.ask(self._prompt(default), partial(self._read_move, default)))
            except Command as command:
                if command.name == "moves":
                    self._list_moves()
                elif command.name == "edit":
                    return self._edit()
                elif command.name not in ("undo", "restart"):
                    raise
                elif self._moves:
                    return self._go_back_to(len(self._moves) - 1 if command.name == "undo" else 0)
                else:
                    self._screen.say("nothing to undo")

    def _make(self, move: ddz.Play) -> None:
        self._positions.append(self._position.after(move))
        self._moves.append(move)

    def _go_back_to(self, moves: int) -> None:
        del self._positions[moves + 1 :], self._moves[moves:]

    def _edit(self) -> None:
        try:
            self._level = ask_corrections(self._dialogue, self._level)
        except Command as command:
            if command.name in ("new", "quit"):
                raise
            return self._screen.say("not corrected", style=DOUBTFUL)
        moves, self._moves, self._positions = self._moves, [], [self._level.start]
        for move in moves:
            if move not in self._position.legal_moves():
                return self._screen.say("moves dropped", play=self._language.cards(move), style=DOUBTFUL)
            self._make(move)

    def _role(self, seat: int) -> str:
        return self._language.role(seat, self._position.landlord, len(self._position.hands))

    def _is_ours(self, seat: int) -> bool:
        return self._position.same_side(seat, self._level.you)

    def _show(self) -> None:
        screen, language, position = self._screen, self._language, self._position
        screen.write()
        for seat, hand in enumerate(position.hands):
            whose = language.say("you" if seat == self._level.you else "partner") if self._is_ours(seat) else ""
            moving = seat == position.turn and not position.is_over
            state = language.say("to move") if moving else ""
            if position.last_by not in (None, seat) and seat == (position.turn - 1) % len(position.hands):
                state = language.say("passed")
            screen.cards(hand, self._role(seat), *filter(None, (whose, state)), stress=moving)
        if position.last is not None and position.last_by is not None and not position.is_over:
            screen.cards(position.last, language.say("to beat"), f"({self._role(position.last_by)})")

    def _ask_solver(self, question: Question) -> Answer:
        with progress_line() as progress:
            return question.ask(self._solver, self._position, progress)

    def _advise(self) -> ddz.Play | None:
        """Says how the game stands. Returns the move that Enter makes, if there is one."""
        screen, language, position = self._screen, self._language, self._position
        if position.winner is not None:
            won = self._is_ours(position.winner)
            screen.say("game won" if won else "game lost", style=GOOD if won else BAD)
            return None
        ours = self._is_ours(position.turn)
        best = self._ask_solver(replace(self._question, shortest=self._question.shortest and ours)).best
        if best.move is None:
            screen.say("no advice", style=DOUBTFUL)
        elif (best.outcome == ddz.Outcome.WIN) != ours:
            screen.say("lost", style=BAD)
            if ours:
                return self._hold_out(best)
        elif not ours:
            screen.say("still winning", style=GOOD)
        else:
            key = "you win" if position.turn == self._level.you else "partner wins"
            screen.say(key, advice=language.advice(best.move), play=language.cards(best.move), style=GOOD)
            return best.move
        moves = position.legal_moves()
        return moves[0] if len(moves) == 1 else None

    def _hold_out(self, lost: ddz.Solution) -> ddz.Play:
        if not self._question.shortest:
            limit = HOLD_OUT_SECONDS if self._question.time_limit is None else self._question.time_limit
            longest = self._ask_solver(replace(self._question, shortest=True, time_limit=limit)).best
            lost = lost if longest.move is None else longest
        assert lost.move is not None
        self._screen.say("longest" if lost.is_shortest else "maybe longest", advice=self._language.advice(lost.move))
        return lost.move

    def _prompt(self, default: ddz.Play | None) -> str:
        language, position = self._language, self._position
        if position.is_over:
            return language.say("what now", commands=self._dialogue.listed(("new", "undo", "restart", "quit")))
        return language.say(
            "your move" if position.turn == self._level.you else "their move",
            role=self._player(position.turn),
            default="" if default is None else language.say("default", play=language.cards(default)),
        )

    def _player(self, seat: int) -> str:
        """A role, as a sentence needs it."""
        by_seat = len(self._position.hands) == 3 and seat != self._position.landlord
        return self._language.say("player by seat" if by_seat else "player", role=self._role(seat))

    def _read_move(self, default: ddz.Play | None, text: str) -> ddz.Play:
        position = self._position
        if text and not position.is_over:
            return self._dialogue.read_move(text, position.hands[position.turn], position.last, position.rules)
        if default is None:
            raise Refusal() if position.is_over else self._dialogue.no_move(may_pass=position.last is not None)
        return default

    def _list_moves(self) -> None:
        if self._position.is_over:
            return
        answer = self._ask_solver(replace(self._question, every_move=True, shortest=False))
        wins, unsolved = answer.moves_with(ddz.Outcome.WIN), answer.moves_with(ddz.Outcome.UNKNOWN)
        if wins or not unsolved:
            key = "winning moves" if wins else "no winning moves"
            self._screen.say(key, role=self._player(self._position.turn), plays=self._language.plays(wins))
        if unsolved:
            self._screen.say("unsolved moves", plays=self._language.plays(unsolved), style=DOUBTFUL)
