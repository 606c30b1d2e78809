"""The play-along's questions about a level: its hands, its seats and the play on the table."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from typing import Any

import ddz
from ddz._i18n import N_
from ddz._policy.rule_choice import RuleChoice, as_preset
from ddz._policy.solving import Setup
from ddz.cli.messages import explain, say, spoken
from ddz.cli.terminal.dialogue import Command, Dialogue, Refusal, Value
from ddz.cli.terminal.layout import either_rules
from ddz.cli.terminal.screen import BAD
from ddz.sessions import PlayAlong
from ddz_core.game.errors import PositionReason
from ddz_core.plays.kind_names import split_names

# Other templates, since at these prompts the players have no numbers.
WITHOUT_SEATS: dict[ddz.Reason, str] = {
    PositionReason.EMPTY_HAND: N_("a hand is empty; a hand has 1 to {most} cards"),
    PositionReason.HAND_TOO_LARGE: N_("a hand has {size} cards; a hand has 1 to {most} cards"),
}

COMMANDS = ("step back", "start again", "rules", "help", "quit")

_HANDS = (
    N_("Your cards:"),
    N_("The cards of the player after you:"),
    N_("The cards of the player before you (Enter if only two play):"),
)
_NO_BANS = ("-", "none", "нет", "无")


@dataclass(frozen=True)
class _Level:
    """The answers so far, and the steps that are left."""

    setup: Setup
    choice: RuleChoice
    steps: tuple[Callable[[Dialogue, "_Level"], "_Level | None"], ...]  # each gives None if it has nothing to ask
    hands: tuple[ddz.Hand, ...] = ()

    def given(self, **answers: Any) -> "_Level":
        return replace(self, setup=replace(self.setup, **answers))

    def under(self, choice: RuleChoice) -> "_Level":
        return replace(self.given(rules=choice.rules), choice=choice)

    def position(self) -> ddz.Position:
        return self.choice.first(lambda rules: replace(self.setup, rules=rules).position(self.hands))

    def names(self) -> list[str]:
        players = len(self.hands)
        return [say("you"), *(spoken().role(seat, self.setup.landlord or 0, players) for seat in range(1, players))]


def ask_level(dialogue: Dialogue, given: Setup, choice: RuleChoice, ask_rules: bool) -> tuple[ddz.Position, RuleChoice]:
    """Asks for all that is not `given`. Whoever answers has seat 0."""
    dialogue.screen.say("Commands: {commands}", commands=dialogue.listed(dialogue.commands))
    while True:
        table = (_ask_table,) if given == Setup(given.rules, given.landlord) else ()
        steps = (_ask_hand, _ask_hand, _ask_hand, _ask_landlord, _ask_turn, *table, _ask_last_by)
        level = _answered(dialogue, _Level(given, choice, (_ask_rules, _ask_bans, *steps)), first=0 if ask_rules else 2)
        try:
            return _if_possible(dialogue, level.position), level.choice
        except Refusal as refusal:  # of a flag, which would fail again
            dialogue.screen.write(str(refusal), BAD)
            given, choice, ask_rules = Setup(level.setup.rules), level.choice, False


def _answered(dialogue: Dialogue, level: _Level, first: int) -> _Level:
    """It starts at step `first`, and the person may go back to those before."""
    asked = [replace(level, steps=level.steps[step:]) for step in range(first)]
    start = level = replace(level, steps=level.steps[first:])
    while level.steps:
        dialogue.choice, rest = level.choice, replace(level, steps=level.steps[1:])
        try:
            answered = level.steps[0](dialogue, rest)
        except Command as command:
            if command.name == "step back":
                level = asked.pop() if asked else level
            elif command.name == "start again":
                level, asked = start, asked[:first]
            else:
                raise
        else:
            asked += [level] if answered else []
            level = answered or rest
    return level


def _ask_rules(dialogue: Dialogue, level: _Level) -> _Level:
    """Cards will do too: they keep the rules and the bans, and are the first hand."""
    rules, names = level.setup.rules, spoken().items(ddz.PRESETS)

    def read(text: str) -> _Level:
        if not text:
            return level
        if text.lower() in ddz.PRESETS:
            return level.under(level.choice.among([as_preset(rules, text.lower())]))
        if text.isascii() and (close := get_close_matches(text.lower(), ddz.PRESETS, n=1)):
            raise Refusal(say("Can't read {text}. Did you mean {word}?", text=repr(text), word=close[0]))
        return _with_hand(dialogue, replace(level, steps=level.steps[2:]), text)

    now = either_rules(level.choice.with_switches(banned=()).candidates, spoken())
    return dialogue.ask(
        say("The rules: {names} (Enter keeps {now}). Or type your cards now:", names=names, now=now), read
    )


def _ask_bans(dialogue: Dialogue, level: _Level) -> _Level:
    rules, language = level.setup.rules, spoken()

    def read(text: str) -> _Level:
        if not text:
            return level
        try:
            return level.under(level.choice.with_switches(banned=() if text.lower() in _NO_BANS else split_names(text)))
        except ddz.ArgumentError as error:
            raise Refusal(explain(error, flags=False)) from None

    if rules.banned:
        now = language.items(map(language.kind, rules.banned))
        return dialogue.ask(say("Banned kinds (Enter keeps {now}; - for none):", now=now), read)
    return dialogue.ask(say("Banned kinds, such as triple_pair (Enter if there are none):"), read)


def _ask_hand(dialogue: Dialogue, level: _Level) -> _Level:
    return dialogue.ask(say(_HANDS[len(level.hands)]), partial(_with_hand, dialogue, level))


def _with_hand(dialogue: Dialogue, level: _Level, text: str) -> _Level:
    if not text and len(level.hands) == 2:
        return level
    hand = dialogue.read_hand(text)
    # The first hand is checked beside a card that it lacks.
    others = level.hands or [ddz.Hand(next((rank for rank in ddz.Rank if rank not in hand), ddz.Rank.TWO))]
    _if_possible(dialogue, lambda: ddz.Position(hand, *others, landlord=0))
    return replace(level, hands=(*level.hands, hand))


def _ask_landlord(dialogue: Dialogue, level: _Level) -> _Level | None:
    if level.setup.landlord is not None or len(level.hands) == 2:
        return None
    return level.given(
        landlord=dialogue.choose(
            say("Who is the landlord?"), [say("you"), say("the player after you"), say("the player before you")]
        )
    )


def _ask_turn(dialogue: Dialogue, level: _Level) -> _Level | None:
    if level.setup.turn is not None or level.setup.last:
        return None
    return level.given(turn=dialogue.choose(say("Who is to move?"), level.names(), default=0))


def _ask_table(dialogue: Dialogue, level: _Level) -> _Level | None:
    setup, players = level.setup, len(level.hands)
    if (setup.landlord or 0) not in range(players):
        return None

    def read(text: str) -> _Level:
        if not text:
            return level
        play = dialogue.read_move(
            text, lambda cards: level.choice.first(lambda rules: ddz.classify(cards, rules=rules))
        )
        answered = level.given(last=str(play))
        _if_possible(dialogue, answered.given(last_by=((setup.turn or 0) + 1) % players).position)
        return answered

    return dialogue.ask(say("The play to beat (Enter if there is none):"), read)


def _ask_last_by(dialogue: Dialogue, level: _Level) -> _Level | None:
    if not level.setup.last or level.setup.last_by is not None or len(level.hands) == 2:
        return None
    others, names = [seat for seat in range(3) if seat != (level.setup.turn or 0)], level.names()
    return level.given(last_by=others[dialogue.choose(say("Who played it?"), [names[seat] for seat in others])])


def ask_corrections(dialogue: Dialogue, session: PlayAlong) -> tuple[ddz.Play, ...]:
    """Asks for each hand again. They are checked together, so that a card can move from one to another.

    Returns the moves that no longer fit.
    """
    start, hands = session.start, list(session.start.hands)
    while True:
        for seat, hand in enumerate(hands):
            language = dialogue.screen.language
            role = language.role(seat, start.landlord, len(hands))
            question = language.say(
                "{role}, at the start (Enter keeps {cards}):", role=role.capitalize(), cards=language.cards(hand)
            )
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
        raise Refusal(dialogue.screen.language.say("That can't be: {why}.", why=why)) from None
