"""Points of a table's own, for cards that it names."""

from collections.abc import Iterable
from itertools import islice

import attrs
from typing_extensions import final

from .._common import Immutable, instance, whole_number, wrong_type
from .cards import CardsLike
from .cardset import CardSet, as_mask, cards_in
from .errors import InvalidRulesError

MOST_BONUSES = 52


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
    """The cards that it is for."""
    points: int = attrs.field(converter=_as_points)
    """What it is worth."""
    most: bool = attrs.field(default=False, kw_only=True)
    """Whether it is for most of the cards, and not for all."""

    def __attrs_post_init__(self) -> None:
        instance(self.most, bool, "most")

    @property
    def _is_single(self) -> bool:
        return len(self.cards) == 1

    def __repr__(self) -> str:
        return f"Bonus('{self.cards}', {self.points}{', most=True' * self.most})"


def as_bonuses(bonuses: Iterable[Bonus]) -> tuple[Bonus, ...]:
    """They have no order, so they are kept in one."""
    if isinstance(bonuses, (str, bytes)) or not isinstance(bonuses, Iterable):
        raise wrong_type("bonuses", "a list of Bonus", bonuses)
    given = [
        instance(bonus, Bonus, "each of bonuses") for bonus in islice(bonuses, MOST_BONUSES + 1)
    ]
    if len(given) > MOST_BONUSES:
        raise InvalidRulesError(f"There can be at most {MOST_BONUSES} bonuses.")
    return tuple(sorted(given, key=lambda b: (b.most, len(b.cards), b.cards.mask, b.points)))
