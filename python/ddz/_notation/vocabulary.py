"""The game's words in English, Chinese and Russian. A new word is an entry here; the core has those for cards.

Words are compared as `compact` gives them: in any letter case and width, and without spaces or punctuation.
"""

import re
from enum import StrEnum
from functools import cache
from itertools import product

from ddz_core.base.enums import Kind
from ddz_core.game.bid_names import BIDS
from ddz_core.plays import kind_names, spellings
from ddz_core.plays.rules import PRESETS

FIELDS = ("hands", "landlord", "turn", "last", "last_by", "rules", "ban", "switches", "name", "kitty", "variant")


class Role(StrEnum):
    LANDLORD = "landlord"
    PEASANT = "peasant"
    FIRST_PEASANT = "first_peasant"
    SECOND_PEASANT = "second_peasant"
    LANDLORD_NEXT = "landlord_next"
    LANDLORD_PREVIOUS = "landlord_previous"
    NEXT = "next"  # after "me", or else after the landlord
    PREVIOUS = "previous"
    ME = "me"
    OPPONENT = "opponent"
    PARTNER = "partner"


class Tag(StrEnum):
    """What a token is. Each is one character, so that a line's tags make a string, and its grammar is a pattern."""

    CARDS = "c"
    RANK = "d"  # a number or one capital, which is a card only where a card is expected
    DUBIOUS = "e"  # a word that could be spelt with cards: "to", 三
    WORD = "w"  # one that isn't ours
    FILLER = "_"
    AND = "&"
    PLAYER = "p"
    IS = "i"
    HAND = "h"
    PLAYS = "v"
    FIRST = "f"  # about the turn only beside a player
    TURN = "t"
    UNSUPPORTED = "u"  # it bears on the game, in a way that no statement of ours can say
    LAST = "a"
    KITTY = "y"
    PASS = "x"
    ALL_PASS = "z"
    BID = "b"
    BIDDING = "A"  # the heading of some bids
    SHOWN = "S"
    UNSHUFFLED = "U"
    KIND = "k"
    NO = "n"  # a ban only beside a kind
    BAN = "m"
    QUALIFIER = "q"  # it changes what the words beside it say: "not", "only", "allowed"
    RULES = "r"
    PRESET = "s"
    VARIANT = "g"
    RESULT = "j"  # cards after it are an answer, and numbers are no cards
    MOVES = "H"  # the heading of a list of moves
    LEVEL = "l"
    ROUND = "o"
    IDLE = "I"  # a date, an address or a count
    ASIDE = "B"  # all that is in a pair of brackets
    COLON = ":"
    COMMA = ","
    BREAK = ";"
    SLASH = "/"
    MARK = "M"  # any other punctuation
    DAMAGE = "D"  # a character that no text has


@cache
def tagged(text: str) -> str:
    """With each tag for its name, and without spaces: "PLAYER FILLER* TURN" fits the tags of "peasant's turn"."""
    return re.sub("[A-Z][A-Z_]+", lambda name: Tag[name[0]], text).replace(" ", "")


def grammar(pattern: str) -> re.Pattern[str]:
    """A regular expression over a line's tags, which are written by their names."""
    return re.compile(tagged(pattern))


_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SMALL_LETTERS = {code: ord(chr(code).lower()) for code in (*range(0x41, 0x5B), *range(0x410, 0x430))}
_TRADITIONAL = (
    "農規則動關稱題對當輪發誰號標電腦們側隊個張種類編難註備來帶單條順雙連飛機彈過搶殘記錄結勝贏許癩賴讓後準鬥沒無為說"
)
_SIMPLIFIED = (
    "农规则动关称题对当轮发谁号标电脑们侧队个张种类编难注备来带单条顺双连飞机弹过抢残记录结胜赢许癞赖让后准斗没无为说"
)
_OTHER_FORMS = str.maketrans("Ёё’【】〔〕\u3000\xa0\ufeff\u200b" + _TRADITIONAL, "ее'[][]    " + _SIMPLIFIED)
_FOLDED = (
    _SMALL_LETTERS | {wide: _SMALL_LETTERS.get(plain, plain) for wide, plain in _FULL_WIDTH.items()} | _OTHER_FORMS
)
_NOT_OF_A_WORD = re.compile(r"(?<=\d)([\W_]++)(?=\d)|[\W_]++")


def folded(text: str) -> str:
    """In small letters, plain widths and simplified characters. Each character keeps its place."""
    return text.translate(_FOLDED)


def compact(text: str) -> str:
    return _NOT_OF_A_WORD.sub(lambda gap: "." if gap[1] else "", folded(text))


def _words(*parts: str) -> list[str]:
    """Each way to take one word of each part. `_` is no word."""
    return ["".join(words).replace("_", "") for words in product(*map(str.split, parts))]


# Players

_LANDLORD = "landlord lord dizhu 地主 地主方 помещик землевладелец лендлорд арендодатель хозяин"
_LANDLORDS = "помещиком землевладельцем помещика землевладельца лендлорда арендодателя хозяина"
_PEASANT = "peasant farmer nongmin 农民 农民方 农家 крестьянин фермер"
_PEASANTS = "крестьянином крестьянина фермера"
_LAST_RU = "последний предыдущий прошлый"

BOTH_PEASANTS = ("peasants", "farmers", "крестьяне")
_ROLE_NAMES = {
    Role.LANDLORD: _words(f"{_LANDLORD} {_LANDLORDS}"),
    Role.PEASANT: [*_words(f"{_PEASANT} {_PEASANTS} крестьян крестьянами"), *BOTH_PEASANTS],
    Role.FIRST_PEASANT: [
        *_words(f"{_PEASANT} {_PEASANTS}", "1 a one 一 甲 1号 一号"),
        *_words("first 1st 第一 第一个 первый первого", f"{_PEASANT} {_PEASANTS}"),
    ],
    Role.SECOND_PEASANT: [
        *_words(f"{_PEASANT} {_PEASANTS}", "2 b б two 二 乙 2号 二号"),
        *_words("second 2nd 第二 第二个 второй второго", f"{_PEASANT} {_PEASANTS}"),
    ],
    Role.LANDLORD_NEXT: _words("landlord_down landlord_next 地主下家 地主的下家"),
    Role.LANDLORD_PREVIOUS: _words("landlord_up landlord_previous landlord_prev 地主上家 地主的上家"),
    Role.NEXT: [
        *_words("_ peasant farmer", "down next"),
        *_words("down next следующий", _PEASANT),
        *_words("下家 农民下家 下家农民 我的下家 你的下家 следующий"),
    ],
    Role.PREVIOUS: [
        *_words("_ peasant farmer", "up previous prev"),
        *_words("up previous prev предыдущий", _PEASANT),
        *_words("上家 农民上家 上家农民 我的上家 你的上家 предыдущий"),
    ],
    Role.ME: _words(
        "me my mine you your self own our player 我 我方 己方 自己 本家 玩家 你 я вы мой мои моя ваш ваши игрок игрока"
    ),
    Role.OPPONENT: _words(
        "opponent opp enemy rival computer their 对手 对方 敌方 敌人 电脑 "
        "соперник соперника противник противника компьютер"
    ),
    Role.PARTNER: _words("partner teammate ally 队友 同伴 搭档 盟友 партнер партнера напарник напарника союзник"),
}
ROLE_OF_NAME = {name: role for role, names in _ROLE_NAMES.items() for name in names}

PLACE_OF_MARK = {
    mark: place for marks in ("0123456789", "abc", "абв", "甲乙丙", "一二三") for place, mark in enumerate(marks)
}
PLACE_OF_NAME = {
    **{
        seat + mark: place
        for seat in _words("player seat p 玩家 座位 игрок игрока место")
        for mark, place in PLACE_OF_MARK.items()
    },
    **{f"{place}{seat}": place for seat in _words("号 号位 号玩家") for place in range(4)},
}
PLACE_OF_NAME |= {f"玩家{mark}": place for place, mark in enumerate("①②③", start=1)}
del PLACE_OF_NAME["pa"], PLACE_OF_NAME["pb"], PLACE_OF_NAME["pc"]
NUMBERED_HAND = re.compile(r"(?:hand|(?P<other>hands|cards|手牌|牌|рука|карты))(?P<mark>[0-9abcабв甲乙丙一二三])")

# The names of fields, as columns and labels have them

# These may also head the answer, so they give the turn only where they name a player.
TURN_OR_MOVE = frozenset(
    _words("first 1st opening", "move play")
    + _words("lead leads 第一手 第一步 首手 首步 первый_ход 1_ход 1й_ход начальный_ход заход")
)
# A cell under one of these is read as a title, since it may say more than what the puzzle is called.
TITLE_NAMES = frozenset(_words("title level 标题 关卡 关卡名 关卡名称 关 уровень заголовок"))
_KITTY = _words("kitty three_landlord_cards bottom_cards widow kitty_cards 底牌 三张底牌 地主底牌 прикуп")
_RULES = _words(
    "rules rule rule_set rules_set rule_name rules_name game_rules preset "
    "规则 规则集 规则名 规则名称 游戏规则 玩法 правила правило правилам набор_правил правила_игры"
)
_VARIANTS = [
    *_words("wild wilds wildcard wildcards laizi lazi handicap handicapped two_decks double_deck"),
    *_words("跑得快 癞子 赖子 癞子牌 百搭 万能牌 听用 让牌 让子 四人 4人 两副牌 双副牌 二副牌"),
    *_words("four 4", "player players"),
    *_words("фора форой форы гандикап гандикапом вчетвером четыре_игрока две_колоды"),
    *_words("дикая дикие дикими дикой", "карта карты картами картой"),
]

FIELD_NAMES = {
    "hands": _words(
        "cards all_hands hand_cards 手牌 牌 牌面 双方手牌 各家手牌 所有手牌 руки карты расклад карты_игроков"
    ),
    "landlord": [
        *_words(_LANDLORD, "_ seat index idx id pos position player 座位 座位号 座次 位置 位 序号 编号 玩家 是谁"),
        *_words("место номер позиция", _LANDLORDS),
        *_words("who_is_landlord 谁是地主 кто_помещик кто_землевладелец"),
    ],
    "turn": [
        *_words("to_move to_play to_act mover actor whose_turn who_moves who_starts who_moves_first who_plays"),
        *_words("first starter first_to_move first_to_play moves_first goes_first on_turn"),
        *_words("side player seat next", "to_move to_play to_act"),
        *_words("current cur active acting next first starting start turn", "player seat turn mover side"),
        *_words("turn", "index id"),
        *_words("_ 当前", "行动 出牌 先手 先出", "人 者 方 玩家 座位 位置"),
        *_words("先手 先出 先走 行动 轮到"),
        *_words("轮到谁 轮到谁出 轮到谁出牌 谁先 谁先出 谁先手 谁先出牌 谁出 谁出牌 该谁出 该谁出牌"),
        *_words("牌权 当前玩家 当前座位 当前回合 回合 轮次 出牌权 首出"),
        *_words("ход чей_ход ходит кто_ходит очередь чья_очередь очередь_хода ходящий текущий_игрок"),
        *_words("начинает кто_начинает ходит_первым первым_ходит кто_ходит_первым право_хода"),
        *_words("who_leads who_first who_is_first who_goes_first who_plays_first plays_first opener to_lead on_lead"),
        *_words("leading lead opening", "player seat side"),
        *_words("先行 先行方 先走方 先出牌 先出牌方 先手牌权 首先出牌 首家 首发 首出方 首出玩家 谁先走 谁先行 起手方"),
        *_words("чей_первый_ход первым кто_первый кто_первым_ходит первый_ходит ходит_первый кто_ходит_первый"),
        *_words("первый_ход", "за у делает"),
        *_words("право_первого_хода начинающий_игрок сейчас_ходит текущий_ход"),
        *TURN_OR_MOVE,
    ],
    "last": [
        *_words("last previous prev", "play move cards card text action played combo combination trick"),
        *_words("_ play move cards hand", "to_beat"),
        *_words("last_hand last_played_cards on_table on_the_table table_cards rival_move"),
        *_words("上一手 上手 前一手 最后一手 上一轮 上轮 上次 上一次 上一步", "_ 牌 出牌 出的牌"),
        *_words("上家出牌 上家出的牌 对手出牌 对方出牌 最后出牌"),
        *_words("桌面 桌面牌 桌上的牌 场上的牌 待压牌 要压的牌 要管的牌"),
        *_words(_LAST_RU, "ход розыгрыш"),
        *_words("последняя предыдущая", "комбинация карта"),
        *_words("последние_карты на_столе карты_на_столе побить нужно_побить что_бить"),
    ],
    "last_by": [
        *_words("last previous prev", "player seat pid mover actor player_id player_index"),
        *_words("last previous prev", "play move played cards", "by player seat"),
        *_words("played_by who_played who_played_last"),
        *_words(
            "上一手 上手 前一手 最后一手 上一轮 上轮 上次 上一次 最后 上一个", "_ 出牌 的出牌", "人 者 方 玩家 座位"
        ),
        *_words("上一手谁出 上一手谁出的 谁出的"),
        *_words("кто_ходил кто_сыграл кто_ходил_последним последним_ходил чей_последний_ход автор_последнего_хода"),
        *_words(_LAST_RU, "игрок ходивший"),
    ],
    "rules": _RULES,
    "ban": [
        *_words("ban banned forbid forbidden disallowed prohibited disabled", "_ kind kinds type types plays moves"),
        *_words("bans ban_list without"),
        *_words("禁 禁手 禁止 禁用 禁出 禁止出 不许 不允许 不能出 不可出", "_ 牌型 的牌型"),
        *_words("禁牌 запрет запреты запрещено запретить запрещенные запрещенные_комбинации запрещенные_ходы бан"),
    ],
    "name": [*_words("puzzle_name 名称 名字 название имя"), *TITLE_NAMES],
    "kitty": [*_KITTY, *_words("bottom extra_cards hole_cards")],
    "variant": _VARIANTS,
}
FIELD_OF_NAME = {name: field for field, names in FIELD_NAMES.items() for name in names}
FIELD_OF_OWN_NAME = {compact(field): field for field in FIELDS if field != "variant"}

# A cell that says that there is no play to beat, no ban or no wildcard.
NOTHING = frozenset({"none", "no", "null", "false", "-", "–", "—", "无", "無", "没有", "否", "нет"})

# Rule sets and kinds of play, as titles name them

PRESET_OF_NAME = {name: name for name in PRESETS} | dict.fromkeys(
    _words("标准 стандарт стандартные стандартным"), "standard"
)

_ENGLISH_KINDS = {
    "trio three_of_a_kind": (Kind.TRIPLE,),
    "triple_with_single triple_with_a_single triples_with_single three_with_one": (Kind.TRIPLE_SINGLE,),
    "triple_with_pair triple_with_a_pair triples_with_pair three_with_two full_house": (Kind.TRIPLE_PAIR,),
    "four_with_two": (Kind.FOUR_SINGLES, Kind.FOUR_PAIRS),
    "plane airplane": (Kind.PLANE, Kind.PLANE_SINGLES, Kind.PLANE_PAIRS),
}
# After 不能 a bomb is a verb, and after без a name takes another ending.
_INFLECTED = {
    "炸": "炸弹",
    "бомб": "бомба",
    "ракет": "ракета",
    "пар": "пара",
    "троек": "тройка",
    "стритов": "стрит",
    "самолетов": "самолет",
}
KINDS_OF_NAME = {
    **{compact(kind) + plural: (kind,) for kind in Kind if kind != Kind.PASS for plural in ("", "s")},
    **{name: kinds for names, kinds in _ENGLISH_KINDS.items() for name in _words(names, "_ s")},
    **{
        compact(spelling): kinds
        for table in kind_names.NAMES.values()
        for names, kinds in table.items()
        for name in names.split(", ")
        for spelling in (name, name.replace("二", "两"), name.translate(str.maketrans("一二三四", "1234")))
    },
    **{name: kind_names.kinds_named(plain) for name, plain in _INFLECTED.items()},
}

# The words of a line

_CARD_WORDS = (
    *(*spellings.CARDS, *spellings.COLOURLESS_JOKERS, *spellings.JOKER_WORDS, *spellings.SUIT_NAMES),
    *(*spellings.COUNTS, *spellings.NUMERALS, *spellings.UP_TO, *spellings.WITH),
)
_TAGGED = {
    Tag.DUBIOUS: [word for word in map(compact, _CARD_WORDS) if word and not word.isdecimal()],
    # These have one of our words in them, and nothing to do with it.
    Tag.WORD: _words(
        "斗地主 fight_the_landlord dou_dizhu next_level next_puzzle warm_up set_up my_first your_first can_you you_can "
        "过关 通过 错过 难过 不过 经过 超过 出题 出处 出自 打印 一对一 名单 简单 对局 关于 不可能 不可思议 不明牌 "
        "怎么过 如何过 过不了 过不去 解不出 做不出 想不出 出错 经典玩法"
    ),
    Tag.RANK: _words("ace king queen jack deuce", "_ s") + _words("двойка двойку двойки туза короля даму валета"),
    Tag.FILLER: _words(
        "s the it now please this here in of for with use using current "
        "的 了 中 请 本关 此关 现在 当前 由 使用 采用 按 нужно сейчас за у по"
    ),
    Tag.AND: _words("and or nor 和 与 及 或 и или"),
    Tag.IS: _words("is are am as 是 为 当 扮演 作为 играю_за играете_за"),
    Tag.HAND: _words("hand hands cards remaining has have holds 有 持有 手牌 牌 剩余 剩余手牌 рука карты"),
    Tag.PLAYS: _words(
        "play plays played playing move moves leads led beat beats 出 出牌 出了 已出 打 打出 压 压上 管 管上 跟 跟上 "
        "играет сыграл кладет бьет"
    ),
    Tag.FIRST: _words(
        "first lead start starts begin begins opens waiting_for "
        "等待 回合 开局 起手 先 先走 先行 先出 先出牌 首出 该 заходит первым ход первый_ход"
    ),
    Tag.TURN: [
        *_words("turn to_move to_play to_lead to_act to_start on_lead on_move"),
        *_words("move moves play plays go goes lead leads", "first"),
        *_words(
            "先手 轮到 牌权 出牌权 ходит ходят начинает начинают очередь ходит_первым первым_ходит первый_ход_делает"
        ),
    ],
    Tag.UNSUPPORTED: _words(
        "后手 后出 后走 让一手 左边 右边 左家 右家 逆序 必须压 必须管 必管 必压 撤回 悔棋 undo takeback "
        "moves_second goes_second plays_second moves_last goes_last вторым"
    ),
    Tag.LAST: _words(
        "to_beat on_table on_the_table last_play last_move 上一手 上手牌 前一手 桌面 桌上 场上 待压 要压 "
        "на_столе последний_ход побить"
    ),
    Tag.KITTY: _KITTY,
    Tag.PASS: [
        *map(compact, spellings.PASSES),
        *_words(
            "passes passed skip skips 放弃 弃权 不管 不跟 不要了 过了 管不上 压不住 打不起 "
            "пасует пасую пропуск пропускает"
        ),
    ],
    Tag.ALL_PASS: [
        *_words("all both", "pass passed"),
        *_words("都 两家 两家都 大家都", "不要 不出 要不起 过"),
        *_words("все оба", "пас пасуют"),
        *_words("没人 无人 都没", "要 管 跟"),
        *_words("nobody no_one", "beats answers"),
    ],
    Tag.BID: list(BIDS),
    Tag.BIDDING: _words("bid bids bidding 叫分 叫牌 торговля заявки"),
    Tag.SHOWN: _words("明牌 shows shown open_hand shows_hand shows_cards открытая_рука в_открытую открывает_карты"),
    Tag.UNSHUFFLED: _words("不洗牌 unshuffled no_shuffle not_shuffled без_тасовки без_перемешивания"),
    Tag.KIND: [*KINDS_OF_NAME, *_words("kicker kickers 翅膀 带牌 кикер кикеров")],
    Tag.NO: _words("no without без 无 没有"),
    Tag.BAN: [
        *_words("ban bans banned forbid forbidden prohibited disallowed not_allowed"),
        *_words("禁 禁止 禁用 禁手 严禁 不能 不许 不可 不可以 不准 不允许 不得", "_ 出 打 用 使用"),
        *_words("нельзя запрет запрещен запрещена запрещено запрещены"),
    ],
    Tag.QUALIFIER: _words(
        "false at_least at_most not never cannot can_t don_t isn_t aren_t off "
        "disabled illegal legal except only allow allowed counts count 否 至少 至多 最少 最多 "
        "不 不是 非 没 勿 别 仅 只 除 算 可 可以 允许 取消 去掉 关闭 не нет только кроме можно разрешены отключены"
    ),
    Tag.RULES: _RULES,
    Tag.PRESET: list(PRESET_OF_NAME),
    Tag.VARIANT: _VARIANTS,
    Tag.RESULT: _words(
        "answer answers solution best_move result winner win wins won rating stars time score scores "
        "difficulty id number source author date year stake "
        "explanation analysis 解析 分析 思路 答案 解法 解答 正解 结果 胜者 赢家 获胜 胜利 必胜 胜 赢 "
        "星级 步数 得分 分数 编号 序号 难度 来源 作者 日期 "
        "时间 胜率 底分 倍数 ответ решение итог результат победитель номер сложность источник автор дата"
    ),
    Tag.MOVES: [
        *_words("_ game", "history record log move_list moves_so_far"),
        *_words("出牌 打牌 对局 牌局 游戏", "记录 过程 顺序"),
        *_words("过程 记录 牌谱 ходы ход_игры ход_партии розыгрыш игра партия game"),
    ],
    Tag.PLAYER: [*ROLE_OF_NAME, *PLACE_OF_NAME],
}
TAG_OF_WORD = {word: tag for tag, words in _TAGGED.items() for word in words}  # the later tag wins

_NUMBER = r"(?:\d{1,6}(?!\d)|[零〇一二两三四五六七八九十百千]{1,8})"
LEVEL = (
    rf"第 ?{_NUMBER} ?[关题局]卡?|(?:关卡|残局|题目) ?{_NUMBER}|\d{{1,6}}(?: ?关|(?:-?й)? ?уровень)"
    r"|(?:level|puzzle|problem|stage|deal|no\.|уровень|задача|этап|раздача|№) {0,3}[#№]? ?\d{1,6}(?!\d)"
    r"(?: of \d{1,4}|[-/]\d{1,3}(?= ?(?:[:(]|$|[^\s\w/-])))?|q\d{1,3}(?=[:)]|\. )"
)
HANDICAP = r"让 ?[\d一两二三四五六七八九]{1,2} ?[张子牌]"
ROUND = (
    r"[①-⑳㉑-㉟㊱-㊿]|第 ?[\d一二三四五六七八九十]{1,3} ?(?:[轮手步圈]|回合)"
    r"|(?:round|trick|turn|move|круг|раунд|ход) ?\d{1,3}(?= ?(?:[:.)]|$))"
)
# Numbers that are no cards.
IDLE = (
    r"https?://[!-~]{1,500}|1 ?vs? ?[12]\b"
    r"|(?:19|20)\d\d(?:[-/.]\d\d?[-/.]\d\d?|年(?:\d\d?月(?:\d\d?[日号])?)?)(?:[ t]\d\d?:\d\d(?::\d\d)?)?"
    r"|(?!^\d\d?/\d\d?/\d{4}$)\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d|\d\d?月\d\d?[日号]|\d\d?:\d\d:\d\d"
    rf"|第 ?{_NUMBER} ?[章组天期页套卷册周课场]"
    r"|\d{1,4} ?(?:道|题|星|倍|puzzles|levels|problems|endgames|stars|points|задач)"
    r"|(?:part|set|week|day|chapter|page|game|top|table|room|volume|часть|глава|партия) #?\d{1,4}(?!\w)"
    r"|\d{1,4}(?:\.\d{1,4})? ?(?:%|秒|分钟|sec|ms\b|сек)|\d{1,4}(?:st|nd|rd|th)\b(?! ?(?:peasant|farmer))"
    r"|0\.\d{2,6}|\d{1,3}\.\d{1,3} ?s\b"
    r"|\d\d? ?(?:cards?|left|карт[аы]?)(?![a-zа-я])|(?:\d\d ?张牌?|\d ?张牌?(?= ?(?:[,;:.。)]|$)))"
)
STRUCK_OUT = "❌🚫✗✘⛔"  # beside a kind, these ban it
COUNT = re.compile(r"\s*(?:共|剩余?|还剩|left:?)?\s*(\d\d?)\s*(?:张牌?|cards?|left|карт[аы]?)?\s*")  # of a hand's cards
EXAMPLE = re.compile(r"\W*(?:e\.? ?g\b|for example|example|such as|like\b|如|例|比如|например)")

# The head of a table that has a row for each move.
PLAYER_COLUMNS = frozenset(_words("player seat who role side position 身份 阵营 玩家 座位 角色 出牌人 出牌方 игрок"))
ROUND_COLUMNS = frozenset(_words("turn round trick 回合 轮次 轮 ход круг"))
MOVE_COLUMNS = frozenset(_words("move moves play cards action 出牌 牌 动作 ход карты"))

# The keys of other programs' games in JSON.
HANDS_OF_A_LOG = frozenset(
    _words("initial init start starting", "hands cards hand_cards") + _words("deal card_play_data")
)
MOVES_OF_A_LOG = frozenset(
    _words("action move play", "history seq sequence list")
    + _words("actions moves plays history trace card_play_action_seq")
)
