"""Which of a position's moves a caller asks for."""

from typing import NamedTuple

from .._model.cardset import ALL_CARDS, Mask
from .._model.moves import Build, Capture, Move, Trail
from .codes import Code, card_of, value_of


class Query(NamedTuple):
    """A filter on moves. `including` and `excluding` hold whole builds only."""

    card: int | None = None
    kind: type[Move] | None = None
    value: int | None = None
    including: Mask = 0
    excluding: Mask = 0

    def wants(self, code: Code, has_targets: bool) -> bool:
        """Whether the card, the kind and the value are right."""
        value = value_of(code)
        kind = Build if value else Capture if has_targets else Trail
        return (
            self.card in (None, card_of(code))
            and self.kind in (None, kind)
            and (self.value is None or (kind is Build and value == self.value))
        )

    def matches(self, code: Code) -> bool:
        return (
            code & self.including == self.including
            and not code & self.excluding
            and self.wants(code, bool(code & ALL_CARDS))
        )


EVERYTHING = Query()
