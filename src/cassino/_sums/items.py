"""The things that are added up.

A card counts as its rank. The one exception is that an ace may be a group by itself at some higher
value: callers say so with ``lone_aces``, or give that value as ``lone_ace``.
"""

from typing import NamedTuple

from .._model.cardset import BIT_OF, Mask, indices
from .._model.values import HIGHEST_VALUE


class Item(NamedTuple):
    """What is counted whole: a loose card, a build, or a build with the card that raises it."""

    worth: int
    cards: Mask


RANK_OF = tuple(index // 4 + 1 for index in range(52))
UP_TO = tuple((1 << 4 * rank) - 1 for rank in range(HIGHEST_VALUE + 1))  # the cards up to a rank
NO_HIGHER = (0, *(UP_TO[rank] for rank in RANK_OF))  # by a mask's length: those up to its top rank
CARD_ITEMS = tuple(map(Item, RANK_OF, BIT_OF))


def items_of(cards: Mask) -> list[Item]:
    return [CARD_ITEMS[index] for index in indices(cards)]
