"""A bot on the site's end of the protocol: its View from what it has been asked, and its answers as lines."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any, NamedTuple, Self

from ddz._players.botzone.protocol import (
    CARD_IDS,
    KEEP_RUNNING,
    MOST_BYTES,
    RULES,
    field_of,
    read_bid,
    read_ids,
    read_list,
    read_number,
    read_object,
    take,
    without_shuttles,
)
from ddz._players.errors import BotzoneReason
from ddz._players.players import Entrant, Player, host_of
from ddz.compat._bids import TOP_BID, to_the_end
from ddz_core.base.arguments import integer, wrong_type
from ddz_core.base.enums import Phase
from ddz_core.base.errors import DdzError, Reason, RecordError, Wanted
from ddz_core.game.bid import Bid
from ddz_core.game.deal_sizes import DEALT, KITTY
from ddz_core.game.game import View
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play

MOST_REQUESTS = 53  # a bid, and a seat's share of the longest game


class Turn(NamedTuple):
    view: View
    held: list[int]  # the ids of the view's hand


class _Start(NamedTuple):
    """What the first request to play says."""

    game: int
    seat: int
    landlord: int
    bids: list[int]
    held: list[int]
    kitty: list[int]


def to_view(requests: Sequence[Any], responses: Sequence[Any]) -> View:
    """The view, under RULES, of a bot that has had these requests and is to answer the last. It serves both games.

    A bid that the bot wasn't told is a pass, and a shuttle is several plays of the same cards.
    """
    for name, value in ("requests", requests), ("responses", responses):
        if not isinstance(value, list | tuple):
            raise wrong_type(name, Wanted.LIST, value)
    return read_turn(requests, responses).view


def read_turn(requests: Sequence[Any], responses: Sequence[Any]) -> Turn:
    if not len(responses) + 1 == len(requests) <= MOST_REQUESTS:
        counts = {"requests": len(requests), "responses": len(responses)}
        raise RecordError(BotzoneReason.TURN_COUNT(most=MOST_REQUESTS, **counts))
    dealt, bids = None, []
    if isinstance(requests[0], dict) and "bid" in requests[0] and "history" not in requests[0]:
        with _in(BotzoneReason.IN_REQUEST, 0):
            dealt, told = _cards(requests[0], "own", DEALT), read_list(requests[0]["bid"], "bid")
            bids = [read_bid(bid, "bid") for bid in told[:3]]
            view = View(seat=len(bids) % 3, hand=Hand.from_ids(dealt), bids=map(_bid, bids), rules=RULES)
            if view.phase != Phase.BIDDING:
                raise RecordError(BotzoneReason.NOT_ASKED())
        if not responses:
            return Turn(view, dealt)
        with _in(BotzoneReason.IN_RESPONSE, 0):
            bids.append(read_bid(responses[0], "response"))
    first = 0 if dealt is None else 1
    with _in(BotzoneReason.IN_REQUEST, first):
        start = _read_start(requests[first], dealt, bids)
    return _read_play(start, requests, responses, first)


@contextmanager
def _in(place: Reason, index: int) -> Iterator[None]:
    try:
        yield
    except DdzError as error:
        raise error.within(place, number=index + 1) from None


def _bid(value: int) -> Bid | Play:
    return Bid(value) if value else PASS


def _cards(request: object, field: str, *sizes: int) -> list[int]:
    ids = read_ids(field_of(request, field), field)
    if len(ids) not in sizes:
        raise RecordError(BotzoneReason.CARD_COUNT(field=field, wanted=sizes[0], given=len(ids)))
    return ids


def _history(request: object) -> list[list[int]]:
    moves = read_list(field_of(request, "history"), "history")
    if len(moves) != 2:
        raise RecordError(BotzoneReason.BAD_HISTORY())
    return [read_ids(move, "history") for move in moves]


def _read_start(request: Any, dealt: list[int] | None, known: list[int]) -> _Start:
    """`dealt` and `known` are the seat's cards and the bids up to its own, if it was asked to bid."""
    own, kitty = _cards(request, "own", DEALT, DEALT + KITTY), _cards(request, "publiccard", KITTY, 0)
    if dealt is None and "pos" not in request:
        seat = 0 if len(own) > DEALT else 2 if _history(request)[0] else 1
        return _Start(1, seat, 0, [], own, kitty)
    seat, landlord = (read_number(field_of(request, field), field, 0, 2) for field in ("pos", "landlord"))
    final = read_number(field_of(request, "finalbid"), "finalbid", 1, TOP_BID)
    bids = to_the_end([*known, *(final if other == landlord else 0 for other in range(len(known), 3))])
    is_as_bid = dealt is None or (set(dealt) == set(own) and seat == len(known) - 1)
    if not is_as_bid or (landlord, final) != (bids.index(max(bids)), max(bids) or 1):
        raise RecordError(BotzoneReason.OTHER_BIDDING())
    held = read_ids(own + kitty, "own") if seat == landlord else own
    return _Start(2, seat, landlord, bids if any(bids) else [], held, kitty)


def _read_play(start: _Start, requests: Sequence[Any], responses: Sequence[Any], first: int) -> Turn:
    held, unseen = start.held, [card for card in CARD_IDS if card not in start.held]
    moves: list[Hand] = []
    for at in range(first, len(requests)):
        with _in(BotzoneReason.IN_REQUEST, at):
            history, unmoved = _history(requests[at]), 2 - (start.seat - start.landlord) % 3 if at == first else 0
            if any(history[:unmoved]):
                raise RecordError(BotzoneReason.BAD_HISTORY())
            moves += [take(ids, unseen) for ids in history[unmoved:]]
        if at < len(responses):
            with _in(BotzoneReason.IN_RESPONSE, at):
                moves.append(take(read_ids(responses[at], "response"), held))
    hand = Hand.from_ids(held)
    view = View(
        seat=start.seat,
        hand=hand,
        landlord=start.landlord,
        kitty=Hand.from_ids(start.kitty) or None,
        bids=map(_bid, start.bids),
        moves=without_shuttles(moves, hand, start.game),
        rules=RULES,
    )
    if view.is_over:
        raise RecordError(BotzoneReason.NOT_ASKED())
    return Turn(view, held)


class Responder:
    """Answers a judge of either game. `bot` is a name as on the command line, or a function from a View to a move.

    It is a context manager, which matters only if the bot is itself a program.
    """

    __module__ = "ddz.botzone"

    def __init__(self, bot: object = "search", *, seed: int = 0) -> None:
        self._entrant, self._seed = Entrant(bot), integer(seed, "seed", 0, 2**64 - 1)
        self._entrant.load()
        self._entrant.check_rules(RULES)
        self._requests: list[Any] = []
        self._responses: list[Any] = []
        self._player: Player | None = None

    def respond(self, line: str | bytes) -> str:
        """The line `{"response": ...}`, without its end.

        A line with "requests" and "responses" starts afresh, and a bare request goes on from the line before. A line
        that is refused changes nothing. If the bot fails, it raises `ddz.arena.BotError`.
        """
        if not isinstance(line, str | bytes):
            raise wrong_type("line", Wanted.TEXT, line)
        message = read_object(line)
        if is_whole := "requests" in message:
            requests, responses = (read_list(field_of(message, field), field) for field in ("requests", "responses"))
        else:
            requests, responses = [*self._requests, message], self._responses
        view, held = read_turn(requests, responses)
        if is_whole or self._player is None:
            self.close()
            self._player = Player(self._entrant, view.seat, self._seed)
        game = view.sample(seed=0)  # it checks the move, and the bot is shown only the view
        with host_of(self._entrant):
            move = self._player.move_in(game)
        if isinstance(move, Bid):
            response: int | list[int] = move.value
        else:
            response = 0 if view.landlord is None else sorted(move.cards.pick_ids(held))
        self._requests, self._responses = requests, [*responses, response]
        return json.dumps({"response": response})

    def close(self) -> None:
        if self._player:
            self._player.close()
        self._player = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def answers(responder: Responder, stream: IO[bytes] | IO[str], keep_running: bool) -> Iterator[str]:
    """What to print after each line of the stream. It reads no line before it is asked for that line's answer."""
    was_asked = False
    while line := stream.readline(MOST_BYTES + 1):
        if line.strip() or len(line) > MOST_BYTES:
            answer, was_asked = responder.respond(line), True
            yield f"{answer}\n{KEEP_RUNNING}" if keep_running else answer
            if not keep_running:
                return
    if not was_asked:
        raise RecordError(BotzoneReason.NO_INPUT())
