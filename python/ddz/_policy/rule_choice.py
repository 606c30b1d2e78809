"""The rules of a person who hasn't named them: `house` or `standard`, until a move or an answer settles which."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from time import perf_counter
from typing import Any, Self, TypeVar

from ddz._storage.rule_names import GAME_SWITCHES
from ddz_core.base.errors import DdzError
from ddz_core.game.bid import Bid
from ddz_core.game.bid_names import bid_named
from ddz_core.game.game import Game, View, deal_again, table_of, told_cards
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.legal import legal_moves
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules

CANDIDATES = ("house", "standard")  # a program gets the first

# By the bid that shows it: switches of Rules, and their values.
_SHOWN_BY_BID: dict[str | None, dict[str, object]] = {
    "call": {"bidding": "rob"},
    "rob": {"bidding": "rob"},
    "double": {"doubling": True},
    "super double": {"doubling": True, "super_double": True},
}

Move = Play | Hand | Bid | str
State = TypeVar("State", Position, View, Game)
Result = TypeVar("Result")


@dataclass(frozen=True)
class RuleChoice:
    """The rule sets that a person may be playing by, and the switches of the bidding that nobody has named."""

    candidates: tuple[Rules, ...]
    open_switches: frozenset[str] = frozenset()

    @classmethod
    def of(cls, name: str | None = None, bans: Iterable[str] = (), **switches: Any) -> Self:
        """From what has been named: a preset or None, the banned kinds, and any arguments of `Rules.replace`."""
        switches = _with_implied(switches)
        presets, bans = map(Rules.named, CANDIDATES if name is None else [name]), tuple(bans)
        candidates = dict.fromkeys(preset.without(*bans).replace(**switches) for preset in presets)
        return cls(tuple(candidates), frozenset({"bidding", "doubling", "super_double"} - switches.keys()))

    @property
    def rules(self) -> Rules:
        """Those that count where there can be only one answer."""
        return self.candidates[0]

    @property
    def is_settled(self) -> bool:
        return len(self.candidates) == 1

    def among(self, candidates: Iterable[Rules]) -> Self:
        return replace(self, candidates=tuple(dict.fromkeys(candidates)))

    def with_switches(self, **switches: Any) -> Self:
        """Every candidate gets these arguments of `Rules.replace`, which then count as named."""
        switches = _with_implied(switches)
        candidates = tuple(rules.replace(**switches) for rules in self.candidates)
        return replace(self, candidates=candidates, open_switches=self.open_switches - switches.keys())

    def after_bids(self, moves: Iterable[Move]) -> Self:
        """A call or a rob among these moves settles the bidding, and either double that there is such a one."""
        said = (_bid_shown_by(str(move)) for move in moves if isinstance(move, str | Bid))
        shown = {name: value for bid in said for name, value in _SHOWN_BY_BID.get(bid, {}).items()}
        return self.with_switches(**{name: value for name, value in shown.items() if name in self.open_switches})

    def attempt(self, read: Callable[[Rules], Result]) -> dict[Rules, Result]:
        """What `read` gives under each candidate that it doesn't refuse. `among` of the result is what is left open.

        If it refuses all, this raises the refusal that another of them wouldn't have cured.
        """
        results, refusals = {}, []
        for rules in self.candidates:
            try:
                results[rules] = read(rules)
            except DdzError as error:
                refusals.append(error)
        if not results:
            raise next((error for error in refusals if "legal_under" not in error.values), refusals[0])
        return results

    def first(self, read: Callable[[Rules], Result]) -> Result:
        """What `read` gives under the first candidate that it doesn't refuse: the one answer for a program."""
        with suppress(DdzError):
            return read(self.rules)
        return next(iter(self.attempt(read).values()))

    def positions(self, read: Callable[[Rules], Position]) -> list[Position]:
        """The position that `read` gives, under each candidate for which it is worth solving."""
        first = self.first(read)
        return list(dict.fromkeys(self.attempt(read).values())) if self.differ_on(first.hands) else [first]

    def differ_on(self, hands: Iterable[Hand]) -> bool:
        """Whether one of the hands holds a play that not all the candidates allow. If none does, they answer alike."""
        first, *others = self.candidates
        return any(
            legal_moves(hand, rules=first) != legal_moves(hand, rules=other) for hand in hands for other in others
        )


def _with_implied(switches: dict[str, Any]) -> dict[str, Any]:
    """Super doubles say that there is doubling, and no doubling that there are none."""
    if switches.get("super_double"):
        return {"doubling": True} | switches
    return {"super_double": False} | switches if switches.get("doubling") is False else switches


def _bid_shown_by(text: str) -> str | None:
    """A Chinese pass names the bid that it declines, but 不叫 declines points as well as a call."""
    if not (said := text.strip()).startswith("不"):
        return bid_named(said)
    return None if (declined := bid_named(said[1:])) == "call" else declined


def one_if_alike(
    answers: dict[Rules, Result], key: Callable[[Result], object] = lambda answer: answer
) -> dict[Rules, Result]:
    """Just the first answer, if `key` makes the same of them all."""
    (rules, first), *others = answers.items()
    return {rules: first} if all(key(other) == key(first) for _, other in others) else answers


def shared_time(positions: list[Position], time_limit: float | None) -> Iterator[tuple[Position, float | None]]:
    """Each position with its seconds, for solving them in turn within one limit. What one leaves goes to the next."""
    if time_limit is None or len(positions) == 1:
        yield from ((position, time_limit) for position in positions)
        return
    deadline = perf_counter() + time_limit
    for done, position in enumerate(positions):
        yield position, max(deadline - perf_counter(), 0) / (len(positions) - done)


def as_preset(rules: Rules, name: str) -> Rules:
    """A preset's kickers, with the bans, the bidding and the scoring of these rules."""
    kept: dict[str, Any] = {switch: getattr(rules, switch) for switch in ("banned", *GAME_SWITCHES)}
    return Rules.named(name).replace(**kept)


def other_rules(rules: Rules) -> Rules | None:
    """`standard` for `house` and the reverse, with the same bans, bidding and scoring. None for any other rules."""
    house, standard = (as_preset(rules, name) for name in CANDIDATES)
    return {house: standard, standard: house}.get(rules)


def switch_for(state: State, move: Play | Hand | str) -> Rules | None:
    """For a move that was refused: `other_rules`, if they allow both it and the game so far. Else None."""
    if (rules := other_rules(state.rules)) is None:
        return None
    try:
        under(state, rules).parse_move(move)
    except DdzError:
        return None
    return rules


def under(state: State, rules: Rules | str) -> State:
    """The same position, view or game under other rules. Raises if they refuse a move that has been made."""
    if isinstance(state, Position):
        return Position(
            *state.hands,
            landlord=state.landlord,
            turn=state.turn,
            last=None if state.last is None else str(state.last),
            last_by=state.last_by,
            rules=rules,
        )
    if isinstance(state, View) and not state.has_history:
        table, moves = table_of(state)
        table["rules"] = rules
        return reduce(View.after, moves, View.from_table(**table))
    if isinstance(state, View):
        return View(
            seat=state.seat,
            hand=state.hand,
            kitty=state.kitty,
            bids=state.bids,
            doubles=state.doubles,
            moves=[str(move) for move in state.moves],
            known=told_cards(state),
            rules=rules,
            **_start_of(state),
        )
    game = dealt_under(state, rules)
    for move in (*state.bids, *state.doubles, *state.moves):
        game.step(str(move))  # as text, since the same cards may be a play of another kind there
    return game


def dealt_under(game: Game, rules: Rules | str) -> Game:
    """The game's deal under other rules, before anyone has bid or played."""
    start = game.copy()
    for _ in (*game.bids, *game.doubles, *game.moves):
        start.undo()
    if game.seed is None or Game(seed=0, rules=rules).rules.shuffle != game.rules.shuffle:
        return Game(hands=start.hands, kitty=start.kitty, rules=rules, **_start_of(game))
    dealt = Game(seed=game.seed, rules=rules, **_start_of(game))
    if game.redeals:
        deal_again(dealt, game.redeals)
    return dealt


def _start_of(game: Game | View) -> dict[str, Any]:
    if game.bids or game.landlord is None:
        return {"first_bidder": game.first_bidder, "shown": game.shown}
    return {"landlord": game.landlord, "bid": game.bid, "shown": game.shown}
