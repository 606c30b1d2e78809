"""The calls on a game against the bots."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from ddz._policy.rule_choice import CANDIDATES, other_rules, under
from ddz._service.context import Context, Seed, offering_other_rules
from ddz._service.errors import ServiceReason
from ddz._service.tables import GameRulesJson, Record, Shown, TableJson, multipliers
from ddz._shapes.analysis import HintJson
from ddz._shapes.declaring import OneOf, inline, shape
from ddz._shapes.positions import RulesJson
from ddz.bots import LEVELS
from ddz.sessions._game import GameSession
from ddz.sessions._saves import Save
from ddz_core.base.errors import ArgumentError
from ddz_core.plays.hand import Hand
from ddz_core.plays.rules import Rules


@shape
class GameTableJson:
    table: TableJson = inline()
    redeals: int
    hands: Annotated[Sequence[Hand] | None, "Only when the game is over."]

    @staticmethod
    def of(session: GameSession) -> "GameTableJson":
        game = session.game
        hands = game.hands if game.is_over else None
        return GameTableJson(table=TableJson.of(session.view), redeals=game.redeals, hands=hands)


@shape
class GameJson:
    """A game against the bots, at the person's turn or at its end."""

    record: Annotated[str, "It has every hand."]
    level: str
    tables: Annotated[Sequence[GameTableJson], "After the person's move, and after each of the bots'."]
    rules: RulesJson = inline()


@shape
class DealRequest:
    level: Annotated[str, OneOf(LEVELS)] = LEVELS[-1]
    seed: Seed | None = None
    shown: Shown = ()
    rules: GameRulesJson = inline()


def deal(context: Context, request: DealRequest) -> GameJson:
    """A new game against two bots, up to the person's first turn."""
    rules, shown = request.rules.to_rules(), multipliers(request.shown)
    session = GameSession.deal(seed=request.seed, rules=rules, bot=request.level, shown=shown)
    return _after_the_bots(context, session)


@shape
class RecordRequest:
    record: Record


@shape
class TurnRequest(RecordRequest):
    move: str | None = None
    rules: Annotated[str, OneOf(CANDIDATES), "First switches the game from the other of these two."] | None = None


def take_turn(context: Context, request: TurnRequest) -> GameJson:
    """Makes the person's move, if one is given, and lets the bots answer. Only built-in levels ever play."""
    save = Save.from_json(request.record)
    rules = save.game.rules
    if request.rules not in (None, RulesJson.of(rules).rules):
        if (other := other_rules(rules)) is None:
            raise ArgumentError(ServiceReason.FIELDS_DISAGREE(field="rules", other="record"))
        rules = other
    session = offering_other_rules(rules, partial(_after_the_move, save, request.move))
    return _after_the_bots(context, session)


def _after_the_move(save: Save, move: str | None, rules: Rules) -> GameSession:
    session = _resumed(save if rules == save.game.rules else replace(save, game=under(save.game, rules)))
    if move is not None:
        session.step(move)
    return session


def hint(context: Context, request: RecordRequest) -> HintJson:
    """The strongest bot's move for the person, from their view alone."""
    session = _resumed(Save.from_json(request.record))
    move = session.hint()
    return HintJson.of(move, session.view.legal_moves(), session.hint_ideas(move), context.wording.sentence)


def _resumed(save: Save) -> GameSession:
    """A record may name any bot, or any effort. The strongest level takes the place of all but the levels."""
    return GameSession.from_json(save.record, bot=save.bot if save.bot in LEVELS else LEVELS[-1])


def _after_the_bots(context: Context, session: GameSession) -> GameJson:
    tables = [GameTableJson.of(session)]
    while session.is_bots_turn:
        context.check()
        session.step_bot()
        tables.append(GameTableJson.of(session))
    return GameJson(record=session.to_json(), level=session.bot, tables=tables, rules=RulesJson.of(session.view.rules))
