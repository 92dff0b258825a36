"""Crowded tables: count, index and search the sets of items that split, without listing them.

The manual's page "How moves are counted" explains the method. In short: an item worth ``low`` and
one worth ``value - low`` can always be made to lie together, so whether a set splits depends only
on its *surplus* of the one over the other, for each ``low``. Each ``low`` is an axis of a box, and
one int holds a bit for each point of that box at which the items split.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, reduce
from itertools import combinations, islice
from math import comb
from operator import or_

from .._model.cards import Mask
from .._model.values import HIGH_ACE
from .partitions import Item
from .splitting import ways_to_make

# An iteration starts with the sets that keep to this many axes, whose box is always small.
_FIRST_AXES = 4


@cache
def binomials(items: int) -> tuple[int, ...]:
    return tuple(comb(items, count) for count in range(items + 1))


def points_in(rows: range, stride: int, period: int, length: int) -> int:
    """The points of a box of this length that lie in these rows of an axis."""
    points = ((1 << len(rows) * stride) - 1) << rows.start * stride
    while period < length:
        points |= points << period
        period *= 2
    return points


class Axis:
    """The items worth ``low`` or ``value - low``.

    Start by taking the high ones only. Every *flip*, whether it takes a low item or drops a high
    one, then adds one to the surplus, so any set of so many flips reaches the same row.
    """

    def __init__(self, low: int, value: int, items: Sequence[Item], fixed: Sequence[int]) -> None:
        high = value - low
        highs = [cards for worth, cards in items if worth == high != low]
        self.items = highs + [cards for worth, cards in items if worth == low]
        self.highs, self.high_count = sum(highs), len(highs)
        self.low, self.high = low, high
        flips = range(len(self.items) + 1)
        least = fixed.count(low) - (fixed.count(high) + len(highs)) * (high != low)
        if low == 0:  # whole groups, which may come and go freely
            surplus = [0 for _ in flips]
        elif low == high:  # halves, which pair off among themselves
            surplus = [(least + count) % 2 for count in flips]
        else:
            surplus = [least + count for count in flips]
        self.zero = max(0, -min(surplus))  # the row of no surplus
        self.size = self.zero + max(0, *surplus) + 1
        # Starting here makes the first set of flips the one that takes nothing.
        order = [*flips[len(highs) :], *flips[: len(highs)]]
        self.rows = [(count, self.zero + surplus[count]) for count in order]

    def flippable(self, flips: int) -> tuple[list[Mask], int, Mask]:
        """The items that this row may flip, how many it flips, and the cards to start from."""
        return self.items, flips, self.highs

    def ways(self) -> tuple[int, ...]:
        """How many choices each row has, by its number of flips."""
        return binomials(len(self.items))

    def choices(self, flips: int) -> Iterator[Mask]:
        items, count, start = self.flippable(flips)
        return (start ^ sum(flipped) for flipped in combinations(items, count))

    def choice_at(self, flips: int, place: int) -> Mask:
        items, count, taken = self.flippable(flips)
        for seen, item in enumerate(items, 1):
            with_item = comb(len(items) - seen, count - 1) if count else 0
            if place < with_item:
                taken ^= item
                count -= 1
            else:
                place -= with_item
        return taken

    def locate(self, taken: Mask) -> tuple[int, int]:
        """The number of flips and the index of a choice: the inverse of `choice_at`."""
        flips = sum(bool((taken ^ self.highs) & item) for item in self.items)
        items, left, start = self.flippable(flips)
        place = 0
        for seen, item in enumerate(items, 1):
            if (taken ^ start) & item:
                left -= 1
            elif left:
                place += comb(len(items) - seen, left - 1)
        return flips, place

    def usable(self, flips: int) -> Mask:
        """The cards that some choice of this row takes."""
        items, count, start = self.flippable(flips)
        if count == len(items):
            return start ^ sum(items)
        return start | sum(items) if count else start

    def heaviest(self, weigh: Callable[[Mask], float], flips: int) -> tuple[float, Mask]:
        """The weight of this row's heaviest choice, and that choice."""
        items, count, start = self.flippable(flips)
        gains = [(-weigh(item) if item & start else weigh(item), item) for item in items]
        taken = start ^ sum(item for _, item in sorted(gains, reverse=True)[:count])
        return weigh(taken), taken


class Splits:
    """The sets of `items` that, with items of the `fixed` worths, split into groups of `value`.

    The empty set comes first, if it is one of them. A *box* below is the int for the axes up to
    some depth, once the choices on the deeper ones are made.
    """

    _axis_type = Axis

    def __init__(
        self, items: Sequence[Item], fixed: Sequence[int], value: int, high_aces: bool
    ) -> None:
        self._items, self._fixed, self._value, self._high_aces = items, fixed, value, high_aces
        self._lay_out([self._axis_type(low, value, items, fixed) for low in range(value // 2 + 1)])

    def _lay_out(self, axes: Sequence[Axis]) -> None:
        self._axes = axes
        self._ways = [axis.ways() for axis in self._axes]
        self._strides = [1]
        for axis in self._axes:
            self._strides.append(self._strides[-1] * axis.size)
        self._top = len(self._axes) - 1
        self._counts: dict[tuple[int, int], int] = {}

    @cached_property
    def _box(self) -> int:
        """The points at which the items split.

        It starts from no surplus, and adds each shape of group as often as it fits.
        """
        box = 1
        for depth, axis in enumerate(self._axes):
            box <<= axis.zero * self._strides[depth]
            rooms: dict[tuple[int, int], int] = {}
            for steps in self._shapes(depth):
                room, shift = -1, 0
                for low, step in steps.items():
                    if (low, step) not in rooms:
                        rows = range(max(0, -step), self._axes[low].size - max(0, step))
                        rooms[low, step] = self._points(low, rows, self._strides[depth + 1])
                    room &= rooms[low, step]
                    shift += step * self._strides[low]
                reached = box
                while reached := reached & room:
                    reached = reached << shift if shift > 0 else reached >> -shift
                    box |= reached
        # Fixed items put some rows out of reach. Without those, no walk meets a dead end.
        for depth, axis in enumerate(self._axes):
            used = [row for _, row in axis.rows]
            if len(rows := range(min(used), max(used) + 1)) < axis.size:
                box &= self._points(depth, rows, self._strides[-1])
        return box

    @cached_property
    def _root(self) -> int:
        """The box at which every walk starts; 0 if no set splits."""
        return self._box

    def _shapes(self, depth: int) -> Iterator[dict[int, int]]:
        """The groups whose deepest axis is this one, each as its steps along the axes."""
        if depth == 0:
            return
        spare = [axis.size - axis.zero - 1 for axis in self._axes]
        if self._high_aces and self._value >= HIGH_ACE and spare[1]:
            for rest in ways_to_make(self._value - HIGH_ACE, [0, spare[1] - 1, *spare[2:]], depth):
                if max(rest, default=1) == depth:
                    yield {low: rest.count(low) + (low == 1) for low in (1, *rest)}
        if self._axes[depth].zero:  # one high item, and low ones that make up the rest
            for rest in ways_to_make(depth, spare[:], depth - 1):
                yield {depth: -1} | {low: rest.count(low) for low in rest}
        if spare[depth]:
            spare[depth] -= 1
            for rest in ways_to_make(self._value - depth, spare, depth):
                yield {low: rest.count(low) + (low == depth) for low in (depth, *rest)}

    def _points(self, depth: int, rows: range, length: int) -> int:
        return points_in(rows, self._strides[depth], self._strides[depth + 1], length)

    def _branches(self, depth: int, box: int) -> Iterator[tuple[int, int]]:
        """Each number of flips on this axis that can still lead to a split, and the box left."""
        stride = self._strides[depth]
        one_row = (1 << stride) - 1
        for flips, row in self._axes[depth].rows:
            if inner := box >> row * stride & one_row:
                yield flips, inner

    def _count(self, depth: int, box: int) -> int:
        if depth < 0:
            return box and 1
        count = self._counts.get((depth, box))
        if count is None:
            ways = self._ways[depth]
            count = self._counts[depth, box] = sum(
                ways[flips] * self._count(depth - 1, inner)
                for flips, inner in self._branches(depth, box)
            )
        return count

    def count(self) -> int:
        return self._count(self._top, self._root)

    def at(self, place: int) -> Mask:
        taken, box = 0, self._root
        for depth in range(self._top, -1, -1):
            axis = self._axes[depth]
            branches = self._branches(depth, box)
            while True:
                flips, box = next(branches)
                each = self._count(depth - 1, box)
                if place < (size := each * self._ways[depth][flips]):
                    break
                place -= size
            choice, place = divmod(place, each)
            taken |= axis.choice_at(flips, choice)
        return taken

    def place_of(self, taken: Mask) -> int | None:
        """The index of a set, or None if it is not one of these."""
        place, box = 0, self._root
        for depth in range(self._top, -1, -1):
            axis = self._axes[depth]
            wanted, choice = axis.locate(taken)
            for flips, inner in self._branches(depth, box):
                each = self._count(depth - 1, inner)
                if flips == wanted:
                    break
                place += each * self._ways[depth][flips]
            else:
                return None
            place, box = place + each * choice, inner
        return place if box else None

    def __iter__(self) -> Iterator[Mask]:
        shallow = [i for i in self._items if min(i.worth, self._value - i.worth) <= _FIRST_AXES]
        done = 0
        if len(shallow) < len(self._items):
            for taken in Splits(shallow, self._fixed, self._value, self._high_aces):
                yield taken
                done += 1
        yield from islice(self._walk(self._top, self._root), done, None)

    def _walk(self, depth: int, box: int) -> Iterator[Mask]:
        if depth < 0:
            yield 0
            return
        for flips, inner in self._branches(depth, box):
            for choice in self._axes[depth].choices(flips):
                for rest in self._walk(depth - 1, inner):
                    yield choice | rest

    def usable(self) -> Mask:
        """The cards of every item that is in some set."""
        found, boxes = 0, {self._root}
        for depth in range(self._top, -1, -1):
            branches = [branch for box in boxes for branch in self._branches(depth, box)]
            for flips in {flips for flips, _ in branches}:
                found |= self._axes[depth].usable(flips)
            boxes = self._merged({inner for _, inner in branches})
        return found

    def _merged(self, boxes: set[int]) -> set[int]:
        """The boxes merged into as few as still reach the same rows."""
        return {reduce(or_, boxes, 0)}

    def heaviest(self, weigh: Callable[[Mask], float]) -> Mask | None:
        """The heaviest set, which may be the empty one; None if there is no set."""
        choices = [
            [axis.heaviest(weigh, flips) for flips in range(len(axis.items) + 1)]
            for axis in self._axes
        ]
        known: dict[tuple[int, int], tuple[float, Mask]] = {}

        def best(depth: int, box: int) -> tuple[float, Mask]:
            if depth < 0:
                return 0, 0
            if (depth, box) not in known:
                options = []
                for flips, inner in self._branches(depth, box):
                    weight, taken = choices[depth][flips]
                    inner_weight, inner_taken = best(depth - 1, inner)
                    options.append((weight + inner_weight, taken | inner_taken))
                known[depth, box] = max(options)
            return known[depth, box]

        return best(self._top, self._root)[1] if self._root else None
