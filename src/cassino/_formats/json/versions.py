"""Which version of the format a value needs: the lowest, so that most releases can open it."""

from itertools import pairwise

from ..._engine.play.history import first_opening
from ..._engine.states.base import Position
from ..._engine.states.game_state import GameState
from ..._model.builds import TableBuild
from ..._model.history import Deal, Play
from ..._model.rules import Rules
from ..._model.scoring import Scoring
from ..._rules.dealing import first_dealer, seat_after
from .settings import SEATS_BEFORE_VERSION_3, needs_version_3

NEWEST = 3


def version_of(value: object) -> int:
    return 3 if _needs_3(value) else 2 if _needs_2(value) else 1


def _needs_2(value: object) -> bool:
    if isinstance(value, Deal):
        return value._opening.rest_unseen
    if not isinstance(value, Position):
        return False
    first = first_opening(value)
    taken_over = first.dealer != first_dealer(value.rules) or any(first.scores)
    dealt = isinstance(value, GameState) and value._origin.dealt
    return first.rest_unseen or (dealt and taken_over)


def _needs_3(value: object) -> bool:
    match value:
        case Rules() | Scoring():
            return needs_version_3(value)
        case Position():
            return needs_version_3(value.rules) or has_named_dealer(value)
        case Deal(_opening=opening):
            many_seats = len(opening.hand_sizes) > SEATS_BEFORE_VERSION_3
            return many_seats or any(opening.carried) or bool(opening.ordered_piles)
        case Play():
            is_new = bool(value.stolen) or value.seat >= SEATS_BEFORE_VERSION_3
            return is_new or any(map(_needs_3, value.old_builds))
        case TableBuild():
            return value.owner >= SEATS_BEFORE_VERSION_3
    return False


def has_named_dealer(position: Position) -> bool:
    """Whether the deal ever failed to pass on one seat."""
    dealers = [*(deal._opening.dealer for deal in position._board.earlier_deals), position.dealer]
    return any(later != seat_after(position.rules, one) for one, later in pairwise(dealers))
