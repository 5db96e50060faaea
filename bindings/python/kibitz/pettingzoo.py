"""The card games as PettingZoo AEC environments."""

import operator
import random
from typing import Any, Literal

from ._engine import InputError, seed_or_fresh
from ._game import Game, public_state

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    error.add_note("kibitz.pettingzoo needs PettingZoo: pip install pettingzoo")
    raise

from .env import VERSION, action_features, encode, legal_moves

__all__ = ["Env", "env"]

Observation = dict[str, NDArray[np.int8]]
RenderMode = Literal["ansi", "human"]


class Env(AECEnv[str, Observation, int]):  # type: ignore[misc]  # PettingZoo is not marked as typed
    """The agent `player_1` has seat 1. Rewards are the points won, when the game ends."""

    game: Game  # the whole truth, for keeping and analysing; not for players

    def __init__(self, game: str, render_mode: RenderMode | None = None) -> None:
        super().__init__()
        modes = ["ansi", "human"]
        if render_mode not in (None, *modes):
            raise InputError(f'render_mode must be "ansi", "human" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self._seeds = random.Random()
        self._action_count = len(action_features(game))
        self.game = Game(game, seed=0)
        state = public_state(self.game)
        self._spec: str = state["game"]
        self.metadata = {
            "name": f"kibitz_{self._spec.partition(':')[0]}_v{VERSION}",
            "render_modes": modes,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat + 1}" for seat in range(state["seats"])]
        sizes = {"observation": len(encode(self.game)[0]), "action_mask": self._action_count}
        self.observation_spaces = {
            agent: spaces.Dict({key: spaces.Box(0, 1, (sizes[key],), np.int8) for key in sizes})
            for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: spaces.Discrete(self._action_count) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals as Game(spec, seed=seed) does. Without a seed, goes on from the last one given."""
        if seed is None:
            seed = self._seeds.getrandbits(53)
        else:
            self._seeds.seed(seed_or_fresh(seed))
        self.game = Game(self._spec, seed=seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, float]] = {agent: {} for agent in self.agents}
        self._settle()

    def observe(self, agent: str) -> Observation:
        observation, actions = encode(self.game, self.possible_agents.index(agent) + 1)
        mask = np.zeros(self._action_count, np.int8)
        mask[actions] = 1
        return {"observation": observation, "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An illegal action raises InputError and changes nothing."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        moves = legal_moves(self.game)
        if action is None or operator.index(action) not in moves:
            raise InputError(f"action {action} is not legal for {self.agent_selection}")
        self.game.play(moves[int(action)])
        self._settle()

    def _settle(self) -> None:
        state = public_state(self.game)
        if state["turn"] is not None:
            self.agent_selection = self.agents[state["turn"] - 1]
        else:
            for seat, agent in enumerate(self.agents):
                self.rewards[agent] = state["points"][seat]
                self.infos[agent] = {"score": state["scores"][seat]}
                self.terminations[agent] = True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The record, with every hand: printed for "human", and otherwise returned."""
        if self.render_mode != "human":
            return self.game.record
        print(self.game.record)
        return None

    def close(self) -> None:
        """There is nothing to release."""


def env(game: str, render_mode: RenderMode | None = None) -> AECEnv[str, Observation, int]:
    """An environment for a spec such as "durak:players=3", which checks the order of calls."""
    return OrderEnforcingWrapper(Env(game, render_mode))
