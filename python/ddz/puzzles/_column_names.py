"""What people call the fields of a puzzle and its players, in English, Chinese and Russian.

Names are compared as `compact` gives them: in any letter case and width, and without spaces or punctuation.
"""

import re
import unicodedata
from enum import StrEnum
from itertools import product

FIELDS = ("hands", "landlord", "turn", "last", "last_by", "rules", "ban", "switches", "name", "kitty")


class Role(StrEnum):
    LANDLORD = "landlord"
    PEASANT = "peasant"
    FIRST_PEASANT = "first_peasant"
    SECOND_PEASANT = "second_peasant"
    NEXT = "next"  # after the landlord, or after "me" where the hands are named from there
    PREVIOUS = "previous"
    ME = "me"
    OPPONENT = "opponent"


_SIMPLIFIED = str.maketrans(
    "ё農規則動關稱題對當輪發誰號標電腦們側隊個張種類編難註備來",
    "е农规则动关称题对当轮发谁号标电脑们侧队个张种类编难注备来",
)


def compact(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_SIMPLIFIED)
    return ".".join(re.sub(r"[\W_]+", "", part) for part in re.split(r"(?<=\d)[\W_]++(?=\d)", plain))


def _names(*parts: str) -> list[str]:
    """Each way to take one word of each part. `_` is no word."""
    return [compact("".join(words)) for words in product(*map(str.split, parts))]


_LANDLORD = "landlord lord dizhu 地主 地主方 помещик землевладелец лендлорд арендодатель хозяин"
_LANDLORDS = "помещиком землевладельцем помещика землевладельца лендлорда арендодателя хозяина"
_PEASANT = "peasant farmer nongmin 农民 农民方 农家 крестьянин фермер"
_PEASANTS = "крестьянином крестьянина фермера"
_LAST_RU = "последний предыдущий прошлый"

# These may also head the answer, so they give the turn only where they name a player.
_TURN_OR_MOVE = frozenset(
    _names("first 1st opening", "move play")
    + _names("lead leads 第一手 第一步 首手 首步 первый_ход 1_ход 1й_ход начальный_ход заход")
)

_FIELD_NAMES = {
    "hands": _names(
        "cards all_hands hand_cards 手牌 牌 牌面 双方手牌 各家手牌 所有手牌 руки карты расклад карты_игроков"
    ),
    "landlord": [
        *_names(_LANDLORD, "_ seat index idx id pos position player 座位 座位号 座次 位置 位 序号 编号 玩家 是谁"),
        *_names("место номер позиция", _LANDLORDS),
        *_names("who_is_landlord 谁是地主 кто_помещик кто_землевладелец"),
    ],
    "turn": [
        *_names("to_move to_play to_act mover actor whose_turn who_moves who_starts who_moves_first who_plays"),
        *_names("first starter first_to_move first_to_play moves_first goes_first on_turn"),
        *_names("side player seat next", "to_move to_play to_act"),
        *_names("current cur active acting next first starting start turn", "player seat turn mover side"),
        *_names("turn", "index id"),
        *_names("_ 当前", "行动 出牌 先手 先出", "人 者 方 玩家 座位 位置"),
        *_names("先手 先出 先走 行动 轮到"),
        *_names("轮到谁 轮到谁出 轮到谁出牌 谁先 谁先出 谁先手 谁先出牌 谁出 谁出牌 该谁出 该谁出牌"),
        *_names("当前玩家 当前座位 当前回合 回合 轮次 出牌权 首出"),
        *_names("ход чей_ход ходит кто_ходит очередь чья_очередь очередь_хода ходящий текущий_игрок"),
        *_names("начинает кто_начинает ходит_первым первым_ходит кто_ходит_первым право_хода"),
        *_names("who_leads who_first who_is_first who_goes_first who_plays_first plays_first opener to_lead on_lead"),
        *_names("leading lead opening", "player seat side"),
        *_names("先行 先行方 先走方 先出牌 先出牌方 先手牌权 首先出牌 首家 首发 首出方 首出玩家 谁先走 谁先行 起手方"),
        *_names("чей_первый_ход первым кто_первый кто_первым_ходит первый_ходит ходит_первый кто_ходит_первый"),
        *_names("первый_ход", "за у делает"),
        *_names("право_первого_хода начинающий_игрок сейчас_ходит текущий_ход"),
        *_TURN_OR_MOVE,
    ],
    "last": [
        *_names("last previous prev", "play move cards card text action played combo combination trick"),
        *_names("_ play move cards hand", "to_beat"),
        *_names("last_hand last_played_cards on_table on_the_table table_cards rival_move"),
        *_names("上一手 上手 前一手 最后一手 上一轮 上轮 上次 上一次 上一步", "_ 牌 出牌 出的牌"),
        *_names("上家出牌 上家出的牌 对手出牌 对方出牌 最后出牌"),
        *_names("桌面 桌面牌 桌上的牌 场上的牌 待压牌 要压的牌 要管的牌"),
        *_names(_LAST_RU, "ход розыгрыш"),
        *_names("последняя предыдущая", "комбинация карта"),
        *_names("последние_карты на_столе карты_на_столе побить нужно_побить что_бить"),
    ],
    "last_by": [
        *_names("last previous prev", "player seat pid mover actor player_id player_index"),
        *_names("last previous prev", "play move played cards", "by player seat"),
        *_names("played_by who_played who_played_last"),
        *_names(
            "上一手 上手 前一手 最后一手 上一轮 上轮 上次 上一次 最后 上一个", "_ 出牌 的出牌", "人 者 方 玩家 座位"
        ),
        *_names("上一手谁出 上一手谁出的 谁出的"),
        *_names("кто_ходил кто_сыграл кто_ходил_последним последним_ходил чей_последний_ход автор_последнего_хода"),
        *_names(_LAST_RU, "игрок ходивший"),
    ],
    "rules": [
        *_names("rule rule_set rules_set rule_name rules_name game_rules preset"),
        *_names("规则 规则集 规则名 规则名称 游戏规则 玩法 правила правило набор_правил правила_игры"),
    ],
    "ban": [
        *_names("ban banned forbid forbidden disallowed prohibited disabled", "_ kind kinds type types plays moves"),
        *_names("bans ban_list without"),
        *_names("禁 禁手 禁止 禁用 禁出 禁止出 不许 不允许 不能出 不可出", "_ 牌型 的牌型"),
        *_names("禁牌 запрет запреты запрещено запретить запрещенные запрещенные_комбинации запрещенные_ходы бан"),
    ],
    "name": _names("title level puzzle_name 名称 名字 标题 关卡 关卡名 关卡名称 关 название имя уровень"),
    "kitty": [
        *_names("three_landlord_cards bottom bottom_cards widow kitty_cards extra_cards hole_cards"),
        *_names("底牌 三张底牌 地主底牌 прикуп"),
    ],
}
FIELD_OF_ALIAS = {name: field for field, names in _FIELD_NAMES.items() for name in names}
FIELD_OF_OWN_NAME = {compact(field): field for field in FIELDS}


def is_turn_or_move(name: str) -> bool:
    return compact(name) in _TURN_OR_MOVE


BOTH_PEASANTS = ("peasants", "farmers", "крестьяне")
_ROLE_NAMES = {
    Role.LANDLORD: _names(f"{_LANDLORD} {_LANDLORDS}"),
    Role.PEASANT: [*_names(f"{_PEASANT} {_PEASANTS}"), *BOTH_PEASANTS],
    Role.FIRST_PEASANT: [
        *_names(f"{_PEASANT} {_PEASANTS}", "1 a one 一 甲 1号 一号"),
        *_names("first 1st 第一 第一个 первый первого", f"{_PEASANT} {_PEASANTS}"),
    ],
    Role.SECOND_PEASANT: [
        *_names(f"{_PEASANT} {_PEASANTS}", "2 b б two 二 乙 2号 二号"),
        *_names("second 2nd 第二 第二个 второй второго", f"{_PEASANT} {_PEASANTS}"),
    ],
    Role.NEXT: [
        *_names("_ landlord peasant farmer", "down next"),
        *_names("down next следующий", _PEASANT),
        *_names("_ 地主 地主的 农民", "下家"),
        *_names("下家农民 следующий"),
    ],
    Role.PREVIOUS: [
        *_names("_ landlord peasant farmer", "up previous prev"),
        *_names("up previous prev предыдущий", _PEASANT),
        *_names("_ 地主 地主的 农民", "上家"),
        *_names("上家农民 предыдущий"),
    ],
    Role.ME: _names("me my mine you your self own our player 我 我方 己方 自己 本家 玩家 你 я мои моя игрок игрока"),
    Role.OPPONENT: _names(
        "opponent opp enemy rival computer their 对手 对方 敌方 电脑 соперник соперника противник противника компьютер"
    ),
}
ROLE_OF_NAME = {name: role for role, names in _ROLE_NAMES.items() for name in names}

# Around a player's name, these say that the column has that player's cards.
CARDS_OF = re.compile(
    r"(?:cards?|hand|карты|рука)(?:of)?(.+)|(.+?)(?:s?(?:handcards|hand|cards)|的?(?:手牌|牌)|карты|рука)"
)
OWN_HAND = re.compile(r"hand(\d{1,3}|[abc])?")
NUMBERED_PLAYER = re.compile(
    r"(?:hands|cards|player|seat|p|手牌|牌|玩家|座位|рука|карты|игрока?|место)(\d{1,3}|[abcабв甲乙丙一二三])"
)
PLACE_OF_LETTER = {
    letter: place for letters in ("abc", "абв", "甲乙丙", "一二三") for place, letter in enumerate(letters)
}

# A cell that says that there is no play to beat, or no ban.
NOTHING = frozenset({"none", "no", "null", "-", "–", "—", "无", "無", "没有", "нет"})
# Labels in plain text whose cards, or numbers, are no hand.
REMARKS = frozenset(
    _names("answer solution move best_move line id no number difficulty score note comment source date year")
    + _names("答案 解法 解答 正解 编号 序号 难度 分数 备注 来源 日期 ответ решение номер сложность примечание источник")
)

_NUMBER = r"(?:\d{1,6}(?!\d)|[零〇一二两三四五六七八九十百千]{1,8})"
LEVEL = re.compile(
    rf"第\s*{_NUMBER}\s*[关關题題局]卡?|(?:关卡|關卡|残局|殘局|题目|題目)\s*{_NUMBER}"
    r"|(?:level|puzzle|problem|stage|deal|no\.|уровень|задача|этап|раздача|№)\s*[#№]?\s*\d{1,6}(?!\d)"
    r"|\d{1,6}(?:\s*[关關]|(?:-?й)?\s*уровень)",
    re.IGNORECASE,
)
MOVES_FIRST = re.compile(
    r"(.+?)(?:先手|先出牌?|先走|先行|先|(?:moves|plays|goes|move|play|go)?first|tomove|toplay|starts|leads|ходитпервым|начинает)"
    r"|(?:轮到|先手|firstmove|первымходит|первыйход(?:за|у|делает)?|ходит|начинает|ход(?:за|у)?)(.+?)(?:出牌?)?"
)
# Words with which a title or a remark may change the answer.
TELLING = re.compile(
    r"先手|先出|先走|轮到|上一手|禁|不能出|不许|不允许|\b(?:ban(?:s|ned)?|forbidden|not allowed|to (?:move|beat))\b"
    r"|\b(?:moves|plays|goes|peasants?|farmers?) first\b|запре[тщ]|ходит|начинает"
    r"|先行|首出|\bход (?:за |у )?(?:крестьян|помещик|землевладел)",
    re.IGNORECASE,
)
# A title may do so with these too.
HINTING = re.compile(
    r"\b(?:standard|pagat|loose) rules\b|\b(?:peasant|farmer)(?:s|'s)? (?:leads?|starts?|turn|move)\b"
    r"|(?:规则|правила)\W{0,3}(?:standard|pagat|loose)|(?:标准|standard|pagat|loose) ?规则|стандартные правила"
    r"|不能|不可|不准|农民先",
    re.IGNORECASE,
)
# Before or after the names of kinds, these ban them.
_NO = r"(?:\b(?:no|without|без|запрещен[аоы]?)\s|禁止出?|禁用|禁出?|不能出?|不许出?|不允许出?|不可出?|不准出?)\s*"
BANNING = re.compile(rf"{_NO}(.+)|(.+?) (?:is |are )?(?:banned|forbidden|not allowed|запрещен[аоы]?)", re.IGNORECASE)
WITHOUT = re.compile(rf"{_NO}(\w+?)[sы]?\b", re.IGNORECASE)
