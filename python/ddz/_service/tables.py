"""The rules of a whole game, and its table as one seat sees it, as JSON."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from ddz._service.errors import ServiceReason
from ddz._shapes.analysis import MadeMoveJson, MoveJson
from ddz._shapes.declaring import ABSENT, Length, copied, inline, shape
from ddz._shapes.positions import RulesJson
from ddz.analysis._choices import choices_in
from ddz_core.base.enums import Phase
from ddz_core.base.errors import ArgumentError
from ddz_core.game.bid import SUPER_DOUBLE
from ddz_core.game.game import View
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS
from ddz_core.plays.rules import Rules

SEATS = range(3)

Record = Annotated[str, "A game's record, as text, since its seed may not fit a double."]


@shape
class GameRulesJson(RulesJson):
    """The rules of a whole game. The last four are switches, and may stand among `switches` instead."""

    bidding: Annotated[Literal["once", "auction", "rob"] | None, "By default, `once`."] = None
    doubling: Annotated[bool | None, "By default, false."] = None
    super_double: Annotated[bool | None, "By default, false. It needs `doubling`."] = None
    shuffle: Annotated[bool | None, "By default, true."] = None

    def to_rules(self) -> Rules:
        switches = {} if self.switches is ABSENT else self.switches
        named = {name: getattr(self, name) for name in ("bidding", "doubling", "super_double", "shuffle")}
        given: dict[str, Any] = {name: value for name, value in named.items() if value is not None}
        for name, value in given.items():
            if switches.get(name, value) != value:
                raise ArgumentError(ServiceReason.FIELDS_DISAGREE(field=name, other=f"switches.{name}"))
        return RulesJson(rules=self.rules, ban=self.ban, switches=switches | given).to_rules()


@shape
class ShownJson:
    """A seat that plays with an open hand, and what that multiplies the stake by."""

    seat: int
    multiplier: int


Shown = Annotated[Sequence[ShownJson], Length(len(SEATS))]


def by_seat(pairs: Iterable[tuple[int, Any]], field: str) -> dict[int, Any]:
    found = {}
    for seat, value in pairs:
        if seat in found:
            raise ArgumentError(ServiceReason.SEAT_TWICE(field=field, seat=seat))
        found[seat] = value
    return found


def multipliers(shown: Shown) -> dict[int, int]:
    return by_seat(((each.seat, each.multiplier) for each in shown), "shown")


@shape
class StakeJson:
    """What a game is played for, and all that went into it."""

    landlord: int | None
    bid: int
    shown: Shown
    bombs: int
    spring: bool
    stake: int
    doubled: Annotated[Sequence[bool], "By seat. A super double counts too."]
    super_doubled: Sequence[bool]

    @staticmethod
    def of(view: View) -> "StakeJson":
        first = (view.landlord or 0) + 1
        supers = [(first + at) % len(SEATS) for at, move in enumerate(view.doubles) if move == SUPER_DOUBLE]
        shown = [ShownJson(seat=seat, multiplier=multiplier) for seat, multiplier in view.shown.items()]
        return copied(StakeJson, view, shown=shown, super_doubled=[seat in supers for seat in SEATS])


@shape
class TableJson:
    """What one seat may see of a game."""

    seat: int
    phase: Phase
    turn: int
    hand: Hand
    hand_sizes: Sequence[int]
    unseen: Hand
    known: Annotated[Sequence[Hand], "By seat, the cards that another seat is known to hold now."]
    kitty: Hand | None
    stakes: StakeJson = inline()
    has_history: Annotated[bool, "If not, the history starts at the play to beat, and the stake is unknown."]
    history: Sequence[MadeMoveJson]
    legal: Annotated[Sequence[MoveJson], "For another seat's turn, only the bids and the pass."]
    scores: Sequence[int] | None

    @staticmethod
    def of(view: View) -> "TableJson":
        legal, history = _legal_and_made(view) if view.has_history else _legal_and_made_at_a_table(view)
        return copied(
            TableJson,
            view,
            known=[view.known.get(seat, Hand()) for seat in SEATS],
            stakes=StakeJson.of(view),
            history=history,
            legal=legal,
            scores=view.scores if view.is_over else None,
        )


def _legal_and_made(view: View) -> tuple[list[MoveJson], list[MadeMoveJson]]:
    game = view.sample(seed=0)  # any deal will do for the moves that all can see, and for the order of the turns
    legal = [] if view.is_over else game.legal_moves()
    if view.turn != view.seat and view.phase == Phase.PLAYING:
        legal = [move for move in legal if move == PASS]
    history = []
    for before, move in choices_in(game):
        bids = () if before.phase == Phase.PLAYING else before.legal_moves()
        history.append(MadeMoveJson(seat=before.turn, move=MoveJson.of(move, bids)))
    return [MoveJson.of(move, legal) for move in legal], history


def _legal_and_made_at_a_table(view: View) -> tuple[list[MoveJson], list[MadeMoveJson]]:
    may_pass = not view.is_over and view.last is not None
    legal = view.legal_moves() if view.turn == view.seat and not view.is_over else [PASS] * may_pass
    first = view.turn - len(view.moves)
    history = [
        MadeMoveJson(seat=(first + at) % len(SEATS), move=MoveJson.of(move)) for at, move in enumerate(view.moves)
    ]
    return list(map(MoveJson.of, legal)), history
