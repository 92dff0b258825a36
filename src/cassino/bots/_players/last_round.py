"""Choosing among solved moves."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from cassino import GameState, Move, apply

from .._analysis.sizing import TooBigError
from .._analysis.solving import WORST, Outcome, Solver, by_outcome
from .._bot import Hint

# See `Solver.moves`. An ordinary last round needs a small part of it.
_MOST_WORK_ON_HOPE = 20_000


class LastRound:
    """Best play when nothing is hidden, and of equally good moves the one that sets most traps.

    :param state: The position.
    :param likely_reply: What the other side would play.
    :param most_work: When to give up. See `Solver.moves`.
    """

    def __init__(
        self,
        state: GameState,
        likely_reply: Callable[[GameState], Move],
        *,
        most_work: int,
    ) -> None:
        self._state, self._likely_reply = state, likely_reply
        self._solver = Solver(state, most_work)

    def rate(self, moves: list[Move]) -> list[Hint]:
        """Each of the moves, best first. It raises `TooBigError` if the search is."""
        return by_outcome(map(self._solver.hint, moves))

    def best(self, favourites: list[Move]) -> Hint:
        """The best of all moves; of equals, an early favourite. It may raise `TooBigError`."""
        moves = list(dict.fromkeys(favourites + self._solver.moves(self._state)))
        outcome, safest = _safest(self._solver, self._state, moves)
        choice = safest[0]
        if len(safest) > 1:
            solver, highest = Solver(self._state, _MOST_WORK_ON_HOPE), outcome
            with suppress(TooBigError):
                for move in safest:
                    if (hope := self._hope(solver, apply(self._state, move))) > highest:
                        choice, highest = move, hope
        return self._solver.hint(choice)

    def others(self, best: Move, favourites: list[Move]) -> Iterator[Hint]:
        """As many of the other moves as there is time to solve, best first."""
        hints = []
        with suppress(TooBigError):
            for move in dict.fromkeys(favourites + self._solver.moves(self._state)):
                if move != best:
                    hints.append(self._solver.hint(move))
        yield from by_outcome(hints)

    def _hope(self, solver: Solver, state: GameState) -> Outcome:
        """The outcome if they make the likely replies, and we give up nothing to tempt them."""
        if state.deal_over:
            return solver.outcome(state)
        moves = solver.moves(state)
        if len(moves) > 1 and solver.is_our_turn(state):
            _, moves = _safest(solver, state, moves)
        elif len(moves) > 1:
            solver.spend(100 + 4 * (len(state.loose) + len(state.builds)) ** 2)
            moves = [self._likely_reply(state)]
        return max(self._hope(solver, apply(state, move)) for move in moves)


def _safest(solver: Solver, state: GameState, moves: list[Move]) -> tuple[Outcome, list[Move]]:
    """The best outcome that can be forced, and each move that forces it."""
    best, safest = WORST, []
    for move in moves:
        just_below = Outcome(best.game, best.lead - 0.5)
        outcome = solver.outcome(apply(state, move), just_below)
        if outcome > best:
            best, safest = outcome, [move]
        elif outcome == best:
            safest.append(move)
    return best, safest
