"""Rules, a position and its solution, as JSON."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from ddz._policy.solving import SolveResult
from ddz._shapes.declaring import ABSENT, Absent, Length, OneOf, Pattern, inline, shape
from ddz._solver.solutions import Outcome, Solution
from ddz._storage.rule_names import GAME_SWITCHES, KICKER_SWITCHES, rules_fields
from ddz_core.base.arguments import choice
from ddz_core.base.enums import LETTERS
from ddz_core.base.errors import ArgumentError, message_of
from ddz_core.game.position import Position
from ddz_core.plays.play import Play
from ddz_core.plays.rules import PRESETS, Rules

CUSTOM = "custom"  # the name of rules whose kickers are no preset's

Letters = Annotated[str, Pattern(f"[{LETTERS}+]+")]


@shape
class RulesJson:
    """A preset, the kinds that are banned, and the switches that differ from the preset's."""

    rules: Annotated[str, OneOf((*PRESETS, CUSTOM))] = "house"
    ban: Annotated[Sequence[str], Length(20)] = ()
    switches: Annotated[dict[str, Any] | Absent, "Arguments for `Rules.replace`. `custom` rules need them."] = ABSENT

    @staticmethod
    def of(rules: Rules) -> "RulesJson":
        fields: dict[str, Any] = rules_fields(rules)
        return RulesJson(**fields)

    def to_rules(self) -> Rules:
        switches = {} if self.switches is ABSENT else self.switches
        for name in switches:
            choice(name, "switches", (*KICKER_SWITCHES, *GAME_SWITCHES))
        preset = Rules() if self.rules == CUSTOM and switches else Rules.named(self.rules)
        try:
            return preset.replace(**switches).without(*self.ban)
        except TypeError as error:
            raise ArgumentError(message_of(error)) from None


@shape
class GivenPositionJson:
    """A position with open hands. Seats are numbered from 0, in playing order."""

    hands: Annotated[Sequence[Letters], Length(3, least=2)]
    landlord: Annotated[int | None, "Needed with three hands."] = None
    turn: int = 0
    last: Annotated[Letters | None, "The play to beat."] = None
    last_by: Annotated[int | None, "Needed with three hands and a play to beat."] = None
    rules: RulesJson = inline(default_factory=RulesJson)

    def under(self, rules: Rules) -> Position:
        return Position(
            *self.hands, landlord=self.landlord, turn=self.turn, last=self.last, last_by=self.last_by, rules=rules
        )


@shape
class PositionJson(GivenPositionJson):
    """A position with open hands, as we write it: it names its landlord, and a hand that has gone out is empty."""

    hands: Sequence[str]
    landlord: int

    @classmethod
    def of(cls, position: Position) -> Self:
        return cls(
            hands=list(map(str, position.hands)),
            landlord=position.landlord,
            turn=position.turn,
            last=None if position.last is None else str(position.last),
            last_by=position.last_by,
            rules=RulesJson.of(position.rules),
        )


@shape
class AskedForJson:
    """What `shortest` adds to a solution, and then what `best_score` adds."""

    plays_to_win: int | Absent | None = ABSENT
    line: Sequence[Play] | Absent = ABSENT
    is_shortest: bool | Absent = ABSENT
    doublings: int | Absent | None = ABSENT

    @classmethod
    def of(cls, solution: Solution, result: SolveResult) -> Self:
        asked = cls(doublings=solution.doublings if result.best_score else ABSENT)
        if result.shortest:
            asked.plays_to_win, asked.line = solution.plays_to_win, solution.line
            asked.is_shortest = solution.is_shortest
        return asked


@shape
class SolvedMoveJson:
    """A legal move, and its outcome for the side that makes it."""

    move: Play
    outcome: Outcome
    chance: Annotated[float | None, "That this side wins: 1 or 0 if proved, and else an estimate."]
    asked: AskedForJson = inline()


@shape
class SolvedJson:
    """Who wins a position, and the position as it was read."""

    outcome: Annotated[Outcome, "For the side to move."]
    move: Play | None
    nodes: int
    chance: Annotated[float | None, "That the side to move wins: 1 or 0 if proved, and else an estimate."]
    likely_move: Annotated[Play | None, "`move` if the outcome is proved, and else the move that looks best."]
    asked: AskedForJson = inline()
    position: PositionJson = inline()
    moves: Annotated[Sequence[SolvedMoveJson] | Absent, "If every move was asked for."] = ABSENT

    @classmethod
    def of(cls, result: SolveResult) -> Self:
        best = result.best
        moves = [
            SolvedMoveJson(
                move=move, outcome=solution.outcome, chance=solution.chance, asked=AskedForJson.of(solution, result)
            )
            for move, solution in result.moves.items()
        ]
        return cls(
            outcome=best.outcome,
            move=best.move,
            nodes=best.nodes,
            chance=best.chance,
            likely_move=best.likely_move,
            asked=AskedForJson.of(best, result),
            position=PositionJson.of(result.position),
            moves=moves or ABSENT,
        )
