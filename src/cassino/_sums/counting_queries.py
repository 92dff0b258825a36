"""Crowded tables: the solutions of a query as a lazy sequence, by the counter that suits it.

`counting.Splits` serves most queries. The counters here serve those that ask for just one group,
that may leave no group behind, or that keep items in different groups.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import accumulate, combinations, islice, product
from math import prod
from operator import mul, or_

from .._model.cards import Mask
from .._model.values import HIGH_ACE, HIGHEST_VALUE
from .counting import Axis, Splits, binomials, points_in
from .partitions import ACE_GAIN, UP_TO, Apart, Groups, Item, PartitionQuery, items_of
from .separate_groups import EMPTY_SET, Separations
from .splitting import find_group, ways_to_make

_STEPS_TO_START = 10_000  # the fixed cost of a walk through a box, counted in points of the box


class CountedSolutions:
    """The solutions of a query that have all of `including` and none of `excluding`.

    Both hold whole items only. `boxes` is a cache for queries that are asked together.
    """

    def __init__(
        self,
        query: PartitionQuery,
        loose: Mask,
        including: Mask,
        excluding: Mask,
        boxes: dict[object, CountBox],
    ) -> None:
        self._query, self._boxes = query, boxes
        self._apart = query.shape.worths if isinstance(query.shape, Apart) else ()
        self._taken = query.taken
        self._fixed: list[int] = []
        self._items: list[Item] = []
        self._left: list[int] = []
        including |= query.compulsory
        for item in (*items_of(loose & UP_TO[query.value]), *query.extras):
            if item.cards & including:
                self._taken |= item.cards
                self._fixed.append(item.worth)
            elif item.cards & excluding:
                self._left.append(item.worth)
            else:
                self._items.append(item)
        self.is_possible = not (including & ~self._taken or excluding & self._taken)

    @cached_property
    def _box(self) -> CountBox:
        query = self._query
        sums = query.value, query.high_aces, query.not_at, query.start
        key = sums, query.needs_free_group, *self._items, *self._fixed
        if key not in self._boxes:
            self._boxes[key] = CountBox(self._items, self._fixed, query)
        return self._boxes[key]

    @property
    def work(self) -> int:
        """The cost of counting, as the size of the box. It is 0 unless items must lie apart."""
        return _STEPS_TO_START + self._box.size if self._apart else 0

    @cached_property
    def _splits(self) -> Splits | OneGroupSplits:
        query = self._query
        if self._apart or query.not_at:
            return ApartSplits(self._box, self._apart)
        fixed = [query.start, *self._fixed] if query.start else self._fixed
        problem = self._items, fixed, query.value, query.high_aces
        if query.shape is Groups.ALL:
            return ExhaustiveSplits(*problem, self._left)
        return OneGroupSplits(*problem) if query.shape is Groups.ONE else Splits(*problem)

    @cached_property
    def _skipped(self) -> int:
        """1 if the first set that splits is to be skipped, since taking nothing is no solution."""
        return int(not self._taken and next(iter(self._splits), None) == 0)

    def __iter__(self) -> Iterator[Mask]:
        return (self._taken | more for more in islice(self._splits, self._skipped, None))

    def count(self) -> int:
        return self._splits.count() - self._skipped

    def at(self, place: int) -> Mask:
        return self._taken | self._splits.at(place + self._skipped)

    def place_of(self, targets: Mask) -> int | None:
        """The index of a legal move's targets, or None if they are no solution of this query."""
        if targets & ~sum(item.cards for item in self._items) != self._taken:
            return None
        place = self._splits.place_of(targets ^ self._taken)
        return None if place is None else place - self._skipped

    def touched(self) -> Mask:
        """Every card that some solution takes."""
        if next(iter(self._splits), None) is None:
            return 0
        return self._taken | self._splits.usable()

    def heaviest(self, weigh: Callable[[Mask], float]) -> Mask | None:
        more = self._splits.heaviest(weigh)
        if more == 0 and self._skipped:
            # No group gains anything, so take just one.
            more = find_group(self._items, self._query.value, self._query.high_aces, weigh) or None
        return None if more is None else self._taken | more


class OneGroupSplits:
    """The sets of `items` that make one group with items of the `fixed` worths.

    They are few enough to list on any table. The methods are those of `Splits`.
    """

    def __init__(
        self, items: Sequence[Item], fixed: Sequence[int], value: int, high_aces: bool
    ) -> None:
        stacks = [[i.cards for i in items if i.worth == n] for n in range(HIGHEST_VALUE + 1)]
        counts, gap = [*map(len, stacks)], value - sum(fixed)
        shapes = [*ways_to_make(gap, counts, gap)]
        if high_aces:
            short = ways_to_make(gap - ACE_GAIN, counts, gap)
            shapes[:0] = [shape for shape in short if 1 in (*shape, *fixed)]
        self._sets: list[Mask] = []
        for shape in shapes:
            parts = (map(sum, combinations(stacks[n], shape.count(n))) for n in sorted({*shape}))
            self._sets += map(sum, product(*parts))

    def __iter__(self) -> Iterator[Mask]:
        return iter(self._sets)

    def count(self) -> int:
        return len(self._sets)

    def at(self, place: int) -> Mask:
        return self._sets[place]

    def place_of(self, taken: Mask) -> int | None:
        return self._sets.index(taken) if taken in self._sets else None

    def usable(self) -> Mask:
        return reduce(or_, self._sets, 0)

    def heaviest(self, weigh: Callable[[Mask], float]) -> Mask | None:
        return max(self._sets, key=weigh, default=None)


class _OneSidedAxis(Axis):
    """An axis on which every low item is taken before any high one is dropped."""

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

    No set may leave both a low item and its complement, so each number of flips on an axis still
    stands for one kind of set: it leaves either some low items or some high ones. The walk through
    the box only has to carry what the items left so far can add up to. So a point of the walk is a
    box with those totals as its lowest bits.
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
    """A box with an axis for each worth, and a row for each number of items of that worth.

    It serves where items must lie in different groups, or two values are compared. Complements
    cannot be paired off there: that could bring two such items together, and each value has other
    complements. Queries that differ only in what lies apart share one. Every set has the items of
    the `fixed` worths.
    """

    def __init__(self, items: Sequence[Item], fixed: Sequence[int], query: PartitionQuery) -> None:
        values = [query.value, query.not_at] if query.not_at else [query.value]
        worths = sorted({*fixed, *(item.worth for item in items)})
        self.axes = [_WorthAxis(worth, values[-1], items, fixed) for worth in worths]
        self.size = prod(axis.size for axis in self.axes)
        self.known_counts: dict[tuple[int, int], int] = {}
        self._strides = [*accumulate((axis.size for axis in self.axes), mul, initial=1)]
        self._separations = [
            Separations(self, value, query.high_aces, query.start, query.needs_free_group)
            for value in values
        ]

    def points(self, apart: tuple[int, ...]) -> int:
        """The points that answer the query, with items of these worths in different groups."""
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
        """For each axis, the points at which it has an item left to take."""
        return [self._rows(depth, range(axis.size - 1)) for depth, axis in enumerate(self.axes)]

    def _rows(self, depth: int, rows: range) -> int:
        return points_in(rows, self._strides[depth], self._strides[depth + 1], self.size)

    def _with_one_more(self, sets: int, depth: int) -> int:
        return (sets & self._rooms[depth]) << self._strides[depth]

    def splitting(self, value: int, high_aces: bool) -> int:
        """All the sets that split. Groups go in by their highest item, while the box is small."""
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
