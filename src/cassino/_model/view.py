"""What one seat can know."""

from typing import final

import attrs

from .cardset import CardSet, Mask, cards_in
from .situation import Situation


@final
@attrs.frozen(eq=False, repr=False, match_args=False)
class PlayerView(Situation):
    """A position as one seat sees it. Get one from :func:`player_view`.

    Nothing in a view depends on where the unseen cards lie, or on the seed, so it is safe to hand
    to a bot or send to a player. Views compare as states do, but with their log.
    """

    seat: int
    """The seat that is looking."""
    hand_sizes: tuple[int, ...]
    """How many cards each seat holds."""
    stock_size: int
    """How many cards are still to be dealt or drawn."""
    _unseen: Mask

    @property
    def side(self) -> int:
        """The side that the seat scores for."""
        return self.rules.side_of(self.seat)

    @property
    def hand(self) -> CardSet:
        """The seat's own cards."""
        return cards_in(self._hands[self.seat])

    @property
    def unseen(self) -> CardSet:
        """The other hands and the stock, as one set."""
        return cards_in(self._unseen)

    def _count_stock(self) -> int:
        return self.stock_size

    def _hidden_key(self) -> tuple[object, ...]:
        return self.seat, self.hand_sizes, self.stock_size, self._unseen, self._log

    def __str__(self) -> str:
        hands = [" ".join(["??"] * size) for size in self.hand_sizes]
        hands[self.seat] = str(self.hand)
        return self._picture(hands)

    def __repr__(self) -> str:
        return f"<PlayerView of seat {self.seat}: {self._headline()}>"
