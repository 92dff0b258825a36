"""How a chapter offers many moves at once."""

import attrs

from .._model.cards import Card
from .._model.cardset import Mask
from .._model.moves import Build, Capture, Move, build_of, capture_of
from .._sums.choice import Choice, Groups


@attrs.define(eq=False, weakref_slot=False)
class MovePattern:
    """The captures or the builds of one card at one value: one for each way to choose targets.

    No move may belong to two patterns.
    """

    kind: type[Capture] | type[Build]
    card: Card
    targets: Choice

    def move(self, targets: Mask) -> Move:
        if self.kind is Build:
            return build_of(self.card, targets, self.targets.value)
        return capture_of(self.card, targets)

    def with_groups(self, groups: Groups) -> "MovePattern":
        return MovePattern(self.kind, self.card, attrs.evolve(self.targets, shape=groups))
