"""What players call the kinds of play in other languages. A name may cover several kinds."""

import re

from ddz_core.base.enums import Kind

# By language, names in small letters with commas between them, and the kinds that they cover.
NAMES: dict[str, dict[str, tuple[Kind, ...]]] = {
    "zh": {
        "单张, 单牌": (Kind.SINGLE,),
        "对子, 对牌, 一对": (Kind.PAIR,),
        "三张, 三条, 三不带": (Kind.TRIPLE,),
        "三带一, 三带单": (Kind.TRIPLE_SINGLE,),
        "三带二, 三带对, 三带一对": (Kind.TRIPLE_PAIR,),
        "三带": (Kind.TRIPLE_SINGLE, Kind.TRIPLE_PAIR),
        "顺子, 单顺": (Kind.STRAIGHT,),
        "连对, 双顺": (Kind.PAIR_CHAIN,),
        "三顺, 飞机不带, 飞机不带翅膀": (Kind.PLANE,),
        "飞机带单, 飞机带单牌": (Kind.PLANE_SINGLES,),
        "飞机带对, 飞机带对子": (Kind.PLANE_PAIRS,),
        "飞机带翅膀": (Kind.PLANE_SINGLES, Kind.PLANE_PAIRS),
        "飞机": (Kind.PLANE, Kind.PLANE_SINGLES, Kind.PLANE_PAIRS),
        "四带二单, 四带二张": (Kind.FOUR_SINGLES,),
        "四带二对": (Kind.FOUR_PAIRS,),
        "四带二": (Kind.FOUR_SINGLES, Kind.FOUR_PAIRS),
        "炸弹": (Kind.BOMB,),
        "王炸, 火箭": (Kind.ROCKET,),
    },
    "ru": {
        "одиночная карта, одиночная, одиночка, одна карта, соло": (Kind.SINGLE,),
        "пара, пары": (Kind.PAIR,),
        "тройка, тройки, трио, триплет, сет": (Kind.TRIPLE,),
        "тройка с картой, тройка с одной, тройка с одиночной, тройка с одной картой": (Kind.TRIPLE_SINGLE,),
        "тройка с парой, тройки с парой, фулл-хаус, фулл хаус, фул-хаус": (Kind.TRIPLE_PAIR,),
        "тройка с прицепом, тройка с кикером": (Kind.TRIPLE_SINGLE, Kind.TRIPLE_PAIR),
        "стрит, стриты, стрейт, ряд, последовательность": (Kind.STRAIGHT,),
        "цепочка пар, ряд пар, последовательность пар, парный стрит": (Kind.PAIR_CHAIN,),
        "самолет без крыльев, цепочка троек, ряд троек, последовательность троек": (Kind.PLANE,),
        "самолет с картами, самолет с одиночными": (Kind.PLANE_SINGLES,),
        "самолет с парами": (Kind.PLANE_PAIRS,),
        "самолет с крыльями": (Kind.PLANE_SINGLES, Kind.PLANE_PAIRS),
        "самолет, самолеты": (Kind.PLANE, Kind.PLANE_SINGLES, Kind.PLANE_PAIRS),
        "каре с картами, каре с двумя картами, четверка с картами, четверка с двумя картами": (Kind.FOUR_SINGLES,),
        "каре с парами, каре с двумя парами, четверка с парами, четверка с двумя парами": (Kind.FOUR_PAIRS,),
        "каре с прицепом, каре с кикерами, четверка с прицепом, четверка с двумя": (Kind.FOUR_SINGLES, Kind.FOUR_PAIRS),
        "бомба, бомбы": (Kind.BOMB,),
        "ракета, ракеты": (Kind.ROCKET,),
    },
}

# Digits, traditional characters, ё and underscores, as NAMES spells them.
_OTHER_SPELLINGS = str.maketrans("1234两兩帶單張對條順雙連飛機彈ё_", "一二三四二二带单张对条顺双连飞机弹е ")

_KINDS = {name: kinds for table in NAMES.values() for names, kinds in table.items() for name in names.split(", ")}
_MOST_WORDS = max(len(name.split()) for name in _KINDS)


def kinds_named(name: str) -> tuple[Kind, ...]:
    """The kinds that a name covers; none if it isn't in the table."""
    return _KINDS.get(" ".join(name.lower().translate(_OTHER_SPELLINGS).split()), ())


def split_names(text: str) -> list[str]:
    """The names in a list with commas or spaces between them. A name of several words stays whole."""
    names = []
    for part in re.split("[,;/，、；]", text.lower()):
        words = part.split()
        while words:
            longest = min(len(words), _MOST_WORDS)
            size = next((size for size in range(longest, 1, -1) if kinds_named(" ".join(words[:size]))), 1)
            names.append(" ".join(words[:size]))
            del words[:size]
    return names
