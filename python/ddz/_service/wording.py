"""Messages as JSON, in a client's language. A page also gets them in parts, so that it can draw the cards."""

from collections.abc import Iterable

from ddz._i18n import LANGUAGES
from ddz._i18n.language import Language
from ddz._i18n.page import PageLanguage, preferred
from ddz._shapes.analysis import CardsPart, Part, SeatPart, SentenceJson, Wordings
from ddz._shapes.declaring import ABSENT, Absent, copied, shape
from ddz.analysis._errors import player
from ddz_core.base.enums import Rank
from ddz_core.base.errors import Message, Reason
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play

EVERY_LANGUAGE = "mul"  # ISO 639's code for several

_SEATS = ("seat", "turn", "landlord", "last_by")  # the values of a message that are seats
_MARK = "\0"


@shape
class MessageJson:
    """A reason for a program, and its message for a person."""

    reason: str
    message: str
    wordings: Wordings = ABSENT


class Wording:
    """`accepted` is a language's code, or a list as Accept-Language has it."""

    def __init__(self, accepted: str) -> None:
        self._language = PageLanguage(preferred(accepted), is_settled=True)
        self._wants_every_language = EVERY_LANGUAGE in accepted.replace(" ", "").split(",")

    def message(self, message: Message) -> MessageJson:
        text = self._language.message(message)
        return MessageJson(reason=message.reason, message=text, wordings=self._wordings(message, {}))

    def messages(self, messages: Iterable[Message]) -> list[MessageJson]:
        return list(map(self.message, messages))

    def sentence(self, message: Message, position: Position | None = None) -> SentenceJson:
        """Of an explanation of a move in that position. An idea names no seat, and needs none."""
        seats = {} if position is None else {player(position, seat).reason: seat for seat in range(len(position.hands))}
        plays = _Parts(self._language, only_plays=True).of(message)
        return copied(
            SentenceJson,
            SentenceJson.of(message, position),
            message=self._language.message(message),
            parts=[part.cards if isinstance(part, CardsPart) else part for part in plays],
            wordings=self._wordings(message, seats),
        )

    def _wordings(self, message: Message, seats: dict[Reason, int]) -> dict[str, list[Part]] | Absent:
        if not self._wants_every_language:
            return ABSENT
        parts = {code: _Parts(PageLanguage(code, is_settled=True), seats).of(message) for code in LANGUAGES}
        return {code: [part for part in each if part != ""] for code, each in parts.items()}


class _Slot:
    """Stands in a message's text for a part. It is no string, which a language would spell in its own way."""

    def __init__(self, index: int) -> None:
        self._index = index

    def __str__(self) -> str:
        return f"{_MARK}{self._index}{_MARK}"

    def __format__(self, _spec: str) -> str:
        return str(self)


class _Parts:
    """Cuts a message into words and other parts, in turn. `seats` are by the reasons that name the players."""

    def __init__(self, language: Language, seats: dict[Reason, int] | None = None, *, only_plays: bool = False) -> None:
        self._language, self._seats, self._only_plays = language, seats or {}, only_plays
        self._found: list[Part] = []

    def of(self, message: Message) -> list[Part]:
        pieces = self._language.message(message, shown=self._shown).split(_MARK)
        return [self._found[int(piece)] if at % 2 else piece for at, piece in enumerate(pieces)]

    def _shown(self, name: str, value: object) -> object:
        if (part := self._part_for(name, value)) is not None:
            self._found.append(part)
            return _Slot(len(self._found) - 1)
        return value.replace(_MARK, "\\x00") if type(value) is str else value

    def _part_for(self, name: str, value: object) -> Part | None:
        if isinstance(value, Play):
            return None if value == PASS else CardsPart(cards=value)
        if self._only_plays:
            return None
        if isinstance(value, Hand | Rank):
            return CardsPart(cards=Hand(value))
        if isinstance(value, Message) and value.reason in self._seats:
            return SeatPart(seat=self._seats[value.reason], role=self._language.message(value))
        return SeatPart(seat=value) if name in _SEATS and type(value) is int else None
