"""The owner's duty: to hold a card that captures each build that one owns."""

from collections.abc import Set

from .._model.builds import TableBuild
from .._model.cardset import Mask
from .._model.values import Valuation


def owned_values(builds: tuple[TableBuild, ...], seat: int, gone: Mask = 0) -> set[int]:
    """The values of the seat's builds, apart from those whose cards are gone."""
    values = set()
    for build in builds:
        if build.owner == seat and not build._cards & gone:
            values.add(build.value)
    return values


def unanswered(valuation: Valuation, hand: Mask, values: Set[int]) -> int:
    """A value for which the hand has no card of its own, or 0 if it answers for all."""
    for value in values:
        takers = hand & valuation.takers[value]
        if not takers:
            return value
        hand ^= takers & -takers  # spent: one ace does not answer for both a 1 and a 14
    return 0


def cards_needed(valuation: Valuation, values: Set[int]) -> dict[Mask, int]:
    """For each class of cards that capture alike, how many it takes to answer for the values."""
    needed: dict[Mask, int] = {}
    for value in values:
        takers = valuation.takers[value]
        needed[takers] = needed.get(takers, 0) + 1
    return needed
