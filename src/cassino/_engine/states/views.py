"""What one seat can know, and what a spectator can."""

from typing_extensions import final

from ..._model.board import Board
from ..._model.cardset import CardSet, Mask, cards_in
from ..._rules import dealing, duty
from ..chance.distributions import Distributions
from .base import Playable, Position


class View(Position):
    """A position that never held the cards which it cannot see."""

    __slots__ = ("_unseen",)
    _unseen: Mask

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return dealing.hand_sizes(self._board)

    @property
    def stock_size(self) -> int:
        """How many cards are still to be dealt or drawn."""
        return self._board.stock_size

    @property
    def unseen(self) -> CardSet:
        """The hidden hands and the stock, as one set; with ``rest_unseen``, the rest too."""
        return cards_in(self._unseen)

    def _hidden(self) -> Mask:
        return self._unseen | sum(self._hands)

    def _hidden_key(self) -> tuple[object, ...]:
        return self.hand_sizes, self.stock_size, self._unseen, self.log

    def __str__(self) -> str:
        hands = zip(self._hands, self.hand_sizes, strict=True)
        return self._picture([str(cards_in(h) or " ".join(["??"] * size)) for h, size in hands])


@final
class PublicView(View):
    """A position as a spectator sees it. Get one from :func:`public_view`.

    It has no hand, and nothing in it depends on where the unseen cards lie, or on the seed. So it
    is safe to show to anybody, the players included.
    """

    __slots__ = ()

    def __init__(self, board: Board, unseen: Mask) -> None:
        self._board = board
        self._hands = (0,) * board.rules.players
        self._unseen = unseen

    def __reduce__(self) -> tuple[object, ...]:
        return PublicView, (self._board, self._unseen)

    def __repr__(self) -> str:
        return f"<PublicView: {self._headline()}>"


@final
class PlayerView(View, Playable):
    """A position as one seat sees it. Get one from :func:`player_view`.

    Nothing in a view depends on where the unseen cards lie, or on the seed, so it is safe to hand
    to a bot or send to a player. Views compare as states do, but with their log.
    """

    __slots__ = ("_known_distributions", "_seat")

    def __init__(self, board: Board, seat: int, hand: Mask, unseen: Mask) -> None:
        hands = [0] * board.rules.players
        hands[seat] = hand
        self._board = board
        self._hands = tuple(hands)
        self._seat = seat
        self._unseen = unseen
        self._known_distributions: Distributions | None = None  # kept for the next sample

    @property
    def seat(self) -> int:
        """The seat that is looking."""
        return self._seat

    @property
    def side(self) -> int:
        """The side that the seat scores for."""
        return self._board.side_of(self._seat)

    @property
    def hand(self) -> CardSet:
        """The seat's own cards."""
        return cards_in(self._hands[self.seat])

    @property
    def proved(self) -> tuple[tuple[CardSet, ...], ...]:
        """What builds have shown: each seat holds a different card of each of its sets.

        A seat that owned a build has a card for it until it next plays one. The sets hold only
        cards that the seat might have, as far as this view can tell.

        >>> player_view(position(["9H 5H", 2], "9C 9[5D+4H]@1", stock=32, seed=1), 0).proved
        ((), (CardSet('9D 9S'),))
        """
        proved: list[tuple[CardSet, ...]] = [()] * len(self._hands)
        for seat, takers in sorted(duty.proofs(self._board)):
            possible = self._hands[seat] if seat == self._seat else self._unseen
            proved[seat] += (cards_in(takers & possible),)
        return tuple(proved)

    @property
    def cards_due(self) -> int:
        """How many cards this seat is dealt, or draws, after the next play. See :func:`advance`."""
        return 0 if self.deal_over else dealing.receivers(self._board).count(self._seat)

    def _hidden_key(self) -> tuple[object, ...]:
        return self._seat, *super()._hidden_key()

    def __reduce__(self) -> tuple[object, ...]:
        return PlayerView, (self._board, self._seat, self._hands[self._seat], self._unseen)

    def __repr__(self) -> str:
        return f"<PlayerView of seat {self.seat}: {self._headline()}>"
