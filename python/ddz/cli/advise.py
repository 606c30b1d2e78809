"""`ddz advise`: one seat of a game that is played elsewhere, for one move or turn by turn."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial
from typing import Any

import click

import ddz
from ddz._policy.budget import TimeLimit
from ddz._policy.rule_choice import RuleChoice
from ddz._shapes.analysis import AdviceJson
from ddz._shapes.declaring import printed
from ddz.analysis import GameAdvice
from ddz.analysis._errors import AnalysisReason
from ddz.analysis._seat_view import History
from ddz.cli.messages import check_lookalikes, explain, follow, say
from ddz.cli.options import RuleFlags, check_flags
from ddz.cli.terminal.dialogue import Command, Dialogue, Form, Refusal, Value
from ddz.cli.terminal.layout import rules_heading
from ddz.cli.terminal.screen import BAD, Screen
from ddz.cli.terminal.views import named, offered, show_advice, show_result, show_view, who
from ddz.sessions import Advisor
from ddz.sessions._advisor import check_turn, seat_named, seats_named
from ddz.sessions._open_rules import OpenRules, advice_under, game_elsewhere, table_elsewhere
from ddz_core.game.deal_sizes import DEALT, KITTY

COMMANDS = ("still out", "undo", "next game", "rules", "help", "quit")

Consult = Callable[[OpenRules[Advisor]], dict[ddz.Rules, GameAdvice]]
Start = Callable[[Form], OpenRules[Advisor]]

_HISTORY_FLAGS = ("--moves", "--bids", "--doubles", "--first-bidder", "--bid", "--kitty", "--shown")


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
    shown: dict[int, int],
    known: dict[str, str],
    unseen: str | None,
    sizes: str | None,
    last: str | None,
    last_by: str | None,
    rule_flags: RuleFlags,
    top: int,
    best_score: bool,
    seed: int,
    time_limit: TimeLimit,
    interactive: bool,
    as_json: bool,
) -> None:
    follow(hand, kitty, moves, bids, doubles, place, unseen, last, last_by)
    check_flags(
        {"--unseen": _HISTORY_FLAGS}, {"--unseen": ("--sizes", "--last", "--last-by"), "--sizes": ("--unseen",)}
    )
    if interactive and as_json:
        raise click.UsageError(say("{flag} doesn't go with {other}.", flag="--interactive", other="--json"))
    seat, landlord = seats_named(place, landlord, has_bids=bool(bids))
    held = _known_cards(known, seat, landlord)
    history = History(
        landlord=landlord,
        bid=bid,
        kitty=kitty or None,
        first_bidder=first_bidder,
        bids=bids,
        doubles=doubles,
        moves=moves,
        shown=shown or None,
        known=held or None,
    )
    if hand is None and (not interactive or seat or unseen or history != History(bids="", doubles="", moves="")):
        raise click.UsageError(say("Give your hand, or just --interactive and the rules."))
    choice = rule_flags.choice()
    check_lookalikes(hand, kitty, unseen, last, *known.values())
    ask = partial(Advisor.advice, objective="score" if best_score else "win", seed=seed, time_limit=time_limit)
    consult = partial(advice_under, ask=ask, shown=top, for_points=best_score)
    if hand is None:
        return _advise_turn_by_turn(_ask_start, choice, consult, top)
    if sizes is not None:
        if landlord is None:
            raise click.UsageError(say("{flag} needs {other}.", flag="--unseen", other="--landlord"))
        game = table_elsewhere(
            choice,
            seat=seat,
            hand=hand,
            landlord=landlord,
            unseen=unseen,
            hand_sizes=_sizes_in(sizes),
            last=last,
            last_by=None if last_by is None else seat_named(last_by, seat, landlord, "last_by"),
            known=held,
        )
        if interactive:
            return _advise_turn_by_turn(lambda _: game, choice, consult, top)
    elif interactive:
        return _advise_turn_by_turn(partial(_given_start, hand=hand, seat=seat, history=history), choice, consult, top)
    else:
        game = game_elsewhere(choice, hand, seat, history)
    check_turn(view := game.session.view)
    if as_json:
        print(printed(AdviceJson.of(ask(game.session))))
        return
    screen, answers = Screen(), consult(game)
    if not choice.is_settled and game.choice.is_settled:
        screen.say("Rules: {rules}", rules=screen.language.rules(view.rules))
    show_view(screen, next(iter(answers.values())))
    for rules, advice in answers.items():
        screen.write()
        if len(answers) > 1:
            screen.write(rules_heading(rules, screen.language), "bold")
        show_advice(screen, advice, top)


def _known_cards(known: dict[str, str], seat: int, landlord: int | None) -> dict[int, str]:
    held = {seat_named(place, seat, landlord, "known"): cards for place, cards in known.items()}
    if len(held) < len(known):
        raise click.UsageError(say("{flag} names a seat twice.", flag="--known"))
    return held


def _sizes_in(text: str) -> list[int]:
    words = re.split(r"[\s,、/]+", unicodedata.normalize("NFKC", text).strip())
    if not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise click.UsageError(say("Write --sizes as three numbers from seat 0, as in 9,10,8."))
    return [int(word) for word in words]


def _advise_turn_by_turn(start: Start, choice: RuleChoice, consult: Consult, top: int) -> None:
    """Follows games until told to quit. It asks for each but the first, which `start` gives."""
    screen = Screen()
    dialogue, entry = Dialogue(screen, COMMANDS), Form(screen, ("start again", "rules", "help", "quit"))
    dialogue.choice = choice
    dialogue.tell_rules()
    screen.say("Commands: {commands}", commands=dialogue.listed(COMMANDS))
    while True:
        entry.choice = choice
        try:
            game = entry.fill(start)
        except Command as command:
            if command.name == "quit":
                return
        else:
            if _Turns(game, dialogue, consult, top).follow() == "quit":
                return
            choice = game.choice
        start = _ask_start
        screen.write()


def _given_start(dialogue: Dialogue, hand: str, seat: int, history: History) -> OpenRules[Advisor]:
    try:
        return game_elsewhere(dialogue.choice, hand, seat, history)
    except ddz.PositionError as error:
        if error.reason != AnalysisReason.HAND_DEALT_OR_NOW:
            raise
        hands = error.if_dealt, error.if_now
    question = say("Are those 17 cards your hand as it was dealt, or as it is now?")
    whole = hands[dialogue.choose(question, [say("as dealt"), say("as it is now")])]
    return game_elsewhere(dialogue.choice, whole, seat, history)


def _checked(attempt: Callable[[], Value]) -> Value:
    try:
        return attempt()
    except ddz.DdzError as error:
        raise Refusal(explain(error, flags=False)) from None


def _ask_start(dialogue: Form) -> OpenRules[Advisor]:
    """Whoever answers has seat 0."""

    def start(hand: ddz.Hand, **history: Any) -> OpenRules[Advisor]:
        return game_elsewhere(dialogue.choice, hand, 0, History(**history))

    def read_hand(text: str) -> ddz.Hand:
        hand = dialogue.read_hand(text)
        if len(hand) >= DEALT + KITTY:
            _checked(lambda: start(hand))
        return hand

    hand = dialogue.ask(say("Your cards:"), read_hand)
    if len(hand) not in (DEALT, DEALT + KITTY):
        if not dialogue.is_catching_up:
            dialogue.screen.say(
                "A hand of {size} means that the game is under way, so type what the table shows at your turn. "
                "If the hand is wrong, type: {command}",
                size=len(hand),
                command=dialogue.listed(["start again"]),
            )
        return _ask_table(dialogue, hand)
    players, landlord = _players(), 0
    if len(hand) == DEALT:
        others = [say("nobody yet"), say("the game is under way")]
        landlord = dialogue.choose(say("Who is the landlord?"), [*players, *others], default=len(players))
    if landlord > len(players):
        return _ask_table(dialogue, hand)
    if landlord == len(players):
        first = dialogue.choose(say("Who bids first?"), players)
        return start(hand, first_bidder=first)
    is_needed = landlord == 0 and len(hand) == DEALT
    return _ask_kitty(dialogue, is_needed, lambda kitty: start(hand, landlord=landlord, kitty=kitty))


def _players() -> list[str]:
    return [say("you"), say("the player after you"), say("the player before you")]


def _ask_table(dialogue: Form, hand: ddz.Hand) -> OpenRules[Advisor]:
    """It asks again for whatever doesn't fit the rest, from the counter on."""
    players = _players()
    landlord = 0 if len(hand) > DEALT else dialogue.choose(say("Who is the landlord?"), players)
    while True:
        unseen = dialogue.ask(
            say("The cards still out, as on the card counter:"), partial(_read_unseen, dialogue, hand)
        )
        after = dialogue.ask(say("How many of them has the player after you?"), partial(_read_size, len(unseen)))
        last = dialogue.ask(say("The play to beat (Enter if you lead):"), partial(_read_last, dialogue))
        last_by = None if last is None else 1 + dialogue.choose(say("Who played it?"), players[1:])
        sizes = len(hand), after, len(unseen) - after
        table = {"seat": 0, "hand": hand, "landlord": landlord, "unseen": unseen, "hand_sizes": sizes}
        start = partial(table_elsewhere, dialogue.choice, **table, last=last, last_by=last_by)
        try:
            game = start()
        except ddz.DdzError as error:
            if not dialogue.is_catching_up:
                dialogue.screen.say("That can't all be so: {why}.", why=explain(error, flags=False), style=BAD)
        else:
            return _ask_known(dialogue, landlord, start) if landlord else game


def _read_unseen(dialogue: Dialogue, hand: ddz.Hand, text: str) -> ddz.Hand:
    unseen = dialogue.read_hand(text)
    _checked(lambda: hand + unseen)
    if len(unseen) < 2:
        raise Refusal(say("The other two players have a card each, at least."))
    return unseen


def _read_size(unseen: int, text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < unseen):
        raise Refusal(say("Type a number from 1 to {most}.", most=unseen - 1))
    return int(text)


def _read_last(dialogue: Dialogue, text: str) -> str | None:
    """As text, since its reading may depend on the rules."""

    def read(cards: str) -> ddz.Play:
        return dialogue.choice.first(lambda rules: ddz.classify(cards, rules=rules))

    play = dialogue.read_move(text, read) if text else ddz.PASS
    return None if play == ddz.PASS else str(play)


def _ask_known(dialogue: Dialogue, landlord: int, start: Callable[..., OpenRules[Advisor]]) -> OpenRules[Advisor]:
    def read(text: str) -> OpenRules[Advisor]:
        return _checked(partial(start, known={landlord: dialogue.read_hand(text)} if text else None))

    return dialogue.ask(say("Cards of the kitty that the landlord still holds (Enter if you don't know any):"), read)


def _ask_kitty(
    dialogue: Dialogue, is_own: bool, use: Callable[[ddz.Hand | None], Value], is_shown: bool = False
) -> Value:
    is_needed = is_own or is_shown

    def read(text: str) -> Value:
        if is_needed and not text:
            raise Refusal(
                say("The landlord's hand is shown, so type the three cards that were added to it.")
                if is_shown
                else say("You are the landlord, so type the three cards that you took.")
            )
        return _checked(partial(use, dialogue.read_hand(text) if text else None))

    return dialogue.ask(say("The kitty:") if is_needed else say("The kitty (Enter if you don't know it):"), read)


class _Turns:
    def __init__(self, game: OpenRules[Advisor], dialogue: Dialogue, consult: Consult, top: int) -> None:
        self._game, self._consult, self._top = game, consult, top
        self._dialogue, self._screen = dialogue, dialogue.screen

    @property
    def _advisor(self) -> Advisor:
        return self._game.session

    def follow(self) -> str:
        """Goes on until the command "next game" or "quit", and returns that."""
        self._dialogue.begin(self._game)
        while True:
            try:
                self._dialogue.tell_rules()
                default = self._show()
                while not self._take_turn(default):
                    pass
            except Command as command:
                if command.name != "rules":
                    return command.name

    def _show(self) -> ddz.Play | ddz.Bid | None:
        """Returns the move that Enter makes, if there is one."""
        screen, view = self._screen, self._advisor.view
        if view.is_over and view.landlord is None:
            screen.say("All pass, so the cards are dealt again.")
        elif view.is_over:
            show_result(screen, view.scores[view.seat] > 0)
        elif view.turn == view.seat:
            advice = self._dialogue.agreed(self._consult(self._game))
            screen.write()
            show_view(screen, advice)
            screen.write()
            show_advice(screen, advice, self._top)
            return advice.move
        elif view.last is not None or offered(view):
            return ddz.PASS
        return None

    def _take_turn(self, default: ddz.Play | ddz.Bid | None) -> bool:
        """Whether the game has changed."""
        was_playing = self._advisor.view.phase == ddz.Phase.PLAYING
        try:
            move = self._dialogue.ask(self._prompt(default), partial(self._read_move, default))
            if was_playing and (view := self._advisor.view).phase == ddz.Phase.DOUBLING:  # it was asked of another
                language = self._screen.language
                self._screen.say("{who}: {move}", who=who(language, view, view.turn), move=named(language, view, move))
            if (landlord := self._advisor.landlord_after(move)) is None:
                self._advisor.step(move)
            else:
                self._end_bidding(move, landlord)
        except Command as command:
            if command.name == "undo":
                return self._undo()
            if command.name != "still out":
                raise
            if not self._advisor.view.is_over:
                show_view(self._screen, self._advisor.advice(node_limit=0))
            return False
        return True

    def _end_bidding(self, move: ddz.Play | ddz.Bid, landlord: int) -> None:
        """A command in place of the kitty leaves the bid unmade, and that is all that undo then does."""
        view = self._advisor.view
        self._screen.say("Landlord: {who}.", who=who(self._screen.language, view, landlord))
        try:
            is_own, is_shown = landlord == view.seat, landlord != view.seat and landlord in view.shown
            _ask_kitty(self._dialogue, is_own, lambda kitty: self._advisor.step(move, kitty=kitty), is_shown)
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
            return self._dialogue.read_bid(text, _bids(view), self._game.parse_move)
        return self._dialogue.read_move(text, self._game.parse_move)


def _bids(view: ddz.View) -> list[ddz.Play | ddz.Bid]:
    """Those of whoever is to speak. They don't depend on the cards."""
    return view.sample(seed=0).legal_moves()
