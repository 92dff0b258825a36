"""What scores, and how much: `Scoring`, and a table's own bonuses."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import attrs
from typing_extensions import final

from .._common import Immutable, instance, whole_number, wrong_type
from .cards import (
    ACES,
    SPADES,
    CardLike,
    CardSet,
    CardsLike,
    Mask,
    as_card,
    as_mask,
    cards_in,
    mask_of,
)
from .errors import InvalidRulesError
from .switches import Pack, Ties, evolve, short_repr, takes_the_fields_of, validate

MAX_BONUSES = 52


def _as_some_cards(cards: CardsLike) -> CardSet:
    if not (mask := as_mask(cards)):
        raise InvalidRulesError("A bonus needs at least one card.")
    return cards_in(mask)


def _as_points(points: int) -> int:
    return whole_number(points, "a bonus's points", 1, error=InvalidRulesError)


@final
@attrs.frozen(repr=False)
class Bonus(Immutable):
    """Points for one card, for a whole set of cards, or for most of some cards.

    :param cards: The cards, in any form.
    :param points: What the side scores whose pile has all of them.
    :param most: If true, the side scores that has more of them than every other. A tie scores for
        nobody.
    :raises InvalidRulesError: If there is no card, or no point.
    :raises NotationError: If text is not a card.

    >>> CLASSIC.replace(bonuses=[Bonus("KH", 2)]).scoring.points("KH")
    2
    """

    cards: CardSet = attrs.field(converter=_as_some_cards)
    """The cards that it is for. A side scores it by having all of them in its pile."""
    points: int = attrs.field(converter=_as_points)
    """What it is worth."""
    most: bool = attrs.field(default=False, kw_only=True)
    """If true, it goes instead to the side with the most of these cards. A tie scores nothing."""

    def __attrs_post_init__(self) -> None:
        instance(self.most, bool, "most")

    @property
    def _is_single(self) -> bool:
        return len(self.cards) == 1

    def __repr__(self) -> str:
        return f"Bonus('{self.cards}', {self.points}{', most=True' * self.most})"


def as_bonuses(bonuses: Iterable[Bonus]) -> tuple[Bonus, ...]:
    """The bonuses, checked and sorted, so that their order never matters."""
    if isinstance(bonuses, (str, bytes)) or not isinstance(bonuses, Iterable):
        raise wrong_type("bonuses", "a list of Bonus", bonuses)
    given = [
        instance(bonus, Bonus, "each of bonuses") for bonus in islice(bonuses, MAX_BONUSES + 1)
    ]
    if len(given) > MAX_BONUSES:
        raise InvalidRulesError(f"There can be at most {MAX_BONUSES} bonuses.")
    return tuple(sorted(given, key=lambda b: (b.most, len(b.cards), b.cards.mask, b.points)))


_BIG_CASSINO, _LITTLE_CASSINO, _JACK_OF_SPADES = map(as_mask, ("TD", "2S", "JS"))


class CardPoints(NamedTuple):
    """Each of these cards scores so much by itself, on this line of the scorecard."""

    line: str
    cards: Mask
    points: int


@final
@attrs.frozen(kw_only=True, cache_hash=True, repr=False)
class Scoring(Immutable):
    """The points to be won in a deal. Each keyword is also an attribute.

    :param most_cards: Points for the side with more cards than every other.
    :param most_spades: Points for the side with more spades than every other.
    :param big_cassino: Points for the ten of diamonds.
    :param little_cassino: Points for the two of spades.
    :param ace: Points for each ace.
    :param sweep: Points for each sweep, which is a capture that clears the table. At 0, sweeps are
        still marked and counted.
    :param last_capture: Points for the side that captured last.
    :param each_spade: Points for each spade.
    :param jack_of_spades: Points for the jack of spades, on top of :attr:`each_spade`.
    :param sweeps_cancel: Whether every side's sweeps are reduced by the smallest count that any
        side has.
    :param last_round_sweeps: Whether clearing the table is a sweep even when the stock was already
        empty.
    :param sweeps_until: Sweeps score nothing in a deal that starts with any side on this many
        points or more. With None, they always score.
    :param ties: What becomes of the points for most cards or most spades, if sides tie.
    :param bonuses: Further points for cards of your choice: up to 52 of :class:`Bonus`. Their order
        does not matter.
    :raises InvalidRulesError: If points are negative, or if a game might never end: something
        besides sweeps must score, unless sweeps score and ``sweeps_until`` is None.
    :raises TypeError: If a field has the wrong type.

    >>> Scoring(each_spade=1).points("AS")
    2
    """

    most_cards: int = 3
    most_spades: int = 1
    big_cassino: int = 2
    little_cassino: int = 1
    ace: int = 1
    sweep: int = 1
    last_capture: int = 0
    each_spade: int = 0
    jack_of_spades: int = 0
    sweeps_cancel: bool = False
    last_round_sweeps: bool = True
    sweeps_until: int | None = None
    ties: Ties = Ties.NOBODY
    bonuses: tuple[Bonus, ...] = attrs.field(default=(), converter=as_bonuses)

    def __attrs_post_init__(self) -> None:
        validate(self)
        self._check_game_can_end(Pack.FULL, has_stock=True)

    def __repr__(self) -> str:
        return short_repr(self)

    def _check_game_can_end(self, pack: Pack, *, has_stock: bool) -> None:
        prizes = _card_points(self)  # it cannot be hashed yet
        for_cards = any(prize.cards & pack.cards.mask for prize in prizes)
        if for_cards or self.bonuses or self.most_cards or self.most_spades or self.last_capture:
            return
        if not self.sweep:
            raise InvalidRulesError(
                f"This scoring gives no points{f' with pack={pack.name}' * bool(prizes)}, "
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

    @takes_the_fields_of(lambda: Scoring)
    def replace(self, **changes: object) -> Scoring:
        """Make a changed copy.

        :param changes: New values, by the name of the field.
        :returns: The copy.
        :raises InvalidRulesError: As the constructor does.
        """
        return evolve(self, changes)

    def points(self, card: CardLike) -> int:
        """Tell what one card scores by itself, without the majorities and the bonuses for sets.

        :param card: A card or its text.
        :returns: Its points.
        :raises NotationError: If the text is not a card.
        """
        mask = mask_of([as_card(card)])
        return sum([prize.points for prize in card_points(self) if prize.cards & mask])


def _card_points(scoring: Scoring) -> tuple[CardPoints, ...]:
    """Clauses 7.2 and 16.2: what cards score by themselves."""
    prizes = [
        CardPoints("spades", SPADES, scoring.each_spade),
        CardPoints("spades", _JACK_OF_SPADES, scoring.jack_of_spades),
        CardPoints("big_cassino", _BIG_CASSINO, scoring.big_cassino),
        CardPoints("little_cassino", _LITTLE_CASSINO, scoring.little_cassino),
        CardPoints("aces", ACES, scoring.ace),
        *(CardPoints("bonuses", b.cards.mask, b.points) for b in scoring.bonuses if b._is_single),
    ]
    return tuple(prize for prize in prizes if prize.points)


card_points = lru_cache(maxsize=32)(_card_points)
