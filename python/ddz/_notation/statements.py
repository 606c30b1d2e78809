"""What a line says: labelled hands, settings such as the turn or a ban, or nothing.

The grammar is written as patterns over a line's tags, which `vocabulary.Tag` lists. A statement must fill
its clause, so that no word beside it can turn its sense. The tokens that are left over must be idle, or the line is
refused.
"""

import re
from typing import NamedTuple

from ddz._notation import vocabulary
from ddz._notation.cells import is_hands, is_nothing
from ddz._notation.errors import TextReason
from ddz._notation.labels import UNKNOWN, is_misspelt, meaning_of
from ddz._notation.players import PEASANTS, player_named, roles_and_places
from ddz._notation.tokens import card_count, tokenise
from ddz._notation.vocabulary import (
    KINDS_OF_NAME,
    PRESET_OF_NAME,
    ROLE_OF_NAME,
    Role,
    Tag,
    compact,
    folded,
    grammar,
    tagged,
)
from ddz_core.base.enums import LETTERS
from ddz_core.base.errors import NotationError
from ddz_core.game.deal_sizes import DEALT, KITTY

HAND = "hand"  # the cards of the player that the label names
CARDS = "cards"  # cards, or what was meant for them, with no label or one that we don't know
REMARK = "remark"  # an idle value, with a label that we don't know

WHOLE_HANDS = (DEALT, DEALT + KITTY)

_ORNAMENT = re.compile(r"^(?:>\s*+)*+(?:[-*+•]\s++)?|\*\*")
_LEVEL = re.compile(rf"[\[(]?(?P<name>{vocabulary.LEVEL})[])]?[\s:.、,—–-]*+")
_NUMBER = re.compile(r"\(?(?P<name>\d{1,6})(?:\)|(?P<colon>:)|\.(?!\d))\s*+")
_PLAIN_HAND = re.compile(rf"(\w{{1,20}}+)[:：] ?([{LETTERS}][{LETTERS} ]*[{LETTERS}])")
_AROUND_A_VALUE = " \t\u3000,，;；/|。、"

_IDLE_IN_A_POSITION = str.maketrans(tagged("BIDDING SHOWN UNSHUFFLED"), tagged("RESULT WORD WORD"))
# "landlord:"
_LABEL = grammar("(?:CARDS | [^:; CARDS]{1,16}+):")
# "turn,1"
_LABEL_IN_A_CELL = grammar("[^:;, CARDS RANK]{1,4} [,;] (?=[^:;, ASIDE]+ [,;]*$)")
# "Enter the landlord's cards:"
_PROMPT = grammar(
    "[PLAYER WORD DUBIOUS HAND FILLER AND IDLE ASIDE MARK ,/]* PLAYER [PLAYER WORD DUBIOUS HAND "
    "FILLER AND IDLE ASIDE MARK ,/]*"
)
# "Enter the last play:"
_PROMPT_FOR_A_FIELD = grammar(
    "[WORD DUBIOUS HAND FILLER ASIDE MARK]* ([LAST KITTY TURN RULES BAN]) [WORD DUBIOUS HAND PLAYS FILLER ASIDE MARK]*"
)
_FIELD_OF_TAG = {Tag.LAST: "last", Tag.KITTY: "kitty", Tag.TURN: "turn", Tag.RULES: "rules", Tag.BAN: "ban"}
# "the landlord has 3KK"
_BARE_LABEL = grammar(
    "(?:[WORD FILLER]{0,6} (?=HAND | PLAYER FILLER* HAND))? HAND? FILLER* PLAYER [PLAYER ASIDE FILLER "
    "HAND]{0,6} (?:(?<=HAND) IS)? (?=[,; MARK]? [CARDS RANK DUBIOUS KIND ASIDE])"
)
# "Ann 3456789TTJJQQKKAA"
_NAME = grammar("(?:[WORD DUBIOUS]{1,8} ASIDE?) (?=[,; MARK]? [CARDS RANK DUBIOUS])")

# All that may be meant for cards, up to a label that we don't know.
_CARDS = grammar(
    "(?:(?![WORD DUBIOUS FILLER HAND]{0,8} WORD [WORD DUBIOUS FILLER HAND ASIDE]{0,8}:) [CARDS RANK "
    "DUBIOUS KIND WORD PASS MARK ,;/ IDLE FILLER AND HAND IS DAMAGE])*+"
)
# "(3, 4) (5, 6)"
_CARDS_IN_BRACKETS = grammar("ASIDE (?:[,;/ WORD MARK]? ASIDE)*")
# After the label of each field.
_VALUES = {
    "ban": grammar("KIND (?:[,;/ MARK AND]* KIND)* (?![WORD FILLER]) | NO (?![KIND FILLER])"),
    "rules": grammar("FILLER* PRESET RULES? (?![WORD FILLER])"),
    "last": grammar("NO"),
    "kitty": grammar("NO"),
    "name": grammar("[CARDS RANK LEVEL] (?=PLAYER) | [^ASIDE]*"),
}
_ANY_VALUE = grammar("[^,; ASIDE]*")


def _phrase(pattern: str) -> re.Pattern[str]:
    """It must end its clause, or stand before another statement."""
    return grammar(
        pattern + "(?=$ | [,;/ MARK ASIDE] | [BAN NO RULES PRESET LAST KITTY LEVEL] | PLAYER [PLAYER ASIDE FILLER "
        "HAND]{0,6} [: CARDS RANK DUBIOUS KIND ,;])"
    )


# "peasant's turn", "no bombs", "standard rules", "I am the landlord", "5 to beat", "kitty 9TJ", "no wildcards"
_PHRASES = {
    "turn": _phrase(
        "[FILLER IS]*+ (?:PLAYER FILLER*+ (?:[TURN FIRST]++ [PLAYS HAND]*+ | PLAYS) | [TURN FIRST]++ "
        "FILLER*+ PLAYER [PLAYS HAND]*+) (?:[FILLER AND]* RESULT)?"
    ),
    "ban": _phrase(
        "FILLER*+ (?:[NO BAN] FILLER*+ KIND (?:[,/ MARK AND NO BAN]*+ KIND){0,20} QUALIFIER? | KIND "
        "(?:[,/ MARK AND]*+ KIND){0,20} IS? BAN)"
    ),
    "rules": _phrase("FILLER*+ (?:PRESET FILLER*+ RULES? | RULES [FILLER IS MARK]*+ PRESET)"),
    "landlord": _phrase("FILLER*+ PLAYER FILLER*+ IS FILLER*+ PLAYER"),
    "last": _phrase("FILLER*+ (?:LAST [FILLER IS HAND MARK]*+ [CARDS RANK DUBIOUS]{1,20}+ | [CARDS RANK] IS? LAST)"),
    "kitty": _phrase("FILLER*+ KITTY [FILLER IS MARK]*+ [CARDS RANK DUBIOUS] (?:[, MARK]? [CARDS RANK DUBIOUS]){0,5}+"),
    "variant": _phrase("FILLER*+ NO VARIANT"),
}
_TO_MOVE = frozenset({"move", "moves", "leads", "plays", "出牌", "出"})  # after a player, these give the turn

# Words that are left over may bear on the answer if they have one of these.
_TELLING = (
    grammar("[TURN UNSUPPORTED LAST KITTY PASS ALL_PASS BAN RULES PRESET DAMAGE]"),  # wherever they stand
    grammar("PLAYER FILLER*+ [PLAYS ROUND]"),  # "the peasant has played"
    grammar("[PLAYER PLAYS FIRST NO QUALIFIER HAND] [FILLER IS PLAYS]{0,5} RANK"),  # "without the 5"
    grammar("RANK [IS QUALIFIER]"),  # "2 is high"
    grammar("IS FILLER{0,5} PLAYER"),  # "play as the peasant"
    grammar("[WORD DUBIOUS RANK] FIRST (?:$ | [,;/ MARK ASIDE])"),  # "the other side begins"
    grammar("(?:^ | [;/ MARK]) FIRST $"),  # 先出
    grammar("KIND :"),  # "bombs: off"
)
# What may follow "answer:".
_ANSWER = grammar("[FIRST PLAYS TURN]{0,3} [CARDS RANK KIND PASS ALL_PASS] | PLAYS")


class Statement(NamedTuple):
    field: str  # one of `vocabulary.FIELDS`, or HAND, CARDS or REMARK
    label: str  # as it is written, or the field's name
    value: str


def without_ornament(text: str) -> str:
    """Less Markdown's marks for a quotation, an item and bold type."""
    return _ORNAMENT.sub("", text.strip()).strip()


def split_level(text: str, takes_colon: bool = True) -> tuple[str | None, str]:
    """A level's name or number, and the rest of the line."""
    plain = folded(text)
    found = _LEVEL.match(plain) or _NUMBER.match(plain)
    if not found or (found.groupdict().get("colon") and not takes_colon):
        return None, text
    return text[found.start("name") : found.end("name")], text[found.end() :]


def statements_in(text: str) -> list[Statement]:
    """There are none in an idle line. It raises for a line that may bear on the answer and isn't understood."""
    if (plain := _PLAIN_HAND.fullmatch(text)) and meaning_of(plain[1]).player is not None:
        return [Statement(HAND, plain[1], plain[2])]  # as the parser would, five times as fast
    return _Parser(text, text).statements() if text else []


def with_value_below(label: Statement, text: str) -> Statement | None:
    """For a label whose line has no value: the label with the next line as its value, if that can be one."""
    try:
        found = [(each.field, each.label) for each in statements_in(text)]
    except NotationError:
        return None
    if label.field in (HAND, CARDS, "hands", "last", "kitty"):
        fits = found == [(CARDS, "")]
    else:
        fits = label.field != REMARK and (
            not found or tokenise(text).tags == Tag.PLAYER or (found == [(CARDS, "")] and not is_hands(text))
        )
    return label._replace(value=re.sub(r"\s*[(（][^()（）]*[)）]$", "", text) if found else text) if fits else None


def is_idle(text: str) -> bool:
    try:
        return all(statement.field == REMARK for statement in statements_in(text))
    except NotationError:
        return False


def speaks_of_a_rank(remark: str) -> bool:
    """Beside cards, a lone number, a capital or the name of a rank in a remark could be one more."""
    line = tokenise(remark)
    words = [line.span(at, at + 1) for at, tag in enumerate(line.tags) if tag in tagged("RANK DUBIOUS")]
    ranks = [word for word in words if not word.isascii() or word.isupper() or (word.isdecimal() and card_count(word))]
    is_named = any(token.tag == Tag.RANK and len(token.word) > 2 and token.word.isalpha() for token in line.items)
    return Tag.RESULT not in line.tags and (is_named or any(map(_could_be_a_rank, ranks)))


def _could_be_a_rank(word: str) -> bool:
    """Many Chinese words have a numeral in them, so only some count."""
    return (
        bool(card_count(word))
        or word[-1] in "王鬼"
        or (len(word) > 1 and word[-1] in "二三四五六七八九十")
        or word == "二"
    )


def names_a_side(text: str) -> bool:
    """Whether a line that says nothing else names a player other than the landlord, as one that gives the turn may."""
    line = tokenise(text)
    named = {ROLE_OF_NAME.get(token.word) for token in line.items if token.tag == Tag.PLAYER}
    is_a_value = re.search(tagged(": FILLER* PLAYER"), line.tags) is not None
    is_about_both = "vs" in (token.word for token in line.items) or Tag.RESULT in line.tags
    return not is_about_both and (is_a_value or bool(named - {Role.LANDLORD, Role.ME}))


def may_name_a_setting(text: str) -> bool:
    """Whether it speaks of the turn, a ban, the rules or another game, and not just of cards."""
    return (
        re.search(
            tagged(
                "[VARIANT BAN TURN UNSUPPORTED RULES LAST] | [NO QUALIFIER].* KIND | KIND .* [NO QUALIFIER] | "
                "PLAYER .* FIRST"
            ),
            tokenise(text[:200]).tags,
        )
        is not None
    )


def is_kinds(text: str) -> bool:
    return re.fullmatch(tagged("[KIND , AND]+"), tokenise(text).tags) is not None


def is_a_sentence(text: str) -> bool:
    return len(re.findall(tagged("[WORD FILLER IS HAND]"), tokenise(text).tags)) > 1


def is_a_row_with_a_slip(text: str) -> bool:
    """Two or three words, of which some are ranks: a row of hands in another encoding may look so."""
    return (
        len(text.split()) < 4
        and re.fullmatch(tagged("[WORD RANK]* RANK [WORD RANK]*"), tokenise(text).tags) is not None
    )


class _Parser:
    """Each `_read` method takes a statement that starts at a token, and gives its end, or else 0."""

    def __init__(self, text: str, whole_line: str) -> None:
        self._line, self._whole_line = tokenise(text), whole_line
        self._tags = self._line.tags.translate(_IDLE_IN_A_POSITION)
        self._found: list[Statement] = []
        self._left: list[str] = []  # the tags that no statement took
        self._label_starts = self._find_label_starts()
        self._is_answer = False  # whether a word such as "answer:" has come
        self._cards_from = 0  # no bare cards start before this token

    def statements(self) -> list[Statement]:
        if (
            self._tags in (Tag.PLAYER, Tag.KITTY) and self._line.text == self._whole_line
        ):  # its cards are on the next line
            return [Statement(HAND if self._tags == Tag.PLAYER else "kitty", self._line.span(0, 1), "")]
        at, starts_clause = 0, True
        readers = (self._read_labelled, self._read_phrase, self._read_bare_hand, self._read_unknown, self._read_cards)
        while at < len(self._tags):
            may_start = starts_clause or at in self._label_starts
            if end := may_start and next(filter(None, (read(at) for read in readers)), 0):
                at, starts_clause = end, True
                self._left.append(Tag.BREAK)
            else:
                starts_clause = self._pass_over(at)
                at += 1
        self._check_what_is_left()
        return self._found

    def _unread(self) -> NotationError:
        return NotationError(TextReason.UNREAD_LINE(text=self._whole_line.strip(" \t,;")))

    def _pass_over(self, at: int) -> bool:
        """Whether a clause starts after this token."""
        tag = self._tags[at]
        if tag == Tag.VARIANT:
            raise NotationError(TextReason.VARIANT(text=self._whole_line.strip(" \t,;")))
        if tag == Tag.ASIDE and not self._is_answer:
            self._take_aside(at)
        elif tag == Tag.ASIDE:
            self._found += _Parser("answer: " + self._line.inside(at), self._whole_line).statements()[1:]
        self._is_answer = self._is_answer or self._tags.startswith((tagged("RESULT :"), tagged("RESULT IS")), at)
        is_result = tag in tagged("CARDS RANK") and self._tags[at - 1 : at] == Tag.RESULT
        is_in_a_word = tag == Tag.PASS and self._tags.startswith(Tag.WORD, at + 1) and self._is_one_character_glued(at)
        self._left.append(Tag.WORD if is_result or is_in_a_word else tag)
        is_chinese_word = tag in tagged("WORD DUBIOUS RESULT") and self._line.items[at].word >= "\u4e00"
        return tag in tagged(",;/ MARK : ASIDE LEVEL IDLE ROUND") or (
            is_chinese_word and at + 1 < len(self._tags) and self._line.has_gap_before(at + 1)
        )

    def _is_one_character_glued(self, at: int) -> bool:
        return len(self._line.items[at].word) == 1 and not self._line.has_gap_before(at + 1)

    def _check_what_is_left(self) -> None:
        left = "".join(self._left)
        if answer := re.search(tagged("RESULT [: IS]"), left):
            left = left[: answer.end()] + _ANSWER.sub("", left[answer.end() :])
        tags = set(left)
        has_setting = any(each.field in _PHRASES for each in self._found)
        if (
            any(pattern.search(left) for pattern in _TELLING)
            or tags >= {Tag.PLAYER, Tag.FIRST}
            or (tags & {Tag.NO, Tag.QUALIFIER} and (Tag.KIND in tags or has_setting))
        ):
            raise self._unread()
        if Tag.CARDS in tags or (not self._found and _is_mostly_cards(self._line.text, left)):
            if self._found or tags & {Tag.PLAYER, Tag.PLAYS, Tag.FIRST}:
                raise self._unread()
            self._found.append(Statement(CARDS, "", self._line.text.strip()))

    # Labels

    def _find_label_starts(self) -> set[int]:
        """Where a label that we know stands before a colon, with the value of the one before it left whole."""
        starts, earliest = set(), 0
        for colon in re.finditer(Tag.COLON, self._tags):
            end = colon.start()
            tried = [*range(max(earliest + bool(earliest), end - 8), end), earliest]
            known = (
                at for at in tried if at < end and self._tags[at] not in tagged(",;/ MARK") and self._is_known(at, end)
            )
            if earliest and (start := next(known, None)) is not None:
                starts.add(start)
            earliest = end + 1
        return starts

    def _is_known(self, start: int, end: int) -> bool:
        return end - start <= 16 and meaning_of(self._line.span(start, end)) != UNKNOWN

    def _read_labelled(self, at: int) -> int:
        if not (found := _LABEL.match(self._tags, at) or (not at and _LABEL_IN_A_CELL.match(self._tags))):
            return 0
        end = found.end() - 1
        label, tags = self._line.span(at, end).strip('"'), self._tags[at:end]
        meaning = meaning_of(label)
        if self._tags[end] != Tag.COLON and meaning.field in (None, "name"):
            return 0
        if meaning.player is not None or (meaning == UNKNOWN and _PROMPT.fullmatch(tags)):
            return self._take_hand(at, end, end + 1)
        if meaning == UNKNOWN and (prompt := _PROMPT_FOR_A_FIELD.fullmatch(tags)):
            label = field = _FIELD_OF_TAG[Tag(prompt[1])]
            for aside in self._asides(at, end):
                self._take_aside(aside)
                if field == "last":
                    self._take_who_played(aside)
        elif meaning.field:
            field = meaning.field
        else:
            return 0
        return self._take_setting(field, label, end + 1)

    def _take_setting(self, field: str, label: str, at: int) -> int:
        if field in ("rules", "ban", "turn") and (end := self._read_phrase(at)):
            return end  # as in "rules: no bombs"
        found = _VALUES[field].match(self._tags, at) if field in _VALUES else None
        if not found and field in ("hands", "last", "kitty"):
            end = self._end_of_cards(at)
        else:
            end = self._before_next_label(at, _end_of(found or _ANY_VALUE.match(self._tags, at), at))
        value = self._value(at, end)
        if field == "variant" and not is_nothing(value):
            raise NotationError(TextReason.VARIANT(text=self._whole_line))
        if field == "rules" and found:
            value = self._word(Tag.PRESET, at)
        if field != "variant":
            self._found.append(Statement(field, label, value))
        if field == "name" and compact(label) in vocabulary.TITLE_NAMES and may_name_a_setting(value):
            self._found += [each for each in statements_in(split_level(value)[1]) if each.field in _PHRASES]
        if field == "last" and self._tags.startswith(Tag.ASIDE, end):
            self._take_who_played(end)
        return end

    def _take_who_played(self, at: int) -> None:
        """As in "last: 3 (by the landlord)"."""
        inside = tokenise(self._line.inside(at))
        if Tag.PLAYER in inside.tags:
            who = inside.tags.index(Tag.PLAYER)
            self._found.append(Statement("last_by", "last_by", inside.span(who, who + 1)))

    def _read_bare_hand(self, at: int) -> int:
        """A label with no colon, which counts only if cards follow it."""
        if self._is_answer or not (found := _BARE_LABEL.match(self._tags, at)):
            return 0
        start = found.end() + (self._tags[found.end()] in tagged(",; MARK"))
        end = self._end_of_cards(start)
        value, tags = self._value(start, end), self._tags[start:end].strip(tagged(",;/ MARK"))
        count = card_count(value)
        if Tag.WORD in tags or not (
            Tag.CARDS in tags or (count and (tags != Tag.DUBIOUS or len(value) == 1 or not value.isascii()))
        ):
            return 0
        label = self._line.span(at, found.end())
        if re.search(r"\s[2ab]$", folded(label)) and player_named(label) & PEASANTS and count not in WHOLE_HANDS:
            raise NotationError(TextReason.UNCLEAR_LABEL(text=self._line.span(at, end)))
        return self._take_hand(at, found.end(), start)

    def _take_hand(self, label_start: int, label_end: int, at: int) -> int:
        label = self._line.span(label_start, label_end).strip('"')
        meaning = meaning_of(label)
        if meaning.field == "landlord" and self._tags.startswith(Tag.PLAYER, at) and at not in self._label_starts:
            self._found.append(Statement("landlord", label, self._line.span(at, at + 1)))
            return at + 1
        end = self._end_of_cards(at)
        value = self._value(at, end)
        if total := re.search(r"共\s*(\d+)\s*张$", value):
            value = value[: total.start()].strip(_AROUND_A_VALUE)
            self._check_count(int(total[1]), value)
        trailing = range(end, end + len(self._tags[end : end + 4]) - len(self._tags[end : end + 4].lstrip(Tag.ASIDE)))
        label += "".join(self._line.span(each, each + 1) for each in trailing if self._is_a_role(each))
        self._found.append(Statement("landlord" if meaning.field and value in ("0", "1") else HAND, label, value))
        for aside in (*self._asides(label_start, label_end), *trailing):
            self._take_aside_of_hand(aside, label, value, is_in_label=aside < at)
        return trailing.stop

    def _read_unknown(self, at: int) -> int:
        """A label that we don't know. Without a colon, it is one only before a whole hand."""
        if self._is_answer or not (found := _LABEL.match(self._tags, at) or _NAME.match(self._tags, at)):
            return 0
        has_colon = found[0].endswith(Tag.COLON)
        label_end = found.end() - has_colon
        tags, label = self._tags[at:label_end], self._line.span(at, label_end)
        if (
            has_colon
            and is_misspelt(label)
            and card_count(self._value(found.end(), len(self._tags))) not in WHOLE_HANDS
        ):
            raise self._unread()
        if Tag.RESULT in tags or not re.fullmatch(
            tagged(
                "[^, PLAYER TURN UNSUPPORTED LAST KITTY PASS ALL_PASS BAN NO QUALIFIER RULES PRESET VARIANT PLAYS "
                "FIRST DAMAGE]*"
            ),
            tags,
        ):
            if tags == Tag.RESULT and has_colon and not self._found:
                self._found.append(Statement(REMARK, label, self._value(found.end(), len(self._tags))))
            return 0
        start = found.end() + (not has_colon and self._tags[found.end()] in tagged(",; MARK"))
        end = self._end_of_cards(start)
        value = self._value(start, end)
        count = card_count(value)
        if count in WHOLE_HANDS or (has_colon and self._is_cards(start, end) and (count or is_hands(value))):
            self._found.append(Statement(CARDS, label, value))
            for aside in self._asides(at, label_end):
                self._take_aside_of_hand(aside, label, value, is_in_label=True)
            while self._tags.startswith(Tag.ASIDE, end):
                if self._is_a_role(end):
                    self._found[-1] = self._found[-1]._replace(label=label + self._line.span(end, end + 1))
                self._take_aside_of_hand(end, label, value, is_in_label=False)
                end += 1
            return end
        if has_colon and not at and self._tags.count(Tag.COLON) == 1 and Tag.CARDS not in self._tags[start:]:
            self._found.append(Statement(REMARK, label, self._value(start, len(self._tags))))
        return 0

    # Phrases

    def _read_phrase(self, at: int) -> int:
        for field, pattern in _PHRASES.items():
            found = pattern.match(self._tags, at)
            if found and (value := self._value_of_phrase(field, at, found.end())) is not None:
                self._found += [Statement(field, field, value)] * (field != "variant")
                return found.end()
        return 0

    def _value_of_phrase(self, field: str, start: int, end: int) -> str | None:
        """None if its words don't fit after all."""
        items, tags = self._line.items, self._tags[start:end]
        players = [at for at in range(start, end) if self._tags[at] == Tag.PLAYER]
        if field == "turn":
            is_clear = Tag.TURN in tags or Tag.FIRST in tags or self._word(Tag.PLAYS, start) in _TO_MOVE
            return self._line.span(players[0], players[0] + 1) if is_clear else None
        if field == "landlord":
            others = [at for at in players if ROLE_OF_NAME.get(items[at].word) != Role.LANDLORD]
            return self._line.span(others[0], others[0] + 1) if len(others) == 1 else None
        if field == "ban":
            names = [token.word for token in items[start:end] if token.tag == Tag.KIND]
            is_clear = all(name in KINDS_OF_NAME for name in names) and (
                tagged("KIND KIND") not in tags or names[0] >= "\u4e00"
            )
            return ", ".join(kind for name in names for kind in KINDS_OF_NAME[name]) if is_clear else None
        if field == "rules":
            return PRESET_OF_NAME[self._word(Tag.PRESET, start)]
        cards = re.search(tagged("[CARDS RANK DUBIOUS].* [CARDS RANK DUBIOUS] | [CARDS RANK DUBIOUS]"), tags)
        return self._line.span(start + cards.start(), start + cards.end()) if cards else ""

    def _word(self, tag: Tag, start: int) -> str:
        return self._line.items[self._tags.index(tag, start)].word

    # Cards

    def _read_cards(self, at: int) -> int:
        if (
            self._is_answer
            or at < self._cards_from
            or self._tags[at] not in tagged("CARDS RANK DUBIOUS KIND ASIDE")
            or Tag.WORD in self._left[-2:]
        ):
            return 0
        end = self._cards_from = self._end_of_cards(at)
        if not self._is_cards(at, end):
            return 0
        self._found.append(Statement(CARDS, "", value := self._value(at, end)))
        while self._tags.startswith(Tag.ASIDE, end):
            self._take_aside(end, beside=value)
            end += 1
        return end

    def _is_cards(self, start: int, end: int) -> bool:
        tags = set(self._tags[start:end])
        return bool(
            tags & set(tagged("CARDS RANK ASIDE")) and not tags & set(tagged("WORD FILLER AND HAND IS IDLE PASS"))
        ) or is_hands(self._value(start, end))

    def _end_of_cards(self, at: int) -> int:
        is_list = (
            self._tags.startswith(Tag.ASIDE, at) and "," in (inside := self._line.inside(at)) and card_count(inside)
        )
        found = (_CARDS_IN_BRACKETS if is_list else _CARDS).match(self._tags, at)
        return self._before_next_label(at, _end_of(found, at))

    def _before_next_label(self, start: int, end: int) -> int:
        return next((at for at in range(start, end) if at in self._label_starts), end)

    def _value(self, start: int, end: int) -> str:
        return self._line.span(start, end).strip(_AROUND_A_VALUE)

    # Brackets

    def _asides(self, start: int, end: int) -> list[int]:
        return [at for at in range(start, end) if self._tags[at] == Tag.ASIDE]

    def _is_a_role(self, at: int) -> bool:
        named = player_named(self._line.inside(at))
        return bool(named) and roles_and_places(named) == named and not card_count(self._line.inside(at))

    def _take_aside_of_hand(self, at: int, label: str, hand: str, is_in_label: bool) -> None:
        inside = self._line.inside(at).strip()
        if re.fullmatch(tagged("FILLER* [TURN FIRST] [PLAYS HAND]*"), tokenise(inside).tags):
            self._found.append(Statement("turn", "turn", re.sub("[(（][^()（）]*[)）]", "", label)))
        elif not is_in_label and card_count(inside) == 3 and card_count(hand) in WHOLE_HANDS:
            self._found.append(Statement("kitty", "kitty", inside))
        elif (count := vocabulary.COUNT.fullmatch(folded(inside))) and not (is_in_label and inside.isdecimal()):
            self._check_count(int(count[1]), hand)
        elif not (inside.isdecimal() and is_in_label):
            before = len(self._found)
            self._take_aside(at, beside="" if is_in_label else hand)
            if any(each.field == "ban" for each in self._found[before:]):
                raise self._unread()  # it could be a ban for one player, or only say what the hand lacks

    def _check_count(self, said: int, hand: str) -> None:
        """A landlord's may be with the kitty or without."""
        count = card_count(hand)
        if count and count != said and not (count in WHOLE_HANDS and said in WHOLE_HANDS):
            raise NotationError(TextReason.WRONG_COUNT(text=hand, count=count, said=said))

    def _take_aside(self, at: int, beside: str = "") -> None:
        inside = self._line.inside(at)
        if vocabulary.EXAMPLE.match(folded(inside)) or (inside.strip().isdecimal() and not beside):
            return
        found = _Parser(inside, self._whole_line).statements()
        if any(each.field == CARDS for each in found) or (beside and not found and speaks_of_a_rank(inside)):
            raise self._unread()
        self._found += [each for each in found if each.field != REMARK]


def _end_of(found: re.Match[str] | None, start: int) -> int:
    return found.end() if found else start


def _is_mostly_cards(text: str, tags: str) -> bool:
    """Whether it is a row with slips in it, as "3L 4M" is."""
    if not text.isascii() or Tag.RANK not in tags or set(tags) & set(tagged("IDLE LEVEL RESULT")):
        return False
    return 2 * len(re.findall(r"[\dTJQKA]", text)) >= len(re.findall(r"\w", text))
