"""A shuffle that depends on nothing but the seed and the number of the deal.

Seeds are promised to give the same cards in every release, so this must never change.
"""

import os
from collections.abc import Callable
from hashlib import shake_256
from typing import TypeAlias, TypeVar

from .._model.arguments import whole_number
from .._model.cards import DECK, Card

T = TypeVar("T")

Chance: TypeAlias = Callable[[int], int]  # gives a uniform number below its argument

SEED_BITS = 128


def as_seed(seed: int | None) -> int:
    if seed is None:
        # The top bit makes the seed long even when the random bits begin with zeros.
        return 1 << SEED_BITS | int.from_bytes(os.urandom(SEED_BITS // 8), "big")
    return whole_number(seed, "seed")


def _digest(seed: int, purpose: int | str, size: int) -> int:
    return int.from_bytes(shake_256(f"cassino:{seed}:{purpose}".encode()).digest(size), "big")


def shuffled(items: list[T], number: int) -> list[T]:
    """Fisher and Yates's shuffle, with the digits of one number for its choices."""
    for last in range(len(items) - 1, 0, -1):
        number, pick = divmod(number, last + 1)
        items[last], items[pick] = items[pick], items[last]
    return items


def shuffled_deck(seed: int, deal_number: int) -> tuple[Card, ...]:
    # 52! is below 2**226, so with 384 bits no order is likelier than another by over 2**-158.
    return tuple(shuffled(list(DECK), _digest(seed, deal_number, 48)))


def chance_from(seed: int) -> Chance:
    """Chances for composing a position, which are as stable as the shuffle."""
    draws = 0

    def below(bound: int) -> int:
        nonlocal draws
        draws += 1
        return _digest(seed, f"position:{draws}", 64) % bound

    return below
