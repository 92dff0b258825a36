"""Sets of cards.

Inside the library a set of cards is a *mask*: an int in which bit ``i`` stands for ``DECK[i]``,
so that each rank has four bits in a row. Users only ever see a `CardSet`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Set
from typing import TypeAlias

import attrs
from typing_extensions import final

from .._common import Immutable, whole_number, wrong_type
from .cards import DECK, Card, CardsLike, as_card, as_cards, first_repeat, quote
from .errors import CassinoError, NotationError

Mask: TypeAlias = int

ALL_CARDS: Mask = (1 << 52) - 1
ACES: Mask = 0b1111
SPADES: Mask = ALL_CARDS // ACES << 3
BIT_OF: tuple[Mask, ...] = tuple(1 << index for index in range(52))


def rank_mask(rank: int) -> Mask:
    """The four cards of a rank, from 1 for the aces to 13 for the kings."""
    return ACES << 4 * (rank - 1)


def indices(mask: Mask) -> list[int]:
    """The places in `DECK` of the mask's cards, in order."""
    found = []
    while mask:
        index = mask.bit_length() - 1
        found.append(index)
        mask ^= BIT_OF[index]
    found.reverse()
    return found


def each_card(mask: Mask) -> list[Mask]:
    """A mask for each of the cards, in order."""
    return [BIT_OF[index] for index in indices(mask)]


def lowest_card(mask: Mask) -> Mask:
    return mask & -mask


def mask_of(cards: Iterable[Card]) -> Mask:
    mask = 0
    for card in cards:
        mask |= BIT_OF[card.index]
    return mask


def as_mask(cards: CardsLike, name: str = "cards") -> Mask:
    if isinstance(cards, CardSet):
        return cards.mask
    named = as_cards(cards, name)
    mask = mask_of(named)
    if isinstance(cards, str) and mask.bit_count() < len(named):
        raise NotationError(f"{first_repeat(named)} is named twice in {quote(cards)}.")
    return mask


@final
@attrs.frozen(init=False, eq=False, repr=False, match_args=False)
class CardSet(Immutable, Set[Card]):
    """An immutable set of cards that iterates in order.

    It equals, and hashes as, the :class:`frozenset` of its cards. ``|``, ``&``, ``-`` and ``^``
    take cards in any form and give a :class:`CardSet`. ``in``, ``<=`` and the other tests of
    inclusion read text too, but ``==`` does not.

    :param cards: One string, or any iterable of cards or their texts.
    :raises NotationError: If text is unreadable, or if one string names a card twice.

    >>> cards = CardSet("10♦ as 2h")
    >>> print(cards - "2H")
    AS TD
    >>> "AS" in cards
    True
    """

    mask: int
    """The set as an integer, in which bit ``card.index`` is set for each of its cards."""

    def __init__(self, cards: CardsLike = ()) -> None:
        _set_mask(self, as_mask(cards))

    @staticmethod
    def from_mask(mask: int) -> CardSet:
        """Make the set that has this :attr:`mask`.

        :param mask: An integer, in which bit ``i`` stands for ``DECK[i]``.
        :returns: The set.
        :raises CassinoError: If the integer is negative, or has more than 52 bits.

        >>> CardSet.from_mask(0b10001), CardSet("AC 2C").mask
        (CardSet('AC 2C'), 17)
        """
        if type(mask) is not int or mask >> 52:
            mask = whole_number(mask, "mask", 0, ALL_CARDS, error=CassinoError)
        return cards_in(mask)

    def __contains__(self, card: object) -> bool:
        return isinstance(card, (Card, str)) and bool(self.mask >> as_card(card).index & 1)

    def __iter__(self) -> Iterator[Card]:
        return iter([DECK[index] for index in indices(self.mask)])

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, CardSet):
            return self.mask == other.mask
        return frozenset(self) == other if isinstance(other, Set) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __le__(self, other: Set[object] | str) -> bool:
        if isinstance(other, CardSet):
            return not self.mask & ~other.mask
        return frozenset(self) <= _with_texts_read(other)

    def __ge__(self, other: Set[object] | str) -> bool:
        if isinstance(other, CardSet):
            return other <= self
        return frozenset(self) >= _with_texts_read(other)

    def __lt__(self, other: Set[object] | str) -> bool:
        return self <= other and not self >= other

    def __gt__(self, other: Set[object] | str) -> bool:
        return self >= other and not self <= other

    def __or__(self, other: CardsLike) -> CardSet:  # type: ignore[override]
        return cards_in(self.mask | as_mask(other))

    def __and__(self, other: CardsLike) -> CardSet:
        return cards_in(self.mask & as_mask(other))

    def __xor__(self, other: CardsLike) -> CardSet:  # type: ignore[override]
        return cards_in(self.mask ^ as_mask(other))

    def __sub__(self, other: CardsLike) -> CardSet:
        return cards_in(self.mask & ~as_mask(other))

    def __rsub__(self, other: CardsLike) -> CardSet:
        return cards_in(as_mask(other) & ~self.mask)

    __ror__ = __or__
    __rand__ = __and__
    __rxor__ = __xor__  # type: ignore[assignment]

    def isdisjoint(self, other: CardsLike) -> bool:
        """Tell whether the two have no card in common.

        :param other: Cards in any form.
        :returns: True if none of them is in this set.
        """
        return not self.mask & as_mask(other)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"CardSet('{self}')"

    def __reduce__(self) -> tuple[object, ...]:
        return cards_in, (self.mask,)


_set_mask: Callable[[CardSet, Mask], None] = vars(CardSet)["mask"].__set__
_new = object.__new__


def _with_texts_read(other: Set[object] | str) -> frozenset[object]:
    if isinstance(other, str):
        return frozenset(CardSet(other))
    if not isinstance(other, Set):
        raise wrong_type("what a CardSet is compared with", "a set or a string", other)
    return frozenset(as_card(item) if isinstance(item, str) else item for item in other)


def cards_in(mask: Mask) -> CardSet:
    cards = _new(CardSet)
    _set_mask(cards, mask)
    return cards


NO_CARDS = CardSet()
