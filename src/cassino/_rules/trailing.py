"""Chapter 3: trailing."""

from .._model.board import Board
from .._model.builds import TableBuild
from .._model.cardset import Mask
from .._model.moves import Move
from .._model.refusal import Reason
from .._model.values import ValuedCard
from .table import about_build


def moves(board: Board, hand: Mask, cards: list[ValuedCard]) -> list[Move]:
    """Clause 3.1: any card may be trailed."""
    trails: list[Move] = []
    if not (board.builds and _binding_build(board)):
        for card in cards:
            trails.append(card.trail)
    return trails


def check(board: Board, card: ValuedCard) -> None:
    if board.builds and (build := _binding_build(board)):
        message = f"You cannot trail while you own a build of {build.value}."
        raise about_build(Reason.OWNER_CANNOT_TRAIL, message, build)


def play(board: Board, card: ValuedCard) -> None:
    """Clause 3.1."""
    board.loose |= card.mask


def _binding_build(board: Board) -> TableBuild | None:
    """Clause 3.2: the owner of a build may not trail."""
    for build in board.builds:
        if build.owner == board.to_move:
            return build
    return None
