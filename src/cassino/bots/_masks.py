"""Sets of cards as the bots think of them.

A *mask* is an int in which bit ``i`` stands for ``DECK[i]``. A single card is a mask of one bit.
"""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from cassino import DECK, Card, CardSet, Pack, Suit

Mask: TypeAlias = int

BIT = {card: 1 << place for place, card in enumerate(DECK)}


def mask_of(cards: Iterable[Card]) -> Mask:
    return sum(map(BIT.__getitem__, cards))


def singles(cards: Mask) -> list[Mask]:
    found = []
    while cards:
        found.append(cards & -cards)
        cards &= cards - 1
    return found


def highest(cards: Mask) -> Mask:
    return 1 << cards.bit_length() - 1


def card_of(card: Mask) -> Card:
    return DECK[card.bit_length() - 1]


def cards_of(cards: Mask) -> CardSet:
    return CardSet(map(card_of, singles(cards)))


@cache
def mask_of_pack(pack: Pack) -> Mask:
    return mask_of(pack.cards)


ALL_CARDS = mask_of(DECK)
SPADES = mask_of(card for card in DECK if card.suit is Suit.SPADES)
