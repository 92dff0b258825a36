"""Is this move legal, and if not, why not?"""

from .._model.board import Board
from .._model.cardset import CardSet, cards_in
from .._model.moves import Move
from .._model.refusal import IllegalMoveError
from .base import Position, as_position
from .state import GameState
from .stepping import board_after
from .view import PlayerView


def check_move(state: GameState | PlayerView, move: Move) -> None:
    """Raise what :func:`apply` would, without playing the move.

    :param state: A state or a view.
    :param move: The move.
    :raises IllegalMoveError: If the move is not legal.

    >>> check_move(position(["9H 5H", "9S 2C"], "4C"), Capture("9H", "4C"))
    Traceback (most recent call last):
    cassino.IllegalMoveError: 4C cannot be split into groups that each add up to 9.
    """
    checked(as_position(state), move)


def groups(state: GameState | PlayerView, move: Move) -> tuple[CardSet, ...]:
    """Show one way in which a legal move's cards split into groups.

    :param state: A state or a view.
    :param move: A legal move.
    :returns: The groups of its targets and, in a build, of the played card. A trail has none.
    :raises IllegalMoveError: If the move is not legal.

    >>> groups(position(["9H", "2C"], "4C 5D 9S"), Capture("9H", "4C 5D 9S"))
    (CardSet('9S'), CardSet('4C 5D'))
    """
    return tuple(map(cards_in, checked(as_position(state), move).groups))


def checked(position: Position, move: Move) -> Board:
    board = position._board
    return board_after(board, move, position._hands[board.to_move])


def refusal_of(position: Position, move: Move) -> IllegalMoveError | None:
    try:
        checked(position, move)
    except IllegalMoveError as error:
        return error
    return None
