"""How big a search will be, told before it starts."""

import math
import random
from itertools import islice

from cassino import CassinoError, GameState, Move, PlayerView, apply, legal_moves

_PLAYOUTS, _MOST_COUNTED = 8, 100
# Alpha-beta looks at about the square root of all lines of play. With this factor, that mostly
# tells the work of solving an ending of 8 to 14 plays to within three times, whatever the rules.
_WORK_FOR_A_LINE = 100
_TOKEN_SHARE = 200


class TooBigError(CassinoError):
    """The search would take too long."""


def first_moves(position: GameState | PlayerView, most: int) -> list[Move]:
    try:
        return list(islice(legal_moves(position), most))
    except CassinoError as error:  # there are too many ways to steal
        raise TooBigError(f"The search is too big. {error}") from error


def likely_work(state: GameState) -> float:
    """About the work of solving every move, from the number of moves along a few random lines."""
    rng, choices = random.Random(0), 1
    for _ in range(_PLAYOUTS):
        now = state
        while not now.deal_over:
            moves = first_moves(now, _MOST_COUNTED)
            choices *= len(moves)
            now = apply(now, rng.choice(moves))
    return _WORK_FOR_A_LINE * math.exp(math.log(choices) / _PLAYOUTS / 2)


def work_to_allow(state: GameState, most_work: int, share: float) -> int:
    """All of the work, if a search of that share of the whole may end within it.

    Otherwise a token, which is soon spent, but still finds a win that ends the deal early.
    """
    is_hopeless = share * likely_work(state) > most_work
    return most_work // _TOKEN_SHARE if is_hopeless else most_work
