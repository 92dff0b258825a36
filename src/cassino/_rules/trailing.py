"""Chapter 3: trailing."""

from .._model.board import Board
from .._model.builds import TableBuild
from .._model.cardset import Mask
from .._model.moves import Move
from .._model.refusal import Reason, refusal
from .._model.values import ValuedCard
from . import capturing, duty, must_capture
from .table import about_build


def moves(board: Board, hand: Mask, cards: list[ValuedCard]) -> list[Move]:
    """Clause 3.1: any card may be trailed."""
    if board.builds:
        if _binding_build(board):
            return []
        if board.rules.owner_may_trail:
            cards = [card for card in cards if duty.can_keep(board, hand, card)]
    if board.rules.must_capture is not must_capture.NO:
        cards = [card for card in cards if not _has_to_capture(board, card)]
    trails: list[Move] = []
    for card in cards:
        trails.append(card.trail)
    return trails


def check(board: Board, card: ValuedCard) -> None:
    if board.builds and (build := _binding_build(board)):
        message = f"You cannot trail while you own a build of {build.value}."
        raise about_build(Reason.OWNER_CANNOT_TRAIL, message, build)
    if board.rules.must_capture is not must_capture.NO and _has_to_capture(board, card):
        message = f"In this game you cannot trail {card.card}, since it can capture."
        raise refusal(Reason.MUST_CAPTURE, message, card.mask)


def play(board: Board, card: ValuedCard) -> None:
    """Clause 3.1."""
    board.loose |= card.mask


def _binding_build(board: Board) -> TableBuild | None:
    """Clause 3.2: the owner of a build may not trail. Clause 11.3 lifts that."""
    for build in board.builds:
        if build.owner == board.to_move and not board.rules.owner_may_trail:
            return build
    return None


def _has_to_capture(board: Board, card: ValuedCard) -> bool:
    return must_capture.bars_trail(board, card, capturing.can_capture(board, card))
