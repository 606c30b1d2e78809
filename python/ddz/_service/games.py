"""A game against the built-in levels, one turn of the person at a time."""

from ddz._formats.rule_names import rules_fields
from ddz._service.context import Answer
from ddz._service.moves import move_fields
from ddz._service.tables import table_fields
from ddz.bots import LEVELS
from ddz.sessions._game import GameSession
from ddz.sessions._saves import Save
from ddz_core.base.arguments import choice
from ddz_core.plays.rules import Rules


def deal(rules: Rules, level: str, seed: int | None) -> Answer:
    choice(level, "level", LEVELS)
    session = GameSession.deal(seed=seed, rules=rules, bot=level)
    return _answered(session)


def take_turn(record: str, move: str | None) -> Answer:
    """Makes the person's move, if one is given, and lets the bots answer."""
    session = _resumed(record)
    if move is not None:
        session.step(move)
    return _answered(session)


def hint(record: str) -> Answer:
    session = _resumed(record)
    return move_fields(session.hint(), session.view.legal_moves())


def _resumed(record: str) -> GameSession:
    """A record may name any bot, or any effort. The strongest level takes the place of all but the levels."""
    named = Save.from_json(record).bot
    return GameSession.from_json(record, bot=named if named in LEVELS else LEVELS[-1])


def _answered(session: GameSession) -> Answer:
    tables = [_table(session)]
    while session.is_bots_turn:
        session.step_bot()
        tables.append(_table(session))
    return {"record": session.to_json(), "level": session.bot, "tables": tables} | rules_fields(session.view.rules)


def _table(session: GameSession) -> Answer:
    game = session.game
    return table_fields(session.view) | {"redeals": game.redeals, "hands": game.hands if game.is_over else None}
