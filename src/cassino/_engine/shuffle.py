"""A shuffle that depends on nothing but the seed and the number of the deal.

Seeds are promised to give the same cards in every release, so this must never change.
"""

import os
from collections.abc import Callable
from hashlib import shake_256
from operator import itemgetter
from struct import unpack
from typing import TypeAlias

from .._common import whole_number
from .._model.cards import DECK, Card
from .._model.errors import InvalidPositionError
from .._model.switches import Pack

RandomBelow: TypeAlias = Callable[[int], int]  # gives a uniform number below its argument

SEED_BITS = 128


def as_seed(seed: int | None) -> int:
    """The seed argument, checked; or a fresh random one for None."""
    if seed is None:
        # The top bit makes the seed long even when the random bits begin with zeros.
        return 1 << SEED_BITS | int.from_bytes(os.urandom(SEED_BITS // 8), "big")
    return whole_number(seed, "seed", error=InvalidPositionError)


def _stream(seed: int, purpose: int | str, size: int) -> bytes:
    return shake_256(f"cassino:{seed}:{purpose}".encode()).digest(size)


def shuffled_deck(seed: int, deal_number: int, pack: Pack) -> tuple[Card, ...]:
    """The deck of one deal: all 52 sorted by random 64-bit keys.

    The only bias is from equal keys, and is under 1 in 10**16.
    """
    keys = unpack(">52Q", _stream(seed, deal_number, 52 * 8))
    deck: tuple[Card, ...] = itemgetter(*sorted(range(52), key=keys.__getitem__))(DECK)
    return deck if pack is Pack.FULL else tuple(filter(pack.cards.__contains__, deck))


def seeded_random(seed: int) -> RandomBelow:
    """Random numbers for composing a position, which are as stable as the shuffle."""
    draws = 0

    def below(bound: int) -> int:
        nonlocal draws
        draws += 1
        return int.from_bytes(_stream(seed, f"position:{draws}", 64), "big") % bound

    return below
