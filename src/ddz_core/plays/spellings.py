"""How people spell cards, in capitals. A new spelling is an entry here."""

from collections.abc import Iterable

from ddz_core.base.enums import LETTERS, Kind


def _table(meanings: dict[str, str]) -> dict[str, str]:
    return {spelling: cards for cards, spellings in meanings.items() for spelling in spellings.split()}


def any_of(spellings: Iterable[str]) -> str:
    """A pattern that prefers the longest."""
    return "|".join(sorted(spellings, key=len, reverse=True))


PASSES = frozenset({"PASS", "P", "过", "過", "过牌", "不要", "要不起", "不出", "不叫", "不抢", "不搶", "不加倍", "ПАС"})

# Each spelling, and its cards in our letters.
RANKS = {
    **{letter: letter for letter in LETTERS[:-2]},
    **_table({"T": "10 1O 0 O", "J": "В ВАЛЕТ 勾 钩 鉤", "Q": "Д ДАМА 圈", "K": "К КОРОЛЬ 老K", "A": "Т ТУЗ 尖"}),
}
JOKER_COLOURS = _table({"B": "BLACK SMALL LITTLE ЧЕРНЫЙ ЧЁРНЫЙ МАЛЫЙ МЛАДШИЙ", "R": "RED BIG КРАСНЫЙ БОЛЬШОЙ СТАРШИЙ"})
JOKER_NOUNS = ("JOKER", "ДЖОКЕР")
JOKERS = {
    **_table({"B": "B X Y 小王 小鬼", "R": "R D Z 大王 大鬼"}),
    **{colour + noun: letter for colour, letter in JOKER_COLOURS.items() for noun in JOKER_NOUNS},
}
ROCKETS = _table(
    {"BR": "王炸 火箭 双王 雙王 大小王 双鬼 雙鬼 大小鬼 对王 對王 一对王 两王 两个王 ROCKET РАКЕТА РАКЕТУ"}
)
CARDS = RANKS | JOKERS | ROCKETS

COLOURLESS_JOKERS = (*JOKER_NOUNS, "W", "王", "鬼", "🃏")
# Jokers as whole words, in a list of single cards.
JOKER_WORDS = {"BJ": "B", "SJ": "B", "RJ": "R", "CJ": "R"}
BRACKETED_JOKERS = {"BWJ": "B", "CJ": "R"}  # OpenSpiel's, which stand among other cards

SUIT_LETTERS = "SHCD"
SUIT_NAMES = ("黑桃", "红桃", "紅桃", "红心", "紅心", "方片", "方块", "方塊", "梅花", "草花")
IGNORED = "♠♥♦♣♤♡♢♧\ufe0e\ufe0f\ufeff\u200b'\"`‘’“”„«»「」『』"

# Ranks as numbers. Most programs go on from the ace without a gap; DouZero has 17, 20 and 30.
NUMBERS = {2: "2", **dict(enumerate(LETTERS, start=3)), 20: "B", 30: "R"}

# Spoken Chinese. A numeral is a rank after a count or 带, at the ends of a run, and in a row of cards.
NUMERALS = dict(zip("二三四五六七八九十", "23456789T", strict=True))
_HOW_MANY = {"一": 1, "1": 1, "两": 2, "兩": 2, "二": 2, "2": 2, "三": 3, "3": 3, "四": 4, "4": 4}
COUNTS = {
    **{number + measure: count for number, count in _HOW_MANY.items() for measure in "个個张張条條"},
    **dict.fromkeys(["单", "單"], 1),
    **dict.fromkeys(["对", "對", "对儿", "一对", "一對", "一对儿", "1对", "俩"], 2),
    "仨": 3,
    "炸": 4,
}
SHORTEST_CHAIN = {1: 5, 2: 3, 3: 2}  # its ranks, by the cards of each
UP_TO = "到至~〜"
WITH = "带帶"

# For the cards after a kind's name: how many of each rank its body has, and the fewest cards in all.
SHAPES = {
    Kind.SINGLE: (1, 1),
    Kind.PAIR: (2, 2),
    Kind.TRIPLE: (3, 3),
    Kind.BOMB: (4, 4),
    Kind.TRIPLE_SINGLE: (3, 4),
    Kind.TRIPLE_PAIR: (3, 5),
    Kind.STRAIGHT: (1, 5),
    Kind.PAIR_CHAIN: (2, 6),
    Kind.PLANE: (3, 6),
    Kind.PLANE_SINGLES: (3, 8),
    Kind.PLANE_PAIRS: (3, 10),
    Kind.FOUR_SINGLES: (4, 6),
    Kind.FOUR_PAIRS: (4, 8),
}
