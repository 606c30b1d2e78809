"""The head of a written game: three hands with their labels, the kitty, shown hands and the rules."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from ddz._notation.cells import both_bans, rules_of
from ddz._notation.errors import TextReason
from ddz._notation.labels import meaning_of
from ddz._notation.moves import DECLINED
from ddz._notation.players import PEASANTS, Player, player_named, playing_order, roles_and_places, seats_of
from ddz._notation.statements import (
    CARDS,
    HAND,
    REMARK,
    Statement,
    split_level,
    statements_in,
    with_value_below,
)
from ddz._notation.tokens import card_count, tokenise
from ddz._notation.vocabulary import NOTHING, Role, Tag, compact, folded, grammar, tagged
from ddz._tables.errors import FileReason
from ddz._tables.files import Line
from ddz.sessions._errors import WrittenReason
from ddz_core.base.errors import DdzError, NotationError, PositionError, RecordError
from ddz_core.game.deal_sizes import DEALT, KITTY, SEATS
from ddz_core.game.game import Game
from ddz_core.plays.hand import Hand
from ddz_core.plays.rules import Rules

USUAL_SHOWN = 2  # the multiplier of a shown hand, where the text names none

_BRACKETS = re.compile("[(（)）]")
_ASIDE = re.compile("[(（]([^()（）]*)[)）]")
_TIMES = re.compile(r"[\s,(x×*]*(?:(\d)\s*(?:倍|x|×|times)?)?[\s)!.。]*")
_YES = {"", "yes", "true", "on", "是", "开", "да"}
_NOT_KNOWN = NOTHING | {"", "unknown", "na", "未知", "不详", "不知道", "неизвестен", "неизвестно"}

# Patterns over tags.
_LIST_OF_MOVES = grammar("[MOVES PLAYS] (?:: | $)")
_BIDS = grammar("^[^CARDS]* [BID BIDDING]")
_UNSHUFFLED = grammar("UNSHUFFLED (?: : | $) (?P<answer>[^,]*)")
_SHOWN = grammar(
    "(?P<before>[^SHOWN :]+?):? [FILLER WORD]? SHOWN HAND? (?P<times>[^PLAYER]*) | SHOWN [FILLER "
    "WORD]?:(?P<after>PLAYER | WORD+) (?P<more>[^PLAYER]*)"
)


@contextmanager
def at_line(line_number: int) -> Iterator[None]:
    try:
        yield
    except DdzError as error:
        raise error.within(FileReason.AT_LINE, line_number=line_number) from None


class _Seat(NamedTuple):
    label: str
    line_number: int
    hand: Hand


class Deal:
    """The head of a written game: three hands with their labels, the kitty, and the rules."""

    def __init__(self) -> None:
        self.players: list[Player] = []  # all that is known of each, in playing order, once the game has started
        self._seats: list[_Seat] = []
        self._settings: dict[str, tuple[int, str]] = {}  # by field, each with its line
        self._waiting: Statement | None = None  # a label whose cards are on the next line
        self._is_in_a_list = False  # whether a heading has started the moves above the hands
        self._stray: DdzError | None = None  # of a line that is no hand, although one is missing
        self._shown: list[tuple[int, str, int]] = []  # each with its line, its player and its multiplier
        self._is_unshuffled = False
        self.landlord = 0

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(seat.label or str(seat.hand) for seat in self._seats)

    @property
    def is_labelled(self) -> bool:
        return all(seat.label for seat in self._seats)

    def seats_of(self, label: str) -> set[int]:
        """Those that a label can mean. A name in brackets that no hand has is passed over."""
        named, known = player_named(label), frozenset().union(*self.players)
        beside = named - player_named(re.split("[(（]", label)[0])
        return seats_of(named - (beside - known - roles_and_places(named)), self.players, self.landlord)

    def take(self, line: Line) -> bool:
        """Whether the line is of the deal. The others are of the moves."""
        has_hands = len(self._seats) == SEATS
        waiting, self._waiting = self._waiting, None
        if not (line := self._without_options(line)).text:
            return True
        tags = tokenise(line.text).tags
        if _LIST_OF_MOVES.match(tags):
            self._is_in_a_list = True
            return False
        if _BIDS.search(tags) or any(word in line.text for word in DECLINED):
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

    def _without_options(self, line: Line) -> Line:
        """Takes what the line says of a shown hand or an unshuffled deck, and gives the rest."""
        whole = tokenise(line.text)
        if found := _UNSHUFFLED.fullmatch(whole.tags):
            if (answer := compact(whole.span(*found.span("answer")))) not in NOTHING | _YES:
                raise NotationError(TextReason.UNREAD_LINE(text=line.text))
            self._is_unshuffled |= answer in _YES
            return line._replace(text="")
        self._is_unshuffled |= any(Tag.UNSHUFFLED in tokenise(part).tags for part in _BRACKETS.split(line.text))
        text = line.text
        for aside in _ASIDE.finditer(line.text):
            if (times := _times_shown(aside[1])) is not None and not player_named(aside[1]) & set(Role):
                text = text.replace(aside[0], "")
                self._shown.append((line.number, re.split("[:：]", text)[0], times))
        tokens = tokenise(text)
        if Tag.SHOWN not in tokens.tags or not re.search(tagged("[PLAYER :] | ^[^SHOWN]+ SHOWN $"), tokens.tags):
            return line._replace(text=text)  # a title such as 明牌场 names nobody
        if not (found := _SHOWN.fullmatch(tokens.tags)):
            raise NotationError(TextReason.UNREAD_LINE(text=text))
        label = tokens.span(*found.span("before" if found["before"] else "after"))
        after = tokens.span(*found.span("times" if found["before"] else "more"))
        if (multiplier := _times_shown("明牌" + after)) is None:
            raise NotationError(TextReason.UNREAD_LINE(text=text))
        self._shown.append((line.number, label, multiplier))
        return line._replace(text="")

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

    def finish(self) -> None:
        """Once all its lines are there. From now on `seats_of` answers."""
        if not self._seats:
            raise RecordError(WrittenReason.NO_HANDS())
        if len(self._seats) < SEATS:
            raise PositionError(WrittenReason.FEW_HANDS(labels=self.labels))
        if self._stray:
            raise self._stray
        self._seat_players()
        number, leader = self._settings.get("turn", (0, "landlord"))
        if self.seats_of(leader) != {self.landlord}:
            with at_line(number):
                raise PositionError(WrittenReason.LANDLORD_LEADS(label=leader))

    def check_shown_by(self, first_play: int | None) -> None:
        """A hand is shown for the whole game, so no line below both the hands and the first play can show one."""
        for number, _, _ in self._shown:
            if first_play is not None and number > max(first_play, *(seat.line_number for seat in self._seats)):
                with at_line(number):
                    raise NotationError(WrittenReason.SHOWN_LATE())

    def seat_of(self, label: str) -> int:
        if len(seats := self.seats_of(label)) != 1:
            raise NotationError(WrittenReason.UNKNOWN_PLAYER(label=label, labels=self.labels))
        return seats.pop()

    def rules(self, default: Rules) -> Rules:
        for name in "rules", "ban", "switches":
            if name in self._settings:
                with at_line(self._settings[name][0]):
                    default = rules_of(default, **{"name" if name == "rules" else name: self._settings[name][1]})
        return default.replace(shuffle=False) if self._is_unshuffled else default

    def game(self, rules: Rules, bid: int | None = None, first_bidder: int | None = None) -> Game:
        """With a first bidder it starts at the bidding, if the kitty is known. Otherwise the landlord is given."""
        hands, shown = [seat.hand for seat in self._seats], {}
        for number, label, times in self._shown:
            with at_line(number):
                shown[self.seat_of(label)] = times
        start = partial(Game, rules=rules, shown=shown or None)
        with at_line(max(seat.line_number for seat in self._seats)):
            game = start(hands=hands, landlord=self.landlord, bid=bid)
        number, kitty = self._settings.get("kitty", (0, ""))
        if compact(kitty) not in _NOT_KNOWN:
            with at_line(number):
                game = start(hands=hands, landlord=self.landlord, bid=bid, kitty=kitty)
        if first_bidder is None or game.kitty is None:
            return game
        dealt = [hand - game.kitty if seat == self.landlord else hand for seat, hand in enumerate(game.hands)]
        return start(hands=dealt, first_bidder=first_bidder)

    def _seat_players(self) -> None:
        players = [player_named(seat.label) for seat in self._seats]
        number, named = self._settings.get("landlord", (0, None))
        said = {seat for seat, player in enumerate(players) if Role.LANDLORD in player}
        if named is not None:
            if len(found := seats_of(player_named(named), players, None)) != 1:
                with at_line(number):
                    raise NotationError(WrittenReason.UNKNOWN_PLAYER(label=named, labels=self.labels))
            said |= found
        if len(said) > 1:
            raise PositionError(WrittenReason.TWO_LANDLORDS())
        with_kitty = [at for at, seat in enumerate(self._seats) if len(seat.hand) > DEALT]
        if not (said or with_kitty):
            raise PositionError(WrittenReason.NO_LANDLORD())
        landlord = said.pop() if said else with_kitty[0]
        for at in set(with_kitty) - {landlord}:
            with at_line(self._seats[at].line_number):
                raise PositionError(WrittenReason.PEASANT_HAS_20())
        if players[landlord] & PEASANTS:
            with at_line(self._seats[landlord].line_number):
                raise PositionError(WrittenReason.PEASANT_HAS_20())
        players[landlord] |= {Role.LANDLORD}
        order = playing_order(players, self.labels)
        self._seats, self.players = [self._seats[at] for at in order], [players[at] for at in order]
        self.landlord = order.index(landlord)


def _times_shown(text: str) -> int | None:
    """The multiplier, if the text is just the words for a shown hand, with or without one."""
    line = tokenise(text)
    times = _TIMES.fullmatch(folded(line.span(1, len(line.tags)))) if line.tags.startswith(Tag.SHOWN) else None
    return times and int(times[1] or USUAL_SHOWN)
