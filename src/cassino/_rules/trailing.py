"""Chapter 3: trailing."""

from .._model.board import Board
from .._model.builds import TableBuild
from .._model.cards import Mask
from .._model.language import msg, sentences
from .._model.moves import Trail
from .._model.refusals import Reason
from .._model.values import ValuedCard
from . import capturing, duty, must_capture
from .table import about_build


def playable(board: Board, hand: Mask) -> Mask:
    """Clause 3.1: the cards that may be trailed. That is any, unless another clause forbids it."""
    free = hand
    if board.builds and _own_build(board):
        if not _owner_may_trail(board):
            return 0
        for card in board.valuation.cards_of(hand):
            if not duty.can_keep(board, hand, card):
                free &= ~card.mask
    if board.rules.must_capture is not must_capture.NO:
        for card in board.valuation.cards_of(hand):
            if _has_to_capture(board, card):
                free &= ~card.mask
    return free


def play(board: Board, move: Trail, card: ValuedCard) -> Board:
    """Clause 3.1: the card lies loose."""
    if board.builds and (build := _own_build(board)) and not _owner_may_trail(board):
        message = msg("You cannot trail while you own a build of {value}.", value=build.value)
        if board.rules.owner_may_trail_last_round:
            # Translators: Follows "You cannot trail while you own a build of {value}."
            message = sentences(message, msg("You may once the stock is empty."))
        raise about_build(Reason.OWNER_CANNOT_TRAIL, message, build)
    if board.rules.must_capture is not must_capture.NO and _has_to_capture(board, card):
        raise must_capture.cannot_trail(board, card, capturing.some_capture(board, card))
    after = board.successor(move, ())
    after.loose |= card.mask
    return after


def _own_build(board: Board) -> TableBuild | None:
    """Clause 3.2: a build of the mover's, which forbids trailing unless `_owner_may_trail`."""
    for build in board.builds:
        if build.owner == board.to_move:
            return build
    return None


def _owner_may_trail(board: Board) -> bool:
    """Clauses 11.3 and 11.7: whether the owner of a build may trail now."""
    rules = board.rules
    return rules.owner_may_trail or (rules.owner_may_trail_last_round and not board.stock_size)


def _has_to_capture(board: Board, card: ValuedCard) -> bool:
    return must_capture.bars_trail(board, card, capturing.some_capture)
