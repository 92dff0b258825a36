"""Where in the deck each seat's cards lay. This is learnt by watching the hands, not by rule."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import cassino
from cassino import Card, GameState

from .._ids import PLACE

Deck: TypeAlias = tuple[int, ...]  # top first, each card as its place in the pack


class Arrival(NamedTuple):
    """A hand that is dealt to a seat, or one card that it draws."""

    seat: int
    depths: tuple[int, ...]  # how far down the deck its cards lay


def depths_of(cards: Iterable[Card], deck: Deck) -> tuple[int, ...]:
    return tuple(sorted([deck.index(PLACE[card]) for card in cards]))


def first_hands(opening: GameState, deck: Deck) -> tuple[Arrival, ...]:
    return tuple(Arrival(seat, depths_of(hand, deck)) for seat, hand in enumerate(opening.hands))


def arrivals_between(before: GameState, after: GameState, deck: Deck) -> tuple[Arrival, ...]:
    if len(after.stock) == len(before.stock):
        return ()
    gains = enumerate(new - old for old, new in zip(before.hands, after.hands, strict=True))
    return tuple(Arrival(seat, depths_of(cards, deck)) for seat, cards in gains if cards)


def redeal(deck: Deck, arrivals: tuple[Arrival, ...], seat: int, sample: GameState) -> Deck:
    """A deck from which the sample's plays lead to the sample.

    Of the true deck, it keeps only what this seat has seen: the first table, and its own cards
    in the order that they came, which a view does not recall.
    """
    opening = next(cassino.replay(sample))
    cards = [*deck[: len(deck) - len(opening.stock)], *map(PLACE.__getitem__, opening.stock)]
    for hand, first in zip(opening.hands, arrivals, strict=False):
        for card, depth in zip(hand, first.depths, strict=True):
            cards[depth] = PLACE[card]
    for depth in (depth for one in arrivals if one.seat == seat for depth in one.depths):
        cards[depth] = deck[depth]
    return tuple(cards)
