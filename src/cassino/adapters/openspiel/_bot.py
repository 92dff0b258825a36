"""A seat at OpenSpiel's table for a bot of ours."""

from __future__ import annotations

import random

import pyspiel

import cassino
from cassino import PlayerView
from cassino._common import wrong_type
from cassino.bots import Bot

from .._bots import as_player
from ..actions import encode
from ._game import CassinoState
from ._nodes import Playing


class SpielBot(pyspiel.Bot):  # type: ignore[misc]
    """Make a ``pyspiel.Bot`` of any Cassino bot. It can play from any seat.

    The bot is shown only its own view, and is asked once for each move. This can be pickled
    and copied if the bot can.

    :param bot: One of :mod:`cassino.bots`, or your own.
    :param seed: Fixes the random numbers that the bot is given.
    :raises TypeError: If ``bot`` cannot be called.
    """

    def __init__(self, bot: Bot, *, seed: int | None = None) -> None:
        super().__init__()
        self._bot, self._rng = as_player(bot, "bot"), random.Random(seed)
        self._view: PlayerView | None = None
        self._plan: tuple[int, ...] = ()

    def step(self, state: pyspiel.State) -> int:
        """Give the next step of the bot's move.

        If somebody else began the move, and not as the bot would, it is finished at random.

        :param state: A state of this game.
        :returns: A legal action id, or ``pyspiel.INVALID_ACTION`` if no seat is to move.
        :raises cassino.IllegalMoveError: If the bot chooses an illegal move.
        :raises TypeError: If the state is another game's.
        """
        if not isinstance(state, CassinoState):
            raise wrong_type("state", "a state of Cassino", state)
        node = state._node
        if not isinstance(node, Playing) or state.is_terminal():
            return int(pyspiel.INVALID_ACTION)
        view, spelled = cassino.player_view(node.state, node.player), node.spelling.actions
        if not spelled or view != self._view:
            self._view, self._plan = view, encode(view, self._bot(view, self._rng))
        if self._plan[: len(spelled)] == spelled:
            return self._plan[len(spelled)]
        return self._rng.choice(node.legal_actions)

    def restart_at(self, state: pyspiel.State) -> None:
        """Forget any move under way.

        :param state: The state that play goes on from.
        """
        self._view = None

    def __reduce__(self) -> tuple[object, ...]:
        # The default way would skip __init__, which makes the C++ half.
        return _blank, (type(self),), vars(self)


def _blank(kind: type[SpielBot]) -> SpielBot:
    bot: SpielBot = kind.__new__(kind)
    pyspiel.Bot.__init__(bot)
    return bot
