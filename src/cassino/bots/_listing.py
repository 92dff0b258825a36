"""Asking the engine for moves, without ever listing those of a crowded table."""

import random
from collections.abc import Callable
from contextlib import suppress
from itertools import islice, product

from cassino import (
    DECK,
    Build,
    Capture,
    Card,
    CardSet,
    InvalidPositionError,
    Move,
    PlayerView,
    Trail,
    heaviest_capture,
    legal_moves,
    position,
    sample_state,
)

from ._masks import ALL_CARDS, BIT
from ._worth import Worths

Weight = Callable[[Card], float]

MOST_CANDIDATES = 48
_BUILDS_FOR_A_CARD = 10


def all_moves(view: PlayerView, most: int = MOST_CANDIDATES) -> list[Move] | None:
    """Every legal move, or None if there are too many."""
    try:
        moves = list(islice(legal_moves(view), most + 1))
    except InvalidPositionError:  # too many ways to steal
        return None
    return moves if len(moves) <= most else None


def best_captures_and_trails(
    view: PlayerView, worths: Worths, size: Weight | None = None
) -> list[Move]:
    """Each card's richest capture, its largest, and its trail. Where points are bad, the least.

    :param size: What a card adds to the size of a capture. By default it is 1, and a little more
        for a card that is worth more.
    """

    def worth(card: Card) -> float:
        return worths.appeal[BIT[card]]

    def usual_size(card: Card) -> float:
        return worths.direction + worth(card) / (1 + worths.worth[ALL_CARDS])

    searches = product((worth, size or usual_size), view.hand)
    captures = dict.fromkeys(_heaviest(view, card, weight) for weight, card in searches)
    return [*filter(None, captures), *legal_moves(view, kind=Trail)]


def some_builds(view: PlayerView) -> list[Move]:
    """A few builds of each card."""
    found: list[Move] = []
    for card in view.hand:
        with suppress(InvalidPositionError):  # too many ways to steal, and those come last
            for build in islice(legal_moves(view, card=card, kind=Build), _BUILDS_FOR_A_CARD):
                found.append(build)
    return found


def _heaviest(view: PlayerView, card: Card, weight: Weight) -> Capture | None:
    try:
        return heaviest_capture(view, card, weight)
    except InvalidPositionError:
        return _heaviest_past_the_limit(view, card, weight)


def _heaviest_past_the_limit(view: PlayerView, card: Card, weight: Weight) -> Capture | None:
    """Too many steals to search, so try each run of each pile in turn, as if it lay loose.

    A capture that is found so may put two pile cards in one group, and is then passed over.
    """
    state = sample_state(view, random.Random(0))  # any will do, as the other hands play no part
    needed = 1 + 2 * sum(abs(weight(each)) for each in DECK)

    def stealing(run: CardSet) -> Capture | None:
        table = [*(view.loose | run), *view.builds]
        laid_out = position(
            state.hands, table, view.rules, to_move=view.seat, dealer=view.dealer, stock=state.stock
        )
        return heaviest_capture(laid_out, card, lambda one: needed if one in run else weight(one))

    best, legal = stealing(CardSet()), legal_moves(view)
    for side, pile in enumerate(view.ordered_piles or ()):
        if best and side != view.side:
            stolen = CardSet(c for other in view.piles for c in other & best.targets)
            runs = (stealing(stolen | pile[: depth + 1]) for depth in range(len(pile)))
            found = [best, *(capture for capture in runs if capture and capture in legal)]
            best = max(found, key=lambda capture: sum(map(weight, capture.targets)))
    return best
