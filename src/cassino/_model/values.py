"""What each card counts for, under each system of values (clause 2.1)."""

import enum
from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

import attrs

from .._common import Memo
from .cards import DECK, Card, Rank
from .cardset import Mask, indices, mask_of, rank_mask
from .moves import Trail
from .options import Pack

HIGH_ACE = 14
HIGHEST_VALUE = 16

ValueSet: TypeAlias = int  # bit n stands for the value n


def value_set(values: Iterable[int]) -> ValueSet:
    return sum({1 << value for value in values})


def values_in(values: ValueSet) -> list[int]:
    """In rising order."""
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
    lone_ace: int  # as in its valuation
    trail: Trail


@attrs.frozen(eq=False)
class Valuation:
    """One system of values for one pack, laid out for looking up."""

    values: CardValues
    pack: Pack
    cards: tuple[ValuedCard, ...]  # all 52, in order
    takers: tuple[Mask, ...]  # by value: the cards of the pack that capture at it
    totals: ValueSet  # from 1 up to the highest value
    takers_of_any: Memo[ValueSet, Mask]
    numbers: Mask  # the cards with a value
    faces: Mask  # those without
    promoted: Mask  # those that capture above their rank
    lone_ace: int  # the value at which an ace on the table may be a group by itself, or 0

    def cards_of(self, hand: Mask) -> list[ValuedCard]:
        """In rising order."""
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
        return valuation_of, (self.values, self.pack)


def _table_values(values: CardValues, card: Card) -> tuple[int, ...]:
    if values is CardValues.CLASSIC and card.rank.value > 10:
        return ()
    if values is CardValues.ROYAL and card.rank is Rank.ACE:
        return 1, HIGH_ACE
    return (card.rank.value,)


def _capture_values(values: CardValues, card: Card) -> tuple[int, ...]:
    if values is not CardValues.NORDIC:
        return _table_values(values, card)
    if card.rank is Rank.ACE:
        return (HIGH_ACE,)
    return ({"2S": 15, "TD": 16}.get(str(card), card.rank.value),)


def _valued(values: CardValues, card: Card, lone_ace: int) -> ValuedCard:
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
        lone_ace=lone_ace,
        trail=Trail(card),
    )


@cache
def valuation_of(values: CardValues, pack: Pack) -> Valuation:
    lone_ace = HIGH_ACE if values is CardValues.ROYAL else 0
    cards = tuple(_valued(values, card, lone_ace) for card in DECK)
    takers = tuple(
        sum(card.mask for card in cards if value in card.capture_values) & pack.cards._mask
        for value in range(HIGHEST_VALUE + 1)
    )
    return Valuation(
        values=values,
        pack=pack,
        cards=cards,
        takers=takers,
        totals=value_set(range(1, max(card.highest_value for card in cards) + 1)),
        takers_of_any=Memo(lambda some: sum({takers[value] for value in values_in(some)})),
        numbers=sum(card.mask for card in cards if card.worth),
        promoted=sum(card.mask for card in cards if card.highest_value > card.worth),
        faces=sum(card.mask for card in cards if not card.worth),
        lone_ace=lone_ace,
    )
