"""What a bot is, and what the library's own bots have in common."""

import random
from abc import ABC, abstractmethod
from typing import Protocol, final

import attrs

from cassino import DECK, Move, PlayerView, Trail, check_move, legal_moves

from ._arguments import positive, wrong_type
from ._value import Value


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
class Hint(Value):
    """A move, and what a bot thinks of it."""

    move: Move
    """A legal move."""
    estimate: float
    """How good the bot finds it, in the unit that the bot's class gives. More is better."""


class Adviser(Value, ABC):
    """A bot that ranks moves, and plays the first."""

    __slots__ = ()

    @abstractmethod
    def _rank(self, view: PlayerView, rng: random.Random) -> list[Hint]:
        """The moves that are worth a thought, best first."""

    def __call__(self, view: PlayerView, rng: random.Random, /) -> Move:
        """Choose a move. The same view and the same state of ``rng`` give the same move.

        :param view: The view of the seat to move.
        :param rng: The source of chance.
        :returns: A legal move.
        :raises ~cassino.IllegalMoveError: If the deal is over, or it is another seat's turn.
        :raises TypeError: If ``view`` is a whole state, which a bot must not see.
        """
        _check_turn(view, rng)
        return self._rank(view, rng)[0].move

    def hints(self, view: PlayerView, rng: random.Random, /, *, count: int = 3) -> tuple[Hint, ...]:
        """Give the bot's best few moves, with its estimate for each.

        :param view: The view of the seat to move.
        :param rng: The source of chance.
        :param count: The most hints to give. There are fewer if the bot considers fewer moves.
        :returns: At least one hint, best first. The first is the move that the bot would play.
        :raises ~cassino.IllegalMoveError: If the deal is over, or it is another seat's turn.
        :raises ~cassino.CassinoError: If ``count`` is less than 1.
        :raises TypeError: If ``view`` is a whole state, which a bot must not see.
        """
        count = positive(count, "count")
        _check_turn(view, rng)
        return tuple(self._rank(view, rng)[:count])


def random_move(view: PlayerView, rng: random.Random, /) -> Move:
    """Choose among all legal moves with equal chance. This is the bot that any other should beat.

    :param view: The view of the seat to move.
    :param rng: The source of chance.
    :returns: A legal move.
    :raises ~cassino.IllegalMoveError: If the deal is over, or it is another seat's turn.
    :raises TypeError: If ``view`` is a whole state, which a bot must not see.
    """
    _check_turn(view, rng)
    return rng.choice(legal_moves(view))


def best_first(hints: list[Hint]) -> list[Hint]:
    return sorted(hints, key=lambda hint: -hint.estimate)


def _check_turn(view: object, rng: object) -> None:
    if not isinstance(view, PlayerView):
        raise wrong_type("view", "a PlayerView, from player_view(state, seat)", view)
    if not isinstance(rng, random.Random):
        raise wrong_type("rng", "a random.Random", rng)
    if view.deal_over or view.seat != view.to_move:
        check_move(view, Trail(DECK[0]))  # any move is refused now, with the right reason
