"""Checking a move, by taking the public position through it."""

from .._model.board import Board
from .._model.cards import Mask
from .._model.language import msg
from .._model.moves import Capture, Move, Trail
from .._model.refusals import IllegalMoveError
from .._rules import building, capturing, dealing, duty, trailing, winning
from .state import Position


def checked(position: Position, move: Move) -> Board:
    """The board after a move of the seat to move. Raises if the move is illegal."""
    board = position._board
    return board_after(board, move, position._hands[board.to_move])


def refusal_of(position: Position, move: Move) -> IllegalMoveError | None:
    """Why a move is illegal, or None if it is legal."""
    try:
        checked(position, move)
    except IllegalMoveError as error:
        return error
    return None


def board_after(board: Board, move: Move, hand: Mask | None, is_legal: bool = False) -> Board:
    """Check a move, and give the board after it. Playing, following and loading all come here.

    `hand` is the mover's. If it is None, nothing about it is checked. A move that `is_legal`,
    since the generator gave it for this very position, skips the costly checks.
    """
    card = board.valuation.cards[move.card.index]
    if board.ending is not None or not (hand is None or hand & card.mask):
        message = msg("You do not hold {card}.", card=move.card)
        raise dealing.cannot_play(board, hand or 0, card.mask, message)

    if type(move) is Trail:  # quicker than an isinstance that fails
        after = trailing.play(board, move, card)
    elif type(move) is Capture:
        after = capturing.play(board, move, card, is_legal)
    else:
        after = building.play(board, move, card)
    if after.builds and hand is not None and not is_legal:
        duty.check(board, after, hand ^ card.mask)

    # Most plays neither take anything nor empty the hands, and so can end nothing.
    if (after.piles is not board.piles or not after.cards_in_hands) and winning.ends_deal(after):
        return winning.finished(after)
    after.to_move = dealing.SEAT_AFTER[board.rules.players][board.to_move]
    if not after.cards_in_hands or board.rules.draw:
        dealing.take_from_stock(board, after)
    return after
