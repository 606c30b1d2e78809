"""The errors that bad input raises. They are public, as `ddz.DdzError` and so on."""


class DdzError(ValueError):
    """The base of every error that bad input raises, but for a wrong type's `TypeError`."""

    __module__ = "ddz"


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
