"""Cards, tables and plays as integers, and a greedy search for sums among them.

A *mask* is an int as `CardSet.mask` gives it. A single card is a mask of one bit.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from cassino import (
    DECK,
    Build,
    Capture,
    Card,
    CardSet,
    Move,
    Play,
    PlayerView,
    Rank,
    Rules,
    Suit,
    TableBuild,
    Trail,
)
from cassino._common import Memo

Mask: TypeAlias = int

ALL_CARDS = CardSet(DECK).mask
SPADES = CardSet(card for card in DECK if card.suit is Suit.SPADES).mask


def bit(card: Card) -> Mask:
    return 1 << card.index


def singles(cards: Mask) -> list[Mask]:
    """Each card of a mask, lowest first."""
    found = []
    while cards:
        found.append(cards & -cards)
        cards &= cards - 1
    return found


def highest(cards: Mask) -> Mask:
    """The highest card of a mask."""
    return 1 << cards.bit_length() - 1


def card_of(card: Mask) -> Card:
    return DECK[card.bit_length() - 1]


def pile_masks(view: PlayerView) -> tuple[Mask, ...]:
    return tuple([pile.mask for pile in view.piles])


class Kind(NamedTuple):
    """Cards that capture alike."""

    cards: Mask
    values: tuple[int, ...]  # at which they capture; none for a classic face
    build_values: tuple[int, ...]  # the same, but a build of faces has the value of their rank


class CardKinds:
    """Lookup tables of the cards' values under some rules.

    :param rules: The rules.
    :param special: Cards that a house rule sets apart from the others of their value.
    """

    def __init__(self, rules: Rules, special: Mask) -> None:
        self.values = {bit(card): rules.table_values(card) for card in DECK}
        """For a card, what it may count for on the table, lowest first."""
        self.value = {card: min(values, default=0) for card, values in self.values.items()}
        """For a card, its lowest value on the table, or 0 for a face without one."""
        self.faces = sum(card for card, value in self.value.items() if not value)

        alike: dict[tuple[tuple[int, ...], tuple[int, ...], object], Mask] = {}
        for card in DECK:
            values = rules.capture_values(card)
            built = values or ((card.rank.value,) if rules.face_builds else ())
            key = values, built, (bit(card) & special if values else card.rank)
            alike[key] = alike.get(key, 0) | bit(card)
        self.kinds = [Kind(cards, values, built) for (values, built, _), cards in alike.items()]
        self.kind = {card: kind for kind in self.kinds for card in singles(kind.cards)}
        self.alike = {card: kind.cards for card, kind in self.kind.items()}
        """For a card, all the cards of its kind."""

        self.top_value = max(value for kind in self.kinds for value in kind.values)
        totals = range(self.top_value + 1)
        self.takers = [
            sum(kind.cards for kind in self.kinds if value in kind.build_values)
            for value in range(max(self.top_value, Rank.KING.value) + 1)
        ]
        """For a value, the cards that capture at it, or that take a build of it."""
        self.up_to = [sum(c for c, low in self.value.items() if 0 < low <= v) for v in totals]
        """For a value, the cards that can be part of a group of it."""
        self._two_valued = sum(card for card, values in self.values.items() if len(values) > 1)

    def is_one_group(self, cards: Mask, value: int) -> bool:
        """Whether the cards add up to the value, with at most one of them at its high value."""
        short = value - sum(map(self.value.__getitem__, singles(cards)))
        if not (short and cards & self._two_valued):
            return not short
        return any(
            self.values[card][-1] - self.value[card] == short
            for card in singles(cards & self._two_valued)
        )

    def takers_of(self, values: int) -> Mask:
        """The cards that capture at any of the values. Bit `n` of `values` stands for `n`."""
        found = 0
        for value, takers in enumerate(self.takers):
            if values >> value & 1:
                found |= takers
        return found


kinds_for = lru_cache(maxsize=32)(CardKinds)


class QuickBuild(NamedTuple):
    """A build on the table, with its cards as a mask."""

    value: int
    owner: int
    cards: Mask
    is_single: bool


Table: TypeAlias = tuple[Mask, tuple[QuickBuild, ...]]
"""The loose cards and the builds."""
QuickPlay: TypeAlias = tuple[Mask, Mask, Table]
"""The card, the table cards that it captures, and the table that it leaves."""

EMPTY: Table = (0, ())


def quick_builds(builds: Iterable[TableBuild]) -> tuple[QuickBuild, ...]:
    return tuple(QuickBuild(b.value, b.owner, b.cards.mask, not b.is_multiple) for b in builds)


def cards_on(table: Table) -> Mask:
    """All the cards of a table, loose or in builds."""
    cards, builds = table
    for build in builds:
        cards |= build.cards
    return cards


def without(table: Table, cards: Mask) -> Table:
    """The table after these cards, and any builds that they are in, have left it."""
    loose, builds = table
    if cards & ~loose:
        builds = tuple([build for build in builds if not build.cards & cards])
    return loose & ~cards, builds


def table_before(play: Play, after: Table) -> Table:
    """The table before a play of the log, given the table after it."""
    targets, old_builds = play.move.targets.mask, quick_builds(play.old_builds)
    loose, builds = without(after, bit(play.move.card) | targets)
    return loose | targets & ~cards_on((0, old_builds)), builds + old_builds


def move_of(play: QuickPlay) -> Move:
    """The engine's move for a play."""
    card, taken, (_, builds) = play
    if taken:
        return Capture(card_of(card), CardSet.from_mask(taken))
    for build in builds:
        if build.cards & card:
            return Build(card_of(card), CardSet.from_mask(build.cards ^ card), build.value)
    return Trail(card_of(card))


class GreedySums:
    """A greedy search for groups of table cards with a given total. It caches its answers.

    :param pack: The cards' values.
    :param utility: For a set of cards, how much it is wanted.
    """

    def __init__(self, pack: CardKinds, utility: Mapping[Mask, float]) -> None:
        self._pack, self._utility = pack, utility
        self._all_totals = (2 << pack.top_value) - 1
        self.totals = Memo(self._totals)
        """For some loose cards, a bit for each total that a group of them has."""
        # By total, and then by the loose cards to choose from.
        self._groups: list[dict[Mask, Mask]] = [{} for _ in pack.up_to]
        self._greedy_groups: list[dict[Mask, Mask]] = [{} for _ in pack.up_to]
        self.steps = 0
        """The work done so far, by which a search is limited."""

    def _totals(self, loose: Mask) -> int:
        if not loose:
            return 1
        card = highest(loose)
        totals = of_the_rest = self.totals[loose ^ card]
        for value in self._pack.values[card]:
            totals |= of_the_rest << value
        return totals & self._all_totals

    def group(self, loose: Mask, total: int) -> Mask:
        """The best group of loose cards that adds up to the total, or 0 if there is none."""
        loose &= self._pack.up_to[total]
        best = self._groups[total].get(loose)
        if best is None:
            if not (total and self.totals[loose] >> total & 1):
                return 0
            self.steps += 1
            card = highest(loose)
            rest = loose ^ card
            best = self.group(rest, total) if rest else 0
            for value in self._pack.values[card]:
                addends = self.group(rest, total - value) if value < total else 0
                if addends or value == total:
                    found = card | addends
                    best = best if best and self._utility[best] > self._utility[found] else found
            self._groups[total][loose] = best
        return best

    def greedy_groups(self, loose: Mask, value: int) -> Mask:
        """The cards of the best group of the value, the best of the rest, and so on."""
        loose &= self._pack.up_to[value]
        taken = self._greedy_groups[value].get(loose)
        if taken is None:
            taken = self.group(loose, value) if self.totals[loose] >> value & 1 else 0
            if taken and taken != loose:
                taken |= self.greedy_groups(loose ^ taken, value)
            self._greedy_groups[value][loose] = taken
        return taken

    def groups_with_builds(self, builds: Sequence[QuickBuild], loose: Mask, value: int) -> Mask:
        """The cards of greedy groups that each hold a build, which counts as one card."""
        taken = 0
        while group := self._group_with_a_build(builds, loose & ~taken, value):
            taken |= group
            builds = [build for build in builds if not build.cards & group]
        return taken

    def _group_with_a_build(self, builds: Sequence[QuickBuild], loose: Mask, total: int) -> Mask:
        for place, build in enumerate(builds):
            self.steps += 1
            short = total - build.value
            if short == 0:
                return build.cards
            if short > 0 and (
                addends := self._group_with_a_build(builds[place + 1 :], loose, short)
                or self.group(loose, short)
            ):
                return build.cards | addends
        return 0
