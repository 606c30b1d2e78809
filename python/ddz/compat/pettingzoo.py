"""A PettingZoo AEC environment, without bidding. Needs `pettingzoo`."""

import random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ddz._vecenv import encode
from ddz_core.base.arguments import choice, flag, integer
from ddz_core.base.errors import ArgumentError
from ddz_core.env import compat as _kernels
from ddz_core.env.errors import CompatReason
from ddz_core.game.game import Game
from ddz_core.plays.action_ids import all_plays
from ddz_core.plays.rules import Rules

__all__ = ["env", "raw_env"]

_AGENTS = ("landlord_0", "peasant_0", "peasant_1")
_RENDER_MODES = ["ansi", "human"]
_PEASANT_ENTRIES = 901


class raw_env(AECEnv):  # type: ignore[misc]
    """Actions are our ids under `rules`, and rewards are the scores. An illegal action raises IllegalPlayError.

    An observation has RLCard's layout, 790 entries for the landlord and 901 for a peasant, and an action mask. With
    `pad_observations`, zeros fill the landlord's up to 901, for libraries that need all agents' to be alike.
    """

    metadata: ClassVar = {"name": "ddz_doudizhu_v0", "render_modes": _RENDER_MODES, "is_parallelizable": False}
    _is_padded = False  # as in a pickle of the first release

    def __init__(
        self, *, rules: Rules | str = "standard", render_mode: str | None = None, pad_observations: bool = False
    ) -> None:
        super().__init__()
        if render_mode is not None:
            choice(render_mode, "render_mode", _RENDER_MODES)
        self.render_mode = render_mode
        self._is_padded = flag(pad_observations, "pad_observations")
        self.possible_agents = list(_AGENTS)
        self._rules, self._plays = rules, all_plays(rules)
        self._seeds = random.Random()
        self._game = Game(landlord=0, rules=rules)
        if self._game.rules.doubling:
            raise ArgumentError(CompatReason.NO_DOUBLING(engine=self.metadata["name"]))
        self.action_spaces = {agent: spaces.Discrete(len(self._plays)) for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                {key: spaces.Box(0, 1, entries.shape, np.int8) for key, entries in self.observe(agent).items()}
            )
            for agent in _AGENTS
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[_AGENTS[choice(agent, "agent", _AGENTS)]]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[_AGENTS[choice(agent, "agent", _AGENTS)]]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With a seed, the cards are those of `ddz.Game(seed=seed)`, and it fixes the games after this one too."""
        seed = self._seeds.getrandbits(53) if seed is None else seed
        self._game = Game(seed=seed, landlord=0, rules=self._rules)
        self._seeds.seed(self._game.seed)
        self.agents = list(_AGENTS)
        self.agent_selection = _AGENTS[0]
        self.rewards = dict.fromkeys(_AGENTS, 0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        seat, mask = choice(agent, "agent", _AGENTS), np.zeros(len(self._plays), np.int8)
        mask[encode([self._game.view(seat)], features=None).moves] = 1
        entries = _kernels.rlcard_obs(self._game, seat, False)
        if self._is_padded:
            entries = np.concatenate([entries, np.zeros(_PEASANT_ENTRIES - len(entries), np.int8)])
        return {"observation": entries, "action_mask": mask}

    def step(self, action: int | None) -> None:
        game, agent = self._game, self.agent_selection
        if self.truncations[agent]:  # the others can't play on without it
            self.truncations = dict.fromkeys(self.agents, True)
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        game.step(self._plays[integer(action, CompatReason.ACTION_ID, 0, len(self._plays) - 1)])
        self.agent_selection = _AGENTS[game.turn]
        if game.is_over:
            self.rewards = dict(zip(_AGENTS, game.scores, strict=True))
            self.terminations = dict.fromkeys(_AGENTS, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """All three hands and the play to beat: printed for "human", returned for "ansi"."""
        lines = [f"{agent:<11}{hand}" for agent, hand in zip(_AGENTS, self._game.hands, strict=True)]
        text = "\n".join([*lines, f"{'to beat':<11}{self._game.last or 'nothing'}"])
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


def env(*, rules: Rules | str = "standard", render_mode: str | None = None, pad_observations: bool = False) -> AECEnv:
    """A `raw_env` in PettingZoo's wrapper that refuses calls before `reset`."""
    return OrderEnforcingWrapper(raw_env(rules=rules, render_mode=render_mode, pad_observations=pad_observations))
