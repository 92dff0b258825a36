"""A choice of targets on a table that is too crowded to list, as a lazy run of masks."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice

from .._model.cardset import Mask
from .choice import Apart, Choice, Groups
from .counting import Splits
from .counting_apart import ApartSplits, CountBox
from .exhaustive import ExhaustiveSplits
from .items import UP_TO, Item, items_of, worths_of
from .one_group import OneGroupSplits

_STEPS_TO_START = 10_000  # a walk through the smallest box costs as much as so many points


class CountedChoice:
    """The ways to make a choice that have all of `including` and none of `excluding`.

    Both hold whole items only. `boxes` is shared by choices that are asked about together.
    """

    def __init__(
        self,
        choice: Choice,
        loose: Mask,
        including: Mask,
        excluding: Mask,
        boxes: dict[object, CountBox],
    ) -> None:
        self._choice, self._boxes = choice, boxes
        self._apart = choice.shape.worths if isinstance(choice.shape, Apart) else ()
        self._taken = choice.taken
        self._fixed: list[int] = []
        self._items: list[Item] = []
        self._left: list[int] = []
        including |= choice.compulsory
        for item in (*items_of(loose & UP_TO[choice.value]), *choice.extras):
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
        choice = self._choice
        sums = choice.value, choice.high_aces, choice.not_at, choice.start
        key = sums, choice.needs_free_group, *self._items, *self._fixed
        if key not in self._boxes:
            self._boxes[key] = CountBox(self._items, self._fixed, choice)
        return self._boxes[key]

    @property
    def work(self) -> int:
        """The steps that it takes to keep items apart: one a point. Other boxes are all small."""
        return _STEPS_TO_START + self._box.size if self._apart else 0

    @cached_property
    def _splits(self) -> Splits | OneGroupSplits:
        choice = self._choice
        if self._apart or choice.not_at:
            return ApartSplits(self._box, self._apart)
        fixed = [choice.start, *self._fixed] if choice.start else self._fixed
        problem = self._items, fixed, choice.value, choice.high_aces
        if choice.shape is Groups.ALL:
            return ExhaustiveSplits(*problem, self._left)
        return OneGroupSplits(*problem) if choice.shape is Groups.ONE else Splits(*problem)

    @cached_property
    def _skipped(self) -> int:
        """To take nothing at all is no way, though it may split. If it does, it comes first."""
        return int(not self._taken and next(iter(self._splits), None) == 0)

    def __iter__(self) -> Iterator[Mask]:
        return (self._taken | more for more in islice(self._splits, self._skipped, None))

    def count(self) -> int:
        return self._splits.count() - self._skipped

    def at(self, place: int) -> Mask:
        return self._taken | self._splits.at(place + self._skipped)

    def place_of(self, targets: Mask) -> int | None:
        """Where the targets of a legal move come, if they are one of these ways."""
        if targets & ~sum(item.cards for item in self._items) != self._taken:
            return None
        place = self._splits.place_of(targets ^ self._taken)
        return None if place is None else place - self._skipped

    def touched(self) -> Mask:
        """Every card that some way takes."""
        if next(iter(self._splits), None) is None:
            return 0
        return self._taken | self._splits.usable()

    def heaviest(self, weigh: Callable[[Mask], float]) -> Mask | None:
        more = self._splits.heaviest(weigh)
        if more == 0 and self._skipped:
            more = self._heaviest_group(weigh)  # no group gains anything, so take just one
        return None if more is None else self._taken | more

    def _heaviest_group(self, weigh: Callable[[Mask], float]) -> Mask | None:
        value, high_aces = self._choice.value, self._choice.high_aces
        by_total: dict[int, tuple[float, Mask]] = {0: (0, 0)}
        for worth, cards in self._items:
            for total, (weight, group) in list(by_total.items()):
                for each in worths_of(worth, high_aces):
                    if total + each <= value:
                        grown = weight + weigh(cards), group | cards
                        by_total[total + each] = max(grown, by_total.get(total + each, grown))
        return by_total[value][1] if value in by_total else None
