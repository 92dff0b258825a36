"""The terms of the partition problem: items, the totals that they make, and a query.

A card counts as its rank. The one exception is that with ``high_aces`` an ace may count 14. Only
aces are worth 1, and no group has room for two high ones.
"""

import enum
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import attrs

from .._model.cards import BIT_OF, Mask, indices
from .._model.values import HIGH_ACE, HIGHEST_VALUE, ValueSet


class Item(NamedTuple):
    """A thing that is added whole: a loose card, a build, or a build with its raising card."""

    worth: int
    cards: Mask


ACE_GAIN = HIGH_ACE - 1
RANK_OF = tuple(index // 4 + 1 for index in range(52))
UP_TO = tuple((1 << 4 * rank) - 1 for rank in range(HIGHEST_VALUE + 1))  # the cards up to a rank
# By a mask's bit length: the cards up to the rank of its highest card.
NO_HIGHER = (0, *(UP_TO[rank] for rank in RANK_OF))
CARD_ITEMS = tuple(map(Item, RANK_OF, BIT_OF))


def items_of(cards: Mask) -> list[Item]:
    return [CARD_ITEMS[index] for index in indices(cards)]


def worths_of(worth: int, high_aces: bool) -> tuple[int, ...]:
    """What an item of this worth may count for."""
    return (1, HIGH_ACE) if high_aces and worth == 1 else (worth,)


def high_ace_count(total: int, aces: int, value: int) -> int | None:
    """How many aces must count high for the total to make whole groups; None if it cannot."""
    for count in range(aces + 1 if value >= HIGH_ACE else 1):
        if not (total + count * ACE_GAIN) % value:
            return count
    return None


USEFUL_TOTALS: ValueSet = (2 << HIGHEST_VALUE) - 1
NO_ITEMS: ValueSet = 1  # the total of nothing


def with_any_of(totals: ValueSet, worths: Iterable[int]) -> ValueSet:
    """The totals that can be made by adding any of these worths to these totals."""
    for worth in worths:
        totals |= totals << worth
    return totals & USEFUL_TOTALS


def has_total(totals: ValueSet, total: int) -> bool:
    return total >= 0 and bool(totals >> total & 1)


def at_least(total: int) -> ValueSet:
    """The set of every total from this one up."""
    return (USEFUL_TOTALS << total) & USEFUL_TOTALS


class Apart(NamedTuple):
    """Further items that every solution has, each in a different group, as stolen cards are."""

    worths: tuple[int, ...]
    needs_free_group: bool  # whether some group must have a chosen item, and none of these


class Groups(enum.Enum):
    """How many groups a solution has."""

    ANY = enum.auto()
    ONE = enum.auto()  # only the group that `start` is in
    ALL = enum.auto()  # so many that no further group is left behind


@attrs.define(eq=False, weakref_slot=False)
class PartitionQuery:
    """Which sets of the loose cards and the `extras` split, with `start`, into groups of `value`?

    A *solution* is such a set together with `taken`, and is never empty. `listing` finds the
    solutions on ordinary tables, and `counting_queries` on crowded ones. The fields combine freely,
    except for `not_at`.
    """

    value: int
    high_aces: bool
    start: int = 0  # the worth of one more item that has to be in a group, or 0 for none
    taken: Mask = 0  # cards that are in every solution, and need no adding up
    extras: tuple[Item, ...] = ()  # items on offer besides the loose cards, such as builds
    compulsory: Mask = 0  # those of the loose cards and the extras that every solution has
    shape: Groups | Apart = Groups.ANY
    not_at: int = 0  # a higher value at which a solution must not split too; only with ANY or Apart
    # The cache of a query that `among_loose` made: `listing`'s answers, by the ranks on the table.
    # No changed copy inherits it.
    known: dict[int, int] | None = attrs.field(default=None, init=False)

    @property
    def needs_free_group(self) -> bool:
        return isinstance(self.shape, Apart) and self.shape.needs_free_group


@cache
def among_loose(value: int, high_aces: bool, start: int = 0) -> PartitionQuery:
    """The query about loose cards alone. It is shared, so that `listing` can cache answers."""
    query = PartitionQuery(value, high_aces, start)
    query.known = {}
    return query
