"""The whole truth about a game at one moment."""

from typing import NamedTuple, final

import attrs

from .cards import Card
from .cardset import CardSet, cards_in
from .situation import Situation


class Origin(NamedTuple):
    """Where a game's cards come from."""

    seed: int
    decks: tuple[tuple[Card, ...], ...] | None  # one a deal; None once composed or sampled


@final
@attrs.frozen(eq=False, repr=False, match_args=False)
class GameState(Situation):
    """A position, with every hidden card. Get one from :func:`new_game` or :func:`position`.

    Equality and hash ignore how the position came about and what will be dealt after it: the
    log, earlier deals and their number, the seed, and how the cards of a build are grouped.
    ``str`` gives a picture in text with every hand in it.

    >>> print(position(["9H 5H", "9S 2C"], "4C 9[5D+4H]@1"))
    Deal 1, round 6 of 6, seat 0 to move
    Table: 4C 9[5D+4H]@1
    Seat 0: 5H 9H
    Seat 1: 2C 9S (dealer)
    Stock: 0
    Side 0: score 0, pile 0, sweeps 0
    Side 1: score 0, pile 0, sweeps 0
    """

    _stock: tuple[Card, ...]
    _origin: Origin

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """The cards that each seat holds."""
        return tuple(map(cards_in, self._hands))

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards still to be dealt or drawn, top first."""
        return self._stock

    def _count_stock(self) -> int:
        return len(self._stock)

    def _hidden_key(self) -> tuple[object, ...]:
        return self._stock

    def __str__(self) -> str:
        return self._picture([str(hand) for hand in self.hands])

    def __repr__(self) -> str:
        return f"<GameState: {self._headline()}>"


class Draft(GameState):  # type: ignore[misc]
    """A state being filled in, which turns into a `GameState` by a change of its class.

    Every move makes a state, and plain assignment is much quicker than a frozen constructor.
    """

    __slots__ = ()
    __init__ = object.__init__
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__
