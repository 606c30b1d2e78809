"""The look of a game on a terminal: rows of cards, and sentences that fit its width.

Colour only repeats what the words say, so nothing is lost without it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text

import ddz
from ddz._i18n.language import Language
from ddz.cli import streams
from ddz.cli.messages import spoken
from ddz.cli.terminal.layout import hanging, padded, width, wrapped

_MOST_MARGIN = 16  # columns for a row's labels
_FRAME = "┌┬┐└┴┘─│"
_PLAIN_FRAME = "++++++-|"
_CARD_STYLES = {ddz.Rank.RED_JOKER: "bold red", ddz.Rank.BLACK_JOKER: "bold blue"}

GOOD, BAD, DOUBTFUL = "bold green", "bold red", "bold yellow"


class Screen:
    def __init__(self) -> None:
        self._console = Console(highlight=False, markup=False, emoji=False)

    @property
    def language(self) -> Language:
        return spoken()

    def say(self, text: str, /, *, style: str = "", **fields: object) -> None:
        self.write(self.language.say(text, **fields), style)

    def write(self, text: str = "", style: str = "") -> None:
        console = self._console
        if self.language.code == "zh":  # Rich would break it only at spaces
            text = "\n".join(part for line in text.split("\n") for part in wrapped(line, console.width))
        for line in Text(text, style).wrap(console, console.width):
            line.rstrip()
            console.print(line, soft_wrap=True)

    def listing(self, text: str) -> None:
        """A sentence that lists plays. It folds between them."""
        for line in hanging(text, self.columns):
            self.write(line)

    def cards(self, cards: ddz.Hand | ddz.Play, *labels: str, stress: bool = False) -> None:
        """A row of cards, with up to three labels to its left. It folds where the terminal is too narrow."""
        # In the order of its text, so that a play's body comes before its kickers.
        ranks = [rank for letter in str(cards).replace("+", "") for rank in ddz.Hand(letter)]
        faces = [self._face(rank) for rank in ranks]
        self._labelled([line for row in self._rows(faces) for line in self._framed(row)], labels, stress)

    def tally(self, cards: ddz.Hand, *labels: str) -> None:
        """The ranks among some cards, and under each how many there are."""
        counts = Counter(cards)
        numbers = iter(counts.values())
        lines = []
        for row in self._rows([self._face(rank) for rank in counts]):
            lines.append(Text.assemble(*(part for face in row for part in (" ", face))))
            lines.append(Text("".join(" " + padded(str(next(numbers)), width(face)) for face, _ in row)))
        self._labelled(lines, labels)

    def entry(self, label: str, text: str) -> None:
        """Text in the place of a row of cards."""
        self._labelled(Text(text).wrap(self._console, max(self.columns - self._margin, 10)), [label])

    @property
    def columns(self) -> int:
        return self._console.width

    @property
    def _margin(self) -> int:
        """It leaves room in 80 columns for 20 cards, with both jokers."""
        jokers = sum(width(self._face(rank)[0]) + 1 for rank in _CARD_STYLES)
        return min(_MOST_MARGIN, 80 - 18 * 3 - jokers - 1)

    def _face(self, rank: ddz.Rank) -> tuple[str, str]:
        return padded(self.language.face(rank), 2), _CARD_STYLES.get(rank, "bold")

    def _rows(self, faces: list[tuple[str, str]]) -> list[list[tuple[str, str]]]:
        rows: list[list[tuple[str, str]]] = [[]]
        for face in faces:
            if rows[-1] and self._margin + sum(width(each) + 1 for each, _ in [*rows[-1], face]) + 1 > self.columns:
                rows.append([])
            rows[-1].append(face)
        return rows

    def _labelled(self, lines: Iterable[Text], labels: Sequence[str], stress: bool = False) -> None:
        for number, line in enumerate(lines):
            label = labels[number] if number < len(labels) else ""
            text = Text.assemble((padded(label, self._margin), "bold" if stress else ""), line)
            text.rstrip()
            self._console.print(text, soft_wrap=True)

    def _framed(self, faces: list[tuple[str, str]]) -> list[Text]:
        if not faces:
            return [Text(), Text(), Text()]
        frame = _FRAME if streams.had_frames else _PLAIN_FRAME
        top, bottom, dash, bar = frame[:3], frame[3:6], frame[6], frame[7]

        def edge(left: str, joint: str, right: str) -> Text:
            return Text(left + joint.join(dash * width(face) for face, _ in faces) + right)

        middle = Text.assemble(bar, *(part for face in faces for part in (face, bar)))
        return [edge(*top), middle, edge(*bottom)]
