"""Solving the end of a deal between two sides, by alpha-beta search of every legal move."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from math import exp, inf, log
from typing import NamedTuple

import attrs

from cassino import Capture, CassinoError, GameState, Move, PlayerView, apply, legal_moves
from cassino._common import wrong_type

from ._card_worth import direction, game_result, lead
from ._interface import Hint, checked_moves, refuse_any_move

_MAX_MOVES = 1000  # in one position
_MAX_WORK = 5_000_000  # see `Solver.spend`
_SHARE_OF_A_MOVE = 1 / 6  # the work of solving one move, beside that of solving them all
_MAX_WORK_ON_TRAPS = 20_000  # an ordinary last round needs a small part of it
_PLAYOUTS, _MAX_COUNTED = 8, 100  # to size a search: random lines, and the moves counted at a ply
# Alpha-beta looks at about the square root of all lines of play. With this factor, that mostly
# tells the work of solving an ending of 8 to 14 plays to within three times, whatever the rules.
_WORK_FOR_A_LINE = 100
_HOPELESS_DIVISOR = 200  # a search that is too big to finish gets its work divided by this


class TooBigError(CassinoError):
    """The search would take too long."""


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
    :param moves: The legal moves to rate. By default, every legal move.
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
    asked = None if moves is None else checked_moves(state, moves)
    share = 1 if asked is None else min(1, len(asked) * _SHARE_OF_A_MOVE)
    solver = Solver(state, work_to_allow(state, _MAX_WORK, share))
    hints = by_outcome(map(solver.hint, solver.moves(state) if asked is None else asked))
    is_known = not state.made_up
    return tuple(attrs.evolve(hint, exact=is_known) for hint in hints)


def by_outcome(solved: Iterable[Hint]) -> list[Hint]:
    """Solved hints, best first. Winning the game comes before points."""
    return sorted(solved, key=lambda hint: (hint.outcome, hint.estimate), reverse=True)


def nothing_is_hidden(view: PlayerView) -> bool:
    """Whether there are two sides, and every unseen card must be in one and the same hand."""
    others = [size for seat, size in enumerate(view.hand_sizes) if seat != view.seat]
    is_one_hand = len(view.unseen) == sum(others) == max(others)
    return view.rules.side_count == 2 and is_one_hand and not view.stock_size


@attrs.define
class _Entry:
    """An entry of the transposition table: the bounds that are proved for a state."""

    lower: Outcome = WORST
    upper: Outcome = BEST
    move: Move | None = None  # the best that is known for the seat to move


class Solver:
    """Alpha-beta search with a transposition table, for the side that is to move at its start."""

    def __init__(self, state: GameState, max_work: int) -> None:
        self._start = state
        self._transpositions: defaultdict[GameState, _Entry] = defaultdict(_Entry)
        self._side = state.rules.side_of(state.to_move)
        self._direction = direction(state.rules)
        self._work_left = max_work

    def spend(self, work: int) -> None:
        """Count work against the limit: about 1 for a move listed, and 4 for a move tried."""
        self._work_left -= work
        if self._work_left < 0:
            raise TooBigError("The search is too big: the table or the hands are too full.")

    def moves(self, state: GameState) -> list[Move]:
        """Every legal move, the big captures first, since they cut the search soonest."""
        moves = legal_moves(state).up_to(_MAX_MOVES)
        if moves is None:
            raise TooBigError(f"The search is too big: a position has over {_MAX_MOVES} moves.")
        # Listing costs more on a fuller table, even when it finds little.
        self.spend(4 + len(moves) + (len(state.loose) + len(state.builds)) ** 2 // 16)
        return sorted(moves, key=lambda move: (not isinstance(move, Capture), -len(move.targets)))

    def is_our_turn(self, state: GameState) -> bool:
        return state.to_move % 2 == self._side

    def hint(self, move: Move) -> Hint:
        """The exact hint for a first move. It costs no work once the move's outcome is found."""
        state, line = apply(self._start, move), [move]
        game, ahead = self.outcome(state)
        while not state.deal_over and (reply := self._transpositions[state].move) is not None:
            line.append(reply)
            state = apply(state, reply)
        return Hint(move, ahead, exact=True, outcome=int(game), line=line)

    def outcome(self, state: GameState, alpha: Outcome = WORST, beta: Outcome = BEST) -> Outcome:
        """The outcome of best play. One that is not between `alpha` and `beta` is only a bound."""
        if state.deal_over:
            return self._result(state)
        entry = self._transpositions[state]
        if entry.lower >= beta or entry.lower == entry.upper:
            return entry.lower
        if entry.upper <= alpha:
            return entry.upper
        is_ours = self.is_our_turn(state)
        outcome, move = self._search(state, entry.move, alpha, beta)
        if outcome > max(alpha, entry.lower):
            entry.lower, entry.move = outcome, move if is_ours else entry.move
        if outcome < min(beta, entry.upper):
            entry.upper, entry.move = outcome, entry.move if is_ours else move
        return outcome

    def _search(
        self, state: GameState, favourite: Move | None, alpha: Outcome, beta: Outcome
    ) -> tuple[Outcome, Move | None]:
        """The best outcome and move at one node, trying `favourite` first."""
        moves = self.moves(state)
        if favourite is not None:
            moves.remove(favourite)
            moves.insert(0, favourite)
        is_ours = self.is_our_turn(state)
        best, choice = WORST if is_ours else BEST, None
        for move in moves:
            self.spend(4)
            outcome = self.outcome(apply(state, move), alpha, beta)
            if is_ours and outcome > best:
                best, choice, alpha = outcome, move, max(alpha, outcome)
            elif not is_ours and outcome < best:
                best, choice, beta = outcome, move, min(beta, outcome)
            if alpha >= beta:
                break
        return best, choice

    def _result(self, end: GameState) -> Outcome:
        totals = [scorecard.total for scorecard in end.deals[-1].scorecards]
        return Outcome(game_result(end, self._side), self._direction * lead(totals, self._side))


def _likely_work(state: GameState) -> float:
    """Estimate the work of solving every move, from the branching along a few random lines."""
    rng, choices = random.Random(0), 1
    for _ in range(_PLAYOUTS):
        now = state
        while not now.deal_over:
            if (moves := legal_moves(now).up_to(_MAX_MOVES)) is None:
                return inf
            choices *= min(len(moves), _MAX_COUNTED)
            now = apply(now, rng.choice(moves))
    return _WORK_FOR_A_LINE * exp(log(choices) / _PLAYOUTS / 2)


def work_to_allow(state: GameState, max_work: int, share: float) -> int:
    """The limit for a search that takes `share` of the work of solving every move.

    It is `max_work` if that may be enough. Otherwise it is a little, which is soon spent, but
    still finds a win that ends the deal early.
    """
    is_hopeless = share * _likely_work(state) > max_work
    return max_work // _HOPELESS_DIVISOR if is_hopeless else max_work


class EndgamePlayer:
    """Best play when nothing is hidden. Of equal moves, it picks one that sets a trap.

    :param state: The position.
    :param likely_reply: What the other side would play.
    :param max_work: When to give up, with a `TooBigError`. See `Solver.spend`.
    """

    def __init__(
        self,
        state: GameState,
        likely_reply: Callable[[GameState], Move],
        *,
        max_work: int,
    ) -> None:
        self._state, self._likely_reply = state, likely_reply
        self._solver = Solver(state, max_work)

    def rate(self, moves: list[Move]) -> list[Hint]:
        """A hint for each of the moves, best first."""
        return by_outcome(map(self._solver.hint, moves))

    def best(self, favourites: list[Move]) -> Hint:
        """The hint for the best of all moves. Ties go to the earlier of the favourites."""
        moves = list(dict.fromkeys(favourites + self._solver.moves(self._state)))
        outcome, safest = _safest(self._solver, self._state, moves)
        choice = safest[0]
        if len(safest) > 1:
            solver, highest = Solver(self._state, _MAX_WORK_ON_TRAPS), outcome
            with suppress(TooBigError):
                for move in safest:
                    likely = self._against_likely_replies(solver, apply(self._state, move))
                    if likely > highest:
                        choice, highest = move, likely
        return self._solver.hint(choice)

    def others(self, best: Move, favourites: list[Move]) -> Iterator[Hint]:
        """Hints for as many of the other moves as the work allows, best first."""
        hints = []
        with suppress(TooBigError):
            for move in dict.fromkeys(favourites + self._solver.moves(self._state)):
                if move != best:
                    hints.append(self._solver.hint(move))
        yield from by_outcome(hints)

    def _against_likely_replies(self, solver: Solver, state: GameState) -> Outcome:
        """The outcome if they make the likely replies, and we give up nothing to tempt them."""
        if state.deal_over:
            return solver.outcome(state)
        moves = solver.moves(state)
        if len(moves) > 1 and solver.is_our_turn(state):
            _, moves = _safest(solver, state, moves)
        elif len(moves) > 1:
            solver.spend(100 + 4 * (len(state.loose) + len(state.builds)) ** 2)
            moves = [self._likely_reply(state)]
        return max(self._against_likely_replies(solver, apply(state, move)) for move in moves)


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
