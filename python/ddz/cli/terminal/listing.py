"""Many plays on a terminal, and the rules for them."""

from collections.abc import Sequence
from itertools import groupby

import ddz
from ddz._formats.rule_names import KICKER_SWITCHES
from ddz._i18n.language import Language
from ddz.cli.terminal.layout import aligned, folded, padded, width

BANNABLE = tuple(kind for kind in ddz.Kind if kind not in (ddz.Kind.SINGLE, ddz.Kind.PASS))

# A play of each kind, under every rule set.
_EXAMPLES = "7 77 777 777+4 777+44 56789 556677 777888 777888+34 777888+3344 7777+34 7777+3344 7777 BR"


def by_kind(plays: Sequence[ddz.Play], language: Language, columns: int) -> list[str]:
    """Lines that list the plays of each kind beside its name."""
    margin = max((width(language.kind(kind)) for kind in {play.kind for play in plays}), default=0) + 2
    room = max(columns - margin, 21)
    return [
        padded("" if number else language.kind(kind), margin) + line
        for kind, group in groupby(plays, lambda play: play.kind)
        for number, line in enumerate(folded(map(language.cards, group), language.between_plays, room))
    ]


def rules_lines(rules: ddz.Rules, language: Language) -> list[str]:
    """What beats what, an example of each kind, and the switches for kickers."""
    kinds = [
        [f"  {language.kind(play.kind)}", language.say("banned") if play.kind in rules.banned else language.cards(play)]
        for play in map(ddz.classify, _EXAMPLES.split())
    ]
    return [
        language.say("Rules: {rules}", rules=language.rules(rules)),
        language.say(
            "A play beats one of the same kind and length, of a lower rank. A bomb beats any other kind, and the rocket"
            " beats everything. The first to have no cards left wins, with their side."
        ),
        *aligned(kinds),
        *(language.switch((name, getattr(rules, name))) for name in KICKER_SWITCHES),
    ]
