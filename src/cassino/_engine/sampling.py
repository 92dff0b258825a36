"""Dealing unseen cards at random, where builds have proved that some hands hold certain cards.

Drawing until the cards fit could take for ever. Instead this counts the deals that fit, by how many
cards of each class go to each place, and draws by those counts: exactly uniform, and quick.

A *place* is a hand or the stock. A *class* is the cards that can capture one build, such as the
nines, and a place's *needs* are how many of each class it must get.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate, pairwise, product
from math import factorial, prod
from operator import mul, sub
from typing import NamedTuple, TypeAlias

from .._model.board import HandConstraint
from .._model.cards import Card, Mask, cards_in
from .shuffle import RandomBelow

Needs: TypeAlias = Mapping[Mask, int]  # for each class of cards, how many a place holds at least
Shares: TypeAlias = tuple[int, ...]  # a number of cards for each place that has needs

_FACTORIALS = tuple(map(factorial, range(53)))


def needs_of(constraints: Sequence[HandConstraint], seat: int, cards: Mask) -> Needs:
    """What the constraints ask of one seat's hand, among these cards."""
    return (
        {}
        if not constraints
        else Counter(
            constraint.takers & cards for constraint in constraints if constraint.seat == seat
        )
    )


def can_meet(constraints: Sequence[HandConstraint], cards: Mask, sizes: Sequence[int]) -> bool:
    """Whether hands of these sizes can be filled from the cards, and meet the constraints."""
    for constraint in constraints:
        in_hand = in_class = 0
        for other in constraints:
            in_hand += other.seat == constraint.seat
            in_class += other.takers & cards == constraint.takers & cards
        if in_hand > sizes[constraint.seat] or in_class > (cards & constraint.takers).bit_count():
            return False
    return True


class _Option(NamedTuple):
    """One way to share out a class."""

    shares: Shares
    room: Shares  # that is left afterwards
    ways: int  # how many distributions go this way


class Sampler:
    """Draws uniformly from the ways to fill places of these sizes that meet their needs.

    Cards may be left over. Any two classes are equal or disjoint. The last place is the stock, and
    comes in random order.
    """

    def __init__(self, cards: Mask, sizes: Sequence[int], needs: Sequence[Needs]) -> None:
        self._sizes, self._needs = sizes, needs
        self._needy = [at for at, need in enumerate(needs) if need]
        free = [at for at, need in enumerate(needs) if not need]
        tops = pairwise(accumulate((sizes[at] for at in free), initial=0))
        self._free = [(at, slice(*ends)) for at, ends in zip(free, tops, strict=True)]
        self._classes = sorted({kind for need in needs for kind in need})
        self._pools = [[*cards_in(cards & kind)] for kind in self._classes]
        self._others = [*cards_in(cards & ~sum(self._classes))]
        self._room = tuple(sizes[at] for at in self._needy)
        self._known: dict[tuple[int, Shares], list[_Option]] = {}

    @property
    def exist(self) -> bool:
        """Whether there is any way."""
        return self._count(0, self._room) > 0

    @cached_property
    def is_certain(self) -> bool:
        """Whether there is only one way, so that drawing it guesses nothing."""
        if self._sizes[-1] > 1:  # the stock has an order
            return False
        free = tuple(self._sizes[at] for at, _ in self._free)
        spare = len(self._others) + sum(map(len, self._pools)) - sum(self._room)
        return self._count(0, self._room) * _ways(spare, free) == 1

    def _options(self, depth: int, room: Shares) -> list[_Option]:
        """The ways to share out the class at this depth, among places with so much room."""
        if (depth, room) not in self._known:
            available, options = len(self._pools[depth]), []
            least = [self._needs[at].get(self._classes[depth], 0) for at in self._needy]
            spare = available - sum(least)
            bounds = zip(least, room, strict=True)
            for shares in product(*(range(low, min(top, low + spare) + 1) for low, top in bounds)):
                if sum(shares) <= available:
                    left = tuple(top - share for top, share in zip(room, shares, strict=True))
                    ways = _ways(available, shares) * self._count(depth + 1, left)
                    options.append(_Option(shares, left, ways))
            self._known[depth, room] = options
        return self._known[depth, room]

    def _count(self, depth: int, room: Shares) -> int:
        """How many ways there are to fill the room from the classes from this depth on.

        Places whose needs are met take any cards, so they are counted apart.
        """
        cards = len(self._others) + sum(map(len, self._pools[depth:]))
        later = self._classes[depth:]
        has_needs = [not self._needs[at].keys().isdisjoint(later) for at in self._needy]
        waiting = tuple(map(mul, room, has_needs))
        ways = _ways(cards - sum(waiting), tuple(map(sub, room, waiting)))
        if depth == len(self._classes) or not ways:
            return ways
        return ways * sum([option.ways for option in self._options(depth, waiting)])

    def draw(self, below: RandomBelow) -> list[list[Card]]:
        """The cards of each place, in one random way."""
        filled: list[list[Card]] = [[] for _ in self._sizes]
        spare = self._fill_needy(filled, below) if self._needy else self._others.copy()
        _mix(spare, below)
        for at, share in self._free:
            filled[at] = spare[share]
        return filled

    def _fill_needy(self, filled: list[list[Card]], below: RandomBelow) -> list[Card]:
        """Fill the places that have needs, and return the cards that are left."""
        room, plan = self._room, []
        for depth, pool in enumerate(self._pools):
            ticket = below(self._count(depth, room))
            for option in self._options(depth, room):
                ticket -= option.ways
                if ticket < 0:
                    break
            plan.append((pool.copy(), option.shares))
            room = option.room
        plan.append((self._others.copy(), room))

        spare: list[Card] = []
        for pool, shares in plan:
            _mix(pool, below)
            for at, share in zip(self._needy, shares, strict=True):
                for _ in range(share):
                    filled[at].append(pool.pop())
            spare += pool
        return spare


def _ways(cards: int, shares: Shares) -> int:
    """In how many ways so many cards can give these shares, with the rest left over."""
    rest = cards - sum(shares)
    return 0 if rest < 0 else _FACTORIALS[cards] // prod(map(factorial, (*shares, rest)))


def _mix(cards: list[Card], below: RandomBelow) -> None:
    """Fisher and Yates's shuffle, with the digits of one number for its choices."""
    number = below(_FACTORIALS[len(cards)])
    for last in range(len(cards) - 1, 0, -1):
        number, pick = divmod(number, last + 1)
        cards[last], cards[pick] = cards[pick], cards[last]
