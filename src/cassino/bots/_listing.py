"""Asking the engine for moves, without ever listing those of a crowded table."""

from collections.abc import Callable
from itertools import islice

from cassino import Card, Move, PlayerView, Trail, heaviest_capture, legal_moves

MOST_CANDIDATES = 48


def all_moves(view: PlayerView, most: int = MOST_CANDIDATES) -> list[Move] | None:
    """Every legal move, or None if there are too many."""
    moves = list(islice(legal_moves(view), most + 1))
    return moves if len(moves) <= most else None


def best_captures_and_trails(view: PlayerView, weight: Callable[[Card], float]) -> list[Move]:
    """Each card's heaviest capture, and its trail."""
    captures = (heaviest_capture(view, card, weight) for card in view.hand)
    return [*filter(None, captures), *legal_moves(view, kind=Trail)]
