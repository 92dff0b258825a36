"""Checks on what callers pass, with messages that name the argument."""

import operator
import random
from collections.abc import Iterable
from itertools import islice
from typing import Any

from cassino import DECK, CassinoError, GameState, Move, PlayerView, Trail, check_move

MOST_RATED = 1000  # moves in one call

_MOST_BITS = 2048  # as for a seed; Python may refuse to print a longer number


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {type(value).__name__}")


def whole_number(value: Any, name: str) -> int:
    """Take an int, NumPy's included, but not a bool."""
    if isinstance(value, bool) or not hasattr(type(value), "__index__"):
        raise wrong_type(name, "an int", value)
    number = operator.index(value)
    if number.bit_length() > _MOST_BITS:
        raise CassinoError(f"{name} must fit in {_MOST_BITS} bits")
    return number


def positive(value: object, name: str) -> int:
    number = whole_number(value, name)
    if number < 1:
        raise CassinoError(f"{name} must be at least 1, not {number}")
    return number


def legal_in(position: GameState | PlayerView, moves: Iterable[Move]) -> list[Move]:
    """The moves that a caller wants rated, checked, and each once."""
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise wrong_type("moves", "a list of moves", moves)
    listed = list(islice(moves, MOST_RATED + 1))
    if len(listed) > MOST_RATED:
        raise CassinoError(f"At most {MOST_RATED} moves can be rated at once. Give fewer.")
    for move in listed:
        check_move(position, move)
    return list(dict.fromkeys(listed))


def check_turn(view: object, rng: object) -> None:
    if not isinstance(view, PlayerView):
        raise wrong_type("view", "a PlayerView, from player_view(state, seat)", view)
    if not isinstance(rng, random.Random):
        raise wrong_type("rng", "a random.Random", rng)
    if view.deal_over or view.seat != view.to_move:
        refuse_any_move(view)


def refuse_any_move(position: GameState | PlayerView) -> None:
    """Let the rules say why there is no move: the deal is over, or the turn is another's."""
    check_move(position, Trail(DECK[0]))
