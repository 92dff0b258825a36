"""What scores, and how much."""

from __future__ import annotations

from inspect import get_annotations
from typing import final

import attrs

from .._common import Immutable
from .cards import Card, CardLike, Rank, Suit, as_card
from .errors import InvalidRulesError
from .options import Pack, Ties
from .switches import evolve, refuse_overrides, short_repr, takes_the_fields, validate

BIG_CASSINO = Card.parse("TD")
LITTLE_CASSINO = Card.parse("2S")
JACK_OF_SPADES = Card.parse("JS")


@final
@attrs.frozen(kw_only=True, repr=False)
class Scoring(Immutable):
    """The points to be won in a deal. Each attribute is a keyword of the constructor.

    :raises InvalidRulesError: If points are negative, or if a game might never end: something
        besides sweeps must score, unless sweeps score and ``sweeps_until`` is None.
    :raises TypeError: If a field has the wrong type.

    >>> Scoring(each_spade=1).points("AS")
    2
    """

    most_cards: int = 3
    """For the side with more cards than every other."""
    most_spades: int = 1
    """For the side with more spades than every other."""
    big_cassino: int = 2
    """For the ten of diamonds."""
    little_cassino: int = 1
    """For the two of spades."""
    ace: int = 1
    """For each ace."""
    sweep: int = 1
    """For each sweep. At 0, sweeps are still marked and counted."""
    last_capture: int = 0
    """For the side that captured last."""
    each_spade: int = 0
    """For each spade."""
    jack_of_spades: int = 0
    """For the jack of spades, on top of :attr:`each_spade`."""
    sweeps_cancel: bool = False
    """Whether every side's sweeps are reduced by the smallest count that any side has."""
    last_round_sweeps: bool = True
    """Whether clearing the table is a sweep even when the stock was already empty."""
    sweeps_until: int | None = None
    """Sweeps score nothing in a deal that starts with any side on this many points or more."""
    ties: Ties = Ties.NOBODY
    """What becomes of the points of a tied majority."""

    def __init_subclass__(cls) -> None:
        refuse_overrides(cls, Scoring, but=get_annotations(cls))  # which may yet become fields

    def __attrs_post_init__(self) -> None:
        if type(self) is not Scoring:
            refuse_overrides(type(self), Scoring)
        validate(self)
        self._check_game_can_end(Pack.FULL, has_stock=True)

    def __repr__(self) -> str:
        return short_repr(self)

    def _check_game_can_end(self, pack: Pack, *, has_stock: bool) -> None:
        missing = 0 if JACK_OF_SPADES in pack.cards else self.jack_of_spades
        if sum(self._points().values()) - missing > self.sweep:
            return
        if not self.sweep:
            raise InvalidRulesError(
                f"This scoring gives no points{f' with pack={pack.name}' if missing else ''}, "
                "so no game could end: set sweep, most_cards or another field above 0."
            )
        if self.sweeps_until is not None:
            raise InvalidRulesError(
                "sweeps_until must be None when only sweeps score, or a game might never end."
            )
        if not (has_stock or self.last_round_sweeps):
            raise InvalidRulesError(
                "last_round_sweeps must be True when only sweeps score and a deal has no stock, "
                "or no game could end."
            )

    def _points(self) -> dict[str, int]:
        """The fields that are points for something."""
        return attrs.asdict(self, filter=lambda field, _: type(field.default) is int)

    @takes_the_fields
    def replace(self, **changes: object) -> Scoring:
        """Make a changed copy.

        :param changes: New values, by the name of the field.
        :returns: The copy.
        :raises InvalidRulesError: As the constructor does.
        """
        return evolve(self, changes)

    def points(self, card: CardLike) -> int:
        """Tell what one card scores by itself, without the majorities.

        :param card: A card or its text.
        :returns: Its points.
        :raises NotationError: If the text is not a card.
        """
        card = as_card(card)
        return (
            self.ace * (card.rank is Rank.ACE)
            + self.each_spade * (card.suit is Suit.SPADES)
            + self.jack_of_spades * (card is JACK_OF_SPADES)
            + self.big_cassino * (card is BIG_CASSINO)
            + self.little_cassino * (card is LITTLE_CASSINO)
        )
