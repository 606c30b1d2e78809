"""A list of moves as a person writes it, with numbers, players and remarks around them, or as a table."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import chain, dropwhile, pairwise, zip_longest
from typing import NamedTuple

from ddz._notation import vocabulary
from ddz._notation.errors import TextReason
from ddz._notation.players import PEASANTS, Player, player_named
from ddz._notation.statements import is_idle, speaks_of_a_rank
from ddz._notation.tokens import Tokens, card_count, tokenise
from ddz._notation.vocabulary import Role, Tag, compact, folded, grammar, tagged
from ddz_core.base.errors import NotationError
from ddz_core.plays.hand import Hand
from ddz_core.plays.legal import readings
from ddz_core.plays.rules import PRESETS

PASS = "pass"

_NAMED = grammar("[^: PLAYER PASS ALL_PASS BID RESULT ROUND MOVES LEVEL BIDDING KIND]{1,10}:")
_WAITING = grammar(
    "[TURN FIRST]++ FILLER*+ PLAYER [PLAYS HAND FILLER]*+ MARK*+ | PLAYER FILLER*+ TURN [PLAYS HAND]*+ MARK*+"
)  # words that say whose turn it is
_MULTIPLIER = re.compile(r"(?<![A-Za-z\d])[x×*] ?\d+$")
_COMMENTARY = "!！?？。. \t\u3000"
_DASHES = frozenset({"-", "–", "—", "--", "——", "/", "[]"})
DECLINED = ("不叫", "不抢", "不加倍")  # these passes say which round they are of, so they stay as they are
WAITING = ("等待", "waitingfor")
_KICKERS = re.compile(r"\s*(?:[+＋带帶]|with\b|plus\b)")


class Move(NamedTuple):
    line_number: int
    label: str  # who makes it; empty if the text doesn't say
    text: str  # cards, a bid or "pass"; empty if the text only says whose turn it is
    is_joined: bool = False  # whether just a comma parts it from the cards before it

    @property
    def is_pass(self) -> bool:
        return self.text == PASS or compact(self.text) in DECLINED

    @property
    def is_prose(self) -> bool:
        """Whether it is words that say nothing of the game, in the place of a move."""
        tags = tokenise(self.text).tags
        return (
            bool(set(tags) & set(tagged("WORD IDLE")))
            and not set(tags) & set(tagged("CARDS RANK BID"))
            and is_idle(self.text)
        )


class Reading(NamedTuple):
    moves: list[Move]
    may_omit_passes: bool = True


def split_moves(text: str) -> list[str]:
    """The text between commas, semicolons, arrows and line ends, wherever there is any."""
    line = tokenise(text)
    return [line.span(*cell) for cell in _cells(line) if cell[0] < cell[1]]


def split_words(text: str) -> list[str]:
    """Also at the marks that may just as well part the cards of one play, such as spaces."""
    return [word for word in re.split(r"[\s,，;；、/|]+", text) if word]


def listed_moves(text: str) -> list[Move]:
    """Of a text in which commas or line ends part the moves."""
    moves = MoveList()
    for number, line in enumerate(text.splitlines(), start=1):
        moves.take(number, line)
    return moves.readings()[0].moves


def _cells(line: Tokens) -> list[tuple[int, int]]:
    """The tokens of each, as a start and an end."""
    cuts = [-1, *(found.start() for found in re.finditer("[,;/]", line.tags)), len(line.tags)]
    return [(start + 1, end) for start, end in pairwise(cuts)]


class _Table(NamedTuple):
    """Moves under a header: a column for each player, or one for who moves and one for the move."""

    delimiter: str
    labels: list[str]  # by column; empty for one that is no player's
    who_and_what: tuple[int, int] | None = None


class MoveList:
    """Takes the lines one by one. A comma or a space may part two moves, or the cards of one: see `readings`.

    `known` is all that the labels of the hands say. `place_of` gives a player's place in the round, from the landlord.
    """

    def __init__(self, known: Player = frozenset(), place_of: Callable[[str], int] = lambda _: 0) -> None:
        self._known, self._place_of = known, place_of
        self._names = frozenset(key for key in known if type(key) is str and key and not card_count(key))
        self._moves: list[Move] = []
        self._label = ""  # that waits for its move
        self._has_colon = False  # whether one stands after that label
        self._is_waiting = False  # whether the label is from words such as "waiting for"
        self._is_among_bids = False  # whether the line has had a heading such as "bids:"
        self._is_under_bids = self._is_below_result = False
        self._line_number = 0
        self._number, self._mark = 0, ""  # the last move's number, and what followed it
        self._table: _Table | None = None
        self._rounds: list[list[Move]] = []  # the rows of a table with a column for each player
        self._short_rows: list[tuple[int, int]] = []  # after which move a row of three cells has how many empty ones
        self._is_grid = True  # whether every line has three cells
        self._has_comma_beside_a_pass = False  # so that commas surely part moves
        self._lines_of_words: list[int] = []  # how many words each line has

    def take(self, line_number: int, text: str) -> None:
        self._line_number = line_number
        line = tokenise(
            text.strip().strip("|") if text.lstrip().startswith("|") and not self._table else text, self._names
        )
        is_its_value, self._is_below_result = (
            self._is_below_result and text.strip().isdecimal(),
            line.tags in (Tag.RESULT, tagged("RESULT :")),
        )
        if Tag.BIDDING in line.tags:  # a heading that stands alone goes on to the next
            self._is_under_bids = not set(line.tags) & set(tagged("RANK BID PASS PLAYER"))
        elif (
            not set(line.tags) & set(tagged("RANK BID PASS PLAYER"))
            or Tag.CARDS in line.tags
            or Tag.MOVES in line.tags
            or line.tags[:2] == tagged("PLAYS :")
        ):
            self._is_under_bids = False
        self._is_among_bids = self._is_under_bids
        if is_its_value and not self._moves:
            return  # as of "stake:" on the line above
        if text.strip() in _DASHES:
            self._add(PASS)
        elif table := self._header_in(line):
            self._table = table
        elif self._table and Tag.RESULT not in line.tags:
            self._take_row(self._table, text)
        else:
            self._take_line(line)

    def readings(self) -> list[Reading]:
        """The ways to part the text into moves, the likeliest first. The game says which are legal."""
        self._close_label()
        if self._rounds:
            in_turn = [sorted(row, key=lambda move: self._place_of(move.label)) for row in self._rounds]
            return [Reading(self._moves + _without_margins(rows), False) for rows in (in_turn, self._rounds)]
        ways = [self._moves]
        if any(move.is_joined for move in self._moves) and not self._has_comma_beside_a_pass:
            ways.append(_joined(self._moves))
        elif self._may_be_spaced():
            ways.append([each for move in self._moves for each in _split_at_spaces(move)])
        if self._is_grid and self._short_rows and len({move.line_number for move in self._moves}) < len(self._moves):
            ways.append(self._with_empty_cells())
        return [Reading(moves) for moves in ways]

    # Lines

    def _take_line(self, line: Tokens) -> None:
        cells = _cells(line)
        self._is_grid = self._is_grid and len(cells) == 3
        empty = 0
        while cells and not line.span(*cells[-1]):
            cells.pop()
            empty += 1
        before = len(self._moves)
        for number, (start, end) in enumerate(cells):
            is_remark = Tag.RESULT in line.tags[start:end] or (start and line.items[start - 1].word == "//")
            if is_remark and is_idle(line.span(start, len(line.tags))):
                break
            follows_cards = len(self._moves) > before and self._moves[-1].text != PASS
            is_joined = follows_cards and not self._label and line.text[line.items[start - 1].start] in ",，\t"
            if start == end and line.tags[end : end + 1] == Tag.SLASH:
                continue
            if start == end and (number or cells[0] != cells[-1]) and line.tags[start - 1 : start] != Tag.SLASH:
                self._add(PASS)
            else:
                self._take_cell(line, start, end, is_joined)
        made = self._moves[before:]
        if len(cells) > 1 and any(PASS in (move.text, then.text) and not then.label for move, then in pairwise(made)):
            self._has_comma_beside_a_pass |= "," in line.tags and not set(line.tags) & set(";/")
        if made:
            self._lines_of_words.append(sum(len(split_words(move.text)) for move in made) * (len(cells) == 1))
            self._short_rows += [(len(self._moves), empty)] * bool(empty)

    def _take_cell(self, line: Tokens, at: int, end: int, is_joined: bool = False) -> None:
        cell, tags = line.span(at, end), line.tags
        if Tag.VARIANT in tags[at:end]:
            raise NotationError(TextReason.VARIANT(text=cell))
        first, cards = len(self._moves), at  # the cards of a move run from there up to `at`
        is_open = False  # whether the label may have more words

        def close(kickers: str = "") -> None:
            if text := (line.span(cards, at).rstrip(_COMMENTARY) + kickers):
                self._add(text, is_joined and len(self._moves) == first)
            elif set(line.span(cards, at)) & set("?？") and len(self._moves) == first:
                self._add(line.span(cards, at))  # a move that the writer doesn't know

        while at < end:
            tag, skip = tags[at], 1
            self._has_colon = self._has_colon or (tag == Tag.COLON and bool(self._label))
            starts_cell = at == cards and len(self._moves) == first
            if numbered := not self._is_among_bids and self._end_of_number(line, at, starts_cell):
                close()
                skip = numbered - at
            elif at == cards and (waiting := _WAITING.match(tags, at, end)):
                who = at + waiting[0].index(Tag.PLAYER)
                self._take_label(line, who, extends=False)
                skip, self._is_waiting = len(waiting[0]), True
            elif tag == Tag.FIRST and at == cards and line.items[at].word in WAITING and is_idle(cell):
                return None  # for something other than a player
            elif tag == Tag.BIDDING:
                close()
                self._is_among_bids = True
            elif self._is_among_bids and line.items[at].word in ("0", "1", "2", "3"):
                self._add(PASS if line.items[at].word == "0" else f"bid {line.items[at].word}")
            elif tag == Tag.KIND and at > cards and not tags[at + 1 : end].strip(Tag.MARK) and line.has_gap_before(at):
                close()
                self._take_aside(line.span(at, at + 1), self._moves[-1])
            elif tag == Tag.PLAYER:
                close()
                self._take_label(line, at, extends=is_open)
            elif named := self._end_of_name(line, at, end, starts_move=at == cards):
                close()
                self._close_label()
                self._label, skip = re.sub(r"(?i)\s*(?:plays?|出牌?)$", "", line.span(at, named - 1)), named - at
            elif tag in tagged("PASS ALL_PASS BID"):
                close()
                self._label = "" if tag == Tag.ALL_PASS else self._label
                for _ in range(2 if tag == Tag.ALL_PASS else 1):
                    self._add(line.span(at, at + 1) if tag == Tag.BID or line.items[at].word in DECLINED else PASS)
            elif tag == Tag.ASIDE:
                inside = line.inside(at)
                kickers = _KICKERS.match(inside) if cards < at else None
                close("+" + inside[kickers.end() :] if kickers else "")
                if not kickers:
                    is_alone = at + 1 == end and (bool(self._label) or len(self._moves) == first)
                    before = self._moves[-1] if len(self._moves) > first and not self._label else None
                    self._take_aside(inside, before, is_alone)
            elif at > cards or not self._is_before_a_move(line, at, end):
                at += 1
                is_open = False
                continue
            is_open = tag == Tag.PLAYER or (is_open and tag in tagged("ASIDE FILLER"))
            cards = at = at + skip
        close()
        made = self._moves[first:]
        if any(move.label and not following.label for move, following in pairwise(made)):
            raise NotationError(TextReason.UNREAD_ASIDE(text=cell))  # as in "next: pass 88"
        return None

    def _is_before_a_move(self, line: Tokens, at: int, end: int) -> bool:
        """Whether the token is a verb, a heading or a mark that leads up to a move. A dash alone is a pass."""
        tag = line.tags[at]
        if tag == Tag.MARK and line.span(at, end) not in _DASHES:
            return line.items[at].word in "-–—.、)"
        is_heading = tag == Tag.HAND and not self._label and line.tags.startswith(Tag.COLON, at + 1)
        return (
            tag in tagged("PLAYS : FILLER ROUND MOVES LEVEL")
            or is_heading
            or (
                tag == Tag.FIRST
                and bool(self._label)
                and line.tags[at + 1 : end].lstrip(":")[:1] in (Tag.CARDS, Tag.RANK, Tag.DUBIOUS, Tag.KIND)
                and "(" not in self._label
            )
        )

    def _take_label(self, line: Tokens, at: int, extends: bool) -> None:
        label = line.span(at, at + 1)
        # In "peasant 2", the 2 could be the move.
        is_numbered = re.search("[2ab]$", folded(label)) and player_named(label) & PEASANTS - self._known
        if (
            is_numbered
            and self._known
            and not re.match(tagged("ASIDE* [PLAYS : PASS BID]"), line.tags[at + 1 : at + 5])
        ):
            raise NotationError(TextReason.UNCLEAR_LABEL(text=line.text.strip()))
        if not extends and self._has_colon and player_named(label) != player_named(self._label):
            self._add(PASS)  # as a program prints one: "下家出牌：" and nothing
        elif not extends:
            self._close_label()
        self._label = f"{self._label} ({label})" if self._label else label

    def _end_of_name(self, line: Tokens, at: int, end: int, starts_move: bool) -> int:
        """Of a label that isn't one of our words, with its colon. Among cards, only a hand's own label is one."""
        found = _NAMED.match(line.tags, at, end)
        if not found or (self._label and starts_move) or not found[0].strip(tagged("PLAYS FILLER HAND : FIRST")):
            return 0
        is_own = len(found[0]) == 2 and player_named(line.span(at, at + 1)) <= self._known
        is_first = starts_move and (
            len(found[0]) == 2 or not set(found[0]) & set(tagged("CARDS RANK")) or Tag.WORD in found[0]
        )
        return found.end() if is_own or is_first else 0

    def _end_of_number(self, line: Tokens, at: int, starts_cell: bool) -> int:
        """Of a move's or a round's number. One that could be a card counts up from 1, with the same mark each time."""
        is_bracketed = line.tags[at] == Tag.ASIDE
        digits = folded(line.inside(at)) if is_bracketed else line.items[at].word
        if not (digits.isdecimal() and len(digits) < 4) or (self._label and not self._number):
            return 0
        following = line.items[at + 1].word if line.tags[at + 1 : at + 2] in (Tag.MARK, ":") else ""
        mark = ")" if is_bracketed else following if following in ".、):" else ""
        end = at + 1 + bool(mark and not is_bracketed)
        has_rest = bool(line.tags[end:].strip(",;"))
        if mark == ":" and int(digits) in self._known:
            return 0
        if (
            not mark
            and line.tags.startswith(Tag.COMMA, end)
            and not line.tags.startswith(Tag.PLAYER, end + 1)
            and not self._known
        ):
            return 0
        is_next = (
            int(digits) in (self._number + 1, len(self._moves) + 1) and mark == self._mark
            if self._number
            else digits == "1"
        )
        if is_next and (not at or mark not in ("", "、")) and (has_rest or digits == "1" or mark == ":"):
            self._number, self._mark = int(digits), mark
            return end
        is_sure = (mark == ")" and not is_bracketed) or (
            mark == "." and end < len(line.tags) and line.has_gap_before(end)
        )
        return end if is_sure and starts_cell and has_rest else 0

    def _take_aside(self, inside: str, move: Move | None, is_alone: bool = False) -> None:
        """In brackets there may be the move itself, the move before them in other words, or an idle remark.

        A remark that stands alone, where a move belongs, may be a pass in words that we don't know.
        """
        remark = _MULTIPLIER.sub("", inside)
        line = tokenise(remark)
        tags = line.tags.strip(tagged("PLAYS MARK"))
        is_a_count = vocabulary.COUNT.fullmatch(folded(remark)) and not (remark.isdecimal() and card_count(remark))
        text = (
            PASS
            if tags == Tag.PASS or not inside.strip()
            else inside
            if card_count(inside) and set(tags) & set(tagged("CARDS RANK KIND"))
            else None
        )
        if is_a_count and not is_alone:
            return
        if move is None and (text is not None or is_alone):
            self._add(text or inside)
        elif move is not None and text is not None and _is_same(text, move.text):
            return
        elif not is_idle(remark) or (move is not None and _may_change(move, line)):
            raise NotationError(TextReason.UNREAD_ASIDE(text=inside))

    def _add(self, text: str, is_joined: bool = False) -> None:
        """Lists side by side, as in "[8, 8] [K, K]", are two moves."""
        lists = re.findall(r"\[[^][]*\]", text) if re.fullmatch(r"(?:\[[^][]*+\]\s*+)+", text) else [text]
        if self._is_waiting and (remark := Move(self._line_number, "", text)).is_prose:
            self._moves.append(remark)
            return
        for each in lists:
            is_joined = is_joined and not self._label and not each.startswith("[")
            self._moves.append(Move(self._line_number, self._label, PASS if each in _DASHES else each, is_joined))
            self._label, self._has_colon, self._is_waiting = "", False, False

    def _close_label(self) -> None:
        """A label with no move says whose turn it is."""
        if self._label:
            self._add("")

    # Tables

    def _header_in(self, line: Tokens) -> _Table | None:
        cells = _cells(line)
        if line.tags == Tag.PLAYER * 3:
            return _Table(" ", [line.span(at, at + 1) for at in range(3)])
        if len(cells) < 2 or set(line.tags) & set(tagged("CARDS PASS ALL_PASS BID BIDDING :")):
            return None
        delimiter = line.text[line.items[cells[0][1]].start]
        names = [line.span(*cell).strip('"') for cell in cells]
        who, what = (
            next((at for at, name in enumerate(names) if compact(name) in words), None)
            for words in (vocabulary.PLAYER_COLUMNS, vocabulary.MOVE_COLUMNS)
        )
        if who is not None and what is not None:
            return _Table(delimiter, names, (who, what))
        labels = [
            name if self._is_player(name, line.tags[start:end]) else ""
            for name, (start, end) in zip(names, cells, strict=True)
        ]
        is_all_names = all(
            all(map(is_idle, re.findall("[(（](.*)[)）]", name)))
            if label
            else compact(name) in vocabulary.ROUND_COLUMNS or is_idle(name)
            for label, name in zip(labels, names, strict=True)
        )
        return _Table(delimiter, labels) if sum(map(bool, labels)) > 1 and is_all_names else None

    def _is_player(self, name: str, tags: str) -> bool:
        is_own = (
            bool(name)
            and not name.isdecimal()
            and player_named(name) <= self._known - {Role.ME}
            and Tag.WORD not in tags
        )
        return re.fullmatch(tagged("PLAYER [PLAYER ASIDE]* PLAYS?"), tags) is not None or (is_own and len(tags) == 1)

    def _take_row(self, table: _Table, text: str) -> None:
        inner = text.strip().removeprefix("|") if table.delimiter == "|" else text
        cells = [
            cell.strip()
            for cell in next(
                csv.reader([inner], delimiter=table.delimiter, skipinitialspace=table.delimiter == " "), []
            )
        ]
        if table.who_and_what and not player_named("".join(cells[table.who_and_what[0] :][:1])) <= self._known | set(
            Role
        ):
            return self._take_line(tokenise(text, self._names))
        if any(cells[len(table.labels) :]):
            raise NotationError(TextReason.LONG_ROW(text=text))
        cells += [""] * (len(table.labels) - len(cells))
        if table.who_and_what:
            who, what = table.who_and_what
            self._moves += self._moves_in(cells[who], cells[what] or PASS) if any(cells) else []
        elif any(cell for label, cell in zip_longest(table.labels, cells) if label):
            columns = [(label, cell) for label, cell in zip(table.labels, cells, strict=False) if label]
            self._rounds.append([move for label, cell in columns for move in self._moves_in(label, cell)])

    def _moves_in(self, label: str, cell: str) -> list[Move]:
        """An empty cell gives a move with no text."""
        cells = MoveList(self._known)
        cells._line_number, cells._label = self._line_number, re.sub("出牌$", "", label)
        line = tokenise(cell, self._names)
        cells._take_cell(line, 0, len(line.tags))
        cells._close_label()
        has_no_move = cell and not any(move.text for move in cells._moves)
        return [Move(self._line_number, label, cell)] if has_no_move else cells._moves

    # Readings

    def _may_be_spaced(self) -> bool:
        """Not where a line is a move, or "3 4" on one would be two moves and not a fault."""
        words = [word for move in self._moves for word in split_words(move.text)]
        is_one_a_line = 0 in self._lines_of_words or 1 in self._lines_of_words[:-1]
        return not is_one_a_line and any(card_count(word) != 1 for word in words)

    def _with_empty_cells(self) -> list[Move]:
        """As a table without a header, in which the empty cells at the end of a row are passes too."""
        moves = list(self._moves)
        for after, count in reversed(self._short_rows):
            if after < len(self._moves):
                moves[after:after] = [Move(moves[after - 1].line_number, "", PASS)] * count
        return moves


def _may_change(move: Move, remark: Tokens) -> bool:
    """After a bid any word may, as in 加倍（超级）."""
    is_a_bid = Tag.BID in tokenise(move.text).tags
    return (
        (is_a_bid and bool(remark.tags.strip(Tag.MARK)))
        or speaks_of_a_rank(remark.text)
        or _is_another_kind(remark, move)
    )


def _is_another_kind(remark: Tokens, move: Move) -> bool:
    """Whether the remark is just the name of a kind, and the move's cards can't be of it."""
    if remark.tags != Tag.KIND or not card_count(move.text):
        return False
    kinds = vocabulary.KINDS_OF_NAME.get(remark.items[0].word, ())
    return not any(play.kind in kinds for rules in PRESETS for play in readings(move.text, rules=rules))


def _is_same(first: str, second: str) -> bool:
    if PASS in (first, second):
        return first == second
    return bool(card_count(second)) and Hand(first) == Hand(second)


def _joined(moves: list[Move]) -> list[Move]:
    joined: list[Move] = []
    for move in moves:
        if move.is_joined and len(joined[-1].text) < 200:
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text},{move.text}")
        else:
            joined.append(move)
    return joined


def _split_at_spaces(move: Move) -> Iterator[Move]:
    if move.label or move.text.startswith("[") or move.is_prose:
        yield move
    else:
        yield from (move._replace(text=word) for word in split_words(move.text))


def _without_margins(rows: list[list[Move]]) -> list[Move]:
    """An empty cell is a pass, unless it stands before the first move or after the last."""
    moves = list(dropwhile(lambda move: not move.text, chain.from_iterable(rows)))
    while moves and not moves[-1].text:
        moves.pop()
    return [move._replace(text=move.text or PASS) for move in moves]
