"""Records: a game or a view as JSON, and back. docs/reference/formats.md describes them."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

from ddz_core.base.arguments import integer, wrong_type
from ddz_core.base.enums import Phase
from ddz_core.base.errors import DdzError, Reason, RecordError, Wanted, message_of
from ddz_core.base.json_depth import nests_deeper
from ddz_core.game.deal_sizes import SEATS
from ddz_core.game.errors import RecordReason
from ddz_core.game.game import Game, View, deal_again, table_of, told_cards
from ddz_core.plays.hand import Hand
from ddz_core.plays.rules import Rules

MAX_SIZE = 65_536  # characters or bytes; the longest game takes under 2,000
MAX_DEPTH = 16

_FIRST_RULES = (
    *("plane_kickers", "max_equal_kickers", "adjacent_kickers", "joker_kickers", "quad_as_pairs"),
    *("banned", "bidding", "springs"),
)
_SECOND_RULES = (*_FIRST_RULES, "doubling")
_RULES = (*_SECOND_RULES, "super_double", "shuffle")
_DEAL = ("seed", "redeals", "hands")
_HISTORY = ("kitty", "first_bidder", "bids", "landlord", "bid", "doubles", "moves")
_TABLE = ("seat", "hand", "landlord", "unseen", "hand_sizes", "last", "last_by", "known", "turn")

GAME, VIEW, TABLE = "ddz-game", "ddz-view", "ddz-table"

# By format and version: its fields after the rules, and those of the rules. Stored data: an entry never changes.
_LAYOUTS = {
    (GAME, 1): ((*_DEAL, "kitty", "first_bidder", "bids", "landlord", "moves", "scores"), _FIRST_RULES),
    (GAME, 2): ((*_DEAL, *_HISTORY, "scores"), _SECOND_RULES),
    (GAME, 3): ((*_DEAL, "shown", *_HISTORY, "scores"), _RULES),
    (VIEW, 1): (("seat", "hand", *_HISTORY), _SECOND_RULES),
    (VIEW, 2): (("seat", "hand", "shown", "known", *_HISTORY), _RULES),
    (TABLE, 1): ((*_TABLE, "moves"), _RULES),
}


def write(source: Game | View) -> str:
    """In the oldest version that can hold it."""
    rules = source.rules
    if isinstance(source, View) and not source.has_history:
        table, moves = table_of(source)
        return _line(TABLE, 1, rules, table | {"known": _by_seat(table["known"]), "moves": moves})
    is_newest = rules.super_double or not rules.shuffle or bool(source.shown)
    values: dict[str, object] = {
        "shown": _by_seat(source.shown),
        "first_bidder": source.first_bidder,
        "bids": [str(bid) for bid in source.bids],
        "landlord": source.landlord,
        "bid": source.bid,
        "doubles": [str(bid) for bid in source.doubles],
        "moves": [str(move) for move in source.moves],  # under given rules, a play's text fixes its reading
    }
    if isinstance(source, View):
        known = told_cards(source)
        name, version, kitty = VIEW, 2 if is_newest or known else 1, source.kitty
        values |= {"seat": source.seat, "hand": str(source.hand), "known": _by_seat(known)}
    else:
        is_newer = rules.doubling or rules.bidding == "rob" or (source.bid > 1 and not source.bids)
        name, version = GAME, 3 if is_newest else 2 if is_newer else 1
        hands, kitty = _deal(source)
        values |= {"seed": source.seed, "redeals": source.redeals, "scores": _scores(source)}
        values["hands"] = [str(hand) for hand in hands]
    values["kitty"] = str(kitty) if kitty else None
    return _line(name, version, rules, values)


def read(text: str | bytes, is_view: bool = False) -> Game | View:
    if not isinstance(text, str | bytes):
        raise wrong_type(RecordReason.RECORD, RecordReason.JSON, text)
    try:
        record = _parsed(text)
        if not is_view:
            return _replayed(_checked(record, GAME))
        if isinstance(record, dict) and record.get("format") == TABLE:
            return _table_view(_checked(record, TABLE))
        return _view(_checked(record, VIEW))
    except (DdzError, TypeError) as error:
        place = RecordReason.IN_VIEW if is_view else RecordReason.IN_RECORD
        raise RecordError(place(cause=message_of(error))) from None


def _line(name: str, version: int, rules: Rules, values: dict[str, Any]) -> str:
    fields, rule_fields = _LAYOUTS[name, version]
    head = {"format": name, "version": version, "rules": {field: getattr(rules, field) for field in rule_fields}}
    return json.dumps(head | {field: values[field] for field in fields})


def _by_seat(values: Mapping[int, object]) -> list[object]:
    """JSON has no numbers for keys, so a dict by seat is a list, with null for a seat that it lacks."""
    return [values.get(seat) for seat in range(SEATS)]


def _seat_dicts(record: dict[str, Any]) -> dict[str, Any]:
    """The inverse, for those of the fields that the record has."""
    dicts: dict[str, Any] = {}
    for name in ("shown", "known"):
        if name in record:
            if len(_texts(record, name)) != SEATS:
                raise RecordError(RecordReason.NOT_BY_SEAT(field=name))
            dicts[name] = {seat: value for seat, value in enumerate(record[name]) if value is not None}
    return dicts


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


def _parsed(text: str | bytes) -> object:
    if len(text) > MAX_SIZE:
        raise RecordError(RecordReason.TOO_LONG(most=MAX_SIZE))
    try:
        text = (text if isinstance(text, str) else text.decode(json.detect_encoding(text))).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise RecordError(RecordReason.BAD_BYTE(offset=error.start, encoding=error.encoding)) from None
    if nests_deeper(text, MAX_DEPTH):
        raise RecordError(RecordReason.TOO_DEEP(most=MAX_DEPTH))
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except RecordError:
        raise
    except ValueError as error:
        raise RecordError(RecordReason.NOT_JSON(detail=str(error))) from None


def _checked(record: object, name: str) -> dict[str, Any]:
    """The fields that its version has, with the rules as a Rules."""
    if not isinstance(record, dict) or record.get("format") != name:
        raise RecordError(RecordReason.OTHER_FORMAT(format=name))
    _require(record, ("version",), RecordReason.LACKS_FIELDS)
    version = integer(record["version"], "version", 1, 1_000_000)
    if (name, version) not in _LAYOUTS:
        latest = max(number for known, number in _LAYOUTS if known == name)
        raise RecordError(RecordReason.LATER_VERSION(version=version, latest=latest))
    fields, rule_fields = _LAYOUTS[name, version]
    _require(record, ("rules", *fields), RecordReason.LACKS_FIELDS)
    return {field: record[field] for field in fields} | {"rules": _rules(record["rules"], rule_fields)}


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


def _view(record: dict[str, Any]) -> View:
    for name in ("bids", "doubles", "moves"):
        _texts(record, name)
    is_given = record["landlord"] is not None and not record["bids"]
    arguments: dict[str, Any] = record if is_given else record | {"bid": None}
    arguments = arguments | _seat_dicts(record)
    view = View(**arguments)
    _agree(record, "landlord", view.landlord, RecordReason.WRONG_LANDLORD)
    _agree(record, "bid", view.bid, RecordReason.WRONG_BID)
    return view


def _table_view(record: dict[str, Any]) -> View:
    table = {name: value for name, value in record.items() if name != "moves"} | _seat_dicts(record)
    view = View.from_table(**table)
    for at, move in enumerate(_texts(record, "moves")):
        try:
            view = view.after(_move_text(move))
        except (DdzError, TypeError) as error:
            raise _at_move("moves", at, error) from None
    return view


def _replayed(record: dict[str, Any]) -> Game:
    bids, moves = _texts(record, "bids"), _texts(record, "moves")
    game = _dealt(record, landlord=None if bids else record["landlord"])
    _replay(game, bids, "bids", Phase.BIDDING)
    _agree(record, "landlord", game.landlord, RecordReason.WRONG_LANDLORD)
    if "doubles" in record:
        _agree(record, "bid", game.bid, RecordReason.WRONG_BID)
        _replay(game, _texts(record, "doubles"), "doubles", Phase.DOUBLING)
    _replay(game, moves, "moves", Phase.PLAYING)
    _agree(record, "scores", _scores(game), RecordReason.WRONG_SCORES)
    return game


def _texts(record: dict[str, Any], name: str) -> list[str]:
    items = record[name]
    if not isinstance(items, list):
        raise wrong_type(name, Wanted.LIST, items)
    return items


def _rules(fields: object, names: tuple[str, ...]) -> Rules:
    if not isinstance(fields, dict):
        raise wrong_type("rules", RecordReason.OBJECT, fields)
    _require(fields, names, RecordReason.LACKS_RULES)
    if unknown := [name for name in fields if name not in names]:
        raise RecordError(RecordReason.UNKNOWN_RULE(field=unknown[0]))
    return Rules(**fields)


def _dealt(record: dict[str, Any], landlord: int | None) -> Game:
    start = {"landlord": landlord, "first_bidder": record["first_bidder"], "rules": record["rules"]}
    start["bid"] = None if landlord is None else record.get("bid")
    start |= _seat_dicts(record)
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
            text = _move_text(move)
            if game.phase != phase and not game.is_over:
                raise RecordError(_mistimed(phase, game.phase)())
            game.step(text)
            if game.redeals != redeals:
                raise RecordError(RecordReason.ALL_PASS())
        except (DdzError, TypeError) as error:
            raise _at_move(name, at, error) from None


def _move_text(move: object) -> str:
    if not isinstance(move, str):
        raise wrong_type(RecordReason.MOVE, Wanted.TEXT, move)
    return move


def _at_move(name: str, index: int, error: DdzError | TypeError) -> RecordError:
    return RecordError(RecordReason.AT_MOVE(field=name, index=index, cause=message_of(error)))


def _mistimed(listed: Phase, now: Phase) -> Reason:
    if listed == Phase.BIDDING:
        return RecordReason.BIDDING_OVER
    if now == Phase.BIDDING:
        return RecordReason.STILL_BIDDING
    return RecordReason.STILL_DOUBLING if now == Phase.DOUBLING else RecordReason.NOT_DOUBLING


def _agree(record: dict[str, Any], name: str, value: object, reason: Reason) -> None:
    if record[name] != value:
        raise RecordError(reason(given=json.dumps(record[name]), wanted=json.dumps(value)))
