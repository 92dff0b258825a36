"""Checks on what callers pass, with messages that name the argument."""

import random
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

import attrs

from cassino import DECK, CassinoError, GameState, Move, PlayerView, Rules, Trail, check_move
from cassino._common import whole_number, wrong_type

MOST_RATED = 1000  # moves in one call

_MOST_POINTS = 10**100  # so that the square of a sum of them is still a float


def positive(value: object, name: str) -> int:
    return whole_number(value, name, 1, error=CassinoError)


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


def check_points(rules: Rules, scores: Iterable[int] = ()) -> None:
    """Refuse numbers that are too large to judge or to average with."""
    if name := _too_large(rules) or ("a score" if max(scores, default=0) > _MOST_POINTS else None):
        raise CassinoError(f"The bots cannot count past 10**100 points, and {name} is more.")


@lru_cache(maxsize=32)
def _too_large(rules: Rules) -> str | None:
    points = attrs.asdict(rules.scoring, filter=lambda field, _: type(field.default) is int)
    bonus = max((bonus.points for bonus in rules.scoring.bonuses), default=0)
    named = {**points, "a bonus": bonus, "target": rules.target}
    return next((name for name, number in named.items() if number > _MOST_POINTS), None)


def refuse_any_move(position: GameState | PlayerView) -> None:
    """Let the rules say why there is no move: the deal is over, or the turn is another's."""
    check_move(position, Trail(DECK[0]))
