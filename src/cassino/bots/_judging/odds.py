"""What a hand of unseen cards is likely to hold."""

from functools import cache
from math import prod

from cassino import PlayerView

from .._masks import Mask
from .._quick.model import QuickModel


@cache
def chance_of_none(wanted: int, among: int, drawn: int) -> float:
    """The chance that so many cards, drawn among others, miss all the wanted ones."""
    return prod(max(0, among - wanted - n) / (among - n) for n in range(min(drawn, among)))


def cards_against(view: PlayerView, seat: int, held: int) -> int:
    """How many cards the opponents can reply with, when a seat plays from so many."""
    rules, against = view.rules, 0
    for other in range(rules.players):
        if rules.side_of(other) != rules.side_of(seat):
            has_played = (other - view.dealer - 1) % rules.players < (
                seat - view.dealer - 1
            ) % rules.players
            left = held if rules.draw and view.stock_size else held - has_played
            against += left or (rules.hand_size if view.stock_size else 0)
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
