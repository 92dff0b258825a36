"""Asking the chapters what the cards of a hand may do.

Most cards can only be trailed, so each chapter says beforehand which cards concern it.
"""

from functools import lru_cache, partial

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
        board.concerns = _concerns_by_totals(board.rules)
    by_sums, needed_on_table, needed_in_hand, made = board.concerns[totals]
    trails, table = trailing.playable(board, hand), board.loose
    if board.builds:
        table = on_table(table, board.builds)

    ready: list[Move] = []
    patterns: list[MovePattern] = []
    cards, rest = board.valuation.cards, hand
    while rest:
        card = cards[index := rest.bit_length() - 1]
        rest ^= card.mask
        if takers := hand & needed_in_hand[index]:
            patterns = building.patterns(board, hand, card, made[index], takers) + patterns
        if by_sums[index]:
            patterns = capturing.patterns(board, hand, card) + patterns
        if table & needed_on_table[index]:
            ready = capturing.without_sums(board, card) + ready
        if card.mask & trails:
            ready.insert(0, card.trail)
    if board.ordered_piles:
        patterns += stealing.patterns(board, patterns, totals)
    return ready, patterns


@lru_cache(maxsize=16)
def _concerns_by_totals(rules: Rules) -> Memo[ValueSet, Concerns]:
    cards = rules._valuation.cards
    pairing = [capturing.needed_on_table(rules, card) for card in cards]
    known: dict[int, int] = {}

    def shared(numbers: list[int]) -> list[int]:
        """Few of them differ, so each is kept once."""
        return [known.setdefault(number, number) for number in numbers]

    def concerns(totals: ValueSet) -> Concerns:
        by_sums = [capturing.may_take_sums(card, totals) for card in cards]
        made = [building.values_made(rules, card, totals) for card in cards]
        in_hand = [*map(partial(building.needed_in_hand, rules), cards, made)]
        return by_sums, pairing, shared(in_hand), shared(made)

    return Memo(concerns)
