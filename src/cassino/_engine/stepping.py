"""Taking the public position through a play. Playing, following and loading all come here."""

from .._model.board import Board
from .._model.cardset import Mask
from .._model.moves import KINDS, Capture, Move, Trail, as_move
from .._rules import building, capturing, dealing, duty, trailing, winning


def board_after(board: Board, move: Move, hand: Mask | None) -> Board:
    """Check a move and play it. If the mover's hand is not known, what rests on it is unchecked."""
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
