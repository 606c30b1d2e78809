"""How people spell bids. A new spelling is an entry here. Those of the pass are with the cards'."""

import unicodedata

MAX_LENGTH = 100

_POINTS = {1: "1 一", 2: "2 二 两 兩", 3: "3 三"}
_WITH_POINTS = "bid{} {}分 叫{}分 我叫{}分 ставка{} заявка{} ставлю{} {}очко {}очка"

# In small letters, without spaces.
_SPELLINGS = {
    **{
        f"bid {points}": " ".join(_WITH_POINTS.replace("{}", numeral) for numeral in numerals.split())
        for points, numerals in _POINTS.items()
    },
    "call": "call 叫地主 叫 我叫 вызов вызываю вызвать заявка заявляю заявить беру",
    "rob": "rob 抢地主 搶地主 抢 搶 我抢 我搶 перехват перехватываю перехватить перебиваю перебить",
    "double": "double 加倍 удвоение удваиваю удвоить дубль",
    "super double": (
        "superdouble super-double super_double 超级加倍 超級加倍 超加 "
        "суперудвоение супер-удвоение супердубль супер-дубль учетверение учетверяю учетверить"
    ),
}
BIDS = {spelling: bid for bid, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_IGNORED = str.maketrans("", "", "\ufeff\u200b'\"`‘’“”„«»「」『』")


def bid_named(text: str) -> str | None:
    """The bid as we print it, or None. Width, letter case, spaces, quotes and a closing stop don't matter."""
    if len(text) > MAX_LENGTH:
        return None
    plain = "".join(unicodedata.normalize("NFKC", text).lower().translate(_IGNORED).split())
    return BIDS.get(plain.rstrip(".。!"))
