"""A game as a person writes it down, or as a helper for an app prints it: the deal, the bids and the moves."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import filterfalse, islice, product

from ddz._notation.moves import DECLINED, WAITING, Move, MoveList, Reading
from ddz._notation.players import name_in
from ddz._notation.statements import (
    split_level,
    without_ornament,
)
from ddz._notation.tokens import tokenise
from ddz._notation.vocabulary import Role, compact, grammar
from ddz._tables.files import MOST_CHARACTERS, Line
from ddz.analysis._errors import player as who_is
from ddz.sessions._errors import WrittenReason
from ddz.sessions._written_deal import Deal, at_line
from ddz_core.base.enums import Phase
from ddz_core.base.errors import DdzError, IllegalPlayError, NotationError, RecordError
from ddz_core.game.bid_names import bid_named
from ddz_core.game.deal_sizes import SEATS
from ddz_core.game.game import Game
from ddz_core.plays.play import PASS
from ddz_core.plays.rules import Rules

MOST_LINES = 1000

_COMMENT = re.compile(r"^(?:#(?!#)|```|~~~).*|\s#(?!\d).*")
_WAITING_FOR_A_BID = grammar("FIRST FILLER* [PLAYER WORD]* FILLER* [BID BIDDING SHOWN] [FILLER MARK]*")
_HEADING = re.compile(r"#{2,6}|#(?=\s)")
# Nothing, a divider, or the line under the header of a Markdown table. A dash with spaces around it is a pass.
_EMPTY = re.compile(r"""[\s,;|"]*+|[-=*_—─~]{3,}+|(?!.* - )(?=.*\|)[-|: ]++""")
_DOUBLES = ("double", "super double", "不加倍")


class WrittenGame:
    """It is parsed once, and can then be played under any rules."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._deal = deal = Deal()
        of_moves = []
        for line in filterfalse(_waits_for_a_bid, _without_comments(limited(lines))):
            with at_line(line.number):
                of_moves += [line] * (not deal.take(line))
        deal.finish()
        moves = MoveList(frozenset().union(*deal.players), self._place_of)
        for line in of_moves:
            with at_line(line.number):
                moves.take(line.number, line.text)
        self._readings = moves.readings()
        deal.check_shown_by(next((move.line_number for move in self._readings[0].moves if _is_a_play(move)), None))

    def _place_of(self, label: str) -> int:
        return min(((seat - self._deal.landlord) % SEATS for seat in self._deal.seats_of(label)), default=0)

    @property
    def me(self) -> int | None:
        return next((seat for seat, player in enumerate(self._deal.players) if Role.ME in player), None)

    @property
    def names(self) -> tuple[str, ...] | None:
        """By seat, if the labels have names and not only roles. A name stands without the role beside it."""
        names = tuple(name_in(label) or label * (seat == self.me) for seat, label in enumerate(self._deal.labels))
        return names if all(names) and len(set(names)) == SEATS and self._deal.is_labelled else None

    def under(self, rules: Rules) -> Game:
        return _played(self._deal, self._deal.rules(rules), self._readings)


def limited(lines: Iterable[Line]) -> list[Line]:
    """A helper prints that it is waiting again and again, and those lines count once."""
    kept: list[Line] = []
    size = repeats = 0
    for line in lines:
        if kept and line.text == kept[-1].text and line.text.startswith("等待") and repeats < 100 * MOST_LINES:
            repeats += 1
            continue
        kept.append(line)
        if (size := size + len(line.text) + 1) > MOST_CHARACTERS or len(kept) > MOST_LINES:
            raise RecordError(WrittenReason.TOO_LONG(most=MOST_CHARACTERS, lines=MOST_LINES))
    return kept


def _waits_for_a_bid(line: Line) -> bool:
    """As in 等待下家加倍, which doesn't say that anyone has doubled."""
    tokens = tokenise(line.text)
    return bool(_WAITING_FOR_A_BID.fullmatch(tokens.tags)) and tokens.items[0].word in WAITING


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


def _played(deal: Deal, rules: Rules, readings: list[Reading]) -> Game:
    """The game of the one reading that is legal. If none is, the error is that of the one that got furthest."""
    games: dict[tuple[object, ...], Game] = {}
    errors = []
    for each in readings:
        try:
            game = _replayed(deal, rules, each)
            games[game.moves] = game
        except DdzError as error:
            errors.append(error)
    if len(games) > 1:
        first, second = islice(games, 2)
        same = next((at for at, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1]), 0)
        number = readings[0].moves[min(same, len(readings[0].moves) - 1)].line_number
        with at_line(number):
            raise NotationError(
                WrittenReason.TWO_READINGS(first=first[same : same + 3], second=second[same : same + 3])
            )
    if not games:
        raise max(errors, key=lambda error: (error.values.get("line_number", 0), error.values.get("number", 0)))
    return games.popitem()[1]


def _replayed(deal: Deal, rules: Rules, reading: Reading) -> Game:
    moves = reading.moves
    opening = next((at for at, move in enumerate(moves) if _is_a_play(move)), len(moves))
    said = [move for move in moves[:opening] if move.text and not move.is_prose]
    if any(bid_named(move.text) or compact(move.text) in DECLINED for move in said):
        game, moves = _after_bids(deal, rules, said), moves[opening:]
    else:
        game, moves = (
            _after_bids(deal, rules, []),
            [move for move in moves[:opening] if not move.is_prose] + moves[opening:],
        )
    moves = [move._replace(text="pass") if move.is_pass else move for move in moves]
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


def _after_bids(deal: Deal, rules: Rules, said: list[Move]) -> Game:
    """The game at its first lead. A call, a rob or a double says which rules it had."""
    names = [bid_named(move.text) or compact(move.text) for move in said]
    first_double = next((at for at, name in enumerate(names) if name in _DOUBLES), len(said))
    if first_double < len(said):
        rules = rules.replace(doubling=True, super_double=rules.super_double or "super double" in names)
    if any(map(bid_named, names[:first_double])):
        bidding, length = _bidding(deal, rules, said[:first_double])
        is_only_the_result = length < len(bidding.bids) or (first_double == 1 and not said[0].label)
        first_bidder = None if is_only_the_result else bidding.first_bidder
        game = deal.game(rules.replace(bidding=bidding.rules.bidding), bidding.bid, first_bidder)
        for bid in bidding.bids if game.phase == Phase.BIDDING else ():
            game.step(bid)
    else:
        game, length = deal.game(rules), 0
    doubles = [move for move in said[length:] if compact(move.text) not in DECLINED[:2]]
    _step_doubles(game, deal, doubles if first_double < len(said) else [])
    return game


def _bidding(deal: Deal, rules: Rules, said: list[Move]) -> tuple[Game, int]:
    """Some other deal after these bids, and how many that took. Whoever began, they must end with our landlord."""
    if any(bid_named(move.text) in ("call", "rob") for move in said):
        kinds = [Rules(bidding="rob")]
    else:
        kinds = [Rules(bidding="once")] * (rules.bidding != "auction") + [Rules(bidding="auction")]
    for kind, first in product(kinds, range(SEATS)):
        game = Game(seed=0, first_bidder=first, rules=kind)
        with suppress(DdzError):
            length = _step_bids(game, deal, said)
            if game.landlord == deal.landlord and not game.redeals and all(move.is_pass for move in said[length:]):
                return game, length
    with at_line(said[0].line_number):
        raise IllegalPlayError(WrittenReason.BIDS_DONT_FIT(bids=tuple(move.text for move in said[:10])))


def _step_bids(game: Game, deal: Deal, said: list[Move]) -> int:
    """To the end of the bidding, with passes for those who are left out. It gives how many of `said` it made."""
    made = 0
    while game.phase == Phase.BIDDING and not game.redeals:
        is_next = made < len(said) and (not said[made].label or game.turn in deal.seats_of(said[made].label))
        if not is_next and not made:
            break  # another began
        game.step(said[made].text if is_next else PASS)
        made += is_next
    return made


def _step_doubles(game: Game, deal: Deal, said: list[Move]) -> None:
    """An app asks all three at once, so those that name their players may stand in any order, or be left out."""
    by_seat: dict[int, str] = {}
    for at, move in enumerate(said):
        with at_line(move.line_number):
            in_turn = (deal.landlord + 1 + at) % SEATS
            seats = deal.seats_of(move.label) if move.label else {in_turn} if len(said) == SEATS else set()
            seat = min(seats) if len(seats) == 1 else in_turn
            is_unclear = len(seats) > 1 and sum(each.label == move.label for each in said) < len(seats)
            if (
                is_unclear
                or seat in by_seat
                or seat not in seats
                or not (move.is_pass or bid_named(move.text) in _DOUBLES)
            ):
                raise IllegalPlayError(WrittenReason.WHOSE_DOUBLE(text=move.text))
            by_seat[seat] = move.text
    while game.phase == Phase.DOUBLING:
        game.step(by_seat.get(game.turn, PASS))


def _is_a_play(move: Move) -> bool:
    """Or what was meant for one."""
    return bool(move.text) and not move.is_pass and not bid_named(move.text) and not move.is_prose


def _follows_passes(game: Game, move: str) -> bool:
    """Whether a later player could make the move, if those before passed."""
    game = game.copy()
    while game.last is not None and not game.is_over:
        game.step(PASS)
        with suppress(DdzError):
            game.step(move)
            return True
    return False


def _give_turn(game: Game, deal: Deal, label: str, omits_passes: bool) -> None:
    """Where every move names its player and none is a pass, those in between have passed."""
    if not (seats := deal.seats_of(label)):
        raise NotationError(WrittenReason.UNKNOWN_PLAYER(label=label, labels=deal.labels))
    while game.turn not in seats and omits_passes and game.last is not None:
        game.step(PASS)
    if game.turn not in seats:
        raise IllegalPlayError(WrittenReason.OUT_OF_TURN(label=label, who=who_is(game.position(), game.turn)))
