"""Picking groups out of the table's cards, greedily. It knows no rule."""

from collections.abc import Mapping, Sequence

from cassino._common import Memo

from .._masks import Mask, highest
from .cards import CardKinds
from .table import QuickBuild


class GreedySums:
    """It remembers its answers.

    :param pack: The cards' values.
    :param appeal: How much a set of cards is wanted.
    """

    def __init__(self, pack: CardKinds, appeal: Mapping[Mask, float]) -> None:
        self._pack, self._appeal = pack, appeal
        self._all_totals = (2 << pack.top_value) - 1
        self.totals = Memo(self._totals)
        """For some loose cards, a bit for each total that a group of them has."""
        # By total, and then by the loose cards to choose from.
        self._groups: list[dict[Mask, Mask]] = [{} for _ in pack.up_to]
        self._hauls: list[dict[Mask, Mask]] = [{} for _ in pack.up_to]
        self.steps = 0
        """How much searching it has done."""

    def _totals(self, loose: Mask) -> int:
        if not loose:
            return 1
        card = highest(loose)
        totals = self.totals[loose ^ card]
        return (totals | totals << self._pack.value[card]) & self._all_totals

    def group(self, loose: Mask, total: int) -> Mask:
        """The most wanted of the loose cards that add up to the total, or 0."""
        loose &= self._pack.up_to[total]
        best = self._groups[total].get(loose)
        if best is None:
            if not (total and self.totals[loose] >> total & 1):
                return 0
            self.steps += 1
            card = highest(loose)
            rest, short = loose ^ card, total - self._pack.value[card]
            best = self.group(rest, total) if rest else 0
            company = self.group(rest, short) if short else 0
            if company or not short:
                found = card | company
                best = best if best and self._appeal[best] > self._appeal[found] else found
            self._groups[total][loose] = best
        return best

    def haul(self, loose: Mask, value: int) -> Mask:
        """Groups of the value, taken from the loose cards until none is left."""
        loose &= self._pack.up_to[value]
        taken = self._hauls[value].get(loose)
        if taken is None:
            taken = self.group(loose, value) if self.totals[loose] >> value & 1 else 0
            if not taken:
                taken = loose & self._pack.also[value]
            elif taken != loose:
                taken |= self.haul(loose ^ taken, value)
            self._hauls[value][loose] = taken
        return taken

    def groups_with_builds(self, builds: Sequence[QuickBuild], loose: Mask, value: int) -> Mask:
        """Groups in which each of the builds counts as a card, until no build is part of one."""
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
                company := self._group_with_a_build(builds[place + 1 :], loose, short)
                or self.group(loose, short)
            ):
                return build.cards | company
        return 0
