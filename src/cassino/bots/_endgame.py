"""Solving the last round of a game for two, by alpha-beta search of every legal move."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from operator import itemgetter
from typing import TypeAlias

from cassino import Capture, GameState, Move, apply

from ._bot import Hint
from ._candidates import all_moves

# Whether the game is won (1), lost (-1) or goes on (0); and then the lead in this deal's points.
Outcome: TypeAlias = tuple[float, float]

_WORST: Outcome = (-inf, -inf)
_BEST: Outcome = (inf, inf)
_MOST_MOVES = 400  # in one position
_MOST_WORK = 300_000  # see `_Search.moves`; an ordinary last round needs under half of it


class _TooBigError(Exception):
    pass


def solve(
    state: GameState,
    favourites: list[Move],
    count: int,
    likely_reply: Callable[[GameState], Move],
) -> list[Hint] | None:
    """The best few moves with the lead that each ensures, or None if the search is too big.

    Among equals, the first is the one whose likely reply is the worst mistake, and then the
    earliest of the favourites.
    """
    search = _Search(state.to_move)
    best: list[tuple[Outcome, Move]] = []
    try:
        for move in dict.fromkeys([*favourites, *search.moves(state)]):
            to_beat = best[-1][0] if len(best) == count else _WORST
            outcome = search.outcome(apply(state, move), to_beat, _BEST)
            if outcome > to_beat:
                best = sorted([*best, (outcome, move)], key=itemgetter(0), reverse=True)[:count]
    except _TooBigError:
        return None

    def hope(entry: tuple[Outcome, Move]) -> Outcome:
        after = apply(state, entry[1])
        if after.deal_over:
            return entry[0]
        return search.outcome(apply(after, likely_reply(after)), entry[0], _BEST)

    equals = sum(outcome == best[0][0] for outcome, _ in best)
    if equals > 1:
        with suppress(_TooBigError):
            best[:equals] = sorted(best[:equals], key=hope, reverse=True)
    return [Hint(move, lead) for (_, lead), move in best]


class _Search:
    def __init__(self, seat: int) -> None:
        self._seat = seat
        self._work = 0

    def moves(self, state: GameState) -> list[Move]:
        """Every legal move, the big captures first, since they cut the search soonest."""
        moves = all_moves(state, _MOST_MOVES)
        if moves is None:
            raise _TooBigError
        # Listing costs more on a fuller table, even when it finds little.
        self._work += 4 + len(moves) + len(state.loose) ** 2 // 16
        if self._work > _MOST_WORK:
            raise _TooBigError
        return sorted(moves, key=lambda move: (not isinstance(move, Capture), -len(move.targets)))

    def outcome(self, state: GameState, floor: Outcome, ceiling: Outcome) -> Outcome:
        """The outcome of best play, or the bound that it does not get past."""
        if state.deal_over:
            cards = state.deals[-1].scorecards
            won = 0 if state.winner is None else 1 if state.winner == self._seat else -1
            return won, cards[self._seat].total - cards[1 - self._seat].total
        is_ours = state.to_move == self._seat
        for move in self.moves(state):
            self._work += 4
            outcome = self.outcome(apply(state, move), floor, ceiling)
            if is_ours:
                floor = max(floor, outcome)
            else:
                ceiling = min(ceiling, outcome)
            if floor >= ceiling:
                break
        return floor if is_ours else ceiling
