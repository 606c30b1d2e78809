"""Many plays on a terminal."""

from collections.abc import Sequence
from itertools import groupby

import ddz
from ddz._i18n.language import Language
from ddz.cli.terminal.layout import folded


def by_kind(plays: Sequence[ddz.Play], language: Language, columns: int) -> list[str]:
    """Lines that list the plays of each kind beside its name."""
    margin = max((len(play.kind) for play in plays), default=0) + 2
    between, room = language.say("between plays"), max(columns - margin, 21)
    return [
        ("" if number else kind).ljust(margin) + line
        for kind, group in groupby(plays, lambda play: play.kind)
        for number, line in enumerate(folded(map(language.cards, group), between, room))
    ]
