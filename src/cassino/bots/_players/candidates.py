"""The legal moves that a bot thinks about: all of them, unless the table is crowded."""

import random

from cassino import (
    Build,
    Capture,
    Finish,
    Move,
    PlayerView,
    apply,
    legal_moves,
    sample_state,
)

from .._listing import MOST_CANDIDATES, all_moves, best_captures_and_trails
from .._masks import BIT, mask_of
from .._quick.model import QuickModel
from .._quick.table import move_of
from .._worth import Worths


def candidates(model: QuickModel) -> list[Move]:
    if moves := all_moves(model.view):
        return moves
    appeal = model.stakes.appeal
    moves = best_captures_and_trails(model.view, model.stakes)
    imagined = map(move_of, model.rules.plays(model.table, model.hand, model.seat))
    legal = legal_moves(model.view)
    builds = [move for move in imagined if isinstance(move, Build) and move in legal]
    builds.sort(key=lambda build: -sum(appeal[BIT[card]] for card in build.targets | build.card))
    return [*moves, *builds[:MOST_CANDIDATES]]


def moves_that_go_out(view: PlayerView, rng: random.Random, moves: list[Move] | None) -> list[Move]:
    """Those of the moves, or else of the candidates, that win the game in mid-deal."""
    if view.rules.finish is not Finish.AT_ONCE:
        return []
    if moves is None:
        worths = Worths(view, tuple(map(mask_of, view.piles)))
        moves = all_moves(view) or best_captures_and_trails(view, worths)
    state = sample_state(view, rng)  # any will do, since running scores are public
    return [m for m in moves if isinstance(m, Capture) and apply(state, m).winner == view.side]
