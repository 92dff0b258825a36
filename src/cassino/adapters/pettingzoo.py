"""Cassino as a PettingZoo environment. It needs the ``pettingzoo`` extra.

>>> table = env(ROYAL)
>>> table.reset(seed=7)
>>> observation, reward, terminated, truncated, info = table.last()
>>> table.agent_selection, int(observation["action_mask"].sum())
('player_0', 4)
"""

from __future__ import annotations

import operator
import random
from typing import Any, ClassVar, Literal, SupportsIndex

import cassino
from cassino import CLASSIC, CassinoError, GameState, Rules

from ._extras import missing_extra
from ._rewards import deal_rewards, game_rewards
from .actions import NAMES, Spelling
from .observations import SIZE, observe

try:
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise missing_extra("pettingzoo", "pettingzoo", error) from error

__all__ = ["env"]


def env(
    rules: Rules = CLASSIC,
    *,
    episode: Literal["deal", "game"] = "deal",
    render_mode: Literal["ansi", "human"] | None = None,
) -> AECEnv:
    """Make an AEC environment, with the agents ``player_0``, ``player_1`` and so on by seat.

    An agent keeps the turn until it has spelled a whole move. An action that its mask forbids
    raises :exc:`~cassino.adapters.actions.IllegalActionError`, and changes nothing. After
    ``reset``, the attribute ``game_state`` is the :class:`~cassino.GameState` being played.

    :param rules: Any rules, for two to four seats.
    :param episode: With ``"deal"``, an episode is one deal, and the reward is a side's points less
        the mean of the other sides'. With ``"game"`` it is a whole game: the winners get 1, and
        the other sides share -1.
    :param render_mode: With ``"ansi"``, ``render`` returns the table as text, with every hand.
        With ``"human"``, that is printed after each move.
    :returns: The environment, which must be ``reset`` before use.
    :raises cassino.CassinoError: If ``episode`` or ``render_mode`` is unknown.
    :raises TypeError: If ``rules`` is not a :class:`~cassino.Rules`.
    """
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules, not {type(rules).__name__}")
    if episode not in ("deal", "game"):
        raise CassinoError(f"episode must be 'deal' or 'game', not {episode!r}")
    if render_mode not in (None, "ansi", "human"):
        raise CassinoError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
    return OrderEnforcingWrapper(_CassinoEnv(rules, episode, render_mode))


class _CassinoEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "cassino_v1",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    agent_selection: str
    _state: GameState
    _spelling: Spelling

    def __init__(self, rules: Rules, episode: str, render_mode: str | None) -> None:
        super().__init__()
        self._rules, self._episode, self.render_mode = rules, episode, render_mode
        self._seeds = random.Random()
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        # Each agent has spaces of its own, since a space holds the seed for its samples.
        self.action_spaces = {agent: spaces.Discrete(len(NAMES)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (len(NAMES),), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game_state(self) -> GameState:
        return self._state

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        state = cassino.new_game(
            self._rules, seed=self._seeds.getrandbits(128) if seed is None else seed
        )
        if seed is not None:  # as in Gymnasium, it fixes the later episodes too
            self._seeds = random.Random(operator.index(seed))
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._arrive(state)

    def observe(self, agent: str) -> dict[str, Any]:
        if agent not in self.possible_agents:
            raise CassinoError(f"The agents are {', '.join(self.possible_agents)}, not {agent!r}.")
        seat = self.possible_agents.index(agent)
        mask = np.zeros(len(NAMES), np.int8)
        spelled: tuple[int, ...] = ()
        if seat == self._state.to_move:
            mask[list(self._spelling.legal_actions)] = 1
            spelled = self._spelling.actions
        numbers = observe(cassino.player_view(self._state, seat), spelled)
        return {"observation": np.array(numbers, np.float32), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{self.agent_selection} is still playing, so its action is not None")
        self._spelling = self._spelling.then(action)
        if self._spelling.move is None:
            return
        self._arrive(cassino.apply(self._state, self._spelling.move))
        if not self._state.deal_over:
            return
        if self._episode == "deal":
            self._finish(deal_rewards(self._state))
        elif self._state.game_over:
            self._finish(game_rewards(self._state))
        else:
            self._arrive(cassino.next_deal(self._state))

    def render(self) -> str | None:
        if self.render_mode is None:
            gymnasium.logger.warn("There is nothing to render without a render_mode.")
            return None
        lines = [*map(str, self._state.log[-1:]), str(self._state)]
        if self._spelling.actions:
            lines.append(f"Spelled so far: {self._spelling}")
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines, "", sep="\n")
        return None

    def close(self) -> None:
        """Nothing is open, but PettingZoo wants this of an environment that renders."""

    def _arrive(self, state: GameState) -> None:
        self._state, self._spelling = state, Spelling(state)
        self.agent_selection = self.possible_agents[state.to_move]
        if self.render_mode == "human":
            self.render()

    def _finish(self, rewards: list[float]) -> None:
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()
