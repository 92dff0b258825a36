"""Placing unknown cards at random, when some places are known to hold cards of some classes.

Drawing until a placing fits could take for ever. Instead this counts the placings that fit, by how
many cards of each class go to each place, and draws by those counts: exactly uniform, and quick.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from math import factorial, prod
from typing import TypeAlias

from .._model.cards import Card
from .._model.cardset import Mask, cards_in
from .shuffling import Chance

Needs: TypeAlias = Mapping[Mask, int]  # for each class of cards, how many a place holds at least
Shares: TypeAlias = tuple[int, ...]


def place(
    cards: Mask, sizes: Sequence[int], needs: Sequence[Needs], chance: Chance
) -> list[list[Card]] | None:
    """Fill places of these sizes; None if no placing meets their needs.

    Any two classes are equal or disjoint. A place without needs comes in random order. Cards may
    be left over.
    """
    needy = [at for at, need in enumerate(needs) if need]
    classes = sorted({kind for need in needs for kind in need})
    others = cards & ~sum(classes)

    def options(depth: int, room: Shares) -> Iterator[tuple[Shares, Shares, int]]:
        """Each way to share out one class: the shares, the room left, and the placings."""
        available = (cards & classes[depth]).bit_count()
        least = [needs[at].get(classes[depth], 0) for at in needy]
        bounds = zip(least, room, strict=True)
        for shares in product(*(range(low, min(top, available) + 1) for low, top in bounds)):
            if ways := _ways(available, shares):
                left = tuple(top - share for top, share in zip(room, shares, strict=True))
                yield shares, left, ways * placings(depth + 1, left)

    @cache
    def placings(depth: int, room: Shares) -> int:
        if depth == len(classes):
            return _ways(others.bit_count(), room)
        return sum(count for _, _, count in options(depth, room))

    room = tuple(sizes[at] for at in needy)
    if not placings(0, room):
        return None
    plan = []
    for depth, kind in enumerate(classes):
        ticket, choices = chance(placings(depth, room)), options(depth, room)
        while ticket >= 0:
            shares, room, count = next(choices)
            ticket -= count
        plan.append((cards & kind, shares))
    plan.append((others, room))

    filled: list[list[Card]] = [[] for _ in sizes]
    spare: list[Card] = []
    for kind, shares in plan:
        pool = _mix(list(cards_in(kind)), chance)
        for at, share in zip(needy, shares, strict=True):
            filled[at] += [pool.pop() for _ in range(share)]
        spare += pool
    if needy:
        _mix(spare, chance)
    for at, size in enumerate(sizes):
        if at not in needy:
            filled[at], spare = spare[:size], spare[size:]
    return filled


def _ways(cards: int, shares: Shares) -> int:
    """In how many ways so many cards can give these shares, with the rest left over."""
    rest = cards - sum(shares)
    return 0 if rest < 0 else factorial(cards) // prod(map(factorial, (*shares, rest)))


def _mix(cards: list[Card], chance: Chance) -> list[Card]:
    """Fisher and Yates's shuffle, with the digits of one number for its choices."""
    number = chance(factorial(len(cards)))
    for last in range(len(cards) - 1, 0, -1):
        number, pick = divmod(number, last + 1)
        cards[last], cards[pick] = cards[pick], cards[last]
    return cards
