"""Ordinary tables: find all ways to choose from a few items at once, as the bits of one int.

This is the inner loop of every bot. With ``n`` items, a *pick* is a number below ``2**n`` whose
bits say which items are taken, and a set of picks is an int with one bit for each. Adding items to
every pick of a set is then one shift, a pick that can be made in two ways is still one bit, and
to count is to count bits. The items of a choice are its extras, and then the loose cards in order.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

import attrs

from .._model.cardset import ALL_CARDS, BIT_OF, Mask, each_card, indices
from .._model.values import HIGH_ACE, HIGHEST_VALUE, ValueSet
from .apart import Separations
from .choice import Apart, Choice, Groups
from .items import ACE_GAIN, RANK_OF, UP_TO, Item
from .totals import NO_ITEMS, with_any_of

Picks: TypeAlias = int

MOST_ITEMS = 13  # past this it is quicker to count

_MOST_REMEMBERED = 1 << 15
_MOST_CARDS_REMEMBERED = 10  # so that none that is kept is over 2.5 kB

_ANY, _ONE = Groups.ANY, Groups.ONE  # an enum's members are slow to look up
_ALL_PICKS = tuple((1 << (1 << count)) - 1 for count in range(MOST_ITEMS + 1))
_EVERY_OTHER_BIT = ALL_CARDS // 3
_EVERY_OTHER_PAIR = ALL_CARDS // 5


@attrs.define(eq=False, weakref_slot=False)
class SubsetSums:
    """What the subsets of some items add up to, as far as the highest value."""

    totals: ValueSet  # exactly those of its subsets, the empty one too
    count: int  # of the items
    picks_by_total: int  # the sets of picks for 0, 1, 2 and so on in a row; 0 if too many items
    known_picks: dict[Choice, Picks]  # for the shared choices so far


_remembered: dict[int, SubsetSums] = {}


def subset_sums(cards: Mask) -> SubsetSums:
    """Suits never matter to a sum, so these are remembered by how many of each rank there are."""
    if not cards:  # which is common, as cards out of reach are left out
        return _OF_NO_CARDS
    pairs = cards - ((cards >> 1) & _EVERY_OTHER_BIT)
    counts = (pairs & _EVERY_OTHER_PAIR) + ((pairs >> 2) & _EVERY_OTHER_PAIR)
    sums = _remembered.get(counts)
    if sums is None:
        sums = _work_out(_worths((), cards))
        if sums.count <= _MOST_CARDS_REMEMBERED:
            if len(_remembered) >= _MOST_REMEMBERED:
                _remembered.clear()
            _remembered[counts] = sums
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
    if count <= MOST_ITEMS:
        by_total = place = 1
        useful = (1 << ((HIGHEST_VALUE + 1) << count)) - 1
        for worth in worths:
            by_total |= (by_total << ((worth << count) + place)) & useful
            place += place
    return SubsetSums(with_any_of(NO_ITEMS, worths), count, by_total, {})


_OF_NO_CARDS = _work_out(())
_with_extras = lru_cache(maxsize=1 << 11)(_work_out)


def find_picks(choice: Choice, loose: Mask, sums: SubsetSums) -> Picks | None:
    """All ways to choose; None if there are too many items. `sums` are those of `loose`."""
    if choice.extras:
        sums = _with_extras(_worths(choice.extras, loose & UP_TO[choice.value]))
    if sums.count > MOST_ITEMS:
        return None
    picks = _splitting(choice, choice.value, sums.picks_by_total, sums.count)
    if choice.not_at:
        picks &= ~_splitting(choice, choice.not_at, sums.picks_by_total, sums.count)
    if choice.compulsory:
        for nth, cards in enumerate(_items(choice, loose)):
            if cards & choice.compulsory:
                picks &= ~_disjoint_from(1 << nth, sums.count)
    if picks & 1 and not choice.taken:
        picks ^= 1
    if choice.is_shared:
        sums.known_picks[choice] = picks
    return picks


def _splitting(choice: Choice, value: int, by_total: int, count: int) -> Picks:
    start, shape, all_picks = choice.start, choice.shape, _ALL_PICKS[count]
    if shape is not _ANY and isinstance(shape, Apart):
        like = value, choice.high_aces, start, shape.needs_free_group
        return _separations(by_total, count, *like).sets(shape.worths)

    # Start from the company that `start` needs to make a group, or else from nothing.
    picks = (by_total >> ((value - start) << count)) & all_picks if start else 1
    groups = (by_total >> (value << count)) & all_picks
    if choice.high_aces and value >= HIGH_ACE:
        groups |= _with_high_ace(by_total, count, value)
        if start == 1:
            picks |= _with_total(by_total, count, value - HIGH_ACE)
        elif start:
            picks |= _with_high_ace(by_total, count, value - start)
    if groups and shape is not _ONE:
        picks = _with_groups(picks, groups, count)
        if shape is not _ANY:
            for group in _picks_in(groups):
                picks &= ~_disjoint_from(group, count)
    return picks


def _with_high_ace(by_total: int, count: int, total: int) -> Picks:
    """The picks that come to the total if one of their aces counts high."""
    if total < HIGH_ACE:
        return 0
    aces = sum(_picks_in(_with_total(by_total, count, 1)))
    return _with_total(by_total, count, total - ACE_GAIN) & ~_disjoint_from(aces, count)


def _with_total(by_total: int, count: int, total: int) -> Picks:
    return (by_total >> (total << count)) & _ALL_PICKS[count]


def _with_groups(picks: Picks, groups: Picks, count: int) -> Picks:
    """The picks, each with any number of the groups."""
    while groups:
        group = groups.bit_length() - 1
        groups ^= 1 << group
        picks |= (picks if picks == 1 else picks & _disjoint_from(group, count)) << group
    return picks


@attrs.frozen
class _PickAlgebra:
    by_total: int
    count: int

    def splitting(self, value: int, high_aces: bool) -> Picks:
        return _splitting(Choice(value, high_aces), value, self.by_total, self.count)

    def joined(self, sets: Picks, total: int) -> Picks:
        grown = 0
        for pick in _picks_in(_with_total(self.by_total, self.count, total)):
            grown |= (sets & _disjoint_from(pick, self.count)) << pick
        return grown


@lru_cache(maxsize=2)  # such choices come in a row
def _separations(
    by_total: int, count: int, value: int, high_aces: bool, start: int, needs_free_group: bool
) -> Separations:
    return Separations(_PickAlgebra(by_total, count), value, high_aces, start, needs_free_group)


def _picks_in(picks: Picks) -> Iterator[int]:
    while picks:
        lowest = picks & -picks
        picks ^= lowest
        yield lowest.bit_length() - 1


@lru_cache(maxsize=1 << 12)
def _disjoint_from(pick: int, count: int) -> Picks:
    """The picks of so many items that share none with this one."""
    picks = 1
    for nth in range(count):
        if not (pick >> nth) & 1:
            picks |= picks << (1 << nth)
    return picks


def way_at(choice: Choice, picks: Picks, loose: Mask, place: int) -> Mask:
    while place:
        picks &= picks - 1
        place -= 1
    pick, taken = (picks & -picks).bit_length() - 1, choice.taken
    for extra in choice.extras:
        taken |= extra.cards * (pick & 1)
        pick >>= 1
    while pick:
        if pick & 1:
            taken |= loose & -loose
        loose &= loose - 1
        pick >>= 1
    return taken


def all_ways(choice: Choice, picks: Picks, loose: Mask) -> list[Mask]:
    if picks & (picks - 1) == 0:
        return [way_at(choice, picks, loose, 0)] if picks else []
    ways, items = [], _items(choice, loose)
    for pick in _picks_in(picks):
        taken = choice.taken
        for nth in _items_in(pick):
            taken |= items[nth]
        ways.append(taken)
    return ways


def _items(choice: Choice, loose: Mask) -> list[Mask]:
    return [extra.cards for extra in choice.extras] + each_card(loose)


@lru_cache(maxsize=1 << MOST_ITEMS)
def _items_in(pick: int) -> bytes:
    return bytes(indices(pick))
