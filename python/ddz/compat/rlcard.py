"""A drop-in for RLCard's "doudizhu", with its action ids, observations and deals. Needs `rlcard`.

Importing this module registers it, so that `rlcard.make("ddz-doudizhu")` makes one.
"""

from collections import OrderedDict
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

import numpy as np
import rlcard.envs
from numpy.typing import NDArray
from rlcard.envs.registration import registry
from rlcard.games.doudizhu.utils import ACTION_2_ID, ID_2_ACTION

from ddz_core.base.arguments import flag, integer, wrong_type
from ddz_core.base.errors import ArgumentError, Wanted
from ddz_core.env import compat as _kernels
from ddz_core.env.errors import CompatReason
from ddz_core.game.game import Game
from ddz_core.plays.action_ids import all_plays
from ddz_core.plays.hand import Hand
from ddz_core.plays.legal import classify
from ddz_core.plays.rules import Rules

__all__ = ["Env"]

_NAME = "ddz-doudizhu"
_RULES = Rules.named("standard")
_SUITED = [suit + letter for letter in "3456789TJQKA2" for suit in "SHDC"] + ["BJ", "RJ"]  # by card id

# By our action id. RLCard orders the longer planes in another way.
_TEXTS = [str(play.cards) or "pass" for play in all_plays(_RULES)]
_IDS = [ACTION_2_ID[text] for text in _TEXTS]
_PLAYS = dict(zip(_TEXTS, all_plays(_RULES), strict=True))

_State = dict[str, Any]


class Env(rlcard.envs.Env):  # type: ignore[misc]
    """`config` has RLCard's "seed" and "allow_step_back", and two options that correct what its models saw:

    fix_last_actions: show a peasant the others' latest moves, not their first.
    fix_seen_cards: take a played card out of "seen_cards" once, not with all of its rank.
    """

    def __init__(self, config: Mapping[str, Any] | None = None) -> None:
        if not isinstance(config, Mapping | None):
            raise wrong_type("config", CompatReason.DICT, config)
        config = {"seed": None, "allow_step_back": False, **(config or {})}
        if config["seed"] is not None:
            config["seed"] = integer(config["seed"], "seed", 0, 2**64 - 1)
        self._first_for_last = not flag(config.get("fix_last_actions", False), "fix_last_actions")
        self._hides_twins = not flag(config.get("fix_seen_cards", False), "fix_seen_cards")
        self._game: Game | None = None
        self.name = "doudizhu"
        self.game = _Hooks(owner=self)
        super().__init__(config)
        self.state_shape = [[790], [901], [901]]
        self.action_shape = [[54], [54], [54]]

    def reset(self) -> tuple[_State, int]:
        deck = list(range(54))
        self.np_random.shuffle(deck)
        self._deal = [deck[:17] + deck[51:], deck[17:34], deck[34:51]]
        hands = [Hand.from_ids(ids) for ids in self._deal]
        self._game = Game(hands=hands, kitty=Hand.from_ids(deck[51:]), landlord=0, rules=_RULES)
        self.action_recorder: list[tuple[int, str]] = []
        self._trace: list[tuple[int, str]] = []
        self._note_played(self._game)
        return self.get_state(0), 0

    def step(self, action: int | str, raw_action: bool = False) -> tuple[_State, int]:
        """Makes a move: an id of RLCard's, or with `raw_action` its text. An illegal one raises IllegalPlayError."""
        game = self._dealt()
        seat = game.turn
        if not flag(raw_action, "raw_action"):
            action = self._decode_action(action)
        elif not isinstance(action, str):
            raise wrong_type(CompatReason.RAW_ACTION, Wanted.TEXT, action)
        play = _PLAYS.get(action) or classify(action, rules=_RULES)
        game.step(play)
        self.timestep += 1
        self._trace.append((seat, str(play.cards) or "pass"))
        self.action_recorder.append(self._trace[-1])
        if action != "pass":
            self._note_played(game)
        return self.get_state(game.turn), game.turn

    def get_state(self, player_id: int) -> _State:
        game = self._dealt()
        ids, planes = _kernels.rlcard_moves(game, player_id)
        actions, view = [_TEXTS[number] for number in ids], game.view(player_id)
        raw = {
            "seen_cards": self._seen,
            "landlord": 0,
            "trace": self._trace.copy(),
            "played_cards": self._played.copy(),
            "self": view.seat,
            "current_hand": str(view.hand),
            "others_hand": str(view.unseen),
            "num_cards_left": list(view.hand_sizes),
            "actions": actions,
        }
        state: _State = OrderedDict()
        state["obs"] = _kernels.rlcard_obs(game, player_id, self._first_for_last)
        state["legal_actions"] = {_IDS[number]: planes[row] for row, number in enumerate(ids)}
        state["raw_obs"] = raw
        state["raw_legal_actions"] = actions.copy()
        state["action_record"] = self.action_recorder.copy()
        return state

    def is_over(self) -> bool:
        return self._dealt().is_over

    def get_player_id(self) -> int:
        return self._dealt().turn

    def get_payoffs(self) -> NDArray[np.int64]:
        """1 for each winner and 0 for each loser; all zeros before the end."""
        return np.array([score > 0 for score in self._dealt().scores], np.int64)

    def get_perfect_information(self) -> _State:
        game = self._dealt()
        # RLCard keeps a rank's cards in the order dealt, and plays the first.
        held = [hand.pick_ids(reversed(ids))[::-1] for hand, ids in zip(game.hands, self._deal, strict=True)]
        by_rank = [sorted(ids, key=lambda card: card // 4 + (card == 53)) for ids in held]
        return {
            "hand_cards_with_suit": [" ".join(_SUITED[card] for card in ids) for ids in by_rank],
            "hand_cards": [str(hand) for hand in game.hands],
            "trace": self._trace.copy(),
            "current_player": game.turn,
            "legal_actions": self.get_state(game.turn)["raw_legal_actions"],
        }

    def get_action_feature(self, action: int) -> NDArray[np.int8]:
        return _kernels.plane_of(_PLAYS[self._decode_action(action)])

    def _get_legal_actions(self) -> dict[int, NDArray[np.int8]]:
        """Private in RLCard, but programs call it."""
        legal: dict[int, NDArray[np.int8]] = self.get_state(self.get_player_id())["legal_actions"]
        return legal

    def _decode_action(self, action_id: object) -> str:
        text: str = ID_2_ACTION[integer(action_id, CompatReason.ACTION_ID, 0, len(ID_2_ACTION) - 1)]
        return text

    def _dealt(self) -> Game:
        if self._game is None:
            raise ArgumentError(CompatReason.NOT_DEALT(method="reset"))
        return self._game

    def _take_back(self) -> bool:
        game = self._dealt()
        if not self._trace:
            return False
        game.undo()
        self._trace.pop()
        del self.action_recorder[-1:]
        self._note_played(game)
        return True

    def _note_played(self, game: Game) -> None:
        self._played, seen = [str(cards) for cards in game.played], str(game.kitty)
        for letter in set(seen).intersection(self._played[0]):
            seen = seen.replace(letter, "", -1 if self._hides_twins else self._played[0].count(letter))
        self._seen = seen


class _Hooks(SimpleNamespace):
    """The calls that RLCard's base class makes on `env.game`."""

    def get_num_players(self) -> int:
        return 3

    def get_num_actions(self) -> int:
        return len(ID_2_ACTION)

    def is_over(self) -> bool:
        return bool(self.owner.is_over())

    def step_back(self) -> bool:
        return bool(self.owner._take_back())


if _NAME not in registry.env_specs:
    registry.register(_NAME, f"{__name__}:Env")
