"""Someone's text, made safe to show."""


def printable(text: str) -> str:
    """Someone's text on one line, with nothing in it that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)
