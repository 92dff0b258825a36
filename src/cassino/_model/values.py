"""What each card counts for, under each system of values (clause 2.1)."""

import enum
from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from typing import TypeAlias

import attrs

from .._common import Memo
from .cards import DECK, Card, Mask, Rank, indices, mask_of, rank_mask
from .moves import Trail
from .switches import Pack

HIGH_ACE = 14
HIGHEST_VALUE = 16

ValueSet: TypeAlias = int  # bit n stands for the value n


def value_set(values: Iterable[int]) -> ValueSet:
    return sum({1 << value for value in values})


def values_in(values: ValueSet) -> list[int]:
    """The values of a set, in rising order."""
    return indices(values)


class CardValues(enum.Enum):
    """What the cards count for. Later releases may add members."""

    CLASSIC = "classic"
    """An ace is 1, and 2 to 10 are their number. Jacks, queens and kings have no value."""
    ROYAL = "royal"
    """Jacks are 11, queens 12 and kings 13. Each ace is 1 or 14, as the mover likes."""
    NORDIC = "nordic"
    """Jacks are 11, queens 12 and kings 13. An ace, ``2S`` and ``TD`` capture only as 14, 15
    and 16, and count 1, 2 and 10 on the table or when played into a build."""
    CHOICE = "choice"
    """Jacks are 11, queens 12 and kings 13. An ace is 1 or 14, ``2S`` 2 or 15, and ``TD`` 10 or
    16, as the mover likes."""
    ACE_LOW = "ace_low"
    """Jacks are 11, queens 12 and kings 13. An ace is only 1."""

    __hash__ = object.__hash__


@attrs.frozen(eq=False)
class ValuedCard:
    """A card, with what it counts for."""

    card: Card
    mask: Mask
    same_rank: Mask
    capture_values: tuple[int, ...]  # none for a face without a value
    table_values: tuple[int, ...]
    worth: int  # the lowest of its table values, or 0
    highest_value: int  # of its capture values, or 0
    capture_set: ValueSet
    table_set: ValueSet
    high_aces: bool  # whether an ace in a group may count 14
    trail: Trail


@attrs.frozen(eq=False)
class Valuation:
    """Lookup tables for one system of values and one pack."""

    values: CardValues
    pack: Pack
    face_builds: bool
    cards: tuple[ValuedCard, ...]  # all 52, in order
    takers: tuple[Mask, ...]  # by value: the cards of the pack that capture a build of it
    totals: ValueSet  # every value from 1 up to the highest that a card captures
    takers_of_any: Memo[ValueSet, Mask]  # the cards that capture at any of some values
    numbers: Mask  # the cards with a value
    faces: Mask  # those without
    promoted: Mask  # those that capture above their rank
    high_aces: bool  # whether an ace in a group may count 14

    def cards_of(self, hand: Mask) -> list[ValuedCard]:
        """The cards of a mask with their values, in rising order."""
        cards = []
        while hand:
            card = self.cards[hand.bit_length() - 1]
            cards.append(card)
            hand ^= card.mask
        cards.reverse()
        return cards

    def can_be_captured(self, value: int) -> bool:
        return 0 < value <= HIGHEST_VALUE and bool(self.takers[value])

    def __reduce__(self) -> tuple[object, ...]:
        return valuation_of, (self.values, self.pack, self.face_builds)


def _high_value(card: Card) -> int | None:
    """The second, higher value that an ace, 2S or TD has under some rules."""
    return HIGH_ACE if card.rank is Rank.ACE else {"2S": 15, "TD": 16}.get(str(card))


def _table_values(values: CardValues, card: Card) -> tuple[int, ...]:
    number, high = card.rank.value, _high_value(card)
    if values is CardValues.CLASSIC and number > 10:
        return ()
    if high and (values is CardValues.CHOICE or (values is CardValues.ROYAL and high == HIGH_ACE)):
        return number, high
    return (number,)


def _capture_values(values: CardValues, card: Card) -> tuple[int, ...]:
    if values is CardValues.NORDIC:
        return (_high_value(card) or card.rank.value,)
    return _table_values(values, card)


def _valued(values: CardValues, card: Card, high_aces: bool) -> ValuedCard:
    captures_at, counts_for = _capture_values(values, card), _table_values(values, card)
    return ValuedCard(
        card=card,
        mask=mask_of([card]),
        same_rank=rank_mask(card.rank.value),
        capture_values=captures_at,
        table_values=counts_for,
        worth=min(counts_for, default=0),
        highest_value=max(captures_at, default=0),
        capture_set=value_set(captures_at),
        table_set=value_set(counts_for),
        high_aces=high_aces,
        trail=Trail(card),
    )


@cache
def valuation_of(values: CardValues, pack: Pack, face_builds: bool = False) -> Valuation:
    high_aces = HIGH_ACE in _table_values(values, DECK[0])
    cards = tuple(_valued(values, card, high_aces) for card in DECK)

    def builds_taken_by(card: ValuedCard) -> tuple[int, ...]:
        return card.capture_values or (card.card.rank.value,) * face_builds  # clause 15.3

    takers = tuple(
        sum(card.mask for card in cards if value in builds_taken_by(card)) & pack.cards.mask
        for value in range(HIGHEST_VALUE + 1)
    )
    return Valuation(
        values=values,
        pack=pack,
        face_builds=face_builds,
        cards=cards,
        takers=takers,
        totals=value_set(range(1, max(card.highest_value for card in cards) + 1)),
        takers_of_any=Memo(lambda some: reduce(or_, [takers[n] for n in values_in(some)], 0)),
        numbers=sum(card.mask for card in cards if card.worth),
        promoted=sum(card.mask for card in cards if card.highest_value > card.worth),
        faces=sum(card.mask for card in cards if not card.worth),
        high_aces=high_aces,
    )
