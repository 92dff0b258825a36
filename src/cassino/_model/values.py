"""What each card counts for, under each system of values."""

import enum

import attrs

from .cards import DECK, Card, Rank
from .cardset import ALL_CARDS, Mask, mask_of

HIGH_ACE = 14
HIGHEST_VALUE = 16


class CardValues(enum.Enum):
    """What the cards count for. Later releases may add members."""

    CLASSIC = "classic"
    """An ace is 1, and 2 to 10 are their number. Jacks, queens and kings have no value."""
    ROYAL = "royal"
    """Jacks are 11, queens 12 and kings 13. Each ace is 1 or 14, as the mover likes."""
    NORDIC = "nordic"
    """Jacks are 11, queens 12 and kings 13. An ace, ``2S`` and ``TD`` capture only as 14, 15
    and 16, and count 1, 2 and 10 on the table or when played into a build."""

    __hash__ = object.__hash__  # an enum's own hash runs in Python, and every move looks this up


@attrs.frozen
class Valuation:
    """One system of values, laid out for looking up."""

    capture: tuple[tuple[int, ...], ...]  # by card
    table: tuple[tuple[int, ...], ...]  # by card
    takers: tuple[Mask, ...]  # by value: the cards that capture at it
    # By card: its mask, its rank, and its capture and table values with a bit for each.
    facts: tuple[tuple[Mask, int, int, int], ...]
    above_ranks: int  # a bit for each value above a king's at which some card captures
    promoted: Mask  # those cards
    numbers: Mask  # the cards with a value
    faces: Mask  # the cards without
    lone_ace: int  # the value at which an ace on the table may be a group by itself, or 0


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


def _bits(values: tuple[int, ...]) -> int:
    return sum(1 << value for value in values)


def _valuation(values: CardValues) -> Valuation:
    capture = tuple(_capture_values(values, card) for card in DECK)
    table = tuple(_table_values(values, card) for card in DECK)
    numbers = mask_of(card for card in DECK if table[card._index])
    return Valuation(
        capture=capture,
        table=table,
        facts=tuple(
            (1 << index, card.rank.value, _bits(capture[index]), _bits(table[index]))
            for index, card in enumerate(DECK)
        ),
        above_ranks=_bits(tuple({value for each in capture for value in each if value > 13})),
        promoted=mask_of(card for card in DECK if max(capture[card._index], default=0) > 13),
        numbers=numbers,
        takers=tuple(
            mask_of(card for card in DECK if value in capture[card._index])
            for value in range(HIGHEST_VALUE + 1)
        ),
        faces=ALL_CARDS ^ numbers,
        lone_ace=HIGH_ACE if values is CardValues.ROYAL else 0,
    )


VALUATIONS = {values: _valuation(values) for values in CardValues}
