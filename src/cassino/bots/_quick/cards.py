"""What each card is worth to a bot, and what it can take.

The bots think in *masks*: ints in which bit ``i`` stands for ``DECK[i]``. A single card is a mask
of one bit.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple, TypeAlias, TypeVar

from cassino import DECK, Card, CardSet, FaceCapture, Rules, Suit

Mask: TypeAlias = int
K = TypeVar("K")
V = TypeVar("V")

HAND_SIZE = 4
BIT = {card: 1 << place for place, card in enumerate(DECK)}

# What one more card, or spade, adds to the hope of a majority, for each point that it scores.
_CARD_SHARE = 0.115
_SPADE_SHARE = 0.18
_CLASSIC_STAKES = 29.3  # see `Pack.unit`


def mask_of(cards: Iterable[Card]) -> Mask:
    return sum(map(BIT.__getitem__, cards))


def singles(cards: Mask) -> list[Mask]:
    found = []
    while cards:
        found.append(cards & -cards)
        cards &= cards - 1
    return found


def card_of(card: Mask) -> Card:
    return DECK[card.bit_length() - 1]


def cards_of(cards: Mask) -> CardSet:
    return CardSet(map(card_of, singles(cards)))


PACK = mask_of(DECK)
SPADES = mask_of(card for card in DECK if card.suit is Suit.SPADES)


class Memo(dict[K, V]):
    """A function that is looked up like a dict, which is the quickest way to remember answers."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        value = self[key] = self._compute(key)
        return value


class Kind(NamedTuple):
    """Cards that capture alike."""

    cards: Mask
    values: tuple[int, ...]  # none for a classic face


class Pack:
    """The cards under some rules, laid out for looking up."""

    def __init__(self, rules: Rules) -> None:
        self.rules, scoring = rules, rules.scoring
        self.sides = [rules.side_of(seat) for seat in range(rules.players)]
        self.faces_take_one = rules.faces is FaceCapture.ONE
        self.value = {BIT[card]: min(rules.table_values(card), default=0) for card in DECK}
        self.faces = sum(card for card, value in self.value.items() if not value)

        alike: dict[object, Mask] = {}
        for card in DECK:
            key = rules.capture_values(card) or card.rank
            alike[key] = alike.get(key, 0) | BIT[card]
        self.kinds = [
            Kind(cards, key if isinstance(key, tuple) else ()) for key, cards in alike.items()
        ]
        self.kind = {card: kind for kind in self.kinds for card in singles(kind.cards)}

        self.highest = max(value for kind in self.kinds for value in kind.values)
        values = range(self.highest + 1)
        self.takers = [sum(kind.cards for kind in self.kinds if v in kind.values) for v in values]
        self.up_to = [sum(c for c, low in self.value.items() if 0 < low <= v) for v in values]
        # Cards with a second value, at which each is a group by itself: the Royal aces.
        self.also = [mask_of(c for c in DECK if v in rules.table_values(c)[1:]) for v in values]

        by_points: dict[int, Mask] = {}
        for card in DECK:
            if points := scoring.points(card):
                by_points[points] = by_points.get(points, 0) | BIT[card]
        self._by_points = list(by_points.items())
        self.card_worth = _CARD_SHARE * scoring.most_cards
        self.spade_worth = _SPADE_SHARE * scoring.most_spades
        stakes = self.points(PACK) + 52 * self.card_worth + 13 * self.spade_worth
        # Weights were tuned in classic points. This scales them to what is at stake here.
        self.unit = (stakes + 2 * scoring.sweep + scoring.last_capture) / _CLASSIC_STAKES

    def points(self, cards: Mask) -> int:
        """What the cards score by themselves."""
        total = 0
        for points, scoring in self._by_points:
            total += points * (cards & scoring).bit_count()
        return total


pack_for = lru_cache(maxsize=32)(Pack)
