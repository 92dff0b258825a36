"""The legal moves that a bot thinks about: all of them, unless the table is crowded."""

import random
from collections.abc import Callable
from itertools import islice

from cassino import (
    Build,
    Capture,
    Card,
    Finish,
    Move,
    PlayerView,
    Trail,
    apply,
    heaviest_capture,
    legal_moves,
    sample_state,
)

from .._quick.cards import BIT
from .._quick.model import QuickModel
from .._quick.table import move_of

_MOST_CANDIDATES = 48


def all_moves(view: PlayerView) -> list[Move] | None:
    """Every legal move, or None if there are too many."""
    moves = list(islice(legal_moves(view), _MOST_CANDIDATES + 1))
    return moves if len(moves) <= _MOST_CANDIDATES else None


def best_captures_and_trails(view: PlayerView, weight: Callable[[Card], float]) -> list[Move]:
    """Each card's heaviest capture, and its trail."""
    captures = (heaviest_capture(view, card, weight) for card in view.hand)
    return [*filter(None, captures), *legal_moves(view, kind=Trail)]


def candidates(model: QuickModel) -> list[Move]:
    if moves := all_moves(model.view):
        return moves
    appeal = model.stakes.appeal
    moves = best_captures_and_trails(model.view, lambda card: appeal[BIT[card]])
    imagined = map(move_of, model.rules.plays(model.table, model.hand, model.seat))
    builds = [move for move in imagined if isinstance(move, Build)]
    builds.sort(key=lambda build: -sum(appeal[BIT[card]] for card in build.targets | build.card))
    return [*moves, *builds[:_MOST_CANDIDATES]]


def moves_that_go_out(view: PlayerView, rng: random.Random, moves: list[Move] | None) -> list[Move]:
    """Those of the moves, or else of the candidates, that win the game in mid-deal."""
    if view.rules.finish is not Finish.AT_ONCE:
        return []
    if moves is None:
        moves = candidates(QuickModel(view, counts_cards=True))
    state = sample_state(view, rng)  # any will do, since running scores are public
    return [m for m in moves if isinstance(m, Capture) and apply(state, m).winner == view.side]
