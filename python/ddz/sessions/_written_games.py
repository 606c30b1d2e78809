"""A game from a file: a record, or the hands and the moves as a person writes them down."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import NamedTuple

from ddz._notation.cells import both_bans, rules_of
from ddz._notation.errors import TextReason
from ddz._notation.labels import meaning_of
from ddz._notation.moves import Move, MoveList, Reading
from ddz._notation.players import PEASANTS, Player, player_named, playing_order, roles_and_places, seats_of
from ddz._notation.statements import (
    CARDS,
    HAND,
    REMARK,
    Statement,
    split_level,
    statements_in,
    with_value_below,
    without_ornament,
)
from ddz._notation.tokens import card_count, tokenise
from ddz._notation.vocabulary import NOTHING, Role, compact
from ddz._tables.errors import FileReason
from ddz._tables.files import MOST_CHARACTERS, File, Line, check_encoding, check_file, name_of, reading
from ddz._tables.record_files import read_lines, records_in, sniffed
from ddz.analysis._errors import player as who_is
from ddz.analysis._seat_view import DEALT, KITTY, SEATS
from ddz.sessions._errors import SessionReason, WrittenReason
from ddz_core.base.enums import Phase
from ddz_core.base.errors import DdzError, IllegalPlayError, NotationError, PositionError, RecordError
from ddz_core.game.bid_names import bid_named
from ddz_core.game.game import Game
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS
from ddz_core.plays.rules import Rules

MOST_LINES = 1000

_COMMENT = re.compile(r"^(?:#(?!#)|```|~~~).*|\s#(?!\d).*")
_HEADING = re.compile(r"#{2,6}|#(?=\s)")
# Nothing, a divider, or the line under the header of a Markdown table. A dash with spaces around it is a pass.
_EMPTY = re.compile(r"""[\s,;|"]*+|[-=*_—─~]{3,}+|(?!.* - )(?=.*\|)[-|: ]++""")
_LIST_OF_MOVES = re.compile("(?:H|v):?$|(?:H|v):")  # over tags
_NOT_KNOWN = NOTHING | {"", "unknown", "na", "未知", "不详", "不知道", "неизвестен", "неизвестно"}


def read_game(file: File, *, rules: Rules | str = "house", encoding: str | None = None) -> Game:
    """The game in a file, which is a path or is open. Text can be given as `io.StringIO(text)`.

    The file has a record, or a game as a person writes it down: three labelled hands, the kitty if it is known, and
    the moves so far. That is read under `rules`. An error in it has its `line_number`.
    """
    check_file(file)
    check_encoding(encoding)
    rules = Game(seed=0, rules=rules).rules
    with reading(file):
        are_records, lines = sniffed(read_lines(file, encoding))
        if not are_records:
            return written_game(limited(lines), rules)
        record, *others = islice(records_in(lines), 2)
        if not others:
            return Game.from_json(record)
    raise RecordError(SessionReason.SEVERAL_GAMES(file=name_of(file)))


def limited(lines: Iterable[Line]) -> list[Line]:
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        if (size := size + len(line.text) + 1) > MOST_CHARACTERS or len(kept) > MOST_LINES:
            raise RecordError(WrittenReason.TOO_LONG(most=MOST_CHARACTERS, lines=MOST_LINES))
    return kept


def written_game(lines: Iterable[Line], rules: Rules) -> Game:
    deal = _Deal()
    of_moves = []
    for line in _without_comments(lines):
        with _at(line.number):
            of_moves += [line] * (not deal.take(line))
    start = deal.start(rules)
    moves = MoveList(
        frozenset().union(*deal.players),
        lambda label: min(((seat - start.turn) % SEATS for seat in deal.seats_of(label)), default=0),
    )
    for line in of_moves:
        with _at(line.number):
            moves.take(line.number, line.text)
    return _played(start, deal, moves.readings())


def _without_comments(lines: Iterable[Line]) -> Iterator[Line]:
    """A heading is no comment, but for one with a single # that names no level."""
    for line in lines:
        text = line.text.strip(" \x1a\u3000")
        heading = _HEADING.match(text)
        if heading and (len(heading[0]) > 1 or split_level(text[1:].strip())[0]):
            text = text[heading.end() :]
        indent = text[: len(text) - len(text.lstrip("\t"))]  # empty cells
        text = indent + without_ornament(_COMMENT.sub("", text))
        if not _EMPTY.fullmatch(text):
            yield line._replace(text=text)


@contextmanager
def _at(line_number: int) -> Iterator[None]:
    try:
        yield
    except DdzError as error:
        raise error.within(FileReason.AT_LINE, line_number=line_number) from None


class _Seat(NamedTuple):
    label: str
    line_number: int
    hand: Hand


class _Deal:
    """The head of a written game: three hands with their labels, the kitty, and the rules."""

    def __init__(self) -> None:
        self.players: list[Player] = []  # all that is known of each, in playing order, once the game has started
        self._seats: list[_Seat] = []
        self._settings: dict[str, tuple[int, str]] = {}  # by field, each with its line
        self._waiting: Statement | None = None  # a label whose cards are on the next line
        self._is_in_a_list = False  # whether a heading has started the moves above the hands
        self._stray: DdzError | None = None  # of a line that is no hand, although one is missing
        self._landlord = 0

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(seat.label or str(seat.hand) for seat in self._seats)

    def seats_of(self, label: str) -> set[int]:
        """Those that a label can mean. A name in brackets that no hand has is passed over."""
        named, known = player_named(label), frozenset().union(*self.players)
        beside = named - player_named(re.split("[(（]", label)[0])
        return seats_of(named - (beside - known - roles_and_places(named)), self.players, self._landlord)

    def take(self, line: Line) -> bool:
        """Whether the line is of the deal. The others are of the moves."""
        has_hands = len(self._seats) == SEATS
        waiting, self._waiting = self._waiting, None
        if _LIST_OF_MOVES.match(tokenise(line.text).tags):
            self._is_in_a_list = True
            return False
        try:
            found = statements_in(split_level(line.text.strip("|\t "), takes_colon=False)[1])
        except DdzError as error:
            if error.reason == TextReason.VARIANT or not (has_hands or self._is_in_a_list):
                raise
            return False
        if waiting and (whole := with_value_below(waiting, line.text)):
            found = [whole]
        if has_hands or (
            self._is_in_a_list and not any(card_count(each.value) in (DEALT, DEALT + KITTY) for each in found)
        ):
            if not found or not all(self._is_of_the_deal(each) for each in found):
                return False
        elif not found and meaning_of(line.text).player is not None:
            found = [Statement(HAND, line.text, "")]
        self._is_in_a_list = False
        for statement in found:
            self._take(line.number, statement)
        return True

    def _is_of_the_deal(self, statement: Statement) -> bool:
        """Once the hands are there. "landlord: 2" is a move, unless that is the only way to name the landlord."""
        if statement.field not in ("landlord", HAND):
            return statement.field in ("kitty", "rules", "ban")
        if meaning_of(statement.label).field != "landlord" or "landlord" in self._settings:
            return False
        players = [player_named(seat.label) for seat in self._seats]
        named = [
            seat for seat, player in zip(self._seats, players, strict=True) if player & player_named(statement.value)
        ]
        has_most = len(named) == 1 and len(named[0].hand) == max(len(seat.hand) for seat in self._seats)
        return has_most and not any(Role.LANDLORD in player for player in players)

    def _take(self, number: int, statement: Statement) -> None:
        field, label, value = statement
        is_short = 0 < len(value) < DEALT and (card_count(value) or 0) <= 1
        if field == HAND and meaning_of(label).field == "landlord" and (is_short or len(self._seats) == SEATS):
            field = "landlord"  # as in "landlord: 2" or "landlord: Ann"
        if field != REMARK and not value:
            self._waiting = statement
        elif field in (HAND, CARDS) or (field == REMARK and not value):
            self._take_hand(number, statement)
        elif field == "ban" and field in self._settings:
            self._settings[field] = number, both_bans(self._settings[field][1], value)
        elif field in ("landlord", "turn", "kitty", "rules", "ban", "switches"):
            if self._settings.setdefault(field, (number, value))[1] != value:
                raise NotationError(WrittenReason.SAID_TWICE(label=label))
        elif field not in (REMARK, "name") and compact(value) not in _NOT_KNOWN:
            raise NotationError(TextReason.UNREAD_LINE(text=f"{label}: {value}"))

    def _take_hand(self, number: int, statement: Statement) -> None:
        field, label, value = statement
        if field == REMARK:
            self._waiting = statement._replace(field=CARDS)
            return
        player = player_named(label)
        is_twin = bool(player - {Role.PEASANT, Role.OPPONENT}) and any(
            player_named(seat.label) == player for seat in self._seats
        )
        if card_count(value) not in (DEALT, DEALT + KITTY) and (
            is_twin or (self._seats and not label and self._seats[0].label)
        ):
            self._stray = self._stray or NotationError(TextReason.UNREAD_LINE(text=value)).within(
                FileReason.AT_LINE, line_number=number
            )
            return  # a move, so a hand is missing
        if len(hand := Hand(value)) not in (DEALT, DEALT + KITTY):
            raise PositionError(WrittenReason.HAND_SIZE(given=len(hand)))
        if is_twin or len(self._seats) == SEATS:
            raise PositionError(WrittenReason.TWO_HANDS(label=label))
        self._seats.append(_Seat(label, number, hand))

    def start(self, rules: Rules) -> Game:
        """The game at its first lead."""
        if not self._seats:
            raise RecordError(WrittenReason.NO_HANDS())
        if len(self._seats) < SEATS:
            raise PositionError(WrittenReason.FEW_HANDS(labels=self.labels))
        if self._stray:
            raise self._stray
        self._seat_players()
        for name in "rules", "ban", "switches":
            if name in self._settings:
                with _at(self._settings[name][0]):
                    rules = rules_of(rules, **{"name" if name == "rules" else name: self._settings[name][1]})
        hands = [seat.hand for seat in self._seats]
        with _at(max(seat.line_number for seat in self._seats)):
            game = Game(hands=hands, landlord=self._landlord, rules=rules)
        number, kitty = self._settings.get("kitty", (0, ""))
        if compact(kitty) not in _NOT_KNOWN:
            with _at(number):
                game = Game(hands=hands, landlord=self._landlord, rules=rules, kitty=kitty)
        number, leader = self._settings.get("turn", (0, "landlord"))
        if self.seats_of(leader) != {self._landlord}:
            with _at(number):
                raise PositionError(WrittenReason.LANDLORD_LEADS(label=leader))
        while game.phase == Phase.DOUBLING:
            game.step(PASS)
        return game

    def _seat_players(self) -> None:
        players = [player_named(seat.label) for seat in self._seats]
        number, named = self._settings.get("landlord", (0, None))
        said = {seat for seat, player in enumerate(players) if Role.LANDLORD in player}
        if named is not None:
            if len(found := seats_of(player_named(named), players, None)) != 1:
                with _at(number):
                    raise NotationError(WrittenReason.UNKNOWN_PLAYER(label=named, labels=self.labels))
            said |= found
        if len(said) > 1:
            raise PositionError(WrittenReason.TWO_LANDLORDS())
        with_kitty = [at for at, seat in enumerate(self._seats) if len(seat.hand) > DEALT]
        if not (said or with_kitty):
            raise PositionError(WrittenReason.NO_LANDLORD())
        landlord = said.pop() if said else with_kitty[0]
        for at in set(with_kitty) - {landlord}:
            with _at(self._seats[at].line_number):
                raise PositionError(WrittenReason.PEASANT_HAS_20())
        if players[landlord] & PEASANTS:
            with _at(self._seats[landlord].line_number):
                raise PositionError(WrittenReason.PEASANT_HAS_20())
        players[landlord] |= {Role.LANDLORD}
        order = playing_order(players, self.labels)
        self._seats, self.players = [self._seats[at] for at in order], [players[at] for at in order]
        self._landlord = order.index(landlord)


def _played(start: Game, deal: _Deal, readings: list[Reading]) -> Game:
    """The game of the one reading that is legal. If none is, the error is that of the one that got furthest."""
    games: dict[tuple[object, ...], Game] = {}
    errors = []
    for each in readings:
        try:
            game = _replayed(start.copy(), deal, each)
            games[game.moves] = game
        except DdzError as error:
            errors.append(error)
    if len(games) > 1:
        first, second = islice(games, 2)
        same = next((at for at, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1]), 0)
        number = readings[0].moves[min(same, len(readings[0].moves) - 1)].line_number
        with _at(number):
            raise NotationError(
                WrittenReason.TWO_READINGS(first=first[same : same + 3], second=second[same : same + 3])
            )
    if not games:
        raise max(errors, key=lambda error: (error.line_number, error.number))
    return games.popitem()[1]


def _replayed(game: Game, deal: _Deal, reading: Reading) -> Game:
    moves = [move._replace(text="pass") if move.is_pass else move for move in reading.moves]
    opening = next((at for at, move in enumerate(moves) if _is_a_play(move)), len(moves))
    has_bidding = any(bid_named(move.text) for move in moves[:opening])  # which changes nothing in the play
    moves = [move for move in moves[:opening] if not has_bidding and not move.is_prose] + moves[opening:]
    if all(move.label or move.is_prose for move in moves):  # then no stray word can be a pass that we don't know
        moves = [move for move in moves if move.label]
    while moves and not moves[-1].label and len(moves[-1].text) > 3 and moves[-1].is_prose:
        moves.pop()  # a closing remark
    omits_passes = reading.may_omit_passes and all(move.label and move.text != "pass" for move in moves)
    for move in moves:
        if game.is_over and not _is_a_play(move):
            continue  # a closing remark, or a pass on the last play
        try:
            if move.label and not game.is_over:
                _give_turn(game, deal, move.label, omits_passes)
            if move.text:
                game.step(move.text)
        except DdzError as error:
            if not move.label and _follows_passes(game, move.text):
                error = error.within(WrittenReason.PASS_MISSING)
            who, number = who_is(game.position(), game.turn), len(game.moves) + 1
            raise error.within(WrittenReason.AT_MOVE, line_number=move.line_number, number=number, who=who) from None
    return game


def _is_a_play(move: Move) -> bool:
    """Or what was meant for one."""
    return move.text not in ("", "pass") and not bid_named(move.text) and not move.is_prose


def _follows_passes(game: Game, move: str) -> bool:
    """Whether a later player could make the move, if those before passed."""
    game = game.copy()
    while game.last is not None and not game.is_over:
        game.step(PASS)
        with suppress(DdzError):
            game.step(move)
            return True
    return False


def _give_turn(game: Game, deal: _Deal, label: str, omits_passes: bool) -> None:
    """Where every move names its player and none is a pass, those in between have passed."""
    if not (seats := deal.seats_of(label)):
        raise NotationError(WrittenReason.UNKNOWN_PLAYER(label=label, labels=deal.labels))
    while game.turn not in seats and omits_passes and game.last is not None:
        game.step(PASS)
    if game.turn not in seats:
        raise IllegalPlayError(WrittenReason.OUT_OF_TURN(label=label, who=who_is(game.position(), game.turn)))
