"""What the name of a column, a key or a label stands for."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from ddz._notation import vocabulary
from ddz._notation.players import LONGEST_LABEL, Key, player_named, roles_and_places
from ddz._notation.tokens import tokenise
from ddz._notation.vocabulary import PLACE_OF_MARK, Role, Tag, compact, grammar, tagged

_CAMEL_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
_OWN_SPELLING = re.compile(r"[#\ufeff\w\s-]+")
_WITH_ASIDE = re.compile(r"([^(（]+)[(（]([^)）]*)[)）]\W*")
_IDLE_ASIDE = re.compile(r"[\d\W]*(?:张|張|cards?|карты?|seat|optional|可选)?", re.IGNORECASE)

# Patterns over tags.
_CARDS_OF = grammar("HAND FILLER* PLAYER | PLAYER FILLER* HAND+")
_SPEAKS_OF_A_FIELD = grammar(
    "[VARIANT BAN] | NO .* KIND | KIND .* QUALIFIER | QUALIFIER .* KIND | PLAYER .* [HAND TURN FIRST "
    "UNSUPPORTED] | [HAND TURN FIRST].* PLAYER | ^[FILLER MARK]* [PLAYER TURN LAST KITTY RULES] "
    "[FILLER IS ASIDE MARK]*$ | ^[^WORD]* [TURN LAST KITTY RULES] [^WORD]*$"
)

_MISSPELT = {
    *("hands", "hand0", "hand1", "hand2", "landlord", "peasant", "farmer", "opponent"),
    *("turn", "tomove", "last", "lastby", "lastmove", "rules", "ban", "banned", "switches", "kitty"),
}
_LONG_NAMES = [name for name, field in vocabulary.FIELD_OF_NAME.items() if len(name) > 6 and field != "name"]
_OTHER_WORDS = frozenset({"list", "lost", "fast", "past", "east", "band", "bank", "bad", "bin", "can", "burn", "rand"})


class Meaning(NamedTuple):
    """That of the landlord is both a field and a player: the other columns decide."""

    field: str | None = None
    player: Key | None = None  # a role, or a hand's number, which is -1 for a plain "hand"
    is_own: bool = False  # whether it is the name that we write

    @property
    def role(self) -> Role | None:
        return self.player if isinstance(self.player, Role) else None

    @property
    def place(self) -> int | None:
        return self.player if isinstance(self.player, int) else None


UNKNOWN = Meaning()


def meaning_of(name: str) -> Meaning:
    return _meaning(name) if len(name) <= LONGEST_LABEL else UNKNOWN


@lru_cache(maxsize=2048)
def _meaning(name: str) -> Meaning:
    plain = compact(name)
    role = vocabulary.ROLE_OF_NAME.get(plain)
    is_own = _OWN_SPELLING.fullmatch(name) is not None
    if field := vocabulary.FIELD_OF_OWN_NAME.get(plain):
        return Meaning(field, role, is_own)
    if plain == "hand":
        return Meaning(player=-1, is_own=is_own)
    if hand := vocabulary.NUMBERED_HAND.fullmatch(plain):
        return Meaning(player=PLACE_OF_MARK[hand["mark"]], is_own=is_own and not hand["other"])
    if role or plain in vocabulary.FIELD_OF_NAME:
        return Meaning(vocabulary.FIELD_OF_NAME.get(plain), role)
    spaced = _CAMEL_HUMP.sub(" ", name)
    if plain in vocabulary.PLACE_OF_NAME or _CARDS_OF.fullmatch(tokenise(spaced).tags.strip(tagged("MARK :"))):
        return Meaning(player=next(iter(roles_and_places(player_named(spaced))), None))
    # Brackets may hold a count, or the name in another language. Anything else in them may change the meaning.
    if aside := _WITH_ASIDE.fullmatch(name):
        outer = _meaning(aside[1])._replace(is_own=False)
        if _IDLE_ASIDE.fullmatch(aside[2]) or _meaning(aside[2])._replace(is_own=False) == outer:
            return outer
    return UNKNOWN


def is_turn_or_move(name: str) -> bool:
    """Whether it is a name such as "first move", which may also head the answer."""
    return compact(name) in vocabulary.TURN_OR_MOVE


@lru_cache(maxsize=2048)
def is_nearly_known(name: str) -> bool:
    """Whether a name that we don't know is a slip for one of ours, or speaks of the same things in other words."""
    if (
        _SPEAKS_OF_A_FIELD.search(tags := tokenise(_CAMEL_HUMP.sub(" ", name[:LONGEST_LABEL])).tags)
        and Tag.RESULT not in tags
    ):
        return True
    return is_misspelt(name)


def is_misspelt(name: str) -> bool:
    """Whether a name that we don't know is a slip for one of ours."""
    return _is_near_a_name(compact(name[:LONGEST_LABEL]))


@lru_cache(maxsize=2048)
def _is_near_a_name(plain: str) -> bool:
    if plain not in _OTHER_WORDS and any(_is_a_slip(plain, known) for known in _MISSPELT):
        return True
    return len(plain) > 5 and bool(get_close_matches(plain, _LONG_NAMES, 1, 0.9))


def _is_a_slip(typed: str, word: str) -> bool:
    """Whether one letter is wrong, missing or added, or two have changed places."""
    same = next((at for at, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), min(len(typed), len(word)))
    typed, word = typed[same:], word[same:]
    is_swapped = typed[:2] == word[1::-1] and typed[2:] == word[2:]
    return same + len(typed) > 2 and (is_swapped or word[1:] in (typed, typed[1:]) or typed[1:] == word)
