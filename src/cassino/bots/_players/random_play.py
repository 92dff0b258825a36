"""The bot that does not think."""

import random

from cassino import InvalidPositionError, Move, PlayerView, legal_moves

from .._arguments import check_turn


def random_move(view: PlayerView, rng: random.Random, /) -> Move:
    """Choose among all legal moves with equal chance. This is the bot that any other should beat.

    Where there are too many ways to steal to count them, it chooses among the other moves.

    :param view: The view of the seat to move.
    :param rng: The source of chance.
    :returns: A legal move.
    :raises ~cassino.IllegalMoveError: If the deal is over, or it is another seat's turn.
    :raises TypeError: If ``view`` is a whole state, which a bot must not see.
    """
    check_turn(view, rng)
    try:
        return legal_moves(view).choice(rng)
    except InvalidPositionError:
        piled = [card for pile in view.piles for card in pile]
        return legal_moves(view, excluding=piled).choice(rng)
