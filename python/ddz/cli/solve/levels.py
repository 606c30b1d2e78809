"""The play-along's questions about a level: its hands, its seats and the play on the table."""

from collections.abc import Callable
from functools import partial

import ddz
from ddz.cli.messages import WITHOUT_SEATS, explain
from ddz.cli.options import Setup
from ddz.cli.terminal.dialogue import Dialogue, Refusal, Value
from ddz.cli.terminal.screen import BAD
from ddz.sessions import PlayAlong


def ask_level(dialogue: Dialogue, given: Setup) -> ddz.Position:
    """Asks for all that is not `given`. Whoever answers has seat 0."""
    dialogue.screen.say("commands", commands=dialogue.listed(dialogue.commands))
    while True:
        hands: list[ddz.Hand] = []
        for key in ("first hand", "second hand", "third hand"):
            hands += dialogue.ask(dialogue.screen.language.say(key), partial(_read_hand, dialogue, hands))
        try:
            return _ask_seats(dialogue, hands, given)
        except Refusal as refusal:  # of a flag, which would fail again
            dialogue.screen.write(str(refusal), BAD)
            given = Setup(rules=given.rules)


def _read_hand(dialogue: Dialogue, hands: list[ddz.Hand], text: str) -> list[ddz.Hand]:
    if not text and len(hands) == 2:
        return []
    hand = dialogue.read_hand(text)
    # The first hand is checked beside a card that it lacks.
    others = hands or [ddz.Hand(next((rank for rank in ddz.Rank if rank not in hand), ddz.Rank.TWO))]
    _if_possible(dialogue, lambda: ddz.Position(hand, *others, landlord=0))
    return [hand]


def _ask_seats(dialogue: Dialogue, hands: list[ddz.Hand], given: Setup) -> ddz.Position:
    language, players = dialogue.screen.language, len(hands)
    landlord = given.landlord
    if landlord is None and players == 3:
        seats = [language.say(key) for key in ("you", "after you", "before you")]
        landlord = dialogue.choose(language.say("who is landlord"), seats)
    roles = [language.role(seat, landlord or 0, players) for seat in range(players)]
    names = [language.say("you"), *roles[1:]]
    turn = given.turn
    if turn is None:
        turn = 0 if given.last else dialogue.choose(language.say("who starts"), names, default=0)

    def build(last: ddz.Play | str | None) -> ddz.Position:
        last_by = given.last_by
        if last and last_by is None and players == 3:
            others = [seat for seat in range(players) if seat != turn]
            last_by = others[dialogue.choose(language.say("who played"), [names[seat] for seat in others])]
        return _if_possible(dialogue, lambda: Setup(given.rules, landlord, turn, last, last_by).position(hands))

    def read_table(text: str) -> ddz.Position:
        return build(dialogue.read_move(text, None, None, given.rules) if text else None)

    if given.last is not None or given.turn is not None or given.last_by is not None:
        return build(given.last)
    if landlord is not None:
        build(None)
    return dialogue.ask(language.say("what is on the table"), read_table)


def ask_corrections(dialogue: Dialogue, session: PlayAlong) -> tuple[ddz.Play, ...]:
    """Asks for each hand again. They are checked together, so that a card can move from one to another.

    Returns the moves that no longer fit.
    """
    start, hands = session.start, list(session.start.hands)
    while True:
        for seat, hand in enumerate(hands):
            language = dialogue.screen.language
            role = language.role(seat, start.landlord, len(hands))
            question = language.say("correct hand", role=role.capitalize(), cards=language.cards(hand))
            hands[seat] = dialogue.ask(question, lambda text: dialogue.read_hand(text) if text else None) or hand
        try:
            return _if_possible(dialogue, partial(session.correct, hands))
        except Refusal as refusal:
            dialogue.screen.write(str(refusal), BAD)


def _if_possible(dialogue: Dialogue, build: Callable[[], Value]) -> Value:
    try:
        return build()
    except ddz.DdzError as error:
        why = explain(error, flags=False, wording=WITHOUT_SEATS)
        raise Refusal(dialogue.screen.language.say("impossible", why=why)) from None
