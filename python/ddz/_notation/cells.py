"""What the value of a field says: cards, several hands, a seat's number, or rules."""

import json
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from ddz._notation.errors import CellReason
from ddz._notation.tokens import card_count
from ddz._notation.vocabulary import NOTHING, PRESET_OF_NAME, compact
from ddz._storage.rule_names import GAME_SWITCHES, KICKER_SWITCHES
from ddz_core.base.enums import LETTERS
from ddz_core.base.errors import ArgumentError, DdzError, NotationError, message_of
from ddz_core.plays.card_numbers import numbers_in
from ddz_core.plays.kind_names import split_names
from ddz_core.plays.notation import MAX_LENGTH
from ddz_core.plays.rules import Rules

# Most rows are in our letters, which need none of the checks here.
OUR_HAND = re.compile(f"[{LETTERS}]+")
OUR_HANDS = re.compile(f"[{LETTERS} ]+")

# A space doesn't end a hand inside brackets or quotes, after a comma, in a joker's name or in "3 to 7". A run of
# spaces is tried only from its start, or a long one would take quadratic time.
_SPACED_HAND = re.compile(
    r"""(?:\[[^][]*\]|"[^"]*"|[,，、]\s*|(?<!\s)\s++(?:to\s++|(?=joker|джокер))|\S)+""", re.IGNORECASE
)
_VERSUS = re.compile(r"(?<=\s)(?:vs?\.?|против)(?=\s)", re.IGNORECASE)
_LEVEL_OR_CARDS = re.compile(r"(\d{1,3})[，、]\s*([^，、,\s]+)")

# What spreadsheets make of cards that are all digits.
_SPOILED = {
    re.compile(r"\d+([.,]\d+)?E\+?\d+", re.IGNORECASE): CellReason.ROUNDED,
    re.compile(r"\d{15}0+"): CellReason.CUT_TO_15,
    re.compile(r"\d\d?([-/.])\d\d?\1(19|20)\d\d|(19|20)\d\d([-/])\d\d?\4\d\d?|\d\d?-[A-Z][a-z]{2}"): CellReason.DATE,
}
# A number as pandas writes it in a column with gaps, and the formula that keeps digits as text.
_WRAPPED = re.compile(r'(\d+)\.0|="(.*)"')
_SEAT = re.compile(r"""(?:'|=")?\s*\+?(\d{1,9}(?:[.,]\d{1,20})?(?:E[-+]?\d{1,2})?)"?""", re.IGNORECASE)


def cards_of(value: object) -> str:
    """A cell as text for the reader of cards."""
    if isinstance(value, str) and OUR_HAND.fullmatch(value):
        return value
    if isinstance(value, list):
        items = [int(item) if isinstance(item, float) and item.is_integer() else item for item in value]
        return json.dumps(items, ensure_ascii=False)
    text = str(value).strip()
    if text[:1].isdigit():
        for form, reason in _SPOILED.items():
            if form.fullmatch(text):
                raise NotationError(reason(text=text[:60]))
    wrapped = _WRAPPED.fullmatch(text)
    return wrapped[1] or wrapped[2] if wrapped else text


def split_hands(text: str) -> list[str]:
    if OUR_HANDS.fullmatch(text):
        return text.split()
    if "/" in text or "／" in text:
        return re.split("[/／]", text)
    if len(hands := _VERSUS.split(text)) > 1:
        return hands
    if "\t" in text.strip():
        return re.split(r"\t+", text.strip())
    hands = _SPACED_HAND.findall(text)
    # In "7,334 55", the 7 is more likely a cell of a table without a header than a card.
    for hand in hands if len(hands) > 1 and "," in text else ():
        items = hand.split(",")
        if len(items) > 1 and not hand.startswith("[") and not numbers_in(hand) and any(map(is_several_cards, items)):
            raise NotationError(CellReason.CARDS_OR_CELLS(text=hand))
    if len(hands) > 1 and (level := _LEVEL_OR_CARDS.fullmatch(hands[0])) and is_several_cards(level[2]):
        raise NotationError(CellReason.CARD_OR_LEVEL(number=level[1], text=hands[0]))
    return hands


def is_hands(text: str) -> bool:
    """Whether the text is two or three hands."""
    try:
        hands = split_hands(text) if len(text) <= 4 * MAX_LENGTH else []
    except DdzError:
        return False
    return 2 <= len(hands) <= 3 and all(map(card_count, hands))


def is_several_cards(text: str) -> bool:
    return (card_count(text) or 0) > 1


def seat_number(value: object) -> int | None:
    """A whole number, in any form that a spreadsheet gives it."""
    if type(value) is int and 0 <= value <= 2:
        return value
    written = _SEAT.fullmatch(unicodedata.normalize("NFKC", str(value)))
    if not written:
        return None
    number = Decimal(written[1].replace(",", "."))
    return int(number) if number == int(number) else None


def is_nothing(value: object) -> bool:
    return value == [] or value is False or (isinstance(value, str) and value.lower() in NOTHING)


def both_bans(first: str, second: str) -> str:
    """The value for a ban that is named after another. A "none" lifts those before it."""
    return second if is_nothing(first) or is_nothing(second) else f"{first}, {second}"


def rules_of(default: Rules, name: object = None, ban: object = None, switches: object = None) -> Rules:
    """Each of the three values takes the place of its part of `default`. A game's record has all in `name`."""
    if isinstance(name, dict):
        switches = {key: value for key, value in name.items() if key != "banned"}
        ban, name = name.get("banned", []) if ban is None else ban, "custom"
    if isinstance(ban, list):
        ban = ",".join(map(str, ban))
    if name == "custom" and switches is not None:
        name = "house"
    rules = _named_rules(default, None if name is None else str(name), None if ban is None else str(ban))
    return rules if switches is None else _with_switches(rules, switches)


@lru_cache(maxsize=64)
def _named_rules(default: Rules, name: str | None, ban: str | None) -> Rules:
    preset = default.replace(banned=()) if name is None else Rules.named(PRESET_OF_NAME.get(compact(name), name))
    if ban is None:
        return preset.without(*default.banned)
    return preset if is_nothing(ban) else preset.without(*split_names(ban))


def _with_switches(rules: Rules, switches: object) -> Rules:
    """They are arguments of `Rules`, as a JSON object or as its text."""
    try:
        given = json.loads(switches) if isinstance(switches, str) else switches
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict) or not given.keys() <= {*KICKER_SWITCHES, *GAME_SWITCHES}:
        raise ArgumentError(CellReason.BAD_SWITCHES(switches=KICKER_SWITCHES))
    try:
        return rules.replace(**given)
    except TypeError as error:
        raise ArgumentError(message_of(error)) from None
