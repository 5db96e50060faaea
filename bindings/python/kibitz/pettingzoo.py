"""The card games as PettingZoo AEC environments."""

import operator
import random
import warnings
from functools import partial
from typing import Any, Literal

from . import _native
from ._engine import InputError, Search, seed_or_fresh
from ._game import Game, public_state, text_of
from ._seating import Opponents, Places, places

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    error.add_note("kibitz.pettingzoo needs PettingZoo: pip install pettingzoo")
    raise

from .env import VERSION, action_features, encode, encode_hands, legal_moves

__all__ = ["Env", "env"]

Observation = dict[str, NDArray[np.int8]]
RenderMode = Literal["ansi", "human"]


class _Table:
    """The seated bots and the teacher. A copy opens its own."""

    def __init__(self, game: str, bots: Places) -> None:
        self._made_from = game, bots
        self._native = _native.table(game, bots)

    def __reduce__(self) -> tuple[type["_Table"], tuple[str, Places]]:
        return _Table, self._made_from

    def play_on(self, game: Game, seed: int, action_count: int) -> tuple[str, dict[str, Any]]:
        """The record once an agent must move or the game is over, and what the teacher says."""
        running = Search()
        record, advice, actions, known = running.run(
            partial(_native.play_on, self._native, game.record, seed, running.stop)
        )
        if advice < 0:
            return record, {}
        values = np.full(action_count, np.nan, np.float32)
        values[np.frombuffer(actions, np.int32)] = np.frombuffer(known, np.float32)
        return record, {"advice": advice, "values": values}


class Env(AECEnv[str, Observation, int]):  # type: ignore[misc]  # PettingZoo is not marked as typed
    """The agent `player_1` has seat 1. Rewards are the points won, when the game ends."""

    game: Game  # the whole truth, for keeping and analysing; not for players

    def __init__(
        self,
        game: str,
        render_mode: RenderMode | None = None,
        *,
        opponents: Opponents = None,
        teacher: str | None = None,
    ) -> None:
        """`opponents` and `teacher` are as for a Batch. A bot's seat has no agent."""
        super().__init__()
        modes = ["ansi", "human"]
        if render_mode not in (None, *modes):
            raise InputError(f'render_mode must be "ansi", "human" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self._seeds = random.Random()
        self._action_count = len(action_features(game))
        self.game = Game(game, seed=0)
        self._spec, seats = _native.describe(game)
        bots = places(game, opponents, teacher)
        self._table = _Table(game, bots) if any(bot is not None for bot in bots) else None
        self.metadata = {
            "name": f"kibitz_{self._spec.partition(':')[0]}_v{VERSION}",
            "render_modes": modes,
            "is_parallelizable": False,
        }
        self._seats = {f"player_{i + 1}": i + 1 for i in range(seats) if bots[i] is None}
        self.possible_agents = list(self._seats)
        sizes = {"observation": len(encode(self.game)[0]), "action_mask": self._action_count}
        self.observation_spaces = {
            agent: spaces.Dict({key: spaces.Box(0, 1, (sizes[key],), np.int8) for key in sizes})
            for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: spaces.Discrete(self._action_count) for agent in self.possible_agents
        }
        self.state_space = spaces.Box(0, 1, self.state().shape, np.int8)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals as Game(spec, seed=seed) does. Without a seed, goes on from the last one given.

        With options={"record": ...}, a Game or its text, the game goes on from there instead.
        """
        unknown = dict(options or {})
        record = unknown.pop("record", None)
        if unknown:
            warnings.warn(f'the only option is "record", not {list(unknown)}', stacklevel=2)
        if record is not None:
            _native.check_start(self._spec, text_of(record))
        if seed is None:
            seed = self._seeds.getrandbits(53)
        else:
            self._seeds.seed(seed_or_fresh(seed))
        self.game = Game(self._spec, seed=seed) if record is None else Game._of(text_of(record))
        self._bot_seed = random.Random(f"bots {seed}").getrandbits(53)  # hashed, to hide the deal
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._settle(self.game)

    def observe(self, agent: str) -> Observation:
        observation, actions = encode(self.game, self._seats[agent])
        mask = np.zeros(self._action_count, np.int8)
        mask[actions] = 1
        return {"observation": observation, "action_mask": mask}

    def state(self) -> NDArray[np.int8]:
        """For a central critic: seat 1's observation, and then every hand."""
        return np.concatenate([encode(self.game, 1)[0], encode_hands(self.game).ravel()])

    def step(self, action: int | None) -> None:
        """An illegal action raises InputError and changes nothing."""
        if self.truncations[self.agent_selection] and action is None:
            # The game cannot go on without this seat.
            self.truncations.update(dict.fromkeys(self.agents, True))
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        moves = legal_moves(self.game)
        if action is None or operator.index(action) not in moves:
            raise InputError(f"action {action} is not legal for {self.agent_selection}")
        after = Game._of(self.game.record)
        after.play(moves[int(action)])
        self._settle(after)

    def _settle(self, after: Game) -> None:
        """Makes that the game once the bots have answered, so that Ctrl-C leaves it as it was."""
        record, lesson = after.record, dict[str, Any]()
        if self._table and after.turn is not None:
            record, lesson = self._table.play_on(after, self._bot_seed, self._action_count)
        self.game._record = record
        state = public_state(self.game)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if state["turn"] is not None:
            self.agent_selection = f"player_{state['turn']}"
            self.infos[self.agent_selection] = lesson
        else:
            for agent in self.agents:
                self.rewards[agent] = state["points"][self._seats[agent] - 1]
                self.infos[agent] = {"score": state["scores"][self._seats[agent] - 1]}
                self.terminations[agent] = True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The record, with every hand: printed for "human", and returned for "ansi"."""
        if self.render_mode == "ansi":
            return self.game.record
        if self.render_mode == "human":
            print(self.game.record)
        else:
            warnings.warn('render() shows nothing without render_mode="ansi"', stacklevel=2)
        return None

    def close(self) -> None:
        """There is nothing to release."""


def env(
    game: str,
    render_mode: RenderMode | None = None,
    *,
    opponents: Opponents = None,
    teacher: str | None = None,
) -> AECEnv[str, Observation, int]:
    """An environment for a spec such as "durak:players=3", which checks the order of calls."""
    return OrderEnforcingWrapper(Env(game, render_mode, opponents=opponents, teacher=teacher))
