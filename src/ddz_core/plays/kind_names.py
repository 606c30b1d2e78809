"""What players call the kinds of play in other languages. A name may cover several kinds."""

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
}

# Digits and traditional characters, as NAMES spells them.
_OTHER_SPELLINGS = str.maketrans("1234两兩帶單張對條順雙連飛機彈", "一二三四二二带单张对条顺双连飞机弹")

_KINDS = {name: kinds for table in NAMES.values() for names, kinds in table.items() for name in names.split(", ")}


def kinds_named(name: str) -> tuple[Kind, ...]:
    """The kinds that a name covers; none if it isn't in the table."""
    return _KINDS.get(name.lower().translate(_OTHER_SPELLINGS), ())
