"""The warning for a position whose answer may depend on the default rules."""

from functools import cache

from ddz.analysis._errors import AnalysisReason
from ddz_core.base.errors import Message
from ddz_core.game.position import Position
from ddz_core.plays.legal import legal_moves
from ddz_core.plays.rules import Rules


def rules_note(position: Position) -> Message | None:
    """A warning, if the rules are `house` and a hand holds a play that `standard` judges otherwise."""
    standard = _standard_if_house(position.rules)
    if standard is None:
        return None
    for hand in position.hands:
        ours, theirs = (legal_moves(hand, rules=rules) for rules in (position.rules, standard))
        if ours != theirs:
            differing = set(ours).symmetric_difference(theirs)
            play = next(play for play in theirs + ours if play in differing)
            reason = AnalysisReason.ONLY_UNDER_STANDARD if play in theirs else AnalysisReason.ONLY_UNDER_HOUSE
            return reason(play=play)
    return None


@cache
def _standard_if_house(rules: Rules) -> Rules | None:
    house, standard = (Rules.named(name).without(*rules.banned) for name in ("house", "standard"))
    return standard if rules == house else None
