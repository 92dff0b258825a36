"""Which of a position's moves a caller asks for."""

from typing import NamedTuple

from ..._model.cards import Card
from ..._model.cardset import Mask
from ..._model.moves import Build, Move
from ..._rules.pattern import MovePattern


class Query(NamedTuple):
    """A filter on moves. `including` and `excluding` hold whole builds only."""

    card: Card | None = None
    kind: type[Move] | None = None
    value: int | None = None
    including: Mask = 0
    excluding: Mask = 0

    def matches(self, move: Move) -> bool:
        value = move.value if isinstance(move, Build) else 0
        return self._wants(move.card, type(move), value) and self.allows(move.targets.mask)

    def may_match(self, pattern: MovePattern) -> bool:
        return self._wants(pattern.card, pattern.kind, pattern.targets.value)

    def allows(self, targets: Mask) -> bool:
        return targets & self.including == self.including and not targets & self.excluding

    def _wants(self, card: Card, kind: type[Move], value: int) -> bool:
        return (
            (self.card is None or self.card is card)
            and (self.kind is None or self.kind is kind)
            and (self.value is None or (kind is Build and value == self.value))
        )


EVERYTHING = Query()
