"""Game records: a game as JSON, and back. docs/reference/formats.md describes them."""

import json
from collections import Counter
from typing import Any

from ddz._formats.nesting import nests_deeper
from ddz._formats.record_reasons import RecordReason
from ddz_core.base.arguments import integer, wrong_type
from ddz_core.base.enums import Phase
from ddz_core.base.errors import DdzError, Reason, RecordError, message_of
from ddz_core.base.reasons import Wanted
from ddz_core.game.game import Game, deal_again
from ddz_core.plays.hand import Hand
from ddz_core.plays.rules import Rules

FORMAT = "ddz-game"
VERSION = 1
MAX_SIZE = 65_536  # characters or bytes; the longest game takes under 2,000
MAX_DEPTH = 16

_RULES = (
    *("plane_kickers", "max_equal_kickers", "adjacent_kickers", "joker_kickers", "quad_as_pairs"),
    *("banned", "bidding", "springs"),
)
_FIELDS = ("rules", "seed", "redeals", "hands", "kitty", "first_bidder", "bids", "landlord", "moves", "scores")


def write(game: Game) -> str:
    rules = game.rules
    hands, kitty = _deal(game)
    record = {
        "format": FORMAT,
        "version": VERSION,
        "rules": {field: getattr(rules, field) for field in _RULES},
        "seed": game.seed,
        "redeals": game.redeals,
        "hands": [str(hand) for hand in hands],
        "kitty": str(kitty) or None,
        "first_bidder": game.first_bidder,
        "bids": [str(bid) for bid in game.bids],
        "landlord": game.landlord,
        "moves": [str(move) for move in game.moves],  # under given rules, a play's text fixes its reading
        "scores": _scores(game),
    }
    return json.dumps(record)


def read(text: str | bytes) -> Game:
    if not isinstance(text, str | bytes):
        raise wrong_type(RecordReason.RECORD, RecordReason.JSON, text)
    try:
        return _replayed(_parsed(text))
    except (DdzError, TypeError) as error:
        raise RecordError(RecordReason.IN_RECORD(cause=message_of(error))) from None


def _deal(game: Game) -> tuple[list[Hand], Hand]:
    """The hands as they were dealt, and the kitty; that is empty if the landlord began with it unseen."""
    hands = [hand + played for hand, played in zip(game.hands, game.played, strict=True)]
    if game.landlord is None:
        return hands, Hand.from_ids(range(54)) - hands[0] - hands[1] - hands[2]
    kitty = game.kitty or Hand()
    hands[game.landlord] -= kitty
    return hands, kitty


def _scores(game: Game) -> list[int] | None:
    return list(game.scores) if game.is_over else None


def _parsed(text: str | bytes) -> dict[str, Any]:
    if len(text) > MAX_SIZE:
        raise RecordError(RecordReason.TOO_LONG(most=MAX_SIZE))
    try:
        text = (text if isinstance(text, str) else text.decode(json.detect_encoding(text))).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise RecordError(RecordReason.BAD_BYTE(offset=error.start, encoding=error.encoding)) from None
    if nests_deeper(text, MAX_DEPTH):
        raise RecordError(RecordReason.TOO_DEEP(most=MAX_DEPTH))
    try:
        record = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except RecordError:
        raise
    except ValueError as error:
        raise RecordError(RecordReason.NOT_JSON(detail=str(error))) from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise RecordError(RecordReason.OTHER_FORMAT(format=FORMAT))
    _require(record, ("version",), RecordReason.LACKS_FIELDS)
    if integer(record["version"], "version", 1, 1_000_000) > VERSION:
        raise RecordError(RecordReason.LATER_VERSION(version=record["version"], latest=VERSION))
    _require(record, _FIELDS, RecordReason.LACKS_FIELDS)
    return record


def _number(text: str) -> int | float:
    """Some programs write 1 as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise RecordError(RecordReason.REPEATED_FIELD(field=key, count=count))
    return dict(pairs)


def _require(fields: dict[str, Any], names: tuple[str, ...], reason: Reason) -> None:
    if missing := [name for name in names if name not in fields]:
        raise RecordError(reason(fields=tuple(missing)))


def _replayed(record: dict[str, Any]) -> Game:
    bids, moves = _texts(record, "bids"), _texts(record, "moves")
    game = _dealt(record, landlord=None if bids else record["landlord"])
    _replay(game, bids, "bids", Phase.BIDDING)
    _agree(record, "landlord", game.landlord, RecordReason.WRONG_LANDLORD)
    _replay(game, moves, "moves", Phase.PLAYING)
    _agree(record, "scores", _scores(game), RecordReason.WRONG_SCORES)
    return game


def _texts(record: dict[str, Any], name: str) -> list[str]:
    items = record[name]
    if not isinstance(items, list):
        raise wrong_type(name, Wanted.LIST, items)
    return items


def _rules(fields: object) -> Rules:
    if not isinstance(fields, dict):
        raise wrong_type("rules", RecordReason.OBJECT, fields)
    _require(fields, _RULES, RecordReason.LACKS_RULES)
    if unknown := [name for name in fields if name not in _RULES]:
        raise RecordError(RecordReason.UNKNOWN_RULE(field=unknown[0]))
    return Rules(**fields)


def _dealt(record: dict[str, Any], landlord: int | None) -> Game:
    start = {"landlord": landlord, "first_bidder": record["first_bidder"], "rules": _rules(record["rules"])}
    given = Game(hands=_texts(record, "hands"), kitty=record["kitty"], **start)
    game = given if record["seed"] is None else Game(seed=record["seed"], **start)
    if redeals := integer(record["redeals"], "redeals", 0, 2**53):
        deal_again(game, redeals)
    if game.hands != given.hands or game.kitty != given.kitty:
        raise RecordError(RecordReason.WRONG_SEED())
    return game


def _replay(game: Game, moves: list[str], name: str, phase: Phase) -> None:
    redeals = game.redeals
    for at, move in enumerate(moves):
        try:
            if not isinstance(move, str):
                raise wrong_type(RecordReason.MOVE, Wanted.TEXT, move)
            if game.phase != phase and not game.is_over:
                raise RecordError(
                    RecordReason.BIDDING_OVER() if phase == Phase.BIDDING else RecordReason.STILL_BIDDING()
                )
            game.step(move)
            if game.redeals != redeals:
                raise RecordError(RecordReason.ALL_PASS())
        except (DdzError, TypeError) as error:
            raise RecordError(RecordReason.AT_MOVE(field=name, index=at, cause=message_of(error))) from None


def _agree(record: dict[str, Any], name: str, value: object, reason: Reason) -> None:
    if record[name] != value:
        raise RecordError(reason(given=json.dumps(record[name]), wanted=json.dumps(value)))
