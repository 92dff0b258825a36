"""Crowded tables, where some items lie in different groups, or two values are compared.

Complements no longer pair off, as that could bring two such items together, and each value has
other complements. So this box has an axis for each worth, and a row for each number of its items.
It is walked like the other.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from itertools import accumulate
from math import prod
from operator import mul, or_

from .._model.cardset import Mask
from .apart import EMPTY_SET, Separations
from .choice import Choice
from .counting import Axis, Splits, points_in
from .items import ACE_GAIN, Item


class _WorthAxis(Axis):
    """The items of one worth. Each flip takes one."""

    def __init__(self, worth: int, value: int, items: Sequence[Item], fixed: Sequence[int]) -> None:
        self.items = [item.cards for item in items if item.worth == worth]
        self.worth, self.highs = worth, 0
        counts = range(fixed.count(worth), fixed.count(worth) + len(self.items) + 1)
        # Of whole groups, it matters only whether there is one.
        self.rows = [*enumerate(min(count, 1) if worth == value else count for count in counts)]
        self.size = self.rows[-1][1] + 1


class CountBox:
    """The box of some items, for the choices that differ from this one only in what lies apart.

    Every set has the items of the `fixed` worths.
    """

    def __init__(self, items: Sequence[Item], fixed: Sequence[int], choice: Choice) -> None:
        values = [choice.value, choice.not_at] if choice.not_at else [choice.value]
        worths = sorted({*fixed, *(item.worth for item in items)})
        self.axes = [_WorthAxis(worth, values[-1], items, fixed) for worth in worths]
        self.size = prod(axis.size for axis in self.axes)
        self.known_counts: dict[tuple[int, int], int] = {}
        self._strides = [*accumulate((axis.size for axis in self.axes), mul, initial=1)]
        self._separations = [
            Separations(self, value, choice.high_aces, choice.start, choice.needs_free_group)
            for value in values
        ]

    def points(self, apart: tuple[int, ...]) -> int:
        wanted, *unwanted = (separations.sets(apart) for separations in self._separations)
        return wanted & ~sum(unwanted) & self._with_fixed

    @cached_property
    def _with_fixed(self) -> int:
        points = -1
        for depth, axis in enumerate(self.axes):
            if first := axis.rows[0][1]:
                points &= self._rows(depth, range(first, axis.size))
        return points

    @cached_property
    def _rooms(self) -> list[int]:
        """For each axis, the points at which one more of its items is to be had."""
        return [self._rows(depth, range(axis.size - 1)) for depth, axis in enumerate(self.axes)]

    def _rows(self, depth: int, rows: range) -> int:
        return points_in(rows, self._strides[depth], self._strides[depth + 1], self.size)

    def _with_one_more(self, sets: int, depth: int) -> int:
        return (sets & self._rooms[depth]) << self._strides[depth]

    def splitting(self, value: int, high_aces: bool) -> int:
        """Groups are added by their highest item, so that most are added to a small box."""
        sets = EMPTY_SET
        for depth, axis in enumerate(self.axes):
            gaps, newest = [value - axis.worth], sets
            # What is short of a group by a high ace has room for nothing but aces.
            if high_aces and gaps[0] - ACE_GAIN >= (axis.worth > 1):
                gaps.append(gaps[0] - ACE_GAIN)
            while begun := self._with_one_more(newest, depth):
                newest = reduce(or_, (self.joined(begun, gap, depth + 1) for gap in gaps))
                sets |= newest
        return sets

    def joined(self, sets: int, total: int, depths: int | None = None) -> int:
        by_total = [sets] + [0] * total
        for depth, axis in enumerate(self.axes[:depths]):
            for reached in range(total - axis.worth + 1):
                if by_total[reached]:
                    by_total[reached + axis.worth] |= self._with_one_more(by_total[reached], depth)
        return by_total[total]


class ApartSplits(Splits):
    """The sets of a box's items that split, with items of these worths in different groups."""

    def __init__(self, box: CountBox, apart: tuple[int, ...]) -> None:
        self._count_box, self._apart = box, apart
        self._lay_out(box.axes)
        self._counts = box.known_counts

    @cached_property
    def _root(self) -> int:
        return self._count_box.points(self._apart)

    def __iter__(self) -> Iterator[Mask]:
        return self._walk(self._top, self._root) if self._root else iter(())
