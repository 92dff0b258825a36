"""What each card counts for, and which cards capture alike."""

from functools import lru_cache
from typing import NamedTuple

from cassino import DECK, Rules

from .._masks import BIT, Mask, mask_of, singles


class Kind(NamedTuple):
    """Cards that capture alike."""

    cards: Mask
    values: tuple[int, ...]  # none for a classic face


class CardKinds:
    """The cards under some rules, laid out for looking up.

    :param rules: The rules.
    :param special: Cards that a house rule sets apart from the others of their value.
    """

    def __init__(self, rules: Rules, special: Mask) -> None:
        self.value = {BIT[card]: min(rules.table_values(card), default=0) for card in DECK}
        self.faces = sum(card for card, value in self.value.items() if not value)

        alike: dict[tuple[tuple[int, ...], object], Mask] = {}
        for card in DECK:
            values = rules.capture_values(card)
            key = values, (BIT[card] & special if values else card.rank)
            alike[key] = alike.get(key, 0) | BIT[card]
        self.kinds = [Kind(cards, values) for (values, _), cards in alike.items()]
        self.kind = {card: kind for kind in self.kinds for card in singles(kind.cards)}
        self.alike = {card: kind.cards for card, kind in self.kind.items()}

        self.top_value = max(value for kind in self.kinds for value in kind.values)
        totals = range(self.top_value + 1)
        self.takers = [sum(kind.cards for kind in self.kinds if v in kind.values) for v in totals]
        self.up_to = [sum(c for c, low in self.value.items() if 0 < low <= v) for v in totals]
        # Cards with a second value, at which each is a group by itself: the Royal aces.
        self.also = [mask_of(c for c in DECK if v in rules.table_values(c)[1:]) for v in totals]

    def takers_of(self, values: int) -> Mask:
        """The cards that capture at any of the values, which are given a bit each."""
        found = 0
        for value, takers in enumerate(self.takers):
            if values >> value & 1:
                found |= takers
        return found


kinds_for = lru_cache(maxsize=32)(CardKinds)
