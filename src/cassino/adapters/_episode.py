"""What the PettingZoo and the Gymnasium environments share: an episode, played step by step."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Literal, SupportsIndex, TypeAlias

import attrs
import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import cassino
from cassino import CassinoError, GameState, Move, Rules
from cassino._common import MAX_SCORELESS_DEALS, instance, wrong_type

from ._encoder import ObservationEncoder
from ._numbering import ACTION_COUNT, Layout, layout_for
from ._rewards import deal_rewards, game_rewards, reward_range
from .actions import Spelling

Numbers: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]

RENDER_MODES = ("ansi", "human")


class RenderModeError(CassinoError, TypeError):
    """An unknown render mode. Stable-Baselines3 tries "rgb_array", and expects a TypeError."""


def mask_of(actions: Iterable[int]) -> Mask:
    """An array with 1 at each of these action ids."""
    mask = np.zeros(ACTION_COUNT, np.int8)
    for action in actions:
        mask[action] = 1
    return mask


@attrs.frozen
class EnvConfig:
    """The arguments that an environment was made with."""

    rules: Rules
    episode: Literal["deal", "game"]
    render_mode: Literal["ansi", "human"] | None
    observation_version: int
    layout: Layout = attrs.field(init=False)

    @layout.default
    def _layout(self) -> Layout:
        return layout_for(instance(self.rules, Rules, "rules"), self.observation_version)

    def __attrs_post_init__(self) -> None:
        if self.episode not in ("deal", "game"):
            raise CassinoError(f"episode must be 'deal' or 'game', not {self.episode!r}")
        if self.render_mode not in (None, *RENDER_MODES):
            mode = self.render_mode
            raise RenderModeError(f"render_mode must be 'ansi', 'human' or None, not {mode!r}")

    def observation_space(self) -> spaces.Box[np.float32]:
        return spaces.Box(0, 1, (self.layout.size,), np.float32)

    def start_state(self, options: Mapping[str, object] | None) -> GameState | None:
        """The state in the options of `reset`, if any. Other options are left to wrappers."""
        if not (options is None or isinstance(options, Mapping)):
            raise wrong_type("options", "a dict", options)
        state = options.get("state") if options else None
        if state is None:
            return None
        state = instance(state, GameState, 'options["state"]')
        if state.rules != self.rules:
            raise CassinoError(
                "The state has other rules than the environment. Make one with rules=state.rules."
            )
        if state.deal_over:
            raise CassinoError("The state's deal is over, so an episode cannot start from it.")
        return state


class Episode:
    """A deal or a game that is played one action at a time."""

    state: GameState
    spelling: Spelling
    rewards: list[float] | None
    """Each seat's reward once the episode is over, and None until then."""

    def __init__(self, config: EnvConfig, state: GameState) -> None:
        self._config, self.rewards, self._scoreless = config, None, 0
        self._set_state(state)

    @property
    def is_truncated(self) -> bool:
        return self._scoreless == MAX_SCORELESS_DEALS

    @property
    def min_reward(self) -> float:
        """The least that the episode could pay a seat."""
        if self._config.episode == "game":
            return -1.0
        return reward_range(self.state.rules, sum(self.state.carried))[0]

    def step(self, action: SupportsIndex) -> None:
        self.spelling = self.spelling.then(action)
        if self.spelling.move is not None:
            self.play(self.spelling.move)

    def play(self, move: Move) -> None:
        state = cassino.apply(self.state, move)
        self._set_state(state)
        if not state.deal_over:
            return
        scored = any(scorecard.total for scorecard in state.deals[-1].scorecards)
        self._scoreless = 0 if scored else self._scoreless + 1
        if self._config.episode == "deal":
            self.rewards = deal_rewards(state)
        elif state.game_over:
            self.rewards = game_rewards(state)
        elif self.is_truncated:
            self.rewards = [0.0] * state.rules.players
        else:
            self._set_state(cassino.next_deal(state))

    def observe(self, seat: int) -> Numbers:
        """The seat's observation. Only the mover sees the steps of its unfinished move."""
        is_mover = seat == self.state.to_move
        if seat not in self._encoders:
            view = cassino.player_view(self.state, seat)
            moves = self._moves if is_mover else ()
            self._encoders[seat] = ObservationEncoder(view, self._config.layout, moves)
        spelled = self.spelling.actions if is_mover else ()
        return np.frombuffer(self._encoders[seat].as_float32(spelled), np.float32)

    def render(self) -> str | None:
        if self._config.render_mode is None:
            gymnasium.logger.warn("There is nothing to render without a render_mode.")
            return None
        lines = [str(part) for part in (self.state.last_play, self.state) if part]
        if self.spelling.actions:
            lines.append(f"Spelled so far: {self.spelling}")
        if self._config.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines, "", sep="\n")
        return None

    def _set_state(self, state: GameState) -> None:
        self.state, self.spelling = state, Spelling(state)
        self._moves = self.spelling._listed_moves()
        self._encoders: dict[int, ObservationEncoder] = {}
        if self._config.render_mode == "human":
            self.render()
