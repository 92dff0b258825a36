"""Asking each chapter what the cards of a hand may do. Each decides which cards concern it."""

from operator import attrgetter

from .._model.board import Board
from .._model.cardset import Mask
from .._model.moves import Move
from .._model.values import ValueSet
from .._rules import building, capturing, stealing, trailing
from .._rules.pattern import MovePattern

_by_card = attrgetter("card._index")


def ask_chapters(
    board: Board, hand: Mask, totals: ValueSet
) -> tuple[list[Move], list[MovePattern]]:
    """The moves that need no sums, and patterns for the rest; both in rising order of the card.

    `totals` is what some of the table could add up to.
    """
    cards, trails = board.valuation.cards_of(hand), trailing.playable(board, hand)
    ready: list[Move] = []
    for card in cards:
        if card.mask & trails:
            ready.append(card.trail)
    if captures := capturing.without_sums(board, hand):
        ready += captures
        ready.sort(key=_by_card)

    patterns = capturing.patterns(board, hand, cards, totals)
    if builds := building.patterns(board, hand, cards, totals):
        patterns = sorted(patterns + builds, key=_by_card) if patterns else builds
    if board.ordered_piles:
        patterns += stealing.patterns(board, patterns, totals)
    return ready, patterns
