"""Asking each chapter what the cards of a hand may do."""

from .._model.board import Board
from .._model.cardset import ACES, Mask
from .._model.moves import Move
from .._model.values import ValueSet
from .._rules import building, capturing, trailing
from .._rules.pattern import MovePattern


def ask_chapters(
    board: Board, hand: Mask, loose_totals: ValueSet
) -> tuple[list[Move], list[MovePattern]]:
    """The moves that need no sums, and patterns for the rest; both in rising order of the card.

    Most cards fit no sum, so to save time the chapters are asked only about those that might, and
    only about building to a value that is in sight: in the hand, or on a build.
    """
    valuation = board.valuation
    possible_totals = loose_totals
    in_sight = valuation.promoted_values if hand & valuation.promoted else 0
    if board.builds:
        for build in board.builds:
            possible_totals |= possible_totals << build.value
            in_sight |= 1 << build.value
    if valuation.lone_ace and board.loose & ACES:
        possible_totals |= 1 << valuation.lone_ace
    possible_totals ^= 1  # no cards at all make no move

    trails, cards, rest = trailing.playable(board, hand), valuation.cards, hand
    ready: list[Move] = []
    patterns: list[MovePattern] = []
    while rest:  # from the top, so that the values that a card could build to are in sight by then
        card = cards[rest.bit_length() - 1]
        rest ^= card.mask
        if card.worth:
            if rest & card.same_rank:
                in_sight |= card.table_set
            if in_sight:
                values = possible_totals << card.worth | possible_totals & card.table_set
                values &= in_sight
                while values:
                    value = values.bit_length() - 1
                    values ^= 1 << value
                    patterns = building.patterns(board, hand, card, value) + patterns
            in_sight |= card.table_set
            if possible_totals & card.capture_set:
                patterns = capturing.patterns(board, hand, card) + patterns
            if card.mask & capturing.SPECIAL_CARDS:
                ready = capturing.moves(board, card) + ready
        elif board.loose & card.same_rank:
            ready = capturing.moves(board, card) + ready
        if card.mask & trails:
            ready.insert(0, card.trail)
    return ready, patterns
