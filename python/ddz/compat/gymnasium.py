"""A Gymnasium environment of one seat against bots. Importing it registers "ddz/DouDizhu-v0". Needs `gymnasium`."""

from functools import partial
from typing import TYPE_CHECKING, Any, Literal

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ddz._vecenv import Step, VecEnv, encode
from ddz_core.base.arguments import choice, integer
from ddz_core.base.errors import ArgumentError
from ddz_core.env.errors import CompatReason
from ddz_core.game.deal_sizes import SEATS
from ddz_core.plays.rules import Rules

if TYPE_CHECKING:
    from ddz._vecenv import Opponent

__all__ = ["Env"]

_RENDER_MODES = ["ansi"]
_MOST_SEED = 2**64 - 1


class Env(gymnasium.Env[NDArray[np.int8], Any]):
    """An episode is a game, and its last step has the seat's reward. Actions are our ids under `rules`.

    An observation is the `state` of the features "full", and then their `history`. Without `bidding`, seat 0 is the
    landlord. `opponents` plays both other seats, and may be whatever a VecEnv takes for one. From a pool, each episode
    draws a member.

    An action that `action_masks()` doesn't allow loses the game, with `info["illegal_action"]`. With any reward but
    "wp" it raises IllegalPlayError instead, since a loss has no one price there.
    """

    metadata = {"render_modes": _RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        *,
        rules: Rules | str = "standard",
        seat: int = 0,
        opponents: "Opponent" = "greedy",
        bidding: bool = False,
        reward: Literal["score", "wp", "adp", "logadp"] = "wp",
        render_mode: str | None = None,
    ) -> None:
        if render_mode is not None:
            choice(render_mode, "render_mode", _RENDER_MODES)
        self.render_mode, self._seat = render_mode, integer(seat, "seat", 0, SEATS - 1)
        others = [other for other in range(SEATS) if other != self._seat]
        pool = opponents if isinstance(opponents, list | tuple) and opponents else [opponents]
        new_env = partial(VecEnv, 1, rules=rules, bidding=bidding, reward=reward, features="full")
        self._envs = [new_env(opponents=dict.fromkeys(others, member)) for member in pool]
        self._env, self._may_forfeit = self._envs[0], reward == "wp"
        self._step: Step | None = None  # between episodes there is none
        shape = _observation(self._env.reset()).shape
        (self._view,) = self._env.views()
        self.action_space = gymnasium.spaces.Discrete(self._env.action_count)
        self.observation_space = gymnasium.spaces.Box(0, 1, shape, np.int8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, Any]]:
        """A seed fixes this game and those after it."""
        super().reset(seed=None if seed is None else integer(seed, "seed", 0, _MOST_SEED))
        self._step, self._env = None, self._envs[self.np_random.integers(len(self._envs))]
        self._step = self._env.reset(seed=self.np_random.integers(_MOST_SEED, dtype=np.uint64))
        (self._view,) = self._env.views()
        return _observation(self._step), {}

    def step(self, action: int) -> tuple[NDArray[np.int8], float, bool, bool, dict[str, Any]]:
        if self._step is None:
            raise ArgumentError(CompatReason.NOT_DEALT(method="reset"))
        action = integer(action, CompatReason.ACTION_ID, 0, self._env.action_count - 1)
        if self._may_forfeit and action not in self._step.moves:
            observation, self._step = _observation(self._step), None
            return observation, -1.0, True, False, {"illegal_action": True}
        step = self._env.step([action])
        if not step.done[0]:
            self._step, (self._view,) = step, self._env.views()
            return _observation(step), 0.0, False, False, {}
        self._step, self._view = None, self._env.finished()[0].view(self._seat)
        return _observation(encode([self._view], features="full")), float(step.rewards[0, self._seat]), True, False, {}

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, as sb3-contrib's MaskablePPO asks. None are between episodes."""
        mask = np.zeros(self._env.action_count, np.bool_)
        if self._step is not None:
            mask[self._step.moves] = True
        return mask

    def render(self) -> str | None:
        """For "ansi", the seat's hand, everyone's number of cards and the play to beat."""
        view = self._view
        text = f"hand     {view.hand}\nsizes    {list(view.hand_sizes)}\nto beat  {view.last or 'nothing'}"
        return text if self.render_mode == "ansi" else None


def _observation(step: Step) -> NDArray[np.int8]:
    assert step.features is not None
    return np.concatenate([step.features.state[0], step.features.history[0].ravel()])


gymnasium.register("ddz/DouDizhu-v0", entry_point="ddz.compat.gymnasium:Env")
