"""Solving the end of a deal between two sides, by alpha-beta search of every legal move."""

from collections import defaultdict
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

import attrs

from cassino import Capture, CassinoError, GameState, Move, PlayerView, apply
from cassino._common import wrong_type

from .._arguments import legal_in, refuse_any_move
from .._bot import Hint
from .._points import direction
from .sizing import TooBigError, first_moves, work_to_allow

_MOST_MOVES = 1000  # in one position
_MOST_WORK = 5_000_000  # see `Solver.moves`
_SHARE_OF_A_MOVE = 1 / 6  # in the work of solving them all


class Outcome(NamedTuple):
    """What best play by both sides leads to, for one of them. More is better."""

    game: float  # 1 if the game is then won, -1 if it is lost, 0 if another deal follows
    lead: float  # in this deal's points


WORST, BEST = Outcome(-inf, -inf), Outcome(inf, inf)


def solve(state: GameState, *, moves: Iterable[Move] | None = None) -> tuple[Hint, ...]:
    """Rate moves exactly, with every card known and best play by both sides.

    Best play wins the game if it can, or else does not lose it, and only then goes for points.
    So near the target a move can rank above one with a higher estimate.

    :param state: A state with two sides and an empty stock. Partners count as one side.
    :param moves: Up to 1,000 legal moves to rate. By default, every legal move.
    :returns: A hint for each move, best first. Its estimate is the lead of the mover's
        side in this deal's points, negated where the lowest score wins. It has the
        :attr:`~Hint.outcome` of the game, and the :attr:`~Hint.line` of play that leads there.
        If a hand has a :attr:`~cassino.GameState.made_up` card, all this holds only for the cards
        as they lie, and the hints are not :attr:`~Hint.exact`.
    :raises ~cassino.IllegalMoveError: If the deal is over, or one of ``moves`` is not legal.
    :raises ~cassino.CassinoError: If there are more than two sides or cards in the stock, or if
        the search is too big: over 1,000 moves in a position, or about half a million positions.
        That is about 13 plays for two, or 16 for partners, and takes up to 300 MB. The size is
        estimated first, so most searches that are too big are refused at once.
    :raises TypeError: If ``state`` is only a view.

    >>> for hint in solve(position(["KH 5H", "5S 9C"], "KS 5D AC")):
    ...     print(f"{hint.move}: {hint.estimate:+}")
    5H x 5D: +5
    KH x KS: -4
    5H: -4
    KH: -5
    """
    if not isinstance(state, GameState):
        raise wrong_type("state", "a GameState, with every card known", state)
    if state.deal_over:
        refuse_any_move(state)
    if state.rules.side_count != 2:
        raise CassinoError(f"Solving needs two sides, not {state.rules.side_count}.")
    if state.stock:
        raise CassinoError(f"Solving needs an empty stock, not one of {len(state.stock)} cards.")
    asked = None if moves is None else legal_in(state, moves)
    share = 1 if asked is None else min(1, len(asked) * _SHARE_OF_A_MOVE)
    solver = Solver(state, work_to_allow(state, _MOST_WORK, share))
    hints = by_outcome(map(solver.hint, solver.moves(state) if asked is None else asked))
    is_known = not state.made_up
    return tuple(attrs.evolve(hint, exact=is_known) for hint in hints)


def by_outcome(solved: Iterable[Hint]) -> list[Hint]:
    """Best first: the game comes before the points."""
    return sorted(solved, key=lambda hint: (hint.outcome, hint.estimate), reverse=True)


def nothing_is_hidden(view: PlayerView) -> bool:
    """Whether there are two sides, and every unseen card must be in one and the same hand."""
    others = [size for seat, size in enumerate(view.hand_sizes) if seat != view.seat]
    is_one_hand = len(view.unseen) == sum(others) == max(others)
    return view.rules.side_count == 2 and is_one_hand and not view.stock_size


@attrs.define
class _Known:
    """What is proved of a position, which other orders of play may reach again."""

    least: Outcome = WORST
    most: Outcome = BEST
    move: Move | None = None  # the one that assures its mover's own bound


class Solver:
    """One search, for the side that is to move at its start."""

    def __init__(self, state: GameState, most_work: int) -> None:
        self._start = state
        self._known: defaultdict[GameState, _Known] = defaultdict(_Known)
        self._side = state.rules.side_of(state.to_move)
        self._direction = direction(state.rules)
        self._work_left = most_work

    def spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise TooBigError("The search is too big: the table or the hands are too full.")

    def moves(self, state: GameState) -> list[Move]:
        """Every legal move, the big captures first, since they cut the search soonest."""
        moves = first_moves(state, _MOST_MOVES + 1)
        # Listing costs more on a fuller table, even when it finds little.
        self.spend(4 + len(moves) + (len(state.loose) + len(state.builds)) ** 2 // 16)
        if len(moves) > _MOST_MOVES:
            raise TooBigError(f"The search is too big: a position has over {_MOST_MOVES} moves.")
        return sorted(moves, key=lambda move: (not isinstance(move, Capture), -len(move.targets)))

    def is_our_turn(self, state: GameState) -> bool:
        return state.to_move % 2 == self._side

    def hint(self, move: Move) -> Hint:
        """The exact hint for a first move. It costs no work once the move's outcome is found."""
        state, line = apply(self._start, move), [move]
        game, lead = self.outcome(state)
        while not state.deal_over and (reply := self._known[state].move) is not None:
            line.append(reply)
            state = apply(state, reply)
        return Hint(move, lead, exact=True, outcome=int(game), line=line)

    def outcome(self, state: GameState, floor: Outcome = WORST, ceiling: Outcome = BEST) -> Outcome:
        """The outcome of best play. One that is not between the two limits is only a bound."""
        if state.deal_over:
            return self._result(state)
        known = self._known[state]
        if known.least >= ceiling or known.least == known.most:
            return known.least
        if known.most <= floor:
            return known.most
        is_ours = self.is_our_turn(state)
        outcome, move = self._search(state, known.move, floor, ceiling)
        if outcome > max(floor, known.least):
            known.least, known.move = outcome, move if is_ours else known.move
        if outcome < min(ceiling, known.most):
            known.most, known.move = outcome, known.move if is_ours else move
        return outcome

    def _search(
        self, state: GameState, favourite: Move | None, floor: Outcome, ceiling: Outcome
    ) -> tuple[Outcome, Move | None]:
        moves = self.moves(state)
        if favourite is not None:
            moves.remove(favourite)
            moves.insert(0, favourite)
        is_ours = self.is_our_turn(state)
        best, choice = WORST if is_ours else BEST, None
        for move in moves:
            self.spend(4)
            outcome = self.outcome(apply(state, move), floor, ceiling)
            if is_ours and outcome > best:
                best, choice, floor = outcome, move, max(floor, outcome)
            elif not is_ours and outcome < best:
                best, choice, ceiling = outcome, move, min(ceiling, outcome)
            if floor >= ceiling:
                break
        return best, choice

    def _result(self, end: GameState) -> Outcome:
        cards = end.deals[-1].scorecards
        won = 0 if end.winner is None else 1 if end.winner == self._side else -1
        lead = cards[self._side].total - cards[1 - self._side].total
        return Outcome(won, self._direction * lead)
