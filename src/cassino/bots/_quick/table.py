"""Tables and plays, as plain tuples of masks."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from cassino import Build, Capture, Move, Play, TableBuild, Trail

from .._masks import BIT, Mask, card_of, cards_of, mask_of


class QuickBuild(NamedTuple):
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
    return tuple(QuickBuild(b.value, b.owner, mask_of(b.cards), not b.is_multiple) for b in builds)


def cards_on(table: Table) -> Mask:
    cards, builds = table
    for build in builds:
        cards |= build.cards
    return cards


def without(table: Table, cards: Mask) -> Table:
    loose, builds = table
    if cards & ~loose:
        builds = tuple([build for build in builds if not build.cards & cards])
    return loose & ~cards, builds


def table_before(play: Play, after: Table) -> Table:
    """Take back a play of the log."""
    targets, old_builds = mask_of(play.move.targets), quick_builds(play.old_builds)
    loose, builds = without(after, BIT[play.move.card] | targets)
    return loose | targets & ~cards_on((0, old_builds)), builds + old_builds


def move_of(play: QuickPlay) -> Move:
    card, taken, (_, builds) = play
    if taken:
        return Capture(card_of(card), cards_of(taken))
    for build in builds:
        if build.cards & card:
            return Build(card_of(card), cards_of(build.cards ^ card), build.value)
    return Trail(card_of(card))
