"""The question that `listing` and `counting` answer."""

import enum
from functools import cache
from typing import NamedTuple

import attrs

from .._model.cardset import Mask
from .items import Item


class Apart(NamedTuple):
    """Further items that are in every way, each in a different group."""

    worths: tuple[int, ...]
    needs_free_group: bool  # whether some group has a chosen item, and none of these


class Groups(enum.Enum):
    """How many groups a way has."""

    ANY = enum.auto()
    ONE = enum.auto()  # that of `start`
    ALL = enum.auto()  # so many that no further group is left behind


@attrs.define(eq=False, weakref_slot=False)
class Choice:
    """Which sets of the loose cards and the `extras` split, with `start`, into groups of `value`?

    Each *way* to choose is such a set together with `taken`, and is never empty. The fields
    combine freely, but for `not_at`.
    """

    value: int
    high_aces: bool
    start: int = 0  # the worth of one more item that has to be in a group, or 0 for none
    taken: Mask = 0  # cards that are in every way, and need no adding up
    extras: tuple[Item, ...] = ()
    compulsory: Mask = 0  # those of the loose cards and the extras that every way has
    shape: Groups | Apart = Groups.ANY
    not_at: int = 0  # a higher value at which a way must not split too; only with ANY or Apart
    is_shared: bool = attrs.field(default=False, init=False)  # so no changed copy ever is

    @property
    def needs_free_group(self) -> bool:
        return isinstance(self.shape, Apart) and self.shape.needs_free_group


@cache
def among_loose(value: int, high_aces: bool, start: int = 0) -> Choice:
    """One object for each such choice, so that `listing` can remember its answers."""
    choice = Choice(value, high_aces, start)
    choice.is_shared = True
    return choice
