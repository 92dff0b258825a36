"""Ordinary tables: find all choices of a few items at once, as the bits of one int.

This is the inner loop of every bot. With ``n`` items, a *pick* is a number below ``2**n`` whose
bits say which items are taken, and a set of picks is an int with one bit for each. Adding items to
every pick of a set is then one shift, a pick that can be made in two ways is still one bit, and
to count is to count bits. No move is made until it is asked for.
"""

from functools import lru_cache
from typing import TypeAlias

from .._model.cardset import ALL_CARDS, Mask, indices
from .._model.values import HIGHEST_VALUE
from .codes import Code, Offer
from .sums import RANK_OF, UP_TO, Item

Picks: TypeAlias = int
Survey: TypeAlias = tuple[
    int,  # has bit n set if some of the items, or none, may add up to n
    int,  # how many items there are
    int,  # the sets of picks that add up to 0, 1, 2 and so on, one after the other
]
# An offer's moves. The items of its picks are its builds, and then the loose cards in order.
Run: TypeAlias = tuple[Code, Picks, tuple[Item, ...]]

# Past either of these it is quicker to count. They settle the order of the moves, too.
MOST_ITEMS = 13
MOST_MOVES = 400

_MOST_SURVEYS = 1 << 15
_MOST_CARDS_REMEMBERED = 10  # so that no survey that is kept is over 2.5 kB

_ALL_PICKS = tuple((1 << 2**count) - 1 for count in range(MOST_ITEMS + 1))
_USEFUL_TOTALS = (2 << HIGHEST_VALUE) - 1
_EVERY_OTHER_BIT = ALL_CARDS // 3
_EVERY_OTHER_PAIR = ALL_CARDS // 5

_surveys: dict[int, Survey] = {}


def survey_of(cards: Mask) -> Survey:
    """Suits never matter to a sum, so surveys are remembered by how many of each rank there are."""
    pairs = cards - (cards >> 1 & _EVERY_OTHER_BIT)
    counts = (pairs & _EVERY_OTHER_PAIR) + (pairs >> 2 & _EVERY_OTHER_PAIR)
    survey = _surveys.get(counts)
    if survey is None:
        survey = _survey((), cards)
        if cards.bit_count() <= _MOST_CARDS_REMEMBERED:
            if len(_surveys) >= _MOST_SURVEYS:
                _surveys.clear()
            _surveys[counts] = survey
    return survey


def _survey(builds: tuple[Item, ...], cards: Mask) -> Survey:
    count = len(builds) + cards.bit_count()
    if count > MOST_ITEMS:
        return _USEFUL_TOTALS, count, 0
    worths = [worth for worth, _ in builds] if builds else []
    while cards:
        lowest = cards & -cards
        cards ^= lowest
        worths.append(RANK_OF[lowest.bit_length() - 1])
    totals = by_total = place = 1
    useful = (1 << (HIGHEST_VALUE + 1 << count)) - 1
    for worth in worths:
        totals |= totals << worth & _USEFUL_TOTALS
        by_total |= by_total << (worth << count) + place & useful
        place += place
    return totals, count, by_total


def add_runs(
    runs: list[Run], offers: list[Offer], loose: Mask, survey: Survey, lone_ace: int
) -> int | None:
    """Add a run for each offer, and give the number of their moves; None if it is too many."""
    length = 0
    for code, value, start, builds in offers:
        _, count, by_total = _survey(builds, loose & UP_TO[value]) if builds else survey
        if count > MOST_ITEMS:
            return None
        all_picks = _ALL_PICKS[count]

        # Start from the company that the played card needs to make a group, or else from nothing.
        picks = by_total >> (value - start << count) & all_picks if start else 1
        groups = by_total >> (value << count) & all_picks
        if value == lone_ace:
            groups |= by_total >> (1 << count) & all_picks
            picks |= start == 1
        while groups:
            group = groups.bit_length() - 1
            groups ^= 1 << group
            picks |= (picks if picks == 1 else picks & _apart_from(group, count)) << group
        if picks & 1 and not code & ALL_CARDS:
            picks ^= 1  # only a trail has no targets
        runs.append((code, picks, builds))
        length += picks.bit_count()
        if length > MOST_MOVES:
            return None
    return length


@lru_cache(maxsize=1 << 12)
def _apart_from(pick: int, count: int) -> Picks:
    """The picks of so many items that share none with this one."""
    picks = 1
    for nth in range(count):
        if not pick >> nth & 1:
            picks |= picks << (1 << nth)
    return picks


def code_at(runs: list[Run], place: int, loose: Mask) -> Code:
    for code, picks, builds in runs:
        if place >= picks.bit_count():
            place -= picks.bit_count()
            continue
        while place:
            picks &= picks - 1
            place -= 1
        pick = (picks & -picks).bit_length() - 1
        for _, cards in builds:
            code |= cards * (pick & 1)
            pick >>= 1
        while pick:
            rest = loose & loose - 1
            if pick & 1:
                code |= loose ^ rest
            loose = rest
            pick >>= 1
        return code
    raise IndexError


def codes_of(runs: list[Run], loose: Mask) -> list[Code]:
    codes, loose_items = [], []
    while loose:
        loose_items.append(loose & -loose)
        loose &= loose - 1
    for code, picks, builds in runs:
        items = [cards for _, cards in builds] + loose_items if builds else loose_items
        while picks:
            lowest = picks & -picks
            picks ^= lowest
            taken = code
            for nth in _items_in(lowest.bit_length() - 1):
                taken |= items[nth]
            codes.append(taken)
    return codes


@lru_cache(maxsize=1 << MOST_ITEMS)
def _items_in(pick: int) -> bytes:
    return bytes(indices(pick))
