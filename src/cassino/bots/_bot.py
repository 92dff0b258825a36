"""What a bot is, and what advice from one looks like."""

import math
import random
from collections.abc import Iterable
from numbers import Real
from typing import Protocol, runtime_checkable

import attrs
from typing_extensions import final

from cassino import CassinoError, Move, PlayerView
from cassino._common import Immutable, whole_number, wrong_type


class Bot(Protocol):
    """Any callable that is given a view and a source of chance, and returns a move.

    A plain function will do. So that games can be repeated, it should keep no state between
    calls, and take all its chance from ``rng``.
    """

    def __call__(self, view: PlayerView, rng: random.Random, /) -> Move:
        """Choose a move.

        :param view: What the seat to move can know.
        :param rng: The source of chance.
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
    """How good the bot finds it, in the unit that the bot's class gives. More is better."""
    exact: bool = attrs.field(default=False, kw_only=True)
    """Whether the estimate is proved: it is the lead in this deal that best play by all gives."""
    outcome: int | None = attrs.field(default=None, kw_only=True, eq=False)
    """For a solved move, what best play comes to in this deal: 1 if the mover's side wins the game,
    -1 if it loses it, and 0 if the game goes on. Otherwise None. It is not compared."""
    line: tuple[Move, ...] = attrs.field(
        default=(), converter=_as_line, kw_only=True, eq=False, repr=False
    )
    """For a solved move, best play to the end of the deal, starting with that move. It leads to the
    estimate and the outcome. Otherwise empty. It is not compared."""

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
    """A bot that can also say what it thinks of moves. The library's four bots are advisers."""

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
        :param rng: The source of chance.
        :param count: The most hints to give. It is ignored if ``moves`` is given.
        :param moves: Legal moves, each of which gets a hint. An adviser that plays by a house rule
            may leave out a move that the rule bans, and a review then never recommends it.
        :returns: The hints, best first.
        """
        ...
