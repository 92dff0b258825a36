"""What a hand of unseen cards is likely to hold."""

from functools import cache
from math import ceil, prod

from cassino import PlayerView

from .._masks import Mask
from .._quick.model import QuickModel


@cache
def chance_of_none(wanted: int, among: int, drawn: int) -> float:
    """The chance that so many cards, drawn among others, miss all the wanted ones."""
    return prod(max(0, among - wanted - n) / (among - n) for n in range(min(drawn, among)))


def cards_against(view: PlayerView, seat: int, held: int) -> int:
    """How many cards the opponents can reply with, when a seat plays from so many."""
    rules, stock, against = view.rules, view.stock_size, 0

    def place(of: int) -> int:
        return (of - view.dealer - 1) % rules.players

    def has_odd_card(of: int) -> bool:
        """Where the cards do not go round evenly, the first seats have one more at the end."""
        return not stock and place(of) < rules.plays_in_a_deal % rules.players

    for other in range(rules.players):
        if rules.side_of(other) != rules.side_of(seat):
            left = held
            if not (rules.draw and stock):
                left += has_odd_card(other) - has_odd_card(seat) - (place(other) < place(seat))
            against += left or min(rules.hand_size, ceil(stock / rules.players))
    return against


def pickings(model: QuickModel, loose: Mask, pool: Mask, drawn: int) -> tuple[float, float]:
    """For so many cards of a pool: the mean worth of their best capture, and the chance of any."""
    worth, sweep = model.stakes.worth, model.stakes.sweep
    captures = []
    for kind, taken in model.rules.catches[loose, ()].items():
        if copies := kind & pool:
            count = copies.bit_count()
            captures.append(
                (worth[taken] + worth[copies] / count + sweep * (taken == loose), count)
            )
    captures.sort(reverse=True)
    among, better, mean, undecided = pool.bit_count(), 0, 0.0, 1.0
    for gain, count in captures:
        better += count
        lacks = chance_of_none(better, among, drawn)
        mean += (undecided - lacks) * gain
        undecided = lacks
    return mean, 1 - undecided
