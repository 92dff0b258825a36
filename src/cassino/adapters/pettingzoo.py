"""Cassino as a PettingZoo environment. It needs the ``pettingzoo`` extra."""

from __future__ import annotations

import operator
import random
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Literal, SupportsIndex, TypeAlias, TypedDict, cast, overload

import cassino
from cassino import CLASSIC, CassinoError, GameState, Rules

from . import _missing_extra
from ._numbering import LAYOUTS
from .actions import NAMES

try:
    import numpy as np
    import pettingzoo
    from gymnasium import spaces
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from ._episode import RENDER_MODES, EnvConfig, Episode, Mask, Numbers, mask_of
except ModuleNotFoundError as error:
    raise _missing_extra("pettingzoo", error) from error

__all__ = ["CassinoEnv", "Observation", "env", "register"]

_Action: TypeAlias = SupportsIndex | None
_Info: TypeAlias = dict[str, object]


class Observation(TypedDict):
    """What an agent observes: a plain dict with these two keys.

    >>> table = env()
    >>> table.reset(seed=7)
    >>> {name: numbers.shape for name, numbers in table.observe("player_0").items()}
    {'observation': (1574,), 'action_mask': (123,)}
    """

    observation: Numbers
    """The agent's view, as :mod:`~cassino.adapters.observations` lays it out."""
    action_mask: Mask
    """1 at each legal action id, and 0 elsewhere. Out of turn it is all 0."""


class CassinoEnv(OrderEnforcingWrapper[str, Observation, _Action]):
    """The environment that :func:`env` returns: an ``AECEnv`` with one more attribute.

    >>> table = env()
    >>> table.reset(seed=7)
    >>> table.game_state == new_game(seed=7)
    True
    """

    game_state: GameState
    """The state being played. It shows every card, so keep it from a policy."""

    if TYPE_CHECKING:  # PettingZoo ships no types, so mypy would know nothing of these.
        possible_agents: list[str]
        agents: list[str]
        agent_selection: str
        rewards: dict[str, float]
        terminations: dict[str, bool]
        truncations: dict[str, bool]
        infos: dict[str, _Info]

        def reset(
            self, seed: int | None = None, options: Mapping[str, object] | None = None
        ) -> None: ...
        def agent_iter(self, max_iter: int = ...) -> Iterable[str]: ...  # type: ignore[override]
        def observe(self, agent: str) -> Observation: ...
        def step(self, action: _Action) -> None: ...
        def observation_space(self, agent: str) -> spaces.Dict: ...  # type: ignore[override]
        def action_space(self, agent: str) -> spaces.Discrete[np.int64]: ...
        def render(self) -> str | None: ...
        def close(self) -> None: ...

    @overload  # type: ignore[override]
    def last(
        self, observe: Literal[True] = True
    ) -> tuple[Observation, float, bool, bool, _Info]: ...
    @overload
    def last(self, observe: bool) -> tuple[Observation | None, float, bool, bool, _Info]: ...
    def last(self, observe: bool = True) -> tuple[Observation | None, float, bool, bool, _Info]:
        """Give the selected agent's observation, reward, termination, truncation and info.

        :meta private:
        """
        # The wrapper's own method fetches each of these through a slow __getattr__.
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)


def env(
    rules: Rules = CLASSIC,
    *,
    episode: Literal["deal", "game"] = "deal",
    render_mode: Literal["ansi", "human"] | None = None,
    observation_version: int = 2,
) -> CassinoEnv:
    """Make an AEC environment, with the agents ``player_0``, ``player_1`` and so on by seat.

    An agent keeps the turn until it has taken all the actions of one move. An action that its mask
    forbids raises :exc:`~cassino.adapters.actions.IllegalActionError`, and changes nothing.
    ``reset(options={"state": state})`` starts from a state of yours, under the same rules.

    :param rules: The rules to play by.
    :param episode: With ``"deal"``, an episode is one deal, and the reward is a side's points less
        the mean of the other sides', negated where the lowest score wins. With ``"game"`` it is a
        whole game: the winners get 1, and the other sides share -1. A game in which nobody scores
        for 200 deals in a row is truncated, and pays nothing.
    :param render_mode: With ``"ansi"``, ``render`` returns the table as text, with every hand.
        With ``"human"``, that is printed after each move.
    :param observation_version: 2, or 1 for a model that was trained on
        :ref:`that layout <observation-versions>`.
    :returns: The environment, which must be ``reset`` before use.
    :raises cassino.CassinoError: If there is no such ``episode``, ``render_mode`` or
        ``observation_version``, or that version does not support the rules.
    :raises TypeError: If ``rules`` is not a :class:`~cassino.Rules`.

    >>> table = env(ROYAL)
    >>> table.reset(seed=7)
    >>> observation, reward, terminated, truncated, info = table.last()
    >>> table.agent_selection, int(observation["action_mask"].sum())
    ('player_0', 4)
    >>> table.step(observation["action_mask"].argmax())
    """
    return CassinoEnv(_RawEnv(EnvConfig(rules, episode, render_mode, observation_version)))


def register() -> None:
    """Register ``cassino_v2`` with PettingZoo. Calling this again does no harm.

    ``cassino_v1`` is the same with version 1 of the observation. ``make`` passes its keywords on
    to :func:`env`.

    >>> import pettingzoo
    >>> register()
    >>> pettingzoo.make("aec", "cassino_v2", rules=PARTNERSHIP).possible_agents
    ['player_0', 'player_1', 'player_2', 'player_3']
    """
    for version in LAYOUTS:
        name, keywords = f"cassino-v{version}", {"observation_version": version}
        if name not in pettingzoo.aec_registry:  # which spells a version with a hyphen
            pettingzoo.register("aec", name, f"{__name__}:env", kwargs=keywords)


class _RawEnv(pettingzoo.AECEnv[str, Observation, _Action]):
    """The environment itself, which `CassinoEnv` wraps."""

    metadata = {  # noqa: RUF012, since PettingZoo does not declare it a class variable
        "name": "cassino",
        "render_modes": [*RENDER_MODES],
        "is_parallelizable": False,
    }
    _episode: Episode

    def __init__(self, config: EnvConfig) -> None:
        self._config, self.render_mode = config, config.render_mode
        self.metadata = self.metadata | {"name": f"cassino_v{config.layout.version}"}
        # No generator until a seed is given: copies would share its future, and deal alike.
        self._seeds: random.Random | None = None
        self.possible_agents = [f"player_{seat}" for seat in range(config.rules.players)]
        # Each agent has spaces of its own, since a space holds the seed for its samples.
        self.action_spaces = {agent: spaces.Discrete(len(NAMES)) for agent in self.possible_agents}
        self.observation_spaces = {agent: _dict_space(config) for agent in self.possible_agents}

    @property
    def game_state(self) -> GameState:
        return self._episode.state

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[_Action]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        given = self._config.start_state(options)
        drawn = self._seeds.getrandbits(128) if self._seeds and seed is None else seed
        dealt = cassino.new_game(self._config.rules, seed=drawn)  # which checks the seed too
        if seed is not None:  # as in Gymnasium, it fixes the later episodes too
            self._seeds = random.Random(operator.index(seed))
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._episode = Episode(self._config, given or dealt)
        self.agent_selection = self.possible_agents[self._episode.state.to_move]

    def observe(self, agent: str) -> Observation:
        if agent not in self.possible_agents:
            raise CassinoError(f"The agents are {', '.join(self.possible_agents)}, not {agent!r}.")
        seat, episode = self.possible_agents.index(agent), self._episode
        legal = episode.spelling.legal_actions if seat == episode.state.to_move else ()
        return {"observation": episode.observe(seat), "action_mask": mask_of(legal)}

    def step(self, action: _Action) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{self.agent_selection} is still playing, so its action is not None")
        episode = self._episode
        episode.step(action)
        self.agent_selection = self.possible_agents[episode.state.to_move]
        if episode.rewards is not None:
            self.rewards = dict(zip(self.agents, episode.rewards, strict=True))
            self.terminations = dict.fromkeys(self.agents, not episode.is_truncated)
            self.truncations = dict.fromkeys(self.agents, episode.is_truncated)
            self._accumulate_rewards()

    def render(self) -> str | None:
        return self._episode.render()

    def close(self) -> None:
        """Do nothing. PettingZoo requires this method of an environment that renders."""


def _dict_space(config: EnvConfig) -> spaces.Space[Observation]:
    mask = spaces.Box(0, 1, (len(NAMES),), np.int8)
    space = spaces.Dict(observation=config.observation_space(), action_mask=mask)
    return cast("spaces.Space[Observation]", space)
