"""Game records: a game as JSON, and back. docs/reference/formats.md describes them."""

import json
from collections import Counter
from typing import Any

from ddz._formats.nesting import nests_deeper
from ddz_core.base.arguments import integer, quoted, wrong_type
from ddz_core.base.enums import Phase
from ddz_core.base.errors import DdzError, RecordError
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
        raise wrong_type("a record", "JSON text or bytes", text)
    try:
        return _replayed(_parsed(text))
    except (DdzError, TypeError) as error:
        raise RecordError(f"bad game record: {error}") from None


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
        raise RecordError(f"it is longer than {MAX_SIZE:,} characters")
    try:
        text = (text if isinstance(text, str) else text.decode(json.detect_encoding(text))).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise RecordError(f"byte {error.start} is not {error.encoding}") from None
    if nests_deeper(text, MAX_DEPTH):
        raise RecordError(f"it is nested more than {MAX_DEPTH} deep")
    try:
        record = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except RecordError:
        raise
    except ValueError as error:
        raise RecordError(f"it is not JSON: {error}") from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise RecordError(f'it must be a JSON object with "format": "{FORMAT}"')
    _require(record, ("version",), "it")
    if integer(record["version"], "version", 1, 1_000_000) > VERSION:
        raise RecordError(f"it has version {record['version']}, and this release of ddz reads up to {VERSION}")
    _require(record, _FIELDS, "it")
    return record


def _number(text: str) -> int | float:
    """Some programs write 1 as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise RecordError(f"the field {quoted(key)} is there {count} times")
    return dict(pairs)


def _require(fields: dict[str, Any], names: tuple[str, ...], whose: str) -> None:
    if missing := [name for name in names if name not in fields]:
        raise RecordError(f"{whose} lacks {', '.join(missing)}")


def _replayed(record: dict[str, Any]) -> Game:
    bids, moves = _texts(record, "bids"), _texts(record, "moves")
    game = _dealt(record, landlord=None if bids else record["landlord"])
    _replay(game, bids, "bids", Phase.BIDDING)
    _agree(record, "landlord", game.landlord, "the bids")
    _replay(game, moves, "moves", Phase.PLAYING)
    _agree(record, "scores", _scores(game), "the moves")
    return game


def _texts(record: dict[str, Any], name: str) -> list[str]:
    items = record[name]
    if not isinstance(items, list):
        raise wrong_type(name, "a list", items)
    return items


def _rules(fields: object) -> Rules:
    if not isinstance(fields, dict):
        raise wrong_type("rules", "an object", fields)
    _require(fields, _RULES, "rules")
    if unknown := [name for name in fields if name not in _RULES]:
        raise RecordError(f"there is no rule {quoted(unknown[0])}")
    return Rules(**fields)


def _dealt(record: dict[str, Any], landlord: int | None) -> Game:
    start = {"landlord": landlord, "first_bidder": record["first_bidder"], "rules": _rules(record["rules"])}
    given = Game(hands=_texts(record, "hands"), kitty=record["kitty"], **start)
    game = given if record["seed"] is None else Game(seed=record["seed"], **start)
    if redeals := integer(record["redeals"], "redeals", 0, 2**53):
        deal_again(game, redeals)
    if game.hands != given.hands or game.kitty != given.kitty:
        raise RecordError("the hands are not those that its seed deals; for other hands, make the seed null")
    return game


def _replay(game: Game, moves: list[str], name: str, phase: Phase) -> None:
    redeals = game.redeals
    for at, move in enumerate(moves):
        try:
            if not isinstance(move, str):
                raise wrong_type("a move", "text", move)
            if game.phase != phase and not game.is_over:
                raise RecordError(f"the bidding is {'over' if phase == Phase.BIDDING else 'not over'} by then")
            game.step(move)
            if game.redeals != redeals:
                raise RecordError("all three pass, so the cards that it lists would not be played")
        except (DdzError, TypeError) as error:
            raise RecordError(f"{name}[{at}]: {error}") from None


def _agree(record: dict[str, Any], name: str, value: object, source: str) -> None:
    if record[name] != value:
        raise RecordError(f"{name} is {quoted(json.dumps(record[name]))}, but {source} give {json.dumps(value)}")
