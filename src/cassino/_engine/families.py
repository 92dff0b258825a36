"""Offers as lazy runs of moves, for tables that are too crowded to list."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice

from .._model.cardset import ALL_CARDS, Mask
from .codes import Code, Offer
from .counting import Splits
from .sums import UP_TO, items_of, split


class Family:
    """The moves of one offer that touch all of `including` and none of `excluding`.

    Both hold whole builds only.
    """

    def __init__(
        self, offer: Offer, loose: Mask, lone_ace: int, including: Mask, excluding: Mask
    ) -> None:
        code, self._value, start, builds = offer
        self._lone_aces = self._value == lone_ace
        self._fixed = [start] if start else []
        self._items = []
        for worth, cards in (*items_of(loose & UP_TO[self._value]), *builds):
            if cards & including:
                code |= cards
                self._fixed.append(worth)
            elif not cards & excluding:
                self._items.append((worth, cards))
        self._code = code
        self.is_possible = not (including & ~code or excluding & code)
        # Of all moves only a trail has no targets, so other offers leave out their empty choice.
        self._skipped = int(
            bool(self._value)
            and not code & ALL_CARDS
            and split(0, [(start, 0)] if start else [], self._value, self._lone_aces) is not None
        )

    @cached_property
    def _splits(self) -> Splits:
        return Splits(self._items, self._fixed, self._value, self._lone_aces)

    def __iter__(self) -> Iterator[Code]:
        return (self._code | taken for taken in islice(self._splits, self._skipped, None))

    def count(self) -> int:
        return self._splits.count() - self._skipped

    def at(self, place: int) -> Code:
        return self._code | self._splits.at(place + self._skipped)

    def covers(self, code: Code) -> bool:
        """Whether a legal move is one of these."""
        optional = sum(cards for _, cards in self._items)
        return code & ~optional == self._code

    def place_of(self, code: Code) -> int:
        return self._splits.place_of(code ^ self._code) - self._skipped

    def touched(self) -> Mask:
        """Every table card that is a target of some move."""
        if next(iter(self._splits), None) is None:
            return 0
        return self._code & ALL_CARDS | self._splits.usable()

    def heaviest(self, weigh: Callable[[Mask], float]) -> Code | None:
        taken = self._splits.heaviest(weigh)
        if taken == 0 and self._skipped:
            taken = self._heaviest_group(weigh)  # no group gains anything, so take just one
        return None if taken is None else self._code | taken

    def _heaviest_group(self, weigh: Callable[[Mask], float]) -> Mask | None:
        by_total: dict[int, tuple[float, Mask]] = {0: (0, 0)}
        for worth, cards in self._items:
            for total, (weight, group) in list(by_total.items()):
                if total + worth <= self._value:
                    grown = weight + weigh(cards), group | cards
                    by_total[total + worth] = max(grown, by_total.get(total + worth, grown))
        totals = (1, self._value) if self._lone_aces else (self._value,)
        groups = [by_total[total] for total in totals if total in by_total]
        return max(groups)[1] if groups else None
