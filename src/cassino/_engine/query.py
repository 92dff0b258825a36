"""Which of a position's moves a caller asks for, and the choice between listing and counting."""

from typing import NamedTuple

from .._model.cardset import ALL_CARDS, Mask
from .._model.moves import Build, Capture, Move, Trail
from .._model.situation import Situation
from .._model.values import VALUATIONS
from .codes import Code, card_of, value_of
from .families import Family
from .listing import list_moves
from .offers import offers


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


def listed(state: Situation, query: Query) -> list[Code] | None:
    """The moves asked for, or None on a crowded table.

    The filter comes last, so that it never changes the method, and with it the order.
    """
    lone_ace = VALUATIONS[state._standing.rules.values].lone_ace
    codes = list_moves(offers(state), state._loose, lone_ace)
    if query is EVERYTHING or codes is None:
        return codes
    return [code for code in codes if query.matches(code)]


def families(state: Situation, query: Query) -> list[Family]:
    lone_ace = VALUATIONS[state.rules.values].lone_ace
    found = (
        Family(offer, state._loose, lone_ace, query.including, query.excluding)
        for offer in offers(state)
        if query.wants(offer[0], bool(offer[1] or offer[0] & ALL_CARDS))
    )
    return [family for family in found if family.is_possible]
