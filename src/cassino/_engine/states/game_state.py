"""The whole truth about a game at one moment."""

from typing import NamedTuple, final

from ..._model.board import Board
from ..._model.cards import Card
from ..._model.cardset import CardSet, Mask, cards_in, mask_of
from .base import Position


class Origin(NamedTuple):
    """Where a game's cards come from."""

    seed: int
    # One for each deal; None if it is not known. A composed deal's may be short of the pack.
    decks: tuple[tuple[Card, ...] | None, ...]
    dealt: bool  # False once composed or sampled


@final
class GameState(Position):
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

    __slots__ = ("_origin", "_stock")

    def __init__(
        self, board: Board, hands: tuple[Mask, ...], stock: tuple[Card, ...], origin: Origin
    ) -> None:
        self._board = board
        self._hands = hands
        self._stock = stock
        self._origin = origin

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """The cards that each seat holds."""
        return tuple(map(cards_in, self._hands))

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards still to be dealt or drawn, top first."""
        return self._stock

    def _hidden(self) -> Mask:
        """Every card that is face down and not known to be out of play."""
        board = self._board
        if board.opening.rest_unseen or (self._origin.dealt or board.earlier_deals):
            return board.face_down
        return sum(self._hands) | mask_of(self._stock)

    def _hidden_key(self) -> tuple[object, ...]:
        # Which cards are left over follows from the rest.
        return self._stock, self._board.opening.rest_unseen

    def __reduce__(self) -> tuple[object, ...]:
        return GameState, (self._board, self._hands, self._stock, self._origin)

    def __str__(self) -> str:
        return self._picture([str(hand) for hand in self.hands])

    def __repr__(self) -> str:
        return f"<GameState: {self._headline()}>"
