"""What a bot, an adviser and a hint are, and the checks on what callers pass to them."""

import math
import random
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from numbers import Real
from typing import Protocol, runtime_checkable

import attrs
from typing_extensions import final

from cassino import (
    DECK,
    CassinoError,
    GameState,
    Move,
    PlayerView,
    Rules,
    Trail,
    check_move,
)
from cassino._common import Immutable, changed_fields, whole_number, wrong_type

MAX_RATED = 1000  # moves in one call
_MAX_POINTS = 10**100  # so that the square of a sum of them is still a float


class Bot(Protocol):
    """The type of a bot: a callable that takes a view and a ``random.Random``, and returns a move.

    A plain function will do. So that games can be repeated, it should keep no state between
    calls, and draw all its random numbers from ``rng``.

    >>> def first_move(view, rng):
    ...     return legal_moves(view)[0]
    >>> print(first_move(player_view(position(["9H", "2C"], "KS"), 0), random.Random(0)))
    9H
    """

    def __call__(self, view: PlayerView, rng: random.Random, /) -> Move:
        """Choose a move.

        :param view: What the seat to move can know.
        :param rng: The source of random numbers.
        :returns: A legal move.
        """
        ...


def _as_line(line: Iterable[Move]) -> tuple[Move, ...]:
    if isinstance(line, str) or not isinstance(line, Iterable):
        raise wrong_type("line", "a list of moves", line)
    return tuple(line)


@final
@attrs.frozen(match_args=False)
class Hint(Immutable):
    """A move, and what a bot thinks of it.

    :raises TypeError: If an argument has the wrong type.
    :raises ~cassino.CassinoError: If the estimate is NaN, or the outcome is not 1, 0 or -1.

    >>> Hint(Trail("7H"), -0.5)
    Hint(move=Trail('7H'), estimate=-0.5, exact=False, outcome=None)
    """

    move: Move
    """A legal move."""
    estimate: float
    """How good the bot finds the move. More is better, and each bot's class says in what unit."""
    exact: bool = attrs.field(default=False, kw_only=True)
    """Whether the move is solved: the estimate is then this deal's lead with best play by all."""
    outcome: int | None = attrs.field(default=None, kw_only=True, eq=False)
    """For a solved move, the result of best play: 1 if the mover's side wins the game in this deal,
    -1 if it loses it, and 0 if the game goes on. Otherwise None. ``==`` ignores it."""
    line: tuple[Move, ...] = attrs.field(
        default=(), converter=_as_line, kw_only=True, eq=False, repr=False
    )
    """For a solved move, best play to the end of the deal, starting with that move. It leads to the
    estimate and the outcome. Otherwise empty. ``==`` ignores it."""

    def __attrs_post_init__(self) -> None:
        for name, kind, expected in _HINT_FIELDS:
            if not isinstance(getattr(self, name), kind):
                raise wrong_type(name, expected, getattr(self, name))
        if isinstance(self.estimate, float) and math.isnan(self.estimate):
            raise CassinoError("estimate must be a number, not NaN")
        if self.outcome is not None:
            whole_number(self.outcome, "outcome", -1, 1, error=CassinoError)
        for move in self.line:
            if not isinstance(move, Move):
                raise wrong_type("each move of line", "a move", move)


_HINT_FIELDS = (
    ("move", Move, "a move"),
    ("estimate", float | int | Real, "a number"),
    ("exact", bool, "a bool"),
)


@runtime_checkable
class Adviser(Bot, Protocol):
    """The type of a :class:`Bot` that can also rate moves, as the library's four bots can.

    >>> from cassino.bots import Easy
    >>> view = player_view(position(["9H", "2C"], "4C 5D"), 0)
    >>> [(str(hint.move), hint.estimate) for hint in Easy().hints(view, random.Random(0))]
    [('9H x 4C 5D', 2), ('9H', 0)]
    """

    def hints(
        self,
        view: PlayerView,
        rng: random.Random,
        /,
        *,
        count: int = 3,
        moves: Iterable[Move] | None = None,
    ) -> tuple[Hint, ...]:
        """Rate the best few moves, or the given ones.

        :param view: The view of the seat to move.
        :param rng: The source of random numbers.
        :param count: The most hints to give; a bot may consider fewer moves. It is ignored if
            ``moves`` is given.
        :param moves: Legal moves, each of which gets a hint. An adviser that plays by a house rule
            may leave out a move that the rule bans, and a review then never recommends it.
        :returns: The hints, best first. Without ``moves`` there is at least one, and the first is
            the move that the bot would play. Winning the game comes before points, so near the
            target a hint can come before one with a higher estimate.
        """
        ...


def positive(value: object, name: str) -> int:
    """Check that an argument is a whole number of at least 1."""
    return whole_number(value, name, 1, error=CassinoError)


def checked_moves(position: GameState | PlayerView, moves: Iterable[Move]) -> list[Move]:
    """The moves that a caller wants rated, checked to be legal, without duplicates."""
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise wrong_type("moves", "a list of moves", moves)
    listed = list(islice(moves, MAX_RATED + 1))
    if len(listed) > MAX_RATED:
        raise CassinoError(f"At most {MAX_RATED} moves can be rated at once. Give fewer.")
    for move in listed:
        check_move(position, move)
    return list(dict.fromkeys(listed))


def check_turn(view: object, rng: object) -> None:
    """Check the arguments of a call to a bot, and that it is the bot's turn."""
    if not isinstance(view, PlayerView):
        raise wrong_type("view", "a PlayerView, from player_view(state, seat)", view)
    if not isinstance(rng, random.Random):
        raise wrong_type("rng", "a random.Random", rng)
    if view.deal_over or view.seat != view.to_move:
        refuse_any_move(view)


def check_points(rules: Rules, scores: Iterable[int] = ()) -> None:
    """Refuse numbers that are too large to judge or to average with."""
    if name := _too_large(rules) or ("a score" if max(scores, default=0) > _MAX_POINTS else None):
        raise CassinoError(f"The bots cannot count past 10**100 points, and {name} is more.")


@lru_cache(maxsize=32)
def _too_large(rules: Rules) -> str | None:
    """The name of a number in the rules that is over the limit, if there is one."""
    bonus = max((bonus.points for bonus in rules.scoring.bonuses), default=0)
    named = {**changed_fields(rules.scoring), "a bonus": bonus, "target": rules.target}
    return next((name for name, n in named.items() if type(n) is int and n > _MAX_POINTS), None)


def refuse_any_move(position: GameState | PlayerView) -> None:
    """Raise the engine's own error for a deal that is over, or for another seat's turn."""
    check_move(position, Trail(DECK[0]))
