"""The errors that bad input raises, and the data that they carry. They are public, as `ddz.DdzError` and so on.

Each layer lists its reasons in its module of errors, in subclasses of Reason, with their English templates. Those of
plain arguments are here. No code reads a message: it looks at `reason` and `values`.

Only the reasons in docs/reference/errors.md are kept for good, with the values listed there. Any other may change: a
pickle that has one that is gone opens with the reason "other", and its text.
"""

from collections.abc import Callable, Iterator, Mapping
from enum import EnumType, StrEnum
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self, TypeVar

from ddz_core.base.enums import LETTERS, Rank
from ddz_core.base.pickling import reduced

MAX_QUOTED = 60


class _ReasonType(EnumType):
    """Makes a member of each `NAME = value, template` in the body of a class.

    EnumType would do the same, but it takes ten times as long over a member, and `import ddz` makes two hundred.
    """

    _reasons: dict[str, Any]

    @classmethod
    def __prepare__(cls, name: str, bases: tuple[type, ...]) -> Any:  # type: ignore[override]
        return {}

    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        declared = {key: body.pop(key) for key in list(body) if key.isupper()}
        rest = super().__prepare__(name, bases)
        rest.update(body)
        enum: Any = super().__new__(cls, name, bases, rest)
        enum._reasons = reasons = {}
        for key, (value, template) in declared.items():
            reasons[key] = member = str.__new__(enum, value)
            member._name_, member._value_, member.template = key, value, template
            type.__setattr__(enum, key, member)
        return enum

    @property
    def __members__(cls) -> MappingProxyType[str, Any]:
        return MappingProxyType(cls._reasons)

    def __iter__(cls) -> Iterator[Any]:
        return iter(cls._reasons.values())

    def __len__(cls) -> int:
        return len(cls._reasons)

    def __contains__(cls, value: object) -> bool:
        return value in cls._reasons.values()


class Reason(StrEnum, metaclass=_ReasonType):
    """Why input was refused. Compare it with text: `error.reason == "not_held"`."""

    __module__ = "ddz"

    template: str
    """The English message, for `str.format` with the values. `{text:quoted}` quotes someone's text.

    It is not public.
    """

    if TYPE_CHECKING:

        def __new__(cls, value: str, template: str) -> Self: ...

    def __call__(self, /, **values: object) -> "Message":
        """Not public."""
        return Message(self, values)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return reduced("Reason", self.value)


def loaded_reasons(cls: type[Reason] = Reason) -> Iterator[Reason]:
    """Those of the modules that have been imported."""
    yield from cls
    for subclass in cls.__subclasses__():
        yield from loaded_reasons(subclass)


class Message:
    """A reason with the values that it names.

    A value may be another Message, or a Reason that needs no values. A tuple is a list of values.
    """

    __slots__ = ("reason", "values")

    def __init__(self, reason: Reason, values: Mapping[str, Any]) -> None:
        self.reason = reason
        self.values = values

    def render(self, template_of: Callable[[Reason], str], shown: Callable[[Reason, str, Any], Any]) -> str:
        """With the templates of some language. `shown` gets each value, with its name, and may put another for it."""

        def field(name: str, value: object) -> object:
            value = shown(self.reason, name, value() if isinstance(value, Reason) else value)
            if isinstance(value, Message):
                return value.render(template_of, shown)
            if isinstance(value, tuple):
                return ", ".join(str(field(name, item)) for item in value)
            if isinstance(value, Rank):
                return LETTERS[value]
            return _Text(value) if isinstance(value, str) else value

        return template_of(self.reason).format_map({name: field(name, value) for name, value in self.values.items()})

    def __str__(self) -> str:
        return self.render(lambda reason: reason.template, lambda _reason, _name, value: value)

    def __repr__(self) -> str:
        return f"<ddz message {self.reason.value}: {self}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Message):
            return NotImplemented
        return self.reason is other.reason and self.values == other.values

    def __hash__(self) -> int:
        return hash((self.reason, frozenset(self.values)))

    def __reduce__(self) -> tuple[Any, ...]:
        """With the text, for a release that doesn't know the reason."""
        return reduced("Message", self.reason.value, dict(self.values), str(self))


class _Text(str):
    def __format__(self, spec: str) -> str:
        return quoted(self) if spec == "quoted" else super().__format__(spec)


def quoted(text: str) -> str:
    """Someone's text as a message shows it: on one line, and cut if it is long."""
    return repr(str(text) if len(text) <= MAX_QUOTED else text[: MAX_QUOTED - 3] + "...")


def printable(text: str) -> str:
    """Someone's text on one line, with nothing in it that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)


class GeneralReason(Reason):
    OTHER = "other", "{text}"


class DdzError(ValueError):
    """The base of every error that bad input raises, but for a wrong type's `TypeError`.

    `reason` says why, and `values` has what the message names; each value is an attribute too. An error that was
    made from plain text has the reason "other".
    """

    __module__ = "ddz"

    def __init__(self, *args: object) -> None:
        if len(args) == 1 and isinstance(args[0], Message):
            super().__init__(str(args[0]))
            self.message = args[0]
        else:
            super().__init__(*args)

    @cached_property
    def message(self) -> Message:
        """Not public: use `reason`, `values` and `str`."""
        return GeneralReason.OTHER(text=str(self))

    @property
    def reason(self) -> Reason:
        return self._chain()[-1].reason

    @property
    def values(self) -> dict[str, Any]:
        """Those of the reason, and those that say where it was found, such as `row`."""
        return {name: value for each in self._chain() for name, value in each.values.items() if name != "cause"}

    def _chain(self) -> list[Message]:
        chain = [self.message]
        while isinstance(cause := chain[-1].values.get("cause"), Message):
            chain.append(cause)
        return chain

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and name in (values := self.values):
            return values[name]
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def within(self, place: Reason, /, **values: object) -> Self:
        """Not public. The same error, which also says where it was found: `place` has the field `cause`."""
        message = place(cause=self.message, **values)
        error = rebuilt(type(self), (str(message),), message)
        vars(error).update(self._extras())
        return error

    def _extras(self) -> dict[str, Any]:
        """Its notes, and any attributes that it was given."""
        extras = {name: value for name, value in vars(self).items() if name != "message"}
        if "__notes__" in extras:
            extras["__notes__"] = list(extras["__notes__"])
        return extras

    def __reduce__(self) -> tuple[Any, ...]:
        return *reduced("DdzError", type(self), self.args, self.message), self._extras()


_Error = TypeVar("_Error", bound=DdzError)


def rebuilt(cls: type[_Error], args: tuple[object, ...], message: Message) -> _Error:
    """An error made without its constructor, which a subclass may have changed."""
    error = cls.__new__(cls, *args)
    error.message = message
    return error


def type_error(message: Message) -> TypeError:
    """A plain TypeError, in which `message_of` finds the message."""
    error = TypeError(str(message))
    vars(error)["message"] = message
    return error


def message_of(error: BaseException) -> Message:
    """Of any exception. One that isn't ours has the reason "other"."""
    message = getattr(error, "message", None)
    return message if isinstance(message, Message) else GeneralReason.OTHER(text=str(error))


class NotationError(DdzError):
    """Text that can't be read as cards."""

    __module__ = "ddz"


class IllegalPlayError(DdzError):
    """Cards that are no play under the rules, or a play that can't be made now."""

    __module__ = "ddz"


class PositionError(DdzError):
    """A position, a deal or a view that can't be."""

    __module__ = "ddz"


class RecordError(DdzError):
    """A game record that is damaged, or from a later release."""

    __module__ = "ddz"


class ArgumentError(DdzError):
    """Any other bad value: an unknown rule set, a count or an id out of range, a bad array."""

    __module__ = "ddz"


class ArgumentReason(Reason):
    """Why a plain argument is refused."""

    # `subject` is a Subject, and `wanted` a Wanted.
    WRONG_TYPE = "wrong_type", "{subject} must be {wanted}, not {given}"
    OUT_OF_RANGE = "out_of_range", "{subject} must be from {low} to {high}, not {given}"
    NOT_A_CHOICE = "not_a_choice", "{subject} must be one of {choices}; not {given:quoted}"
    HUGE_NUMBER = "huge_number", "a huge number"
    WRONG_SHAPE = "wrong_shape", "{argument} must have the shape {wanted}, not [{shape}]"

    # Places.
    AT_ITEM = "at_item", "{argument}[{index}]: {cause}"
    AT_ARRAY_ROW = "at_array_row", "row {row}: {cause}"


class Subject(Reason):
    """What a message is about."""

    ARGUMENT = "subject_argument", "{argument}"
    ITEM = "subject_item", "{argument}[{index}]"
    SEAT = "subject_seat", "{argument}, a seat,"
    RANK = "subject_rank", "a rank"
    COUNT = "subject_count", "the count of {rank}"
    CARD_ID = "subject_card_id", "a card id"
    CARD_IDS = "subject_card_ids", "card ids"
    BID = "subject_bid", "a bid"
    PRESET = "subject_preset", "the name of a rule set"
    BANNED_KIND = "subject_banned_kind", "a banned kind"


class Wanted(Reason):
    """What an argument must be."""

    INTEGER = "wanted_integer", "an integer"
    BOOL = "wanted_bool", "True or False"
    STRING = "wanted_string", "a string"
    TEXT = "wanted_text", "text"
    LIST = "wanted_list", "a list"
    INTEGER_LIST = "wanted_integer_list", "a list of integers"
    INTEGER_SEQUENCE = "wanted_integer_sequence", "a sequence of integers"
    CARDS = "wanted_cards", "text, a Hand or a Play"
    KINDS = "wanted_kinds", "a collection of kinds"
    RULES = "wanted_rules", "a Rules or the name of a preset"
    VIEW = "wanted_view", "a View"


class ArrayReason(Reason):
    """Why an array is refused."""

    RAGGED = "ragged_array", "{argument} is not a rectangular array: {detail}"
    NOT_INTEGERS = "not_integers", "{argument} must be an array of integers, not of {dtype}"
    NOT_NUMBERS = "not_numbers", "{argument} must be an array of real numbers, not of {dtype}"
    NEGATIVE = "negative_entry", "{subject} is negative"
    TOO_LARGE = "entry_too_large", "{subject} is far too large"
    ONE_OR_EACH = "not_one_or_each", "{argument} must be one number or {rows}, not of shape [{shape}]"

    # Shapes that are wanted.
    HAND_A_ROW = "wanted_hand_a_row", "[N, 15], a hand a row"
    ID_A_ROW = "wanted_id_a_row", "[N], an id a row"
    POSITION_A_ROW = "wanted_position_a_row", "[N, 2, 15] or [N, 3, 15]"


class WeightsReason(Reason):
    """Why a file of weights is refused."""

    UNREADABLE = "weights_unreadable", "the weights in {path} can't be read ({why}); install ddz again"
    FORMAT = "weights_format", "the weights in {path} are not in the format of this release; install ddz again"
    ARCHITECTURE = "weights_architecture", "the weights in {path} are for another network; install ddz again"
    TOO_SHORT = "weights_too_short", "the weights in {path} are too short; install ddz again"
    TOO_LONG = "weights_too_long", "the weights in {path} are too long; install ddz again"
    CHECKSUM = "weights_checksum", "the weights in {path} don't match their checksum; install ddz again"
