"""Asking the engine for moves, without ever listing those of a crowded table."""

from collections.abc import Callable
from itertools import islice

from cassino import (
    Build,
    Capture,
    Card,
    CardSet,
    Move,
    PlayerView,
    Trail,
    heaviest_capture,
    legal_moves,
)

MOST_CANDIDATES = 48
_BUILDS_FOR_A_CARD = 10
# Steals take seconds to count among more loose cards than this, so a bot looks at only a few.
_MOST_LOOSE_WITH_PILES, _LOOSE_IN_SIGHT, _PILED_IN_SIGHT = 12, 8, 3


def all_moves(view: PlayerView, most: int = MOST_CANDIDATES) -> list[Move] | None:
    """Every legal move, or None if there are too many."""
    if _is_too_full(view):
        return None
    moves = list(islice(legal_moves(view), most + 1))
    return moves if len(moves) <= most else None


def best_captures_and_trails(view: PlayerView, weight: Callable[[Card], float]) -> list[Move]:
    """Each card's heaviest capture, and its trail."""
    overlooked = _overlooked(view, weight)

    def best_capture(card: Card) -> Capture | None:
        if not overlooked:
            return heaviest_capture(view, card, weight)
        captures = legal_moves(view, card=card, kind=Capture, excluding=overlooked)
        few = islice(captures, 4 * MOST_CANDIDATES)
        return max(few, key=lambda move: sum(map(weight, move.targets)), default=None)

    return [*filter(None, map(best_capture, view.hand)), *legal_moves(view, kind=Trail)]


def some_builds(view: PlayerView, weight: Callable[[Card], float]) -> list[Move]:
    """A few builds of each card."""
    overlooked = _overlooked(view, weight)
    by_card = (legal_moves(view, card=card, kind=Build, excluding=overlooked) for card in view.hand)
    return [move for builds in by_card for move in islice(builds, _BUILDS_FOR_A_CARD)]


def _is_too_full(view: PlayerView) -> bool:
    return view.rules.stealing and len(view.loose) > _MOST_LOOSE_WITH_PILES


def _overlooked(view: PlayerView, weight: Callable[[Card], float]) -> CardSet:
    """On a table that is too full, all but the heaviest loose cards and the tops of the piles."""
    if not _is_too_full(view):
        return CardSet()
    buried = [card for pile in view.ordered_piles or () for card in pile[_PILED_IN_SIGHT:]]
    return CardSet(sorted(view.loose, key=weight)[:-_LOOSE_IN_SIGHT]) | buried
