"""`ddz advise`: one seat of a game that is played elsewhere, for one move or turn by turn."""

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NoReturn

import click

import ddz
from ddz.analysis import GameAdvice
from ddz.analysis._advise import advice_fields
from ddz.analysis._seat_view import DEALT, History, seat_view
from ddz.analysis._solving import SolveOptions
from ddz.cli.errors import AdviseReason
from ddz.cli.messages import as_note, explain, follow, note_lookalikes, say
from ddz.cli.options import RuleFlags
from ddz.cli.terminal.dialogue import Command, Dialogue, Refusal, Value
from ddz.cli.terminal.screen import BAD, GOOD, Screen
from ddz.cli.terminal.views import named, offered, show_advice, show_view, who
from ddz.sessions import Advisor
from ddz.sessions._written_deal import seat_of_role


def run_advise(
    hand: str | None,
    place: str,
    landlord: int | None,
    kitty: str | None,
    moves: str,
    bids: str,
    first_bidder: int,
    doubles: str,
    bid: int | None,
    rule_flags: RuleFlags,
    top: int,
    best_score: bool,
    seed: int,
    time_limit: float,
    interactive: bool,
    as_json: bool,
) -> None:

    follow(hand, kitty, moves, bids, doubles, place)
    if interactive and as_json:
        raise click.UsageError(say("{flag} doesn't go with {other}.", flag="--interactive", other="--json"))
    seat, landlord = _seats(place, landlord, has_bids=bool(bids))
    history = History(
        landlord=landlord,
        bid=bid,
        kitty=kitty or None,
        first_bidder=first_bidder,
        bids=bids,
        doubles=doubles,
        moves=moves,
        rules=(rules := rule_flags.rules()),
    )
    if hand is None and (not interactive or seat or history != History(bids="", doubles="", moves="", rules=rules)):
        raise click.UsageError(say("Give your hand, or just --interactive and the rules."))
    SolveOptions(time_limit=time_limit).check()
    note_lookalikes(hand, kitty)
    view, note = (None, None) if hand is None else seat_view(hand, seat, history)
    if note:
        print(as_note(note), file=sys.stderr)
    ask = partial(Advisor.advice, objective="score" if best_score else "win", seed=seed, time_limit=time_limit)
    if interactive or view is None:
        return advise_turn_by_turn(view, rules, ask, top)
    _check_turn(view)
    advice = ask(Advisor(view))
    if as_json:
        print(json.dumps(advice_fields(advice), default=str))
    else:
        show_view(screen := Screen(), advice)
        show_advice(screen, advice, top)


def _seats(place: str, landlord: int | None, has_bids: bool) -> tuple[int, int | None]:
    """The person's and the landlord's. A role counts from the landlord, whose seat is then 0 by default."""
    with suppress(ValueError):
        return int(place), landlord

    if (seat := seat_of_role(place, landlord or 0)) is None:
        raise ddz.ArgumentError(AdviseReason.NOT_A_SEAT(argument="seat", text=place))
    if has_bids:
        raise ddz.ArgumentError(AdviseReason.ROLE_WITH_BIDS(argument="seat"))
    return seat, landlord or 0


def _check_turn(view: ddz.View) -> None:

    if view.is_over:
        raise ddz.PositionError(AdviseReason.NOTHING_TO_ADVISE())
    if view.turn != view.seat:
        raise ddz.PositionError(AdviseReason.OTHER_SEATS_TURN(turn=view.turn, seat=view.seat))


COMMANDS = ("still out", "undo", "next game", "rules", "help", "quit")

Ask = Callable[[Advisor], GameAdvice]


def advise_turn_by_turn(view: ddz.View | None, rules: ddz.Rules, ask: Ask, top: int) -> None:
    """Follows games until told to quit: first that of `view`, if there is one."""
    screen = Screen()
    dialogue, entry = Dialogue(screen, COMMANDS), Dialogue(screen, ("start again", "rules", "help", "quit"))
    dialogue.rules = entry.rules = rules
    screen.say("Rules: {rules}", rules=screen.language.rules(rules))
    screen.say("Commands: {commands}", commands=dialogue.listed(COMMANDS))
    while True:
        try:
            _Turns(Advisor(view or _ask_start(entry, rules)), dialogue, ask, top).follow()
        except Command as command:
            if command.name == "quit":
                return
        view = None
        screen.write()


def _checked(attempt: Callable[[], Value]) -> Value:
    try:
        return attempt()
    except ddz.DdzError as error:
        raise Refusal(explain(error, flags=False)) from None


def _ask_start(dialogue: Dialogue, rules: ddz.Rules) -> ddz.View:
    """Whoever answers has seat 0."""

    def read_hand(text: str) -> ddz.Hand:
        hand = dialogue.read_hand(text)
        _checked(lambda: seat_view(hand, 0, History(rules=rules)))
        return hand

    hand = dialogue.ask(say("Your cards:"), read_hand)
    players = [say("you"), say("the player after you"), say("the player before you")]
    landlord = 0
    if len(hand) == DEALT:
        landlord = dialogue.choose(say("Who is the landlord?"), [*players, say("nobody yet")], default=len(players))
    if landlord == len(players):
        first = dialogue.choose(say("Who bids first?"), players)
        return seat_view(hand, 0, History(first_bidder=first, rules=rules))[0]
    history = History(landlord=landlord, rules=rules)
    is_needed = landlord == 0 and len(hand) == DEALT
    return _ask_kitty(dialogue, is_needed, lambda kitty: seat_view(hand, 0, replace(history, kitty=kitty))[0])


def _ask_kitty(dialogue: Dialogue, is_needed: bool, use: Callable[[ddz.Hand | None], Value]) -> Value:
    def read(text: str) -> Value:
        if is_needed and not text:
            raise Refusal(say("You are the landlord, so type the three cards that you took."))
        return _checked(partial(use, dialogue.read_hand(text) if text else None))

    return dialogue.ask(say("The kitty:" if is_needed else "The kitty (Enter if you don't know it):"), read)


class _Turns:
    def __init__(self, advisor: Advisor, dialogue: Dialogue, ask: Ask, top: int) -> None:
        self._advisor, self._ask, self._top = advisor, ask, top
        self._dialogue, self._screen = dialogue, dialogue.screen

    def follow(self) -> NoReturn:
        """Goes on until it raises the Command "next game" or "quit"."""
        while True:
            default = self._show()
            while not self._take_turn(default):
                pass

    def _show(self) -> ddz.Play | ddz.Bid | None:
        """Returns the move that Enter makes, if there is one."""
        screen, view = self._screen, self._advisor.view
        if view.is_over and view.landlord is None:
            screen.say("All pass, so the cards are dealt again.")
        elif view.is_over:
            won = view.scores[view.seat] > 0
            screen.say("You have won." if won else "You have lost.", style=GOOD if won else BAD)
        elif view.turn == view.seat:
            advice = self._ask(self._advisor)
            screen.write()
            show_view(screen, advice)
            show_advice(screen, advice, self._top)
            return advice.move
        elif view.last is not None or offered(view):
            return ddz.PASS
        return None

    def _take_turn(self, default: ddz.Play | ddz.Bid | None) -> bool:
        """Whether the game has changed."""
        advisor = self._advisor
        try:
            move = self._dialogue.ask(self._prompt(default), partial(self._read_move, default))
            if (landlord := advisor.landlord_after(move)) is None:
                advisor.step(move)
            else:
                self._end_bidding(move, landlord)
        except Command as command:
            if command.name == "undo":
                return self._undo()
            if command.name != "still out":
                raise
            if not advisor.view.is_over:
                show_view(self._screen, self._ask(advisor))
            return False
        return True

    def _end_bidding(self, move: ddz.Play | ddz.Bid, landlord: int) -> None:
        """A command in place of the kitty leaves the bid unmade, and that is all that undo then does."""
        view = self._advisor.view
        self._screen.say("Landlord: {who}.", who=who(self._screen.language, view, landlord))
        try:
            _ask_kitty(self._dialogue, landlord == view.seat, lambda kitty: self._advisor.step(move, kitty=kitty))
        except Command as command:
            if command.name != "undo":
                raise

    def _undo(self) -> bool:
        try:
            move = self._advisor.undo()
        except ddz.IllegalPlayError as error:
            self._screen.say("Nothing is taken back: {why}.", why=explain(error, flags=False))
            return False
        self._screen.say("Taken back: {move}.", move=named(self._screen.language, self._advisor.view, move))
        return True

    def _prompt(self, default: ddz.Play | ddz.Bid | None) -> str:
        language, view = self._screen.language, self._advisor.view
        if view.is_over:
            return say("What now? {commands}", commands=self._dialogue.listed(("next game", "undo", "quit")))
        enter = "" if default is None else say(" (Enter for {play})", play=named(language, view, default))
        player = who(language, view, view.turn)
        if offered(view):
            return say(
                "Bid by {who} ({bids}){default}:", who=player, bids=self._dialogue.bids(_bids(view)), default=enter
            )
        if view.turn == view.seat:
            return say("Your move{default}:", default=enter)
        return say("Move by {who}{default}:", who=player, default=enter)

    def _read_move(self, default: ddz.Play | ddz.Bid | None, text: str) -> ddz.Play | ddz.Bid:
        view = self._advisor.view
        if view.is_over:
            raise Refusal
        if not text:
            if default is None:
                raise self._dialogue.no_move(may_pass=False)
            return default
        if offered(view):
            return self._dialogue.read_bid(text, _bids(view), partial(_bid_named, view))
        return self._dialogue.read_move(text, lambda move: view.after(move).moves[-1])


def _bids(view: ddz.View) -> list[ddz.Play | ddz.Bid]:
    """Those of whoever is to speak. They don't depend on the cards."""
    return view.sample(seed=0).legal_moves()


def _bid_named(view: ddz.View, name: str) -> ddz.Play | ddz.Bid:
    game = view.sample(seed=0)
    game.step(name)
    return game.undo()
