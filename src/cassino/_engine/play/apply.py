"""Playing a move, and all that follows from it."""

import warnings

from ..._common import wrong_type
from ..._model.board import Board
from ..._model.cardset import BIT_OF
from ..._model.moves import Move
from ..._rules import dealing
from ..moves.checker import board_after
from ..states.game_state import GameState

_new = object.__new__


def apply(state: GameState, move: Move) -> GameState:
    """Check a move and play it, with any draw, new round or end of the deal that follows.

    :param state: The state to play from. It is never changed.
    :param move: A move of the seat to move.
    :returns: The next state.
    :raises IllegalMoveError: If the move is not legal.
    :raises TypeError: If ``state`` is only a view, or ``move`` is not a move.

    >>> state = apply(position(["9H 5H", "9S 2C"], "4C"), Build("5H", "4C", 9))
    >>> state.builds, state.to_move
    ((<TableBuild 9[5H+4C]@0>,), 1)
    """
    if not isinstance(state, GameState):
        raise wrong_type("state", "a GameState", state)
    board, hands, stock = state._board, [*state._hands], state._stock
    after = board_after(board, move, hand := hands[board.to_move])
    hands[board.to_move] = hand ^ BIT_OF[move.card._index]
    if after.stock_size != board.stock_size:
        for nth, seat in enumerate(dealing.receivers(board)):
            hands[seat] |= BIT_OF[stock[nth]._index]
        stock = stock[board.stock_size - after.stock_size :]
    elif after.ending is not None:
        warn_if_unclaimed(after)
    following = _new(GameState)  # every ply comes here, and the constructor is one call more
    following._board = after
    following._hands = tuple(hands)
    following._stock = stock
    following._origin = state._origin
    return following


def state_after(state: GameState, move: Move) -> GameState:
    """For going over a game again: `apply` without the warning that its last card can bring."""
    board, hands = state._board, state._hands
    if board.cards_in_hands + board.stock_size > 1:
        return apply(state, move)
    end = board_after(board, move, hands[board.to_move])
    return GameState(end, (0,) * len(hands), (), state._origin)


def warn_if_unclaimed(end: Board) -> None:
    """Only a composed position can have piles though nobody has captured."""
    if end.last_capturer is None and end.loose and any(end.piles) and not end.cards_in_hands:
        warnings.warn(
            "The cards left on the table go to nobody, although there are piles: "
            "give position() the last_capturer.",
            stacklevel=3,
        )
