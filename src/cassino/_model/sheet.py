"""A score sheet for real cards: what is counted at a table, and what comes of it."""

import attrs
from typing_extensions import final

from .._common import Immutable, whole_number
from .cards import DECK, CardsLike
from .cardset import SPADES, CardSet, as_mask, cards_in
from .errors import InvalidPositionError
from .history import Scorecard


@final
@attrs.frozen(init=False, repr=False)
class Tally(Immutable):
    """A pile as it is counted at a table.

    :param cards: How many cards it has.
    :param spades: How many of them are spades.
    :param named: The cards in it that score by themselves or are in a bonus. Plain spades need no
        naming.
    :raises InvalidPositionError: If no pile could be like this.
    :raises NotationError: If text is not a card.

    >>> Tally(28, 8, "as ah 10d")
    Tally(28, 8, 'AH AS TD')
    """

    cards: int
    """How many cards it has."""
    spades: int
    """How many of them are spades."""
    named: CardSet
    """The cards in it that score by themselves or are in a bonus."""

    def __init__(self, cards: int, spades: int, named: CardsLike = "") -> None:
        cards = whole_number(cards, "cards", 0, len(DECK), error=InvalidPositionError)
        spades = whole_number(spades, "spades", 0, SPADES.bit_count(), error=InvalidPositionError)
        mask = as_mask(named, "named")
        if spades > cards:
            raise InvalidPositionError(f"A pile of {cards} cannot hold {spades} spades.")
        for some, room in ((mask & SPADES, spades), (mask & ~SPADES, cards - spades)):
            if some.bit_count() > room:
                raise InvalidPositionError(
                    f"With cards={cards} and spades={spades}, a pile cannot hold {cards_in(some)}."
                )
        object.__setattr__(self, "cards", cards)
        object.__setattr__(self, "spades", spades)
        object.__setattr__(self, "named", cards_in(mask))

    def __repr__(self) -> str:
        return f"Tally({self.cards}, {self.spades}, '{self.named}')"


@final
@attrs.frozen(match_args=False)
class Settlement(Immutable):
    """How a game stands after a deal of real cards. Get one from :func:`settle`."""

    scorecards: tuple[Scorecard, ...]
    """Each side's points in the deal."""
    scores: tuple[int, ...]
    """Each side's points in the game, with this deal's."""
    winner: int | None
    """The side that has won the game, or None."""
    carried: tuple[int, int]
    """The points that go on to the next deal's most cards and most spades."""
    _notes: tuple[tuple[tuple[str, str], ...], ...] = attrs.field(eq=False, repr=False)
