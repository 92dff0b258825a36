"""The whole truth about a game at one moment."""

from typing_extensions import final

from ..._model.board import Board
from ..._model.cards import Card
from ..._model.cardset import CardSet, Mask, cards_in, mask_of
from ..chance.decks import source_of
from ..chance.origin import Origin, Source
from .base import Playable


@final
class GameState(Playable):
    """A position, with every hidden card. Get one from :func:`new_game` or :func:`position`.

    Equality and hash ignore how the position came about and what will be dealt after it: the
    log, earlier deals and their number, the seed, which cards are made up, and how the cards of
    a build are grouped. ``str`` gives a picture in text with every hand in it.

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

    @property
    def made_up(self) -> CardSet:
        """The cards in the hands and the stock that nobody placed there.

        They were drawn for a number in :func:`position`, left open by a record, or dealt by
        :func:`sample_state`, and may truly be elsewhere. A play or a new deal adopts the guess,
        so the state after it has none.

        >>> state = position(["9H 5H", 2], "4C")
        >>> state.made_up == state.hands[1], apply(state, "5H").made_up
        (True, CardSet(''))
        """
        board = self._board
        return cards_in(source_of(board, self._origin.sources[-1]).made_up_after(board.plays_made))

    def _sources(self) -> list[Source]:
        """Of each deal."""
        return [*map(source_of, self._board.deal_ends(), self._origin.sources)]

    def _given_seed(self) -> int | None:
        """None if the library chose it, for a game that was read without one."""
        return None if self._origin.unseeded_at is self._board else self._origin.seed

    def _without_seed(self) -> "GameState":
        return self._from(self._origin._replace(unseeded_at=self._board))

    def _with_source(self, source: Source) -> "GameState":
        """With what is known of where this deal's cards came from."""
        return self._from(self._origin._replace(sources=(*self._origin.sources[:-1], source)))

    def _from(self, origin: Origin) -> "GameState":
        return GameState(self._board, self._hands, self._stock, origin)

    def _hidden(self) -> Mask:
        board = self._board
        face_down = board.face_down
        is_all_in_play = face_down.bit_count() == board.cards_in_hands + board.stock_size
        if is_all_in_play or board.opening.rest_unseen:
            return face_down
        return sum(self._hands) | mask_of(self._stock)

    def _hidden_key(self) -> tuple[object, ...]:
        # Which cards are left over follows from the rest.
        return self._stock, self._board.opening.rest_unseen

    def __reduce__(self) -> tuple[object, ...]:
        return GameState, (self._board, self._hands, self._stock, self._origin)

    def __str__(self) -> str:
        picture = self._picture([str(hand) for hand in self.hands])
        if not (made_up := self.made_up):
            return picture
        in_stock = len(made_up & self.stock)
        parts = [str(made_up - self.stock), f"{in_stock} in the stock" * bool(in_stock)]
        return f"{picture}\nMade up: {', '.join(filter(None, parts))}"

    def __repr__(self) -> str:
        return f"<GameState: {self._headline()}>"
