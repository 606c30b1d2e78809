"""The warning for a position whose answer may depend on the default rules."""

from ddz._policy.rule_choice import other_rules
from ddz.analysis._errors import AnalysisReason
from ddz_core.base.errors import Message
from ddz_core.game.position import Position
from ddz_core.plays.legal import legal_moves
from ddz_core.plays.rules import Rules


def rules_note(position: Position) -> Message | None:
    """A warning, if the rules are `house` and a hand holds a play that `standard` judges otherwise."""
    standard = other_rules(position.rules)
    if standard is None or position.rules.plane_kickers != Rules.named("house").plane_kickers:
        return None
    for hand in position.hands:
        ours, theirs = (legal_moves(hand, rules=rules) for rules in (position.rules, standard))
        if ours != theirs:
            differing = set(ours).symmetric_difference(theirs)
            play = next(play for play in theirs + ours if play in differing)
            reason = AnalysisReason.ONLY_UNDER_STANDARD if play in theirs else AnalysisReason.ONLY_UNDER_HOUSE
            return reason(play=play)
    return None
