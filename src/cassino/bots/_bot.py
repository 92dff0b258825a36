"""What a bot is, and what advice from one looks like."""

import math
import random
from collections.abc import Iterable
from numbers import Real
from typing import Protocol, final, runtime_checkable

import attrs

from cassino import CassinoError, Move, PlayerView
from cassino._common import Immutable, wrong_type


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


@final
@attrs.frozen(match_args=False)
class Hint(Immutable):
    """A move, and what a bot thinks of it.

    :raises TypeError: If an argument has the wrong type.
    :raises ~cassino.CassinoError: If the estimate is not a number (NaN).

    >>> Hint(Trail("7H"), -0.5)
    Hint(move=Trail('7H'), estimate=-0.5, exact=False)
    """

    move: Move
    """A legal move."""
    estimate: float
    """How good the bot finds it, in the unit that the bot's class gives. More is better."""
    exact: bool = attrs.field(default=False, kw_only=True)
    """Whether the estimate is proved: it is the lead in this deal that best play by all gives."""

    def __attrs_post_init__(self) -> None:
        for name, kind, expected in _HINT_FIELDS:
            if not isinstance(getattr(self, name), kind):
                raise wrong_type(name, expected, getattr(self, name))
        if isinstance(self.estimate, float) and math.isnan(self.estimate):
            raise CassinoError("estimate must be a number, not NaN")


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
        :param moves: Legal moves, each of which gets a hint.
        :returns: The hints, best first.
        """
        ...
