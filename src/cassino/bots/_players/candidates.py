"""The legal moves that a bot thinks about: all of them, unless the table is crowded."""

from collections.abc import Callable
from itertools import islice

from cassino import (
    Build,
    Capture,
    Card,
    GameState,
    Move,
    PlayerView,
    Trail,
    heaviest_capture,
    legal_moves,
)

from .._quick.cards import BIT, card_of, cards_of
from .._quick.model import QuickModel

_MOST_CANDIDATES = 48


def all_moves(state: GameState | PlayerView, most: int = _MOST_CANDIDATES) -> list[Move] | None:
    """Every legal move, or None if there are too many."""
    moves = list(islice(legal_moves(state), most + 1))
    return moves if len(moves) <= most else None


def best_captures_and_trails(view: PlayerView, weight: Callable[[Card], float]) -> list[Move]:
    """Each card's heaviest capture, and its trail."""
    found: dict[object, Capture | None] = {}  # cards that capture alike share one search
    moves: list[Move] = []
    for card in view.hand:
        kind = view.rules.capture_values(card) or card.rank
        if kind not in found:
            found[kind] = heaviest_capture(view, card, weight)
        if capture := found[kind]:
            moves.append(Capture(card, capture.targets))
    return [*moves, *legal_moves(view, kind=Trail)]


def candidates(view: PlayerView, model: QuickModel) -> list[Move]:
    if moves := all_moves(view):
        return moves
    moves = best_captures_and_trails(view, lambda card: model.worth[BIT[card]])
    builds = [
        (card, targets, value)
        for card in model.singles[model.hand]
        for value, targets in model.builds(model.table, card, model.hand ^ card)
    ]
    builds.sort(key=lambda build: -model.worth[build[0] | build[1]])
    legal = legal_moves(view, kind=Build)
    for card, targets, value in builds[:_MOST_CANDIDATES]:
        if (build := Build(card_of(card), cards_of(targets), value)) in legal:
            moves.append(build)
    return moves
