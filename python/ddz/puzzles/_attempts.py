"""One attempt at a puzzle: a walk along the border between winning and losing.

Few deals have just one winning move, and those lie between deals with none and deals with several. So each step
helps the side to move if it loses, and hurts it if it wins too easily. From the first puzzle that this finds, short
walks set out again, and a puzzle at their end takes its place if that is no further from the size and level asked for.

Left alone, such a walk ends mostly on a long play that nobody can answer, often a four with kickers. Published puzzles
are mostly won by a single, and few have a four. So each attempt draws a style by lot, and keeps to it.

An attempt depends only on the request and on its own number, and is bounded by nodes, never by the clock.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from ddz._solver.solver import Solver
from ddz.analysis._errors import Idea
from ddz.analysis._ideas import IDEAS
from ddz.puzzles._errors import GeneratorReason
from ddz.puzzles._grades import (
    BY_NAME,
    LEVEL_STARTS,
    TABLE_MB,
    THEMES,
    TOP_LEVEL,
    Grade,
    grade_of,
    idea_names,
    new_search,
    with_ideas,
)
from ddz.puzzles._main_line import LimitReached, Turn, main_line, proof
from ddz_core.base.arguments import choice, flag, integer, wrong_type
from ddz_core.base.enums import LETTERS, Kind, Rank
from ddz_core.base.errors import ArgumentError, Wanted
from ddz_core.game.deal_sizes import DEALT
from ddz_core.game.position import Position
from ddz_core.plays.legal import legal_moves
from ddz_core.plays.play import Play
from ddz_core.plays.rules import PRESETS, Rules

FEWEST_CARDS, MOST_CARDS = 2, 20


@dataclass(frozen=True)
class Request:
    cards: int
    players: int
    level: int | None
    rules: Rules
    theme: str | None
    any_rules: bool
    seed: int
    idea: str | None


def checked_request(
    cards: int,
    players: int,
    level: int | None,
    rules: Rules | str,
    theme: str | None,
    any_rules: bool,
    seed: int,
    idea: str | None = None,
) -> Request:
    if not isinstance(rules, Rules | str):
        raise wrong_type("rules", Wanted.RULES, rules)
    request = Request(
        integer(cards, "cards", FEWEST_CARDS, MOST_CARDS),
        integer(players, "players", 2, 3),
        None if level is None else integer(level, "level", 1, TOP_LEVEL),
        Rules.named(rules) if isinstance(rules, str) else rules,
        None if theme is None else THEMES[choice(theme, "theme", THEMES)],
        flag(any_rules, "any_rules"),
        integer(seed, "seed", 0, 2**64 - 1),
        None if idea is None else IDEAS[choice(idea, "idea", IDEAS)],
    )
    if request.idea is not None and needs_three_players(request.idea) and request.players == 2:
        raise ArgumentError(GeneratorReason.IDEA_NEEDS_THREE(idea=request.idea))
    if request.theme is not None:
        _check_theme(request, request.theme)
    return request


def _check_theme(request: Request, name: str) -> None:
    theme = BY_NAME[name]
    if theme.needs_partner and request.players == 2:
        raise ArgumentError(GeneratorReason.THEME_NEEDS_PARTNER(theme=name))
    if theme.kind in request.rules.banned:
        raise ArgumentError(GeneratorReason.THEME_BANNED(theme=name, kind=theme.kind))
    if theme.holdings and request.cards <= (size := len(theme.holdings[0])):  # that hand would just go out
        raise ArgumentError(GeneratorReason.THEME_NEEDS_CARDS(theme=name, argument="cards", least=size + 1))


class Scene(NamedTuple):
    """What has to be on the table for a theme or an idea to come up."""

    replies: float = 0  # the share of deals that get a play to beat
    landlords: tuple[int, ...] = ()  # the seats that the landlord may have, if it takes three players
    follows_partner: bool = False
    has_one_card_foe: bool = False
    needs_single: bool = False
    top_level: int = TOP_LEVEL  # that is worth aiming at


_LEAD = Scene()
_SCENES: dict[str, Scene] = {
    Idea.RUN_OUT: Scene(replies=1, top_level=1),
    Idea.WEAK_LAST: Scene(replies=0.5, top_level=1),
    Idea.SPLIT: Scene(needs_single=True),
    Idea.GUARD: Scene(replies=1),
    Idea.TAKE_LEAD: Scene(replies=1),
    Idea.ONE_CARD: Scene(landlords=(0,), has_one_card_foe=True),
    Idea.BLOCK: Scene(replies=0.5, landlords=(1,), follows_partner=True),
    Idea.FEED: Scene(landlords=(2,)),
    Idea.LET_PARTNER: Scene(replies=1, landlords=(1, 2), follows_partner=True),
}


def needs_three_players(idea: str) -> bool:
    return bool(_SCENES.get(idea, _LEAD).landlords)


def _scene_of(request: Request) -> Scene:
    scene = _SCENES.get(request.idea or "", _LEAD)
    if request.theme is None:
        return scene
    theme = BY_NAME[request.theme]
    landlords = (2,) if theme.needs_partner else scene.landlords
    return scene._replace(replies=max(scene.replies, theme.replies), landlords=landlords, needs_single=False)


SINGLE_ANSWERS = 0.2  # the share of attempts that insist on a single
WITH_FOURS = 0.15  # the share that may put four of a rank in a hand
SINGLES_SIZES = range(6, 13)  # smaller puzzles are mostly won by a single anyway, and larger ones take too long
SINGLES_TO_LEVEL = 3  # harder ones need no help either


class Style(NamedTuple):
    needs_single: bool = False
    allows_fours: bool = True

    @classmethod
    def drawn(cls, request: Request, level: int, rng: Random) -> "Style":
        lot = rng.random()
        if request.theme or request.idea:
            wants_single = _scene_of(request).needs_single
        else:
            wants_single = lot < SINGLE_ANSWERS and level <= SINGLES_TO_LEVEL
        return cls(needs_single=wants_single and request.cards in SINGLES_SIZES, allows_fours=lot >= 1 - WITH_FOURS)


Draft = tuple[str, ...]  # the hands, each in order, without the cards that the theme needs; seat 0 is to move

FIRST_CARDS, FIRST_CARDS_FOR_SINGLES = 8, 10  # in the longest hand of a deal
AIMED_STEPS = 0.7  # how often a step goes against the very play that wins in place of a single
CHAINS = 0.5  # how often a hand that has room for a chain grows by one
_DECK = 4 * LETTERS[:13] + LETTERS[13:]
_TOO_MANY = re.compile(r"(.)\1{4}|BB|RR")  # for one deck, of cards that are in order
_FOUR = re.compile(r"(.)\1{3}")  # of a hand that is in order
_GROUPS = ((1, 5), (1, 6), (1, 7), (1, 8), (2, 1), (2, 3), (2, 4), (3, 1), (3, 2))  # the cards of a rank; the ranks
_LOOSE_CARDS = (2, 3)  # the fewest that a matched hand keeps beside its longer plays
_STEPS = (1, 1, 1, 2, 2, 3, 4, 6)  # by how many ranks a card moves


class Dealer:
    """It draws the seats' roles, the sizes that their hands are to reach, and what the theme needs, and keeps those."""

    def __init__(self, request: Request, style: Style, rng: Random) -> None:
        self._rules, self._style, self._rng = request.rules, style, rng
        players, cards = request.players, request.cards
        theme = BY_NAME[request.theme] if request.theme else None
        scene = _scene_of(request)
        self._landlord = 0 if players == 2 else rng.choice(scene.landlords or (0, 0, 1, 2))
        self._foes = [seat for seat in range(1, players) if self._landlord in (0, seat)]
        self._last, self._last_by = "", None
        self._kept = rng.choice(theme.holdings) if theme and theme.holdings else ""
        if rng.random() < scene.replies:
            self._last = rng.choice([card for card in LETTERS[:11] if card not in self._kept])
            self._last *= 1 if Kind.PAIR in request.rules.banned else rng.choice((1, 1, 2))
            self._last_by = 3 - self._landlord if scene.follows_partner else rng.choice(self._foes)
        self._most = [cards if seat == self._landlord else min(cards, DEALT) for seat in range(players)]
        self._least = [rng.randint((cards + 1) // 2, max(cards * 3 // 4, (cards + 1) // 2)) for _ in range(players)]
        self._least[self._most.index(cards)] = cards
        if scene.has_one_card_foe:
            short = rng.choice(self._foes)
            self._most[short] = self._least[short] = 1
            self._least[0] = self._most[0]
        first = min(cards, FIRST_CARDS_FOR_SINGLES if style.needs_single else FIRST_CARDS)
        self._first = [max(size * first // cards, 1) for size in self._least]
        for sizes in self._most, self._least, self._first:
            sizes[0] = max(sizes[0] - len(self._kept), 1)

    def position(self, draft: Draft) -> Position:
        return Position(
            _in_order(draft[0] + self._kept),
            *draft[1:],
            landlord=self._landlord,
            last=self._last or None,
            last_by=self._last_by,
            rules=self._rules,
        )

    def missing(self, draft: Draft) -> list[int]:
        """By how many cards each hand has yet to grow."""
        return [max(least - len(hand), 0) for hand, least in zip(draft, self._least, strict=True)]

    def deal(self) -> Draft:
        while True:
            draft = tuple(map(_in_order, self._matched_hands() if self._style.needs_single else self._random_hands()))
            if self._is_allowed(draft):
                return draft

    def _random_hands(self) -> list[str]:
        pile = list(_DECK)
        for card in self._kept + self._last:
            pile.remove(card)
        self._rng.shuffle(pile)
        return ["".join(pile.pop() for _ in range(size)) for size in self._first]

    def _matched_hands(self) -> list[str]:
        """The mover has a top card and a few singles, and a foe has the answer to each of its longer plays."""
        rng, hands = self._rng, [""] * len(self._first)
        room = self._first[0] - rng.choice(_LOOSE_CARDS)
        for width, length in rng.sample(_GROUPS, len(_GROUPS)):
            if len(hands[0]) + width * length <= room:
                low, high = sorted(rng.sample(range(13 - length), 2))
                hands[0] += LETTERS[low : low + length] * width
                foe = rng.choice(self._foes)
                if len(hands[foe]) + width * length <= self._most[foe]:
                    hands[foe] += LETTERS[high : high + length] * width
        hands[0] += rng.choice(LETTERS[12:])
        return [
            hand + "".join(rng.choices(LETTERS[:13], k=size - len(hand)))
            for hand, size in zip(hands, self._first, strict=True)
        ]

    def grown(self, draft: Draft) -> Draft:
        """With a card, a pair or a chain more; or just changed, if it is large enough or the deck has no such cards."""
        rng, missing = self._rng, self.missing(draft)
        if not any(missing):
            return self.changed(draft)
        seat = rng.choices(range(len(draft)), missing)[0]
        low = rng.randrange(8)
        chain = rng.choice((LETTERS[low : low + 5], LETTERS[low : low + 3] * 2))
        more = (
            chain if len(chain) <= missing[seat] and rng.random() < CHAINS else rng.choice(_DECK) * rng.choice((1, 2))
        )
        return self._with(draft, seat, draft[seat] + more) or self.changed(draft)

    def changed(self, draft: Draft, favour: int = 0) -> Draft:
        """A `favour` of 1 tends to help the side to move, and -1 to hurt it."""
        while True:
            seat = self._rng.randrange(len(draft))
            hand = self._changed_hand(draft[seat], -favour if seat in self._foes else favour)
            if changed := self._with(draft, seat, hand):
                return changed

    def spoiled(self, draft: Draft, play: Play) -> Draft | None:
        """A foe gets an answer to the mover's play, or a card of it gets lower. None if this try doesn't fit."""
        rng, body = self._rng, [LETTERS.index(card) for card in str(play).partition("+")[0]]
        step = rng.choice(_STEPS)
        if rng.random() < 0.5:
            rank = rng.choice(body)
            lowered = draft[0].replace(LETTERS[rank], LETTERS[max(rank - step, 0)], rng.choice((1, -1)))
            return self._with(draft, 0, lowered)
        seat = rng.choice(self._foes)
        if max(body) + step > Rank.TWO or len(body) > len(draft[seat]):
            return None
        answer, others = "".join(LETTERS[rank + step] for rank in body), draft[seat]
        for card in answer:
            others = others.replace(card, "", 1)
        return self._with(draft, seat, answer + "".join(rng.sample(others, len(draft[seat]) - len(answer))))

    def _changed_hand(self, hand: str, favour: int) -> str:
        rng = self._rng
        card, way = rng.choice(hand), rng.random()
        if way < 0.07:
            return hand.replace(card, "", 1)
        if way < 0.14:
            return hand + rng.choice(_DECK)
        if way < 0.24:
            return hand.replace(card, rng.choice(_DECK), 1)
        rank = LETTERS.index(card) + (favour or rng.choice((-1, 1))) * rng.choice(_STEPS)
        return hand.replace(card, LETTERS[rank], -1 if way < 0.45 else 1) if 0 <= rank < len(LETTERS) else hand

    def _with(self, draft: Draft, seat: int, hand: str) -> Draft | None:
        """None if that is no change, leaves the hand's sizes, or isn't allowed."""
        if not min(len(draft[seat]), self._least[seat]) <= len(hand) <= self._most[seat]:
            return None
        changed = (*draft[:seat], _in_order(hand), *draft[seat + 1 :])
        return changed if changed != draft and self._is_allowed(changed) else None

    def _is_allowed(self, draft: Draft) -> bool:
        """Whether it fits the style, and one deck."""
        if not self._style.allows_fours and _FOUR.search(" ".join(draft)):
            return False
        return not _TOO_MANY.search("".join(sorted("".join(draft) + self._kept + self._last)))


def _in_order(cards: str) -> str:
    return "".join(sorted(cards, key=LETTERS.index))


def shape_of(position: Position) -> str:
    """The hands with the ranks that nobody holds closed up, so that no shift of any ranks changes it."""
    hands = " ".join(map(str, position.hands))
    held = "".join(letter for letter in LETTERS if letter in hands)
    return hands.translate(str.maketrans(held, LETTERS[: len(held)]))


SHORT_WALK = 6  # steps
STALE_STEPS = 15  # for each card of the longest hand: so many in a row that bring it no nearer end the attempt
COLD_STEPS = 4  # a deal that is made for a single is dropped if so many find no puzzle: a new one does better
SINGLE_STEPS = 500  # for each card of the longest hand: singles are rare, so an attempt deals again for so long
FIRST_MOVE_NODES = 400  # a position that takes more is dropped
LINE_NODES = 20_000
CARD_POINTS = 3  # of distance, for each card that a puzzle lacks
GROWS_UNGRADED = 3  # the first level that is hard enough for a growing puzzle not to need watching


class Attempt(NamedTuple):
    found: tuple[Position, Grade] | None
    tries: int
    met_easier: bool  # whether it met a puzzle that lacked only the level


class _Verdict(NamedTuple):
    favour: int = 0  # for what is no puzzle: 1 if the side to move needs help, and -1 if it has too much
    distance: int | None = None  # for a puzzle: points for the cards that it lacks, and those by which its level misses
    grade: Grade | None = None  # for one that could be given out
    spoiler: Play | None = None  # a longer play that wins, where only a single may


_TOO_WEAK, _TOO_STRONG = _Verdict(favour=1), _Verdict(favour=-1)
_LACKS_IDEA = _Verdict(distance=1000)  # further than any puzzle with it, but one to set out from


def attempt(request: Request, number: int, checkpoint: Callable[[], None]) -> Attempt:
    """With the level left open, it aims at one drawn by lot, and gives the nearest puzzle that it finds."""
    rng = Random(number << 64 | request.seed)
    level = request.level or rng.randint(1, _scene_of(request).top_level)
    style = Style.drawn(request, level, rng)
    judge = _Judge(request, style, level)
    found, tries = _walk(request, style, judge, rng, checkpoint)
    while style.needs_single and not found and tries < SINGLE_STEPS * request.cards:
        found, more = _walk(request, style, judge, rng, checkpoint)
        tries += more
    if found:
        position, facts = found
        facts = with_ideas(facts, position)
        found = (position, facts) if request.idea in (None, *facts.ideas) else None  # a proof may run out of nodes
    return Attempt(found, tries, judge.met_easier)


def _walk(
    request: Request, style: Style, judge: "_Judge", rng: Random, checkpoint: Callable[[], None]
) -> tuple[tuple[Position, Grade] | None, int]:
    """From one deal: a puzzle that can be given out, and the positions that were tried."""
    dealer = Dealer(request, style, rng)
    draft, verdict = dealer.deal(), _Verdict()
    base: Draft | None = None
    nearest, found = math.inf, None
    tries = stale = steps = 0
    while nearest and stale < (COLD_STEPS if style.needs_single and not base else STALE_STEPS * request.cards):
        checkpoint()
        tries, stale, steps = tries + 1, stale + 1, steps + 1
        if base and (not verdict.favour or steps >= SHORT_WALK):
            changed, steps = dealer.grown(base), 0
        else:
            aimed = verdict.spoiler and rng.random() < AIMED_STEPS and dealer.spoiled(draft, verdict.spoiler)
            changed = aimed or dealer.changed(draft, verdict.favour)
        position = dealer.position(changed)
        verdict = judge.verdict(position, sum(dealer.missing(changed)), nearest)
        if verdict.favour or verdict.distance is not None:  # else it was too hard to solve, or no better
            draft = changed
        if verdict.distance is not None and verdict.distance <= nearest:
            stale = 0 if verdict.distance < nearest else stale
            base, nearest = changed, verdict.distance
            found = (position, verdict.grade) if verdict.grade else found
    return None if nearest and request.level else found, tries


class _Judge:
    """The positions of one attempt are much alike, so they share a table."""

    def __init__(self, request: Request, style: Style, level: int) -> None:
        self._request, self._style, self._level = request, style, level
        self._theme = BY_NAME[request.theme] if request.theme else None
        self._solver = Solver(memory_mb=TABLE_MB)
        self._graded: set[str] = set()
        self.met_easier = False

    def verdict(self, position: Position, missing: int, nearest: float) -> _Verdict:
        """A puzzle that is further than `nearest` may get no distance."""
        try:
            return self._first_move(position) or self._measured(position, missing, nearest)
        except LimitReached:
            return _Verdict()

    def _first_move(self, position: Position) -> _Verdict | None:
        """None if it is as a puzzle's must be."""
        search, theme = new_search(self._solver, node_limit=FIRST_MOVE_NODES), self._theme
        wins, move = proof(search, position, needs_move=True)
        if not wins:
            return _TOO_WEAK
        is_trivial = self._request.cards > FEWEST_CARDS and position.after(move).is_over
        if is_trivial or (theme and not theme.fits(position, move)):
            return _TOO_STRONG
        if self._style.needs_single and move.kind != Kind.SINGLE:
            return self._too_strong(move)
        first = Turn(search, position)
        if not first.has_a_choice:
            return _TOO_STRONG
        if (rival := first.rival(move)) is not None:
            return self._too_strong(rival)
        winning = set(first.winning_moves())
        if theme and not all(theme.is_shown(search, position, each) for each in winning):
            return _TOO_STRONG
        if self._request.any_rules and not _wins_alike(position, winning):
            return _TOO_STRONG
        if first.obvious_move in winning and self._level > 1:
            self.met_easier = self.met_easier or self._has_the_idea(position, first.obvious_move)
            return _TOO_STRONG
        return None if self._has_the_idea(position, first.first_good()[0]) else _LACKS_IDEA

    def _too_strong(self, winning_move: Play) -> _Verdict:
        is_spoiler = self._style.needs_single and winning_move.kind != Kind.SINGLE
        return _Verdict(favour=-1, spoiler=winning_move if is_spoiler else None)

    def _has_the_idea(self, position: Position, move: Play) -> bool:
        idea = self._request.idea
        return idea is None or bool(idea_names(position, move, self._solver, idea))

    def _measured(self, position: Position, missing: int, nearest: float) -> _Verdict:
        if missing and self._level >= GROWS_UNGRADED:
            return _Verdict(distance=CARD_POINTS * missing + self._miss(0))
        if (shape := shape_of(position)) in self._graded:
            return _Verdict()
        self._graded.add(shape)
        search = new_search(self._solver, node_limit=LINE_NODES)
        first = Turn(search, position)
        too_hard = math.inf if self._level == TOP_LEVEL else LEVEL_STARTS[self._level] + nearest - CARD_POINTS * missing
        line = main_line(search, first, too_hard)
        if line.difficulty >= too_hard:
            return _Verdict()
        self.met_easier |= line.difficulty < LEVEL_STARTS[self._level - 1]
        distance = CARD_POINTS * missing + self._miss(line.difficulty)
        if missing or (line.moves[0] == first.obvious_move and line.difficulty >= LEVEL_STARTS[1]):
            return _Verdict(distance=distance)
        return _Verdict(distance=distance, grade=grade_of(search, first, line))

    def _miss(self, difficulty: int) -> int:
        too_hard = difficulty + 1 - LEVEL_STARTS[self._level] if self._level < TOP_LEVEL else 0
        return max(LEVEL_STARTS[self._level - 1] - difficulty, too_hard, 0)


def _wins_alike(position: Position, winning: set[Play]) -> bool:
    """Whether just these moves win under each preset, with the same bans."""
    hands, own = position.hands, position.rules
    for name in PRESETS:
        rules = Rules.named(name).without(*own.banned)
        if all(legal_moves(hand, rules=rules) == legal_moves(hand, rules=own) for hand in hands):
            continue  # it is the same game
        same = Position(*hands, landlord=position.landlord, last=position.last, last_by=position.last_by, rules=rules)
        if set(Turn(new_search(Solver(memory_mb=TABLE_MB), node_limit=LINE_NODES), same).winning_moves()) != winning:
            return False
    return True
