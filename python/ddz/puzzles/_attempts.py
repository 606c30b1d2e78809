"""One attempt at a puzzle: a walk along the border between winning and losing.

Few deals have just one winning move, and those lie between deals with none and deals with several. So each step
helps the side to move if it loses, and hurts it if it wins too easily. From the first puzzle that this finds, short
walks set out again, and a puzzle at their end takes its place if that is no further from the size and level asked for.

An attempt depends only on the request and on its own number, and is bounded by nodes, never by the clock.
"""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from ddz._solver.solver import Solver
from ddz.puzzles._drafts import Dealer, Draft, shape_of
from ddz.puzzles._grades import LEVEL_STARTS, TOP_LEVEL, Grade, grade_of, new_search
from ddz.puzzles._main_line import main_line
from ddz.puzzles._request import FEWEST_CARDS, Request
from ddz.puzzles._themes import BY_NAME
from ddz.puzzles._turns import LimitReached, Turn, proof
from ddz_core.game.position import Position
from ddz_core.plays.legal import legal_moves
from ddz_core.plays.play import Play
from ddz_core.plays.rules import PRESETS, Rules

SHORT_WALK = 6  # steps
STALE_STEPS = 15  # for each card of the longest hand: so many in a row that bring it no nearer end the attempt
FIRST_MOVE_NODES = 400  # a position that takes more is dropped
LINE_NODES = 20_000
TABLE_MB = 16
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


_TOO_WEAK, _TOO_STRONG = _Verdict(favour=1), _Verdict(favour=-1)


def attempt(request: Request, number: int, checkpoint: Callable[[], None]) -> Attempt:
    """With the level left open, it aims at one drawn by lot, and gives the nearest puzzle that it finds."""
    rng = Random(number << 64 | request.seed)
    dealer, judge = Dealer(request, rng), _Judge(request, request.level or rng.randint(1, TOP_LEVEL))
    draft, favour = dealer.deal(), 0
    base: Draft | None = None
    nearest, found = math.inf, None
    tries = stale = steps = 0
    while nearest and stale < STALE_STEPS * request.cards:
        checkpoint()
        tries, stale, steps = tries + 1, stale + 1, steps + 1
        if base and (not favour or steps >= SHORT_WALK):
            changed, steps = dealer.grown(base), 0
        else:
            changed = dealer.changed(draft, favour)
        position = dealer.position(changed)
        verdict = judge.verdict(position, sum(dealer.missing(changed)))
        favour = verdict.favour
        if favour or verdict.distance is not None:  # else it was too hard to solve, or nothing new
            draft = changed
        if verdict.distance is not None and verdict.distance <= nearest:
            stale = 0 if verdict.distance < nearest else stale
            base, nearest = changed, verdict.distance
            found = (position, verdict.grade) if verdict.grade else found
    return Attempt(None if nearest and request.level else found, tries, judge.met_easier)


class _Judge:
    """The positions of one attempt are much alike, so they share a table."""

    def __init__(self, request: Request, level: int) -> None:
        self._request, self._level = request, level
        self._theme = BY_NAME[request.theme] if request.theme else None
        self._solver = Solver(memory_mb=TABLE_MB)
        self._graded: set[str] = set()
        self.met_easier = False

    def verdict(self, position: Position, missing: int) -> _Verdict:
        try:
            return self._first_move(position) or self._measured(position, missing)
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
        first = Turn(search, position)
        if not first.has_a_choice or first.has_a_rival(move):
            return _TOO_STRONG
        winning = set(first.winning_moves())
        if theme and not all(theme.is_shown(search, position, each) for each in winning):
            return _TOO_STRONG
        if self._request.any_rules and not _wins_alike(position, winning):
            return _TOO_STRONG
        if first.obvious_move in winning and self._level > 1:
            self.met_easier = True
            return _TOO_STRONG
        return None

    def _measured(self, position: Position, missing: int) -> _Verdict:
        if missing and self._level >= GROWS_UNGRADED:
            return _Verdict(distance=CARD_POINTS * missing + self._miss(0))
        if (shape := shape_of(position)) in self._graded:
            return _Verdict()
        self._graded.add(shape)
        search = new_search(self._solver, node_limit=LINE_NODES)
        first = Turn(search, position)
        line = main_line(search, first)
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
