"""Checking a move, by taking the public position through it."""

from ..._model.board import Board
from ..._model.cardset import CardSet, Mask, cards_in
from ..._model.moves import KINDS, Capture, Move, Trail, as_move
from ..._model.refusal import IllegalMoveError
from ..._rules import building, capturing, dealing, duty, trailing, winning
from ..states.base import Position, as_position
from ..states.game_state import GameState
from ..states.views import PlayerView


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


def board_after(board: Board, move: Move, hand: Mask | None) -> Board:
    """Playing, following and loading all come here. Without a hand, nothing about it is checked."""
    if not isinstance(move, KINDS):
        as_move(move)
    card = board.valuation.cards[move.card._index]
    if board.ending is not None or not (hand is None or hand & card.mask):
        raise dealing.cannot_play(board, hand or 0, card.mask, f"You do not hold {move.card}.")

    if isinstance(move, Trail):
        after = trailing.play(board, move, card)
    elif isinstance(move, Capture):
        after = capturing.play(board, move, card)
    else:
        after = building.play(board, move, card)
    if after.builds and hand is not None:
        duty.check(board, after, hand ^ card.mask)

    # Most plays neither take anything nor empty the hands, and so can end nothing.
    if (after.piles is not board.piles or not after.cards_in_hands) and winning.ends_deal(after):
        return winning.finished(after)
    dealing.pass_turn(board, after)
    return after
