"""Drop-ins for `douzero.env`, which needn't be installed.

Cards are DouZero's numbers, 3 to 14, 17, 20 and 30. A move is a sorted list of them, and the pass an empty one.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ddz._storage.migrations import Stored
from ddz.compat._bids import one_round
from ddz_core.base.arguments import choice, wrong_type
from ddz_core.base.enums import REWARDS, Phase
from ddz_core.base.errors import ArgumentError, IllegalPlayError, PositionError, Wanted
from ddz_core.env import compat as _kernels
from ddz_core.env.errors import CompatReason
from ddz_core.game.errors import MoveReason
from ddz_core.game.game import Game, View
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play
from ddz_core.plays.rules import Rules

__all__ = ["POSITIONS", "Agent", "Env", "GameEnv", "InfoSet", "from_cards", "get_obs", "to_cards", "to_infoset"]

_RULES = Rules.named("douzero").replace(springs=False)
POSITIONS = _kernels.POSITIONS
"""DouZero's names for the landlord and the two peasants, in playing order."""
_LISTED = (0, 2, 1)  # the order in which DouZero lists them
_DECK = _kernels.douzero_cards(Hand.from_ids(range(54)))


def to_cards(cards: Hand | Play | str) -> list[int]:
    """Our cards, or a play's, as DouZero's."""
    return _kernels.douzero_cards(cards)


def from_cards(cards: Sequence[int]) -> Hand:
    """DouZero's cards as ours. `Game.step` and `View.after` take the result as a move, an empty one as the pass."""
    return _kernels.douzero_hand(cards)


def _cards2array(list_cards: Sequence[int]) -> NDArray[np.int8]:
    """DouZero's 54 entries for some cards, under the name by which its trainers import it."""
    return _kernels.plane_of(from_cards(list_cards))


class InfoSet:
    """What an agent is shown, under DouZero's names. Its lists are the agent's own."""

    player_position: str
    player_hand_cards: list[int]
    num_cards_left_dict: dict[str, int]
    three_landlord_cards: list[int]
    card_play_action_seq: list[list[int]]
    other_hand_cards: list[int]
    legal_actions: list[list[int]]
    last_move: list[int]
    last_two_moves: list[list[int]]
    last_move_dict: dict[str, list[int]]
    played_cards: dict[str, list[int]]
    all_handcards: dict[str, list[int]]
    last_pid: str
    bomb_num: int

    # The ResNet fork's.
    bid_info: list[int]
    bid_count: int
    bid_over: bool
    multiply_info: list[int]
    spring: bool

    def __init__(self, player_position: str) -> None:
        vars(self).update(dict.fromkeys(InfoSet.__annotations__), player_position=player_position)


def to_infoset(view: View) -> InfoSet:
    """A view as an InfoSet that shows no hidden card: in `all_handcards` the other hands are empty, unless shown.

    For a view from a table, the fields about past moves have only those that it knows.
    """
    if not isinstance(view, View):
        raise wrong_type("view", Wanted.VIEW, view)
    landlord = view.landlord
    if landlord is None:
        raise PositionError(CompatReason.NO_INFOSET())
    if view.phase == Phase.DOUBLING:
        raise PositionError(CompatReason.NO_DOUBLING(engine="InfoSet"))
    moves, sizes = [to_cards(move) for move in view.moves], view.hand_sizes
    first_role = (view.turn - len(moves) - landlord) % 3
    by_role = [moves[(role - first_role) % 3 :: 3] for role in range(3)]
    info = InfoSet(POSITIONS[(view.seat - landlord) % 3])
    info.player_hand_cards = to_cards(view.hand)
    info.num_cards_left_dict = {POSITIONS[role]: sizes[(landlord + role) % 3] for role in _LISTED}
    info.card_play_action_seq = moves
    info.other_hand_cards = to_cards(view.unseen)
    info.legal_actions = _kernels.douzero_moves(view)
    info.last_move = to_cards(view.last or PASS)
    info.last_two_moves = [list(move) for move in [*moves[:-3:-1], [], []][:2]]
    info.last_move_dict = {POSITIONS[role]: list([[], *by_role[role]][-1]) for role in _LISTED}
    info.played_cards = {POSITIONS[role]: [card for move in by_role[role] for card in move] for role in _LISTED}
    info.three_landlord_cards = to_cards(view.kitty or "")
    for card in info.played_cards["landlord"]:
        if card in info.three_landlord_cards:
            info.three_landlord_cards.remove(card)
    info.all_handcards = {POSITIONS[role]: [] for role in _LISTED} | {info.player_position: to_cards(view.hand)}
    for seat in view.shown.keys() & view.known.keys():
        info.all_handcards[POSITIONS[(seat - landlord) % 3]] = to_cards(view.known[seat])
    info.last_pid = POSITIONS[((view.turn if view.last_by is None else view.last_by) - landlord) % 3]
    info.bomb_num = view.bombs
    info.bid_info = [*one_round(view)[1], -1, -1][:3]
    info.bid_count, info.bid_over = max(info.bid_info), True
    info.multiply_info = [1, 1, 1]
    has_led_once = view.has_history and not any(by_role[0][1:])
    info.spring = has_led_once or sizes[(landlord + 1) % 3] == sizes[(landlord + 2) % 3] == 17
    return info


def get_obs(infoset: object) -> dict[str, Any]:
    """DouZero's observation of an InfoSet, ours or its own, with a row for each of its `legal_actions`."""
    if missing := [name for name in ("player_position", "legal_actions") if not hasattr(infoset, name)]:
        raise wrong_type("infoset", CompatReason.INFOSET_WITH(field=missing[0]), infoset)
    try:
        return _kernels.douzero_infoset_obs(infoset)
    except (AttributeError, LookupError) as error:
        raise _incomplete(error) from None


def _incomplete(error: Exception) -> ArgumentError:
    return ArgumentError(CompatReason.INFOSET_LACKS(detail=str(error)))


def _kitty(left: Hand, played: Hand) -> Hand | None:
    """A kitty of which the landlord still holds `left`. DouZero doesn't show which played cards were in it."""
    cards = [*str(left), *sorted(str(played), key=lambda card: card not in str(left))][:3]
    return Hand("".join(cards)) if left and len(cards) == 3 else None


def _view(infoset: InfoSet) -> View:
    """From the seat's hand and the fields that all three see."""
    seat = choice(infoset.player_position, "player_position", POSITIONS)
    moves = [from_cards(move) for move in infoset.card_play_action_seq]
    view = View(
        seat=seat,
        hand=sum(moves[seat::3], from_cards(infoset.player_hand_cards)),
        landlord=0,
        kitty=_kitty(from_cards(infoset.three_landlord_cards), sum(moves[::3], Hand(""))),
        rules=_RULES,
    )
    for move in moves:
        try:
            view = view.after(move)
        except IllegalPlayError:
            view = _kernels.with_clear_table(view).after(move)
    return view


class _Bot(Protocol):
    def act(self, view: View, /) -> Any: ...


class Agent:
    """Seats a bot in a `GameEnv`, DouZero's or ours. A bot is anything whose `act(view)` gives a move.

    It reads neither `other_hand_cards` nor `all_handcards`, and it returns one of the `legal_actions`.
    """

    def __init__(self, bot: _Bot) -> None:
        if not callable(getattr(bot, "act", None)):
            raise wrong_type("bot", CompatReason.BOT, bot)
        self.bot = bot

    def act(self, infoset: InfoSet) -> list[int]:
        if not hasattr(infoset, "card_play_action_seq"):
            raise wrong_type("infoset", CompatReason.INFOSET, infoset)
        try:
            view, legal = _view(infoset), [from_cards(action) for action in infoset.legal_actions]
        except AttributeError as error:
            raise _incomplete(error) from None
        move = view.parse_move(self.bot.act(view))
        # Only a reply to a plane that DouZero misreads can be missing.
        return to_cards(move) if isinstance(move, Play) and move.cards in legal else []


def _game(deal: Mapping[str, Sequence[int]]) -> Game:
    if not isinstance(deal, Mapping):
        raise wrong_type(CompatReason.DEAL, CompatReason.CARD_LISTS, deal)
    if missing := [key for key in (*POSITIONS, "three_landlord_cards") if key not in deal]:
        raise ArgumentError(CompatReason.DEAL_LACKS(fields=tuple(missing)))
    hands, kitty = [from_cards(deal[position]) for position in POSITIONS], from_cards(deal["three_landlord_cards"])
    return Game(hands=hands, kitty=kitty or None, landlord=0, rules=_RULES)


def _open_infoset(game: Game, seat: int) -> InfoSet:
    """With the other hands, as DouZero's engine shows them."""
    info, hands = to_infoset(game.view(seat)), game.hands
    info.all_handcards = {POSITIONS[role]: to_cards(hands[role]) for role in _LISTED}
    info.other_hand_cards = [card for role in _LISTED if role != seat for card in to_cards(hands[role])]
    return info


def _latest_infoset(game: Game) -> InfoSet:
    """Of the seat to move; at the end, the one from which the last move was made."""
    if game.is_over:
        game = game.copy()
        game.undo()
    return _open_infoset(game, game.turn)


def _engines(name: str) -> property:
    """A property of Env that is an attribute of its GameEnv. DouZero's forks read these, private as they are."""
    return property(lambda env: getattr(env._env, name))


class Env(Stored):
    """DouZero's training environment. It deals from NumPy's global generator, the same cards as DouZero's.

    `objective` is "wp", "adp" or "logadp". Rewards are the landlord's.
    """

    def __init__(self, objective: str) -> None:
        choice(objective, "objective", REWARDS[1:])
        self.objective = objective
        self._env = GameEnv({})

    @property
    def infoset(self) -> InfoSet | None:
        return self._env.game_infoset

    @infoset.setter
    def infoset(self, infoset: InfoSet | None) -> None:
        self._env.game_infoset = infoset

    _acting_player_position = _engines("acting_player_position")
    _game_bomb_num = _engines("bomb_num")
    _game_infoset = _engines("game_infoset")
    _game_over = _engines("game_over")
    _game_winner = _engines("winner")

    def reset(self) -> dict[str, Any]:
        deck = _DECK.copy()
        np.random.shuffle(deck)
        hands = {"landlord": deck[:20], "landlord_up": deck[20:37], "landlord_down": deck[37:]}
        self._env.card_play_init(hands | {"three_landlord_cards": deck[17:20]})
        return _kernels.douzero_game_obs(self._env._dealt())

    def step(self, action: Sequence[int]) -> tuple[dict[str, Any] | None, float, bool, dict[str, Any]]:
        game = self._env._game
        if game is None:
            raise ArgumentError(CompatReason.NOT_DEALT(method="reset"))
        game.step(_kernels.douzero_hand(action))
        self._env._infoset = None
        if not game.is_over:
            return _kernels.douzero_game_obs(game), 0.0, False, {}
        self._env._finish(game)
        return None, _kernels.douzero_reward(game, self.objective), True, {}


class _Agent(Protocol):
    def act(self, infoset: InfoSet, /) -> Sequence[int]: ...


def _shown(name: str) -> property:
    """A property of GameEnv that is the InfoSet's field of the same name."""
    return property(lambda env: getattr(env._public(), name))


class GameEnv:
    """DouZero's evaluation engine. `players` has an agent for each position, whose `act(infoset)` gives a move."""

    _infoset: InfoSet | None = None

    def __init__(self, players: Mapping[str, _Agent]) -> None:
        if not isinstance(players, Mapping | None):  # DouZero's own code passes None to use it as a move generator
            raise wrong_type("players", CompatReason.AGENTS, players)
        self.players = players
        self.num_wins = {"landlord": 0, "farmer": 0}
        self.num_scores = {"landlord": 0, "farmer": 0}
        self.winner: str | None = None
        self.reset()

    def reset(self) -> None:
        """Drops the game, and keeps the counts."""
        self._game: Game | None = None
        self._infoset = None
        self.player_utility_dict: dict[str, int] | None = None
        self.game_over = False

    def card_play_init(self, card_play_data: Mapping[str, Sequence[int]]) -> None:
        game = _game(card_play_data)
        self.reset()
        self._game = game

    @property
    def acting_player_position(self) -> str | None:
        """At the end, the one that went out."""
        game = self._game
        return None if game is None else POSITIONS[game.turn if game.winner is None else game.winner]

    @property
    def game_infoset(self) -> InfoSet | None:
        """It is made when it is first read, since a trainer's steps need none."""
        if self._infoset is None and self._game is not None:
            self._infoset = _latest_infoset(self._game)
        return self._infoset

    @game_infoset.setter
    def game_infoset(self, infoset: InfoSet | None) -> None:
        self._infoset = infoset

    def step(self) -> None:
        """Asks the agent that is to move, and makes its move. An illegal one raises IllegalPlayError."""
        game = self._dealt()
        if game.is_over:
            raise IllegalPlayError(MoveReason.GAME_OVER(detail=CompatReason.DEAL_AGAIN(method="card_play_init")))
        shown, self._infoset = self._infoset or self.get_infoset(), None  # the agent may damage it
        game.step(from_cards(self.players[POSITIONS[game.turn]].act(shown)))
        if game.is_over:
            self._infoset = shown
            self._finish(game)

    def _finish(self, game: Game) -> None:
        self.game_over = True
        self.winner = "landlord" if game.winner == 0 else "farmer"
        self.num_wins[self.winner] += 1
        scores = {"landlord": game.adp[0], "farmer": game.adp[1]}
        self.player_utility_dict = {side: score // game.stake for side, score in scores.items()}
        for side, score in scores.items():
            self.num_scores[side] += score

    def get_infoset(self) -> InfoSet:
        return _latest_infoset(self._dealt())

    def get_legal_card_play_actions(self) -> list[list[int]]:
        return _kernels.douzero_moves(self._dealt())

    def get_last_move(self) -> list[int]:
        return self._public().last_move

    def get_last_two_moves(self) -> list[list[int]]:
        return self._public().last_two_moves

    def get_winner(self) -> str | None:
        return self.winner

    def get_bomb_num(self) -> int:
        return 0 if self._game is None else self._game.bombs

    @property
    def info_sets(self) -> dict[str, InfoSet]:
        if self._game is None:
            return {POSITIONS[role]: InfoSet(POSITIONS[role]) for role in _LISTED}
        return {POSITIONS[role]: _open_infoset(self._game, role) for role in _LISTED}

    bomb_num = property(get_bomb_num)
    card_play_action_seq = _shown("card_play_action_seq")
    last_move = _shown("last_move")
    last_move_dict = _shown("last_move_dict")
    last_pid = _shown("last_pid")
    last_two_moves = _shown("last_two_moves")
    played_cards = _shown("played_cards")
    three_landlord_cards = _shown("three_landlord_cards")

    def _dealt(self) -> Game:
        if self._game is None:
            raise ArgumentError(CompatReason.NOT_DEALT(method="card_play_init"))
        return self._game

    def _public(self) -> InfoSet:
        """An InfoSet from which to read what all three know. Before a deal, nothing has been played."""
        if self._game is not None:
            return to_infoset(self._game.view(0))
        info = to_infoset(Game(seed=0, landlord=0, rules=_RULES).view(0))
        vars(info).update(three_landlord_cards=None)
        return info
