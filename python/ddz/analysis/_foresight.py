"""Whether a player could have seen a mistake from their seat, or only open cards show it."""

from contextlib import suppress
from dataclasses import dataclass

from ddz.analysis._advise import AdvisedMove
from ddz.analysis._budget import Budget, OutOfBudget
from ddz_core.game.position import Position
from ddz_core.plays.play import Play

CLEARLY_BETTER = 0.05  # in the chance to win


@dataclass(frozen=True)
class Foresight:
    """The fields are those of a ReviewedMove."""

    foreseeable: bool | None
    chance: float
    advised: Play | None = None
    advised_chance: float | None = None


def foresight(
    position: Position, mistake: Play, better: Play | None, advice: tuple[AdvisedMove, ...], budget: Budget
) -> Foresight:
    """It could be seen if a move that keeps the win is sure from that seat, or looks clearly better from there."""
    chance = next(each.chance for each in advice if each.move == mistake)
    with suppress(OutOfBudget):
        for each in advice:
            move, looks_better = each.move, each.is_sure or each.chance >= chance + CLEARLY_BETTER
            assert isinstance(move, Play)
            if looks_better and (each.is_sure or move == better or budget.wins_with(position, move)):
                return Foresight(True, chance, move, each.chance)
        return Foresight(False, chance)
    return Foresight(None, chance)
