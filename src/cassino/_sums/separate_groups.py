"""Queries in which some items must lie in different groups, as stolen cards must.

Each such item needs *fillers*: other items that complete its group. So the sets that split are
those that split without it, each joined by any fillers for it. Listing and counting share this.
"""

from collections.abc import Iterator
from functools import cached_property, reduce
from typing import Protocol

from .partitions import ACE_GAIN

EMPTY_SET = 1  # the collection that holds only the empty set


class SetAlgebra(Protocol):
    """Collections of sets of some items, each as the bits of an int."""

    def splitting(self, value: int, high_aces: bool) -> int:
        """All the sets that split into groups."""

    def joined(self, sets: int, total: int) -> int:
        """Each of the sets, with any further items that add up to the total."""


class Separations:
    """The sets that split together with `start`, for any further items that must lie apart."""

    def __init__(
        self, algebra: SetAlgebra, value: int, high_aces: bool, start: int, needs_free_group: bool
    ) -> None:
        self._algebra, self._value, self._high_aces = algebra, value, high_aces
        self._start, self._needs_free_group = start, needs_free_group
        self._known: dict[tuple[int, ...], tuple[int, int]] = {}

    def sets(self, apart: tuple[int, ...]) -> int:
        """The sets that split, with items of these worths each in a different group."""
        return self._with_and_without_start(apart)[0]

    def _with_and_without_start(self, apart: tuple[int, ...]) -> tuple[int, int]:
        """The sets in which `start` has been placed, and those in which it has not.

        The latter are kept because `start` may be a filler for a later item.
        """
        if not apart:
            return self._with_none_apart
        key = tuple(sorted(apart))
        if key not in self._known:
            (placed, unplaced), worth = self._with_and_without_start(apart[:-1]), apart[-1]
            placed = self._completed(placed, worth)
            placed |= self._completed(unplaced, worth, self._start)
            self._known[key] = placed, self._completed(unplaced, worth)
        return self._known[key]

    @cached_property
    def _with_none_apart(self) -> tuple[int, int]:
        anyhow = self._algebra.splitting(self._value, self._high_aces)
        with_free_group = anyhow ^ EMPTY_SET if self._needs_free_group else anyhow
        if not self._start:
            return with_free_group, 0
        placed = 0
        for totals in self._complements(self._start):  # once an item joins it, its group is free
            placed |= reduce(
                self._algebra.joined, totals, anyhow if any(totals) else with_free_group
            )
        return placed, with_free_group

    def _completed(self, sets: int, *worths: int) -> int:
        """Each of the sets, joined by fillers for one group that has items of these worths."""
        grown = 0
        for totals in self._complements(*worths) if sets else ():
            grown |= reduce(self._algebra.joined, totals, sets)
        return grown

    def _complements(self, *worths: int) -> Iterator[tuple[int, ...]]:
        """The totals that the fillers of these items' group may make: one, or an ace and a rest."""
        if (gap := self._value - sum(worths)) >= 0:
            yield (gap,)
        if self._high_aces and (short := gap - ACE_GAIN) >= 0:
            if 1 in worths:
                yield (short,)
            elif short:
                yield 1, short - 1
