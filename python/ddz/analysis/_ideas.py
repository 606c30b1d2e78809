"""The ideas behind a move, in the words that players use. An idea is claimed only where it is proved."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from ddz._policy.advice import winning_move
from ddz._policy.budget import Budget
from ddz._policy.errors import OutOfBudget
from ddz._solver.solver import Solver, position_and_game
from ddz.analysis._errors import Fault, Idea, IdeaTitle
from ddz.analysis._faults import contrasts, faults
from ddz.analysis._merits import merits
from ddz.analysis._outlook import Claim, Outlook
from ddz_core.base.arguments import choice
from ddz_core.base.enums import Phase
from ddz_core.base.errors import Message
from ddz_core.game.bid import Bid
from ddz_core.game.game import Game, View
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import Play

IDEAS = tuple(idea.value for idea in Idea)
"""The `reason` of each idea. These names are kept for good."""

_MOST_IDEAS = 3
# These are faults only by choice, so they say the least where every move loses.
_ONLY_BY_CHOICE = (Fault.BREAKS, Fault.SPENDS_TOP, Fault.SPENDS_HIGH_CARDS, Fault.SPENDS_GUARD)
# One fault, in several wordings.
_SPENDING_TOPS = {Fault.SPENDS_TOP, Fault.SPENDS_TOP_UNSEEN, Fault.SPENDS_HIGH_CARDS, Fault.SPENDS_HIGH_CARDS_UNSEEN}
_TITLES: dict[Idea, IdeaTitle] = {idea: IdeaTitle.__members__[idea.name] for idea in Idea}


def idea_title(name: str) -> Message:
    """A few words for one of `IDEAS`."""
    return tuple(_TITLES.values())[choice(name, "name", IDEAS)]()


def main_idea(
    position: Position | Game, move: Play | Hand | str, *, time_limit: float | None = None, solver: Solver | None = None
) -> Message | None:
    """The first of the `ideas` of `explain`, without the cost of a line. None if none is proved within the limit."""
    position, _ = position_and_game(position)
    play, budget = position.parse_move(move), Budget(time_limit, 1, None, solver)
    with suppress(OutOfBudget):
        if budget.wins_with(position, play):
            return next(iter(ideas_of_win(position, play, budget)), None)
        return next(iter(ideas_of_loss(position, play, winning_move(position, budget), budget)), None)
    return None


def ideas_of_win(position: Position, move: Play, budget: Budget, *, only: str | None = None) -> tuple[Message, ...]:
    """With `only`, they are empty unless they have the idea of that name, which is quicker to rule out."""
    outlook = Outlook.of_position(position, budget)
    if only is not None and all(claim.idea != only for claim in merits(outlook, move, only)):
        return ()
    ideas = _ranked(merits(outlook, move))
    return ideas if only is None or any(idea.reason == only for idea in ideas) else ()


def ideas_of_loss(position: Position, move: Play, better: Play | None, budget: Budget) -> tuple[Message, ...]:
    """`better` is a move that wins, if there is one."""
    outlook = Outlook.of_position(position, budget)
    if better is None:
        return _ranked(sorted(faults(outlook, move), key=lambda claim: claim.why.reason in _ONLY_BY_CHOICE))
    return _ranked(_against(outlook, move, better, Fault.WINS_INSTEAD))


def ideas_from_seat(
    view: View, moves: Iterable[Play | Bid], sure_wins: Collection[Play] = ()
) -> list[tuple[Message, ...]]:
    """For each move of the seat in `view`, what its own cards and the cards still out prove in its favour.

    No block is urged in place of one of the `sure_wins`.
    """
    outlook = Outlook.of_view(view, sure_wins) if view.phase == Phase.PLAYING and view.turn == view.seat else None
    return [_ranked(merits(outlook, move)) if outlook and isinstance(move, Play) else () for move in moves]


def ideas_for_better(view: View, move: Play, better: Play) -> tuple[Message, ...]:
    """What that seat could see against its move, and in favour of a better one."""
    return _ranked(_against(Outlook.of_view(view), move, better, None))


def _against(outlook: Outlook, move: Play, better: Play, instead: Fault | None) -> list[Claim]:
    """What tells the two moves apart: a fault that the better one shares is no reason, nor is a merit of both."""
    shared_faults = {claim.why.reason for claim in faults(outlook, better) if not claim.is_decisive}
    if shared_faults & _SPENDING_TOPS:
        shared_faults |= _SPENDING_TOPS
    shared_merits = {claim.why.reason for claim in merits(outlook, move)}
    found = [claim for claim in faults(outlook, move) if claim.is_decisive or claim.why.reason not in shared_faults]
    for claim in merits(outlook, better):
        if claim.why.reason not in shared_merits:
            found.append(claim if instead is None else claim._replace(why=instead(better=better, fact=claim.why)))
    return [*found, *contrasts(outlook, move, better)]


def _ranked(claims: list[Claim]) -> tuple[Message, ...]:
    """One claim of each idea. A bomb that is broken up comes first, and then the decisive ones."""
    whys: dict[Idea, Message] = {}
    for claim in sorted(claims, key=lambda claim: (claim.why.reason != Fault.BREAKS_BOMB, not claim.is_decisive)):
        whys.setdefault(claim.idea, claim.why)
    return tuple(idea(title=_TITLES[idea](), why=why) for idea, why in whys.items())[:_MOST_IDEAS]
