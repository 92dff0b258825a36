"""What the library's four bots have in common."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import islice

from cassino import Move, PlayerView
from cassino._common import Immutable

from .._arguments import MOST_RATED, check_points, check_turn, legal_in, positive
from .._bot import Hint
from .candidates import moves_that_go_out


class RankingBot(Immutable, ABC):
    """A bot that ranks moves, and plays the first."""

    __slots__ = ()

    @abstractmethod
    def _rank(
        self, view: PlayerView, rng: random.Random, moves: list[Move] | None
    ) -> Iterable[Hint]:
        """Each of the moves, or else those that are worth a thought, best first."""

    def _ranking(
        self, view: PlayerView, rng: random.Random, moves: list[Move] | None
    ) -> Iterator[Hint]:
        """The same, but a move that wins on the spot comes before all judgement."""
        winners = moves_that_go_out(view, rng, moves)
        if winners:
            yield from self._rank(view, rng, winners)
        if winners != moves:
            yield from (hint for hint in self._rank(view, rng, moves) if hint.move not in winners)

    def __call__(self, view: PlayerView, rng: random.Random, /) -> Move:
        """Choose a move. The same view and the same state of ``rng`` give the same move.

        :param view: The view of the seat to move.
        :param rng: The source of chance.
        :returns: A legal move.
        :raises ~cassino.IllegalMoveError: If the deal is over, or it is another seat's turn.
        :raises ~cassino.CassinoError: If points, the target or a score are over 10**100.
        :raises TypeError: If ``view`` is a whole state, which a bot must not see.
        """
        check_turn(view, rng)
        check_points(view.rules, (*view.scores, *view.carried))
        return next(self._ranking(view, rng, None)).move

    def hints(
        self,
        view: PlayerView,
        rng: random.Random,
        /,
        *,
        count: int = 3,
        moves: Iterable[Move] | None = None,
    ) -> tuple[Hint, ...]:
        """Give the bot's best few moves, or the given ones, with its estimate for each.

        :param view: The view of the seat to move.
        :param rng: The source of chance.
        :param count: The most hints to give. There are fewer if the bot considers fewer moves.
        :param moves: Up to 1,000 legal moves. Each gets one hint, and ``count`` is ignored.
        :returns: The hints, best first. Without ``moves`` there is at least one, and the first
            is the move that the bot would play. Winning the game comes before points, so near the
            target a hint can come before one with a higher estimate.
        :raises ~cassino.IllegalMoveError: If the deal is over, it is another seat's turn, or one
            of ``moves`` is not legal.
        :raises ~cassino.CassinoError: If ``count`` is less than 1, if there are too many moves, or
            if points, the target or a score are over 10**100.
        :raises TypeError: If ``view`` is a whole state, which a bot must not see.
        """
        check_turn(view, rng)
        check_points(view.rules, (*view.scores, *view.carried))
        if moves is None:
            count = positive(count, "count")
            return tuple(islice(self._ranking(view, rng, None), min(count, MOST_RATED)))
        return tuple(self._ranking(view, rng, legal_in(view, moves)))


def best_first(hints: list[Hint]) -> list[Hint]:
    return sorted(hints, key=lambda hint: -hint.estimate)
