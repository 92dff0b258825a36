"""Ordinary tables: list all solutions of a query at once, as the bits of one int.

This is the inner loop of every bot. With ``n`` items, a *subset* is a number below ``2**n`` whose
bits say which items are taken, and `Subsets` is an int with one bit for each subset. Adding items
to every subset is then one shift, a subset that can be made in two ways is still one bit, and to
count is to count bits. The items of a query are its extras, and then the loose cards in order.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

import attrs

from .._model.cards import ALL_CARDS, BIT_OF, Mask, each_card, indices
from .._model.values import HIGH_ACE, HIGHEST_VALUE, ValueSet
from .partitions import (
    ACE_GAIN,
    NO_ITEMS,
    RANK_OF,
    UP_TO,
    Apart,
    Groups,
    Item,
    PartitionQuery,
    among_loose,
    with_any_of,
)
from .separate_groups import Separations

Subsets: TypeAlias = int

MAX_ITEMS = 13  # past this it is quicker to count

_MAX_REMEMBERED = 1 << 15  # tables
_MAX_ANSWERS = 1 << 12  # for each shared query
_MAX_CARDS_REMEMBERED = 10  # so that none that is kept is over 2.5 kB

_ANY, _ONE = Groups.ANY, Groups.ONE  # an enum's members are slow to look up
_ALL_SUBSETS = tuple((1 << (1 << count)) - 1 for count in range(MAX_ITEMS + 1))
_EVERY_OTHER_BIT = ALL_CARDS // 3
_EVERY_OTHER_PAIR = ALL_CARDS // 5


@attrs.define(eq=False, weakref_slot=False)
class SubsetSums:
    """What the subsets of some items add up to, as far as the highest value."""

    totals: ValueSet  # exactly those of its subsets, the empty one too
    count: int  # of the items
    subsets_by_total: int  # the sets of subsets for 0, 1, 2 and so on in a row; 0 if too many items
    # How many cards there are of each rank, in that rank's four bits. It is a key for caches, so it
    # is -1 for a table that is too large to cache.
    ranks: int = -1


_remembered: dict[int, SubsetSums] = {}


def subset_sums(cards: Mask) -> SubsetSums:
    """The subset sums of these cards. Suits never matter, so they are cached by the ranks."""
    if not cards:  # which is common, as cards out of reach are left out
        return _OF_NO_CARDS
    pairs = cards - ((cards >> 1) & _EVERY_OTHER_BIT)
    counts = (pairs & _EVERY_OTHER_PAIR) + ((pairs >> 2) & _EVERY_OTHER_PAIR)
    sums = _remembered.get(counts)
    if sums is None:
        sums = _work_out(_worths((), cards))
        if sums.count <= _MAX_CARDS_REMEMBERED:
            if len(_remembered) >= _MAX_REMEMBERED:
                _remembered.clear()
            sums.ranks, _remembered[counts] = counts, sums
    return sums


def _worths(extras: tuple[Item, ...], cards: Mask) -> tuple[int, ...]:
    worths = [extra.worth for extra in extras] if extras else []
    while cards:
        index = cards.bit_length() - 1
        cards ^= BIT_OF[index]
        worths.insert(len(extras), RANK_OF[index])
    return tuple(worths)


def _work_out(worths: tuple[int, ...]) -> SubsetSums:
    count, by_total = len(worths), 0
    if count <= MAX_ITEMS:
        by_total = place = 1
        useful = (1 << ((HIGHEST_VALUE + 1) << count)) - 1
        for worth in worths:
            by_total |= (by_total << ((worth << count) + place)) & useful
            place += place
    return SubsetSums(with_any_of(NO_ITEMS, worths), count, by_total)


_OF_NO_CARDS = attrs.evolve(_work_out(()), ranks=0)
_with_extras = lru_cache(maxsize=1 << 11)(_work_out)


def find_subsets(query: PartitionQuery, loose: Mask, sums: SubsetSums) -> Subsets | None:
    """The solutions of a query, or None if there are too many items. `sums` is of `loose`."""
    if (
        query.taken
        and query.shape is _ANY
        and not (query.extras or query.start or query.compulsory or query.not_at)
    ):
        # To take a build besides only adds one solution: the build by itself.
        shared = among_loose(query.value, query.high_aces)
        subsets = shared.known and shared.known.get(sums.ranks & UP_TO[query.value])
        if isinstance(subsets, int):
            return subsets | 1
    if query.extras:  # which come first, so the loose cards' own sums are of no use
        sums = _with_extras(_worths(query.extras, loose & UP_TO[query.value]))
    if sums.count > MAX_ITEMS:
        return None
    subsets = _splitting(query, query.value, sums.subsets_by_total, sums.count)
    if query.not_at:
        subsets &= ~_splitting(query, query.not_at, sums.subsets_by_total, sums.count)
    if query.compulsory:
        for nth, cards in enumerate(_items(query, loose)):
            if cards & query.compulsory:
                subsets &= ~_disjoint_from(1 << nth, sums.count)
    if subsets & 1 and not query.taken:
        subsets ^= 1
    if query.known is not None and sums.ranks >= 0:
        if len(query.known) >= _MAX_ANSWERS:
            query.known.clear()
        query.known[sums.ranks & UP_TO[query.value]] = subsets  # higher cards change nothing
    return subsets


def _splitting(query: PartitionQuery, value: int, by_total: int, count: int) -> Subsets:
    """The subsets that split into groups of the value, in the shape that the query asks for."""
    start, shape, all_subsets = query.start, query.shape, _ALL_SUBSETS[count]
    if shape is not _ANY and isinstance(shape, Apart):
        like = value, query.high_aces, start, shape.needs_free_group
        return _separations(by_total, count, *like).sets(shape.worths)

    # Start from the subsets that complete the group of `start`, or else from nothing.
    subsets = (by_total >> ((value - start) << count)) & all_subsets if start else 1
    groups = (by_total >> (value << count)) & all_subsets
    if query.high_aces and value >= HIGH_ACE:
        groups |= _with_high_ace(by_total, count, value)
        if start == 1:
            subsets |= _with_total(by_total, count, value - HIGH_ACE)
        elif start:
            subsets |= _with_high_ace(by_total, count, value - start)
    if groups and shape is not _ONE:
        subsets = _with_groups(subsets, groups, count)
        if shape is not _ANY:
            for group in _subsets_in(groups):
                subsets &= ~_disjoint_from(group, count)
    return subsets


def _with_high_ace(by_total: int, count: int, total: int) -> Subsets:
    """The subsets that come to the total if one of their aces counts high."""
    if total < HIGH_ACE:
        return 0
    aces = sum(_subsets_in(_with_total(by_total, count, 1)))
    return _with_total(by_total, count, total - ACE_GAIN) & ~_disjoint_from(aces, count)


def _with_total(by_total: int, count: int, total: int) -> Subsets:
    return (by_total >> (total << count)) & _ALL_SUBSETS[count]


def _with_groups(subsets: Subsets, groups: Subsets, count: int) -> Subsets:
    """The subsets, each with any number of the groups."""
    while groups:
        group = groups.bit_length() - 1
        groups ^= 1 << group
        subsets |= (subsets if subsets == 1 else subsets & _disjoint_from(group, count)) << group
    return subsets


@attrs.frozen
class _SubsetAlgebra:
    by_total: int
    count: int

    def splitting(self, value: int, high_aces: bool) -> Subsets:
        return _splitting(PartitionQuery(value, high_aces), value, self.by_total, self.count)

    def joined(self, sets: Subsets, total: int) -> Subsets:
        grown = 0
        for subset in _subsets_in(_with_total(self.by_total, self.count, total)):
            grown |= (sets & _disjoint_from(subset, self.count)) << subset
        return grown


@lru_cache(maxsize=2)  # such queries come in a row
def _separations(
    by_total: int, count: int, value: int, high_aces: bool, start: int, needs_free_group: bool
) -> Separations:
    return Separations(_SubsetAlgebra(by_total, count), value, high_aces, start, needs_free_group)


def _subsets_in(subsets: Subsets) -> Iterator[int]:
    while subsets:
        lowest = subsets & -subsets
        subsets ^= lowest
        yield lowest.bit_length() - 1


@lru_cache(maxsize=1 << 12)
def _disjoint_from(subset: int, count: int) -> Subsets:
    """The subsets of so many items that share none with this one."""
    subsets = 1
    for nth in range(count):
        if not (subset >> nth) & 1:
            subsets |= subsets << (1 << nth)
    return subsets


def solution_at(query: PartitionQuery, subsets: Subsets, loose: Mask, place: int) -> Mask:
    """The cards of one of the solutions, by its index."""
    while place:
        subsets &= subsets - 1
        place -= 1
    subset, taken = (subsets & -subsets).bit_length() - 1, query.taken
    for extra in query.extras:
        taken |= extra.cards * (subset & 1)
        subset >>= 1
    while subset:
        if subset & 1:
            taken |= loose & -loose
        loose &= loose - 1
        subset >>= 1
    return taken


def all_solutions(query: PartitionQuery, subsets: Subsets, loose: Mask) -> list[Mask]:
    """The cards of each solution, in order."""
    if subsets & (subsets - 1) == 0:
        return [solution_at(query, subsets, loose, 0)] if subsets else []
    ways, items = [], _items(query, loose)
    for subset in _subsets_in(subsets):
        taken = query.taken
        for nth in _items_in(subset):
            taken |= items[nth]
        ways.append(taken)
    return ways


def _items(query: PartitionQuery, loose: Mask) -> list[Mask]:
    return [extra.cards for extra in query.extras] + each_card(loose)


@lru_cache(maxsize=1 << MAX_ITEMS)
def _items_in(subset: int) -> bytes:
    return bytes(indices(subset))
