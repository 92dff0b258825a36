"""Moves as people type them."""

from .._common import instance
from .._engine.moves.typed import resolve_own
from .._engine.states.base import as_playable
from .._engine.states.game_state import GameState
from .._engine.states.views import PlayerView
from .._model.move_text import read_move
from .._model.moves import Move


def parse_move(text: str, state: GameState | PlayerView | None = None) -> Move:
    """Read a move as ``str`` writes it, or as people type it.

    Case does not matter, nor do commas and spaces. ``10`` is ``T``, and suits may be symbols.
    Words work too: ``trail 7h``, ``9h takes 4s, 5d``, ``king takes king``.
    A value may be the rank that captures it: ``5h+7d=Q``.

    :param text: The move.
    :param state: A state or a view. With one, the text may leave out whatever only one legal move
        fits: suits, the value of a new build, or the cards of one on the table.
    :returns: The move; a legal one, if there is a state.
    :raises NotationError: If the text cannot be read, or could mean several moves.
    :raises IllegalMoveError: If there is a state, and the move is not legal in it.

    >>> parse_move("9♥ takes 4s, 5d")
    Capture('9H', '4S 5D')
    >>> parse_move("9 x 5", position(["9H 5H", "9S 2C"], "4C 9[5D+4H]@1"))
    Capture('9H', '4H 5D')
    """
    typed = read_move(instance(text, str, "text"))
    return typed.literally() if state is None else resolve_own(typed, as_playable(state))
