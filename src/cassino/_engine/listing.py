"""Ordinary tables: list every move outright, and give up early if there would be many.

This is the inner loop of every bot. It finds once all sets of loose cards whose total is small
enough to matter; each offer then only looks up its groups, and joins those that share no card.
Totals ride in the bits above the cards, so that one addition both joins cards and adds them up.
"""

from .._model.cardset import ACES, ALL_CARDS, Mask, indices
from .codes import Code
from .offers import Offer
from .sums import RANK_OF, UP_TO, Item

# Past any of these it is quicker to count. They settle the order of the moves, too.
MOST_SUBSETS = 600
MOST_UNIONS = 500
MOST_MOVES = 3000

_TOTALS = tuple(total << 52 for total in range(len(UP_TO) + 1))
_PACKED = tuple(_TOTALS[RANK_OF[index]] | 1 << index for index in range(52))
_NOTHING = [0]


class _TooManyError(Exception):
    pass


def list_moves(offers: list[Offer], loose: Mask, lone_ace: int) -> list[Code] | None:
    """Every move of the offers, or None if the table is too crowded to list."""
    highest = 0
    for offer in offers:
        if offer[1] > highest:
            highest = offer[1]
    codes: list[Code] = []
    try:
        loose_by_total = _by_total(loose, (), highest)
        for code, value, start, builds in offers:
            if not value:
                codes.append(code)
                continue
            by_total = _by_total(loose, builds, value) if builds else loose_by_total
            groups = by_total.get(value)
            # The company that the played card needs, to make a group.
            companies = by_total.get(value - start) if 0 < start < value else _NOTHING
            if value == lone_ace:
                groups = [*(groups or ()), *(1 << ace for ace in indices(loose & ACES))]
                if start == 1:
                    companies = [0, *(companies or ())]
            if not companies:
                continue
            for targets in _unions(companies, groups) if groups else companies:
                if targets or code & ALL_CARDS:
                    codes.append(code | targets)
            if len(codes) > MOST_MOVES:
                return None
    except _TooManyError:
        return None
    return codes


def _by_total(loose: Mask, builds: tuple[Item, ...], highest: int) -> dict[int, list[Mask]]:
    """All non-empty sets of the loose cards and builds, by their total, up to the highest."""
    items = []
    loose &= UP_TO[highest]
    while loose:
        index = loose.bit_length() - 1
        loose ^= 1 << index
        items.append(_PACKED[index])
    for worth, cards in builds:
        items.append(_TOTALS[worth] | cards)

    by_total: dict[int, list[Mask]] = {}
    subsets, ceiling = [0], _TOTALS[highest + 1]
    for item in items:
        room = ceiling - item
        for subset in subsets[:]:
            if subset < room:
                subset += item
                subsets.append(subset)
                by_total.setdefault(subset >> 52, []).append(subset & ALL_CARDS)
        if len(subsets) > MOST_SUBSETS:
            raise _TooManyError
    return by_total


def _unions(starts: list[Mask], groups: list[Mask]) -> list[Mask]:
    """Each start with any of the groups that share no card, each such union once."""
    unions = starts[:]
    for group in groups:
        for union in unions[:]:
            if not union & group:
                unions.append(union | group)
        if len(unions) > 16:
            unions = list(dict.fromkeys(unions))
            if len(unions) > MOST_UNIONS:
                raise _TooManyError
    return list(dict.fromkeys(unions)) if len(unions) > 2 else unions
