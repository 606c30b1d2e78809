"""Other programs' games in JSON: a match log of Botzone's, and a history of DouZero's."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ddz._notation.cells import cards_of, is_nothing
from ddz._notation.labels import is_nearly_known, meaning_of
from ddz._notation.vocabulary import HANDS_OF_A_LOG, MOVES_OF_A_LOG, compact
from ddz._players.botzone import protocol
from ddz._tables.files import Line
from ddz.sessions._errors import LogReason
from ddz.sessions._written_games import WrittenGame
from ddz_core.base.enums import Phase
from ddz_core.base.errors import DdzError, IllegalPlayError, RecordError
from ddz_core.game.bid import Bid
from ddz_core.game.deal_sizes import DEALT
from ddz_core.game.game import Game
from ddz_core.plays.card_numbers import letters_of
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS
from ddz_core.plays.rules import Rules

_DOUZERO_SEATS = ("landlord", "landlord_down", "landlord_up")
_WHO = ("player", "position", "pid", "role", "seat", "playerid", "playeridx", "playerposition")
_WHAT = ("action", "move", "cards", "play")


def _bad(part: str) -> RecordError:
    return RecordError(LogReason.BAD_PART(part=part))


def _dig(value: Any, *keys: str | int) -> Any:
    """None where the path isn't there."""
    for key in keys:
        is_there = key in value if isinstance(value, dict) else isinstance(value, list) and key in range(len(value))
        value = value[key] if is_there else None
    return value


# Botzone


def is_botzone_log(value: object) -> bool:
    """A match as the site gives it, or just its log."""
    return _dig(value, "log", 0, "output") is not None or _dig(value, 0, "output") is not None


class BotzoneLog:
    """Of either of the site's games. It ends where a program forfeited."""

    rules = protocol.RULES

    def __init__(self, match: Any) -> None:
        self._log = match["log"] if isinstance(match, dict) else match
        given = _dig(match, "initdata")
        if isinstance(given, str) and given.strip():  # the site's downloads have it as text
            given = protocol.read_object(given)
        places = (given, _dig(self._log, 0, "output", "initdata"), _dig(self._log, 0, "output", "display"))
        deal = next((each for each in places if _dig(each, "allocation")), None)
        if deal is None:
            raise RecordError(LogReason.NO_DEAL())
        hands = protocol.read_list(deal["allocation"], "allocation")
        self._hands = [Hand.from_ids(protocol.read_ids(hand, "allocation")) for hand in hands]
        kitty = next((each["publiccard"] for each in places if _dig(each, "publiccard")), None)
        self._kitty = None if kitty is None else Hand.from_ids(protocol.read_ids(kitty, "publiccard"))
        names = [_name_of(_dig(match, "players", seat)) for seat in range(len(hands))]
        self.names = tuple(name for name in names if name) if all(names) else None

    def under(self, rules: Rules) -> Game:
        turns = self._turns()
        has_bidding = all(len(hand) == DEALT for hand in self._hands) and "bid" in _dig_request(self._log)
        game = Game(hands=self._hands, rules=rules) if has_bidding else self._with_landlord(rules)
        while game.phase == Phase.BIDDING and (turn := next(turns, None)):
            if turn.response is None:
                raise RecordError(LogReason.FORFEIT(seat=turn.seat))
            points = protocol.read_bid(turn.response, "response")
            game.step(Bid(points) if points else PASS)
        if game.is_over:  # all have passed
            game = self._with_landlord(rules)
        for number, turn in enumerate(turns, start=1):
            if turn.response is None or game.is_over:
                break
            try:
                if turn.seat != game.turn:
                    raise IllegalPlayError(LogReason.OUT_OF_TURN(seat=turn.seat, turn=game.turn))
                ids = protocol.read_ids(turn.response, "response")
                game.step(Hand.from_ids(ids) if ids else PASS)
            except DdzError as error:
                raise error.within(LogReason.AT_MOVE, number=number) from None
        return game

    def forfeited(self) -> int | None:
        return next((turn.seat for turn in self._turns() if turn.response is None), None)

    def _with_landlord(self, rules: Rules) -> Game:
        return Game(hands=self._hands, kitty=self._kitty, landlord=0, rules=rules)

    def _turns(self) -> Iterator["_Turn"]:
        """The judge's next output shows the move that counts, which is its own for a program that has failed."""
        for at in range(1, len(self._log), 2):
            output = _dig(self._log, at + 1, "output")
            event = _dig(output, "display", "event")
            answers = self._log[at] if isinstance(self._log[at], dict) else {}
            seat = next((int(key) for key in answers if key in ("0", "1", "2")), None)
            if isinstance(_dig(event, "action"), list) and event.get("player") in (0, 1, 2):
                yield _Turn(event["player"], event["action"])
            elif seat is None:
                raise _bad(f"log[{at}]")
            else:
                answer = answers[str(seat)]
                has_failed = _dig(answer, "verdict") not in ("OK", None) or _dig(output, "display", "errorInfo")
                yield _Turn(seat, None if has_failed else _dig(answer, "response"))


class _Turn(NamedTuple):
    seat: int
    response: Any  # None for a forfeit


def _dig_request(log: object) -> Mapping[str, object]:
    request = _dig(log, 0, "output", "content", "0")
    return request if isinstance(request, dict) else {}


def _name_of(player: object) -> str | None:
    names = (
        _dig(player, "name"),
        _dig(player, "bot", "name"),
        _dig(player, "agentInfo", "name"),
        _dig(player, "bot"),
        player,
    )
    return next((name for name in names if isinstance(name, str) and name), None)


# DouZero


def is_douzero_history(value: object) -> bool:
    return isinstance(value, dict) and "format" not in value and any(compact(key) in MOVES_OF_A_LOG for key in value)


class DouZeroHistory:
    """The hands by DouZero's positions, and a list of moves. Its keys have many names, and are read as columns are.

    It becomes the lines of a written game, so that one reader says what they mean.
    """

    rules = Rules.named("douzero")

    def __init__(self, history: dict[str, Any]) -> None:
        cards: list[tuple[str, object]] = []  # the hands, the kitty and then the moves, each with its label
        settings, moves = [], None
        for key, value in history.items():
            meaning = meaning_of(key)
            if compact(key) in HANDS_OF_A_LOG or meaning.field == "hands":
                cards += _labelled_hands(key, value)
            elif compact(key) in MOVES_OF_A_LOG and isinstance(value, list):
                if moves is not None:
                    raise _bad(key)
                moves = [_labelled_move(f"{key}[{at}]", move) for at, move in enumerate(value)]
            elif meaning.field == "kitty" or (meaning.player is not None and isinstance(value, list | str)):
                cards += [(key, value)] * bool(value)
            elif compact(key) in ("bid", "bids", "bidding") or meaning.field in ("rules", "ban", "variant", "landlord"):
                listed = ", ".join(map(str, value)) if isinstance(value, list) else value
                settings += [f"{key}: {listed}"] * (value not in (None, "", 0) and not is_nothing(value))
            elif meaning.field is None and is_nearly_known(key) and "hand" not in compact(key):
                raise _bad(key)
        if moves is None:
            raise _bad("moves")
        cards.sort(key=lambda each: meaning_of(each[0]).field != "landlord")  # so that the landlord is seat 0
        texts = [cards_of(value) if value else "" for _, value in cards + moves]
        texts = letters_of([text or "[]" for text in texts], is_douzero=True) or texts
        lines = [
            f"{label}: {text or 'pass'}".removeprefix(": ")
            for (label, _), text in zip(cards + moves, texts, strict=True)
        ]
        lines[len(cards) : len(cards)] = settings
        self._game = WrittenGame(Line(number, " ".join(text.split())) for number, text in enumerate(lines, start=1))
        names = [_name_of(_dig(history, "playerInfo", seat)) for seat in range(3)]
        self.names = tuple(name for name in names if name) if all(names) else None

    def under(self, rules: Rules) -> Game:
        return self._game.under(rules)


def _labelled_hands(key: str, hands: object) -> list[tuple[str, object]]:
    if isinstance(hands, dict):
        return list(hands.items())
    if isinstance(hands, list):
        return [(f"seat {seat}", hand) for seat, hand in enumerate(hands)]
    raise _bad(key)


def _labelled_move(place: str, move: object) -> tuple[str, object]:
    who: object = ""
    if isinstance(move, dict):
        fields = {compact(key): value for key, value in move.items()}
        who = next((fields[key] for key in _WHO if key in fields), "")
        move = next((fields[key] for key in _WHAT if key in fields), _bad(place))
    elif isinstance(move, list) and len(move) == 2 and (isinstance(move[1], list) or move[0] in _DOUZERO_SEATS):
        who, move = move
    if not isinstance(move, list | str) or not isinstance(who, str | int):
        raise _bad(place)
    return f"seat {who}" if isinstance(who, int) else who, "" if move in ("pass", "Pass") else move
