"""Playing a move, and all that follows from it."""

from .._common import wrong_type
from .._model.cards import BIT_OF
from .._model.moves import Build, Capture, Move, Trail
from .._rules import dealing
from .check import board_after
from .state import GameState
from .typed_moves import read_own

_new = object.__new__


def apply(state: GameState, move: Move | str) -> GameState:
    """Check a move and play it, with any draw, new round or end of the deal that follows.

    :param state: The state to play from. It is never changed.
    :param move: A move of the seat to move, or its text as :func:`parse_move` reads it.
    :returns: The next state.
    :raises IllegalMoveError: If the move is not legal.
    :raises NotationError: If text cannot be read, or could mean several moves.
    :raises TypeError: If ``state`` is only a view, or ``move`` is not a move.

    >>> state = apply(position(["9H 5H", "9S 2C"], "4C"), "5H + 4C = 9")
    >>> state.builds, state.to_move
    ((<TableBuild 9[5H+4C]@0>,), 1)
    """
    if not isinstance(state, GameState):
        raise wrong_type("state", "a GameState", state)
    if type(move) is not Trail and type(move) is not Capture and type(move) is not Build:
        move = read_own(move, state)
    board, hands, stock = state._board, [*state._hands], state._stock
    after = board_after(board, move, hand := hands[board.to_move], move is state._last_offered)
    hands[board.to_move] = hand ^ BIT_OF[move.card.index]
    if after.stock_size != board.stock_size:
        for nth, seat in enumerate(dealing.receivers(board)):
            hands[seat] |= BIT_OF[stock[nth].index]
        stock = stock[board.stock_size - after.stock_size :]
    following = _new(GameState)  # every ply comes here, and the constructor is one call more
    following._board = after
    following._hands = tuple(hands)
    following._stock = stock
    following._last_offered = None
    following._provenance = state._provenance
    return following
