"""The things that are added up.

A card counts as its rank. The one exception is that with ``high_aces`` an ace may count 14. Only
aces are worth 1, and no group has room for two high ones.
"""

from typing import NamedTuple

from .._model.cardset import BIT_OF, Mask, indices
from .._model.values import HIGH_ACE, HIGHEST_VALUE


class Item(NamedTuple):
    """What is counted whole: a loose card, a build, or a build with the card that raises it."""

    worth: int
    cards: Mask


ACE_GAIN = HIGH_ACE - 1
RANK_OF = tuple(index // 4 + 1 for index in range(52))
UP_TO = tuple((1 << 4 * rank) - 1 for rank in range(HIGHEST_VALUE + 1))  # the cards up to a rank
NO_HIGHER = (0, *(UP_TO[rank] for rank in RANK_OF))  # by a mask's length: those up to its top rank
CARD_ITEMS = tuple(map(Item, RANK_OF, BIT_OF))


def items_of(cards: Mask) -> list[Item]:
    return [CARD_ITEMS[index] for index in indices(cards)]


def worths_of(worth: int, high_aces: bool) -> tuple[int, ...]:
    return (1, HIGH_ACE) if high_aces and worth == 1 else (worth,)


def high_ace_count(total: int, aces: int, value: int) -> int | None:
    """How many of so many aces have to count high, for a total to make whole groups."""
    for count in range(aces + 1 if value >= HIGH_ACE else 1):
        if not (total + count * ACE_GAIN) % value:
            return count
    return None
