"""Builds as they lie on the table."""

import attrs
from typing_extensions import final

from .._common import Immutable
from .cards import CardSet, Mask, cards_in


@final
@attrs.frozen(repr=False, match_args=False)
class TableBuild(Immutable):
    """A build that lies on the table. The move that makes one is a :class:`Build`.

    ``str`` gives its value, its groups and its owner. ``==`` ignores how the cards are grouped.

    >>> build = position(["9H", "9S"], "9[5H+4C|9D]@1").builds[0]
    >>> build.value, build.owner, build.is_multiple, str(build)
    (9, 1, True, '9[5H+4C|9D]@1')
    """

    value: int
    """The value at which it is captured."""
    owner: int
    """The seat that must keep a card to capture it. That is usually the last to build on it."""
    _cards: Mask
    _groups: tuple[Mask, ...] = attrs.field(eq=False)

    @property
    def cards(self) -> CardSet:
        """All of its cards."""
        return cards_in(self._cards)

    @property
    def groups(self) -> tuple[CardSet, ...]:
        """Its groups as they were laid, each adding up to :attr:`value`."""
        return tuple(map(cards_in, self._groups))

    @property
    def is_multiple(self) -> bool:
        """Whether it has more than one group, and so cannot be raised."""
        return len(self._groups) > 1

    def __str__(self) -> str:
        groups = ("+".join(map(str, sorted(group, reverse=True))) for group in self.groups)
        return f"{self.value}[{'|'.join(groups)}]@{self.owner}"

    def __repr__(self) -> str:
        return f"<TableBuild {self}>"

    def __reduce__(self) -> tuple[object, ...]:
        return TableBuild, (self.value, self.owner, self._cards, self._groups)


def in_order(builds: list[TableBuild]) -> tuple[TableBuild, ...]:
    """The builds in their standard order, so that equal tables compare equal."""
    if len(builds) > 1:
        builds = sorted(builds, key=lambda build: (build.value, build._cards))
    return tuple(builds)


def on_table(loose: Mask, builds: tuple[TableBuild, ...]) -> Mask:
    """The loose cards together with those of the builds."""
    for build in builds:
        loose |= build._cards
    return loose


def whole_builds(cards: Mask, builds: tuple[TableBuild, ...]) -> Mask:
    """The cards, with the rest of any build that they touch."""
    for build in builds:
        if build._cards & cards:
            cards |= build._cards
    return cards


def builds_touched(builds: tuple[TableBuild, ...], cards: Mask) -> tuple[TableBuild, ...]:
    """The builds that have any of these cards."""
    return tuple([build for build in builds if build._cards & cards]) if builds else ()
