"""The bot that does not think."""

import random

from cassino import Move, PlayerView, legal_moves

from .._arguments import check_turn


def random_move(view: PlayerView, rng: random.Random, /) -> Move:
    """Choose among all legal moves with equal chance. This is the bot that any other should beat.

    :param view: The view of the seat to move.
    :param rng: The source of chance.
    :returns: A legal move.
    :raises ~cassino.IllegalMoveError: If the deal is over, or it is another seat's turn.
    :raises TypeError: If ``view`` is a whole state, which a bot must not see.
    """
    check_turn(view, rng)
    return legal_moves(view).choice(rng)
