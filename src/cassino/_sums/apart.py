"""Choices in which some items lie in different groups, whether they are listed or counted.

Each such item needs *company*: other items that make up its group. So the sets that split are
those that split without it, each joined by any company for it.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Protocol

from .choice import Choice

EMPTY_SET = 1  # the collection of just that


class SetAlgebra(Protocol):
    """Collections of sets of some items, each as the bits of an int."""

    def splitting(self) -> int:
        """All the sets that split into groups."""

    def joined(self, sets: int, total: int) -> int:
        """Each of the sets, with any further items that add up to the total."""


class Separations:
    """The sets that split, for the choices that differ from this one only in `apart`."""

    def __init__(self, algebra: SetAlgebra, choice: Choice, lone_aces: bool) -> None:
        self._algebra, self._lone_aces = algebra, lone_aces
        self._value, self._start = choice.value, choice.start
        self._needs_free_group = choice.needs_free_group
        self._known: dict[tuple[int, ...], tuple[int, int]] = {}

    def sets(self, apart: tuple[int, ...]) -> int:
        return self._with_and_without_start(apart)[0]

    def _with_and_without_start(self, apart: tuple[int, ...]) -> tuple[int, int]:
        """Those without `start` are kept, since it may be the company of a later item."""
        if not apart:
            return self._with_none_apart
        key = tuple(sorted(apart))
        if key not in self._known:
            (placed, unplaced), worth = self._with_and_without_start(apart[:-1]), apart[-1]
            placed = self._with_company(placed, worth)
            if unplaced and (rest := self._value - worth - self._start) >= 0:
                placed |= self._algebra.joined(unplaced, rest)
            self._known[key] = placed, self._with_company(unplaced, worth)
        return self._known[key]

    @cached_property
    def _with_none_apart(self) -> tuple[int, int]:
        anyhow = self._algebra.splitting()
        with_free_group = anyhow ^ EMPTY_SET if self._needs_free_group else anyhow
        if not self._start:
            return with_free_group, 0
        placed = 0
        for total in self._companies(self._start):  # with any company, its own group is free
            placed |= self._algebra.joined(anyhow, total) if total else with_free_group
        return placed, with_free_group

    def _with_company(self, sets: int, worth: int) -> int:
        grown = 0
        for total in self._companies(worth) if sets else ():
            grown |= self._algebra.joined(sets, total)
        return grown

    def _companies(self, worth: int) -> Iterator[int]:
        """What the rest of an item's group may add up to."""
        yield self._value - worth
        if worth == 1 and self._lone_aces:
            yield 0
