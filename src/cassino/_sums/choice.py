"""The question that `listing` and `counting` answer."""

from functools import cache

import attrs

from .._model.cardset import Mask
from .items import Item


@attrs.define(eq=False, weakref_slot=False)
class Choice:
    """Which sets of the loose cards and the `extras` split, with `start`, into groups of `value`?

    Each *way* to choose is such a set together with `taken`, and is never empty.
    """

    value: int
    start: int = 0  # the worth of one more item that has to be in a group, or 0 for none
    taken: Mask = 0  # cards that are in every way, and need no adding up
    extras: tuple[Item, ...] = ()
    apart: tuple[int, ...] = ()  # the worths of more such items, which lie in different groups
    needs_free_group: bool = False  # whether some group has a chosen item, and none of `apart`
    compulsory: Mask = 0  # loose cards that every way has to fit into its groups
    exhaustive: bool = False  # whether a way may leave no further group behind
    is_shared: bool = False


@cache
def among_loose(value: int, start: int, lone_ace: int) -> Choice:
    """One object for each such choice, so that `listing` can remember its answers.

    They depend on `lone_ace`, so it is part of the key.
    """
    return Choice(value, start, is_shared=True)
