"""The errors that the library raises. `refusals` has the one for an illegal move."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable

    from .cards import CardSet, CardsLike
    from .moves import Move


class CassinoError(ValueError):
    """The base of the library's errors. An argument of the wrong type is a :exc:`TypeError`.

    >>> try:
    ...     apply(new_game(seed=3), "not a move")
    ... except CassinoError as error:
    ...     print(type(error).__name__)
    NotationError
    """


class NotationError(CassinoError):
    """Text or data cannot be read. The message says where, and why.

    :param args: The message.
    :param line: The line of a record that is at fault.
    :param candidates: The cards that a bare rank could have meant.
    :param moves: The legal moves that an unclear text could have meant.

    >>> try:
    ...     apply(position(["9H", "2C"], "9C 9S"), "9 x 9")
    ... except NotationError as error:
    ...     print(error.moves)
    (Capture('9H', '9C'), Capture('9H', '9S'))
    """

    line: int | None
    """The line of a record that is at fault, from 1; otherwise None."""
    candidates: CardSet
    """The cards that a rank without a suit could have meant; otherwise empty."""
    moves: tuple[Move, ...]
    """The legal moves that an unclear text could have meant, for a front end to offer. It is empty
    for any other error, and if the text could mean over 200 sets of cards."""

    def __init__(
        self,
        *args: object,
        line: int | None = None,
        candidates: CardsLike = (),
        moves: Iterable[Move] = (),
    ) -> None:
        from .cards import CardSet  # which raises this error itself

        super().__init__(*args)
        self.line, self.candidates, self.moves = line, CardSet(candidates), tuple(moves)


class InvalidRulesError(CassinoError):
    """These rules cannot be played. The message names the field.

    >>> Rules(players=3, partnerships=True)
    Traceback (most recent call last):
    cassino.InvalidRulesError: partnerships need players=4, not players=3
    """


class InvalidPositionError(CassinoError):
    """A position, deck, seat, seed or count of real cards is impossible.

    >>> position(["9H", "9H"])
    Traceback (most recent call last):
    cassino.InvalidPositionError: 9H is named twice, and there is only one pack.
    """


class TooManyMovesError(InvalidPositionError):
    """The table has too many ways to steal for its moves to be counted.

    It arises only with ``stealing``, on :doc:`a very crowded table </performance>`. Any one move
    can still be checked and played, and :meth:`LegalMoves.up_to` never raises it.

    >>> rules, piles = ROYAL.replace(stealing=True), ["", "2C 3C 4C 5C"]
    >>> rest = CardSet(DECK) - "AS KS AH KH" - piles[1]
    >>> moves = legal_moves(position(["AS KS", "AH KH"], rest, rules, piles=piles))
    >>> len(moves)
    Traceback (most recent call last):
    cassino.TooManyMovesError: This table has too many ways to steal: ...
    >>> moves.up_to(100), "KS x KD" in moves
    (None, True)
    """
