"""Several moves in one text."""

import re

# A comma inside brackets parts the cards of one play.
_BETWEEN = re.compile(r"[\[【][^][【】]{0,200}[]】]|([,，;；\n\r\t|→]|-{1,3}>)")


def split_moves(text: str) -> list[str]:
    """The text between commas, semicolons, arrows and line ends, wherever there is any."""
    cuts = [0, *(at for found in _BETWEEN.finditer(text) if found[1] for at in found.span()), len(text)]
    parts = (text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [part for part in parts if part]


def split_words(text: str) -> list[str]:
    """Also at the marks that may just as well part the cards of one play, such as spaces."""
    return [word for word in re.split(r"[\s,，;；、/|]+", text) if word]
