"""One seat against bots, as a Gymnasium environment. It needs the ``gymnasium`` extra.

Importing it registers ``Cassino-v2``, so that any process can call
``gymnasium.make("cassino.adapters.gymnasium:Cassino-v2")``.
"""

from __future__ import annotations

import operator
import random
import secrets
import warnings
from collections.abc import Mapping
from typing import Literal, SupportsIndex

import cassino
from cassino import CLASSIC, GameState, Rules
from cassino._common import as_bot
from cassino.bots import Bot, Standard

from . import _missing_extra
from ._numbering import DONE, LAYOUTS, as_action
from .actions import NAMES

try:
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray

    from ._episode import RENDER_MODES, EnvConfig, Episode, Numbers, mask_of
except ModuleNotFoundError as error:
    raise _missing_extra("gymnasium", error) from error

__all__ = ["SeatEnv", "register"]

_GENERATOR_GIVEN = -1  # Gymnasium's np_random_seed, once the caller has set np_random
_FORFEIT = (
    "An action that the mask forbids has forfeited the episode. Choose among action_masks(), as "
    "MaskablePPO does. (check_env ignores the mask, so this is to be expected there.)"
)


class SeatEnv(gymnasium.Env[Numbers, SupportsIndex]):
    """An environment in which a learner plays one seat, and a bot plays all the others.

    The learner is asked only where it has a choice: the environment takes any step that is the
    only legal one. The legal actions are in :meth:`action_masks`, and as ``int8`` in
    ``info["action_mask"]``.

    :param opponent: The bot that plays every other seat, including a partner's. By default it is
        ``Standard()``.
    :param rules: The rules to play by.
    :param seat: The learner's seat. By default it is drawn anew for each episode, or is the seat
        to move in a state given to :meth:`reset`.
    :param episode: With ``"deal"``, an episode is one deal, and the reward is the side's lead in
        points. With ``"game"`` it is a whole game, and a win pays 1.
    :param render_mode: With ``"ansi"``, ``render`` returns the table as text, with every hand.
        With ``"human"``, that is printed after each move.
    :param observation_version: 2, or 1 for a model that was trained on
        :ref:`that layout <observation-versions>`.
    :raises cassino.CassinoError: If there is no such ``seat``, ``episode``, ``render_mode`` or
        ``observation_version``, or that version does not support the rules.
    :raises TypeError: If ``opponent`` is not a bot, or ``rules`` is not a :class:`~cassino.Rules`.

    >>> from cassino.bots import Easy
    >>> env = SeatEnv(Easy(), seat=0)
    >>> observation, info = env.reset(seed=7)
    >>> observation.shape, int(env.action_masks().sum())
    ((1574,), 4)
    >>> observation, reward, terminated, truncated, info = env.step(env.action_masks().argmax())
    """

    # Gymnasium wants a frame rate even of text, and does not declare this a class variable.
    metadata = {"render_modes": [*RENDER_MODES], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponent: Bot | None = None,
        rules: Rules = CLASSIC,
        *,
        seat: int | None = None,
        episode: Literal["deal", "game"] = "deal",
        render_mode: Literal["ansi", "human"] | None = None,
        observation_version: int = 2,
    ) -> None:
        self._opponent = Standard() if opponent is None else as_bot(opponent, "opponent")
        self._config = EnvConfig(rules, episode, render_mode, observation_version)
        if seat is not None:
            rules.side_of(seat)  # refuses a seat that does not exist
        self._fixed_seat = None if seat is None else operator.index(seat)
        self._episode: Episode | None = None
        self._needs_reset = True
        self._seeded = False
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(len(NAMES))
        self.observation_space = self._config.observation_space()

    @property
    def game_state(self) -> GameState:
        """The state being played. It shows every card, so keep it from a policy."""
        return self._current_episode().state

    @property
    def seat(self) -> int:
        """The learner's seat in this episode."""
        self._current_episode()
        return self._seat

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[Numbers, dict[str, object]]:
        """Start an episode, and play up to the learner's first choice.

        If the episode ends before the learner has a choice, its only legal action is ``done``,
        which collects the reward.

        :param seed: Fixes the cards, as it does for :func:`~cassino.new_game`, and also the seat,
            the bot's moves and all later episodes. Until you give a seed, each episode draws its
            own, and ``reset(seed=env.np_random_seed)`` repeats that episode.
        :param options: ``{"state": state}`` starts from a state of yours, under the same rules.
        :returns: The observation and the ``info``.
        :raises cassino.CassinoError: If the state has other rules, or its deal is over.
        """
        rules, given = self._config.rules, self._config.start_state(options)
        seeded = seed is not None or self._is_seeded()
        if not seeded:
            # A fresh seed, since copies of the environment share the last episode's generator.
            seed = secrets.randbits(128) if self._episode else self.np_random_seed
        super().reset(seed=seed)
        self._seeded = seeded
        chance = self.np_random
        self._rng = random.Random(chance.bytes(16))
        if self._fixed_seat is not None:
            self._seat = self._fixed_seat
        else:
            self._seat = given.to_move if given else int(chance.integers(rules.players))
        if seed is None:
            seed = int.from_bytes(chance.bytes(16), "big")
        self._episode = Episode(self._config, given or cassino.new_game(rules, seed=seed))
        self._play_to_a_choice()
        return self._current_episode().observe(self._seat), self._info()

    def step(self, action: SupportsIndex) -> tuple[Numbers, float, bool, bool, dict[str, object]]:
        """Take one action, and play on to the learner's next choice or to the end.

        An action that the mask forbids forfeits the episode: it ends with a warning and the
        lowest possible reward. It is not an error, since Gymnasium lets a caller try any action.

        :param action: An action id.
        :returns: ``observation, reward, terminated, truncated, info``. The reward is 0 until the
            end. A game is truncated once nobody has scored for 200 deals in a row.
            ``info["forfeited"]`` is True after a forbidden action.
        :raises cassino.adapters.actions.IllegalActionError: If there is no such id.
        :raises gymnasium.error.ResetNeeded: If no episode is under way.
        """
        episode, action = self._current_episode(), as_action(action)
        if self._needs_reset:
            raise gymnasium.error.ResetNeeded("The episode is over. Call reset() for another.")
        forfeited = action not in self._legal_actions()
        if forfeited:
            warnings.warn(_FORFEIT, stacklevel=2)
            self._needs_reset, reward = True, episode.min_reward
        else:
            if episode.rewards is None:
                episode.step(action)
                self._play_to_a_choice()
            self._needs_reset = episode.rewards is not None
            reward = episode.rewards[self._seat] if episode.rewards else 0.0
        observation = episode.observe(self._seat)
        truncated = self._needs_reset and episode.is_truncated
        terminated = self._needs_reset and not truncated
        return observation, reward, terminated, truncated, self._info(forfeited)

    def action_masks(self) -> NDArray[np.bool_]:
        """Tell which actions are legal, as sb3-contrib's ``MaskablePPO`` asks.

        :returns: True or False for each action id.
        """
        return mask_of(self._legal_actions()).astype(np.bool_)

    def render(self) -> str | None:
        """Show the table, with every hand.

        :returns: The text with ``"ansi"``, and otherwise None.
        """
        return self._current_episode().render()

    def __getstate__(self) -> dict[str, object]:
        """The attributes to copy or pickle, without a drawn seed: copies must not deal alike."""
        if self._episode is None and not self._is_seeded():
            return vars(self) | {"_np_random": None, "_np_random_seed": None}
        return vars(self)

    def _is_seeded(self) -> bool:
        """Whether the caller has given a seed or a generator."""
        return self._seeded or self._np_random_seed == _GENERATOR_GIVEN

    def _current_episode(self) -> Episode:
        if self._episode is None:
            raise gymnasium.error.ResetNeeded("No episode has begun. Call reset() first.")
        return self._episode

    def _legal_actions(self) -> tuple[int, ...]:
        episode = self._current_episode()
        if self._needs_reset:
            return ()
        # Only a step can pay, so an episode that ended during `reset` needs one more.
        return (DONE,) if episode.rewards else episode.spelling.legal_actions

    def _info(self, forfeited: bool = False) -> dict[str, object]:
        return {"action_mask": mask_of(self._legal_actions()), "forfeited": forfeited}

    def _play_to_a_choice(self) -> None:
        """Play the bot's moves and the learner's forced steps."""
        episode = self._current_episode()
        self._needs_reset = True  # stays so if the bot raises, as the learner cannot go on then
        while episode.rewards is None:
            state = episode.state
            if state.to_move != self._seat:
                episode.play(self._opponent(cassino.player_view(state, state.to_move), self._rng))
            elif len(episode.spelling.legal_actions) == 1:
                episode.step(episode.spelling.legal_actions[0])
            else:
                break
        self._needs_reset = False


def register() -> None:
    """Register ``Cassino-v2`` with Gymnasium. Importing this module has already done so.

    ``Cassino-v1`` is the same with version 1 of the observation. ``make`` passes its keywords on
    to :class:`SeatEnv`. Calling this again does no harm.

    >>> import gymnasium
    >>> register()
    >>> gymnasium.make("Cassino-v2", rules=ROYAL).observation_space.shape
    (1574,)
    """
    for version in LAYOUTS:
        if (name := f"Cassino-v{version}") not in gymnasium.registry:
            gymnasium.register(name, f"{__name__}:SeatEnv", kwargs={"observation_version": version})


register()
