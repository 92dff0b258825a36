"""Sets of totals: what some of the items at hand can add up to."""

from collections.abc import Iterable

from .._model.values import HIGHEST_VALUE, ValueSet

USEFUL_TOTALS: ValueSet = (2 << HIGHEST_VALUE) - 1
NO_ITEMS: ValueSet = 1  # the total of nothing


def with_any_of(totals: ValueSet, worths: Iterable[int]) -> ValueSet:
    """The totals with or without each of these items."""
    for worth in worths:
        totals |= totals << worth
    return totals & USEFUL_TOTALS


def has_total(totals: ValueSet, total: int) -> bool:
    return total >= 0 and bool(totals >> total & 1)


def at_least(total: int) -> ValueSet:
    return (USEFUL_TOTALS << total) & USEFUL_TOTALS
