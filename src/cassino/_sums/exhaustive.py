"""Crowded tables, where what is left behind may hold no further group.

Nothing may leave both a low item and its complement, so each number of flips on an axis still
stands for one kind of set: it either leaves some of the low items, or some of the high ones. The
walk through the box only has to carry along what the items left so far can add up to.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from .._model.cardset import Mask
from .._model.values import HIGH_ACE
from .counting import Axis, Splits, binomials
from .items import Item


class _OneSidedAxis(Axis):
    """Every low item is taken before any high one is dropped."""

    def flippable(self, flips: int) -> tuple[list[Mask], int, Mask]:
        highs, lows = self.items[: self.high_count], self.items[self.high_count :]
        if flips <= len(lows):
            return lows, flips, self.highs
        return highs, flips - len(lows), self.highs | sum(lows)

    def ways(self) -> tuple[int, ...]:
        return binomials(len(self.items) - self.high_count) + binomials(self.high_count)[1:]

    def left(self, flips: int) -> list[int]:
        """The worths of the items that are left behind."""
        lows = len(self.items) - self.high_count
        return [self.low] * (lows - flips) + [self.high] * (flips - lows)


class ExhaustiveSplits(Splits):
    """The sets that split, and leave no group among the other items and those `left` anyway.

    A point of the walk is a box with the totals of what is left as its lowest bits.
    """

    _axis_type = _OneSidedAxis

    def __init__(
        self,
        items: Sequence[Item],
        fixed: Sequence[int],
        value: int,
        high_aces: bool,
        left: Sequence[int],
    ) -> None:
        super().__init__(items, fixed, value, high_aces)
        self._left = left
        self._width = value + 1
        assert value <= HIGH_ACE or not high_aces  # so that a high ace is a group by itself
        self._groups = 1 << value | (high_aces and value == HIGH_ACE) << 1  # totals of a group
        self._alive: dict[tuple[int, int], bool] = {}

    def _totals_with(self, totals: int, worths: Sequence[int]) -> int:
        for worth in worths:
            totals |= totals << worth
        return totals & (1 << self._width) - 1

    @cached_property
    def _root(self) -> int:
        totals = self._totals_with(1, self._left)
        root = self._box << self._width | totals
        return root if not totals & self._groups and self._leads_on(self._top, root) else 0

    def _branches(self, depth: int, point: int) -> Iterator[tuple[int, int]]:
        axis = self._axes[depth]
        assert isinstance(axis, _OneSidedAxis)
        box, totals = point >> self._width, point & (1 << self._width) - 1
        for flips, inner_box in super()._branches(depth, box):
            grown = self._totals_with(totals, axis.left(flips))
            inner = inner_box << self._width | grown
            if not grown & self._groups and self._leads_on(depth - 1, inner):
                yield flips, inner

    def _leads_on(self, depth: int, point: int) -> bool:
        if depth < 0:
            return True
        alive = self._alive.get((depth, point))
        if alive is None:
            alive = self._alive[depth, point] = any(True for _ in self._branches(depth, point))
        return alive

    def __iter__(self) -> Iterator[Mask]:
        return self._walk(self._top, self._root)

    def _merged(self, points: set[int]) -> set[int]:
        return points
