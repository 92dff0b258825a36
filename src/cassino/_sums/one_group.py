"""Crowded tables, where a way is a single group. Those are few enough to list on any table."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import combinations, product
from operator import or_

from .._model.cardset import Mask
from .._model.values import HIGHEST_VALUE
from .items import ACE_GAIN, Item
from .splitting import ways_to_make


class OneGroupSplits:
    """The sets of `items` that make one group with items of the `fixed` worths, as in `Splits`."""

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
