"""Asking the chapters what the cards of a hand may do.

Most cards can only be trailed, so each chapter says beforehand which cards concern it.
"""

from functools import lru_cache

from .._common import Memo
from .._model.board import Board, Concerns
from .._model.builds import on_table
from .._model.cardset import Mask
from .._model.moves import Move
from .._model.rules import Rules
from .._model.values import ValueSet
from .._rules import building, capturing, stealing, trailing
from .._rules.pattern import MovePattern


def ask_chapters(
    board: Board, hand: Mask, totals: ValueSet
) -> tuple[list[Move], list[MovePattern]]:
    """The moves that need no sums, and patterns for the rest; both in rising order of the card.

    `totals` is what some of the table could add up to.
    """
    if board.concerns is None:
        board.concerns = _concerns(board.rules)
    concerns = board.concerns
    needed_in_hand = concerns.needed_in_hand[totals]
    trails, table = trailing.playable(board, hand), board.loose
    if board.builds:
        table = on_table(table, board.builds)

    ready: list[Move] = []
    patterns: list[MovePattern] = []
    cards, rest = concerns.cards, hand
    while rest:
        card, needed_totals, needed_on_table = cards[index := rest.bit_length() - 1]
        rest ^= card.mask
        if takers := hand & needed_in_hand[index]:
            patterns = building.patterns(board, hand, card, totals, takers) + patterns
        if totals & needed_totals:
            patterns = capturing.patterns(board, hand, card) + patterns
        if needed_on_table and table & needed_on_table:
            ready = capturing.without_sums(board, card) + ready
        if trails is hand or card.mask & trails:
            ready.insert(0, card.trail)
    if board.ordered_piles:
        patterns += stealing.patterns(board, patterns, totals)
    return ready, patterns


@lru_cache(maxsize=16)
def _concerns(rules: Rules) -> Concerns:
    cards = rules._valuation.cards
    known: dict[Mask, Mask] = {}  # few of the masks differ, so each is kept once

    def needed_in_hand(totals: ValueSet) -> tuple[Mask, ...]:
        masks = [building.needed_in_hand(rules, card, totals) for card in cards]
        return tuple(map(known.setdefault, masks, masks))

    needs = [(c, capturing.needed_totals(c), capturing.needed_on_table(rules, c)) for c in cards]
    return Concerns(needs, Memo(needed_in_hand))
