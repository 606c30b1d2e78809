"""The calls on a whole game: one against the bots, one that is followed elsewhere, and a review."""

import io
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

from ddz._policy.budget import ADVICE_NODES
from ddz._policy.rule_choice import CANDIDATES, other_rules, under
from ddz._service.context import (
    Context,
    Moves,
    PastedText,
    Seed,
    TimedRequest,
    at_move,
    offering_other_rules,
    without_file,
)
from ddz._service.errors import ServiceReason
from ddz._shapes.analysis import AdviceJson, LandlordChance, MadeMoveJson, MoveJson, ReviewJson
from ddz._shapes.declaring import ABSENT, OneOf, copied, inline, shape
from ddz._shapes.positions import PositionJson, RulesJson
from ddz._tables.files import File
from ddz.analysis._advise import advise
from ddz.analysis._review import review
from ddz.analysis._reviewed import Side
from ddz.analysis._seat_view import History, read_view
from ddz.bots import LEVELS
from ddz.sessions._advisor import Advisor
from ddz.sessions._game import GameSession
from ddz.sessions._game_files import only_game_in
from ddz.sessions._saves import Save, seat_of
from ddz_core.base.enums import Phase
from ddz_core.base.errors import ArgumentError, DdzError, PositionError, RecordError
from ddz_core.game.errors import HistoryReason
from ddz_core.game.game import Game, View
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS
from ddz_core.plays.rules import Rules

Record = Annotated[str, "A game's record, as text, since its seed may not fit a double."]


@shape
class GameRulesJson(RulesJson):
    """The rules of a whole game. The last two are switches, and may stand among `switches` instead."""

    bidding: Annotated[Literal["once", "auction", "rob"] | None, "By default, `once`."] = None
    doubling: Annotated[bool | None, "By default, false."] = None

    def to_rules(self) -> Rules:
        switches = {} if self.switches is ABSENT else self.switches
        named = {"bidding": self.bidding, "doubling": self.doubling}
        given: dict[str, Any] = {name: value for name, value in named.items() if value is not None}
        for name, value in given.items():
            if switches.get(name, value) != value:
                raise ArgumentError(ServiceReason.FIELDS_DISAGREE(field=name, other=f"switches.{name}"))
        return super().to_rules().replace(**given)


@shape
class TableJson:
    """What one seat may see of a game."""

    seat: int
    phase: Phase
    turn: int
    hand: Hand
    hand_sizes: Sequence[int]
    unseen: Hand
    landlord: int | None
    kitty: Hand | None
    bid: int
    bombs: int
    stake: int
    doubled: Sequence[bool]
    spring: bool
    history: Sequence[MadeMoveJson]
    legal: Annotated[Sequence[MoveJson], "For another seat's turn, only the bids and the pass."]
    scores: Sequence[int] | None

    @staticmethod
    def of(view: View) -> "TableJson":
        game = view.sample(seed=0)  # any deal will do for the moves that all can see, and for the order of the turns
        legal = [] if view.is_over else game.legal_moves()
        if view.turn != view.seat and view.phase == Phase.PLAYING:
            legal = [move for move in legal if move == PASS]
        history = []
        for _ in (*view.bids, *view.doubles, *view.moves):
            move = game.undo()
            bids = () if game.phase == Phase.PLAYING else game.legal_moves()
            history.append(MadeMoveJson(seat=game.turn, move=MoveJson.of(move, bids)))
        return copied(
            TableJson,
            view,
            history=history[::-1],
            legal=[MoveJson.of(move, legal) for move in legal],
            scores=view.scores if view.is_over else None,
        )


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
    rules: GameRulesJson = inline()


def deal(context: Context, request: DealRequest) -> GameJson:
    """A new game against two bots, up to the person's first turn."""
    session = GameSession.deal(seed=request.seed, rules=request.rules.to_rules(), bot=request.level)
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


def hint(_context: Context, request: RecordRequest) -> MoveJson:
    """The strongest bot's move for the person, from their view alone."""
    session = _resumed(Save.from_json(request.record))
    return MoveJson.of(session.hint(), session.view.legal_moves())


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


@shape
class SeatRequest:
    """A game that is played elsewhere, as one seat has followed it from the deal."""

    hand: Annotated[str, "As dealt; the landlord's may have the kitty in it."]
    seat: int = 0
    landlord: Annotated[int | None, "Without it, the moves start with the bids."] = None
    kitty: str | None = None
    first_bidder: int = 0
    moves: Annotated[Moves, "Any bids, then any doubles, and then the plays."] = ()
    rules: GameRulesJson = inline()


@shape
class SeatTableJson:
    table: TableJson = inline()
    needs_kitty: Annotated[bool, "The last move makes the seat the landlord. It isn't made until the kitty is given."]


def view(_context: Context, request: SeatRequest) -> SeatTableJson:
    """A game elsewhere, as one seat sees it after these moves."""
    seen, needs_kitty = _followed(request)
    return SeatTableJson(table=TableJson.of(seen), needs_kitty=needs_kitty)


def advise_seat(context: Context, request: SeatRequest) -> AdviceJson:
    """That seat's moves with their chances, and what the others probably hold, as `ddz advise --json` prints it."""
    seen, needs_kitty = _followed(request)
    if needs_kitty:
        raise PositionError(HistoryReason.KITTY_NEEDED(seat=request.seat))
    return AdviceJson.of(advise(seen, node_limit=ADVICE_NODES, time_limit=context.time_limit, progress=context.report))


def _followed(request: SeatRequest) -> tuple[View, bool]:
    """The seat's view, and whether the last move waits for the kitty."""
    return offering_other_rules(request.rules.to_rules(), partial(_followed_under, request))


def _followed_under(request: SeatRequest, rules: Rules) -> tuple[View, bool]:
    start = History(
        landlord=request.landlord,
        kitty=None if request.landlord is None else request.kitty,
        first_bidder=request.first_bidder,
        rules=rules,
    )
    advisor = Advisor(read_view(request.hand, request.seat, start))
    for number, move in enumerate(request.moves, 1):
        with at_move(number):
            landlord = advisor.landlord_after(move)
            if landlord == request.seat and request.kitty is None and number == len(request.moves):
                return advisor.view, True
            advisor.step(move, kitty=None if landlord is None else request.kitty)
    return advisor.view, False


@shape
class OpenRequest:
    text: str = ""
    base64: Annotated[bytes | None, "In place of `text`: bytes in any encoding."] = None
    rules: RulesJson = inline()


@shape
class OpenAnswer:
    record: str
    can_review: Annotated[bool, "It has a landlord, and no person is still playing it."]


def open_game(context: Context, request: OpenRequest) -> OpenAnswer:
    """A record, from a record or from a game as a person writes it down, which is read under these rules."""
    if request.base64 and request.text:
        raise ArgumentError(ServiceReason.FIELDS_DISAGREE(field="text", other="base64"))

    def as_file() -> File:
        return io.BytesIO(request.base64) if request.base64 else PastedText(context, request.text)

    try:
        found = only_game_in(as_file())
        game = offering_other_rules(request.rules.to_rules(), found.read)
    except DdzError as error:
        raise type(error)(without_file(error.message)) from None
    record = found.record_of(game)
    return OpenAnswer(record=record, can_review=game.landlord is not None and not _is_secret(game, record))


@shape
class ReviewRequest(TimedRequest):
    record: Record


@shape
class ReviewAnswer(ReviewJson):
    """A review, with how the game stands at the first lead."""

    hands: Sequence[Hand]
    landlord: int
    favoured: Side
    landlord_chance: LandlordChance
    rules: RulesJson = inline()
    position: PositionJson
    seat: Annotated[int | None, "The person's, if the record says."]
    is_over: bool


def review_game(context: Context, request: ReviewRequest) -> ReviewAnswer:
    """Who was winning after each move, with each mistake explained."""
    game = Game.from_json(request.record)
    if game.landlord is None:
        raise RecordError(ServiceReason.NOTHING_PLAYED())
    if _is_secret(game, request.record):
        raise RecordError(ServiceReason.NOT_OVER())
    found = review(game, total_time_limit=context.time_limit, progress=context.report, solver=context.solver)
    return copied(
        ReviewAnswer,
        ReviewJson.of(found, context.wording.sentence),
        position=PositionJson.of(found.moves[0].position if found.moves else game.position()),
        seat=_seat_in(request.record),
        is_over=game.is_over,
    )


def _seat_in(record: str) -> int | None:
    return seat_of(json.loads(record.removeprefix("\ufeff")))


def _is_secret(game: Game, record: str) -> bool:
    """Whether a person is still playing it, who mustn't see the other hands."""
    return not game.is_over and _seat_in(record) is not None
