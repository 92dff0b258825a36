"""Choosing among solved moves."""

from collections.abc import Callable
from contextlib import suppress
from operator import itemgetter

from cassino import GameState, Move, apply

from .._analysis.solving import WORST, Outcome, Solver, TooBigError
from .._bot import Hint

_MOST_WORK = 200_000  # an ordinary last round needs well under half of it
_MOST_SOLVED = 5  # moves that get an estimate, unless they are given


def solved_hints(
    state: GameState,
    favourites: list[Move],
    likely_reply: Callable[[GameState], Move],
    *,
    only_those: bool,
) -> list[Hint] | None:
    """The best few moves, or else all the favourites; None if the search is too big.

    Among equals, the first is the one whose likely reply is the worst mistake, and then the
    earliest of the favourites.
    """
    solver = Solver(state, _MOST_WORK)
    count = len(favourites) if only_those else _MOST_SOLVED
    best: list[tuple[Outcome, Move]] = []
    try:
        for move in favourites if only_those else dict.fromkeys(favourites + solver.moves(state)):
            to_beat = best[-1][0] if len(best) == count else WORST
            outcome = solver.outcome(apply(state, move), to_beat)
            if outcome > to_beat:
                best = sorted([*best, (outcome, move)], key=itemgetter(0), reverse=True)[:count]
    except TooBigError:
        return None

    def hope(entry: tuple[Outcome, Move]) -> Outcome:
        after = apply(state, entry[1])
        if after.deal_over:
            return entry[0]
        return solver.outcome(apply(after, likely_reply(after)), entry[0])

    equals = sum(outcome == best[0][0] for outcome, _ in best)
    if equals > 1:
        with suppress(TooBigError):
            best[:equals] = sorted(best[:equals], key=hope, reverse=True)
    return [Hint(move, outcome.lead, exact=True) for outcome, move in best]
