"""The move generator. It lists the moves of an ordinary table, and counts a crowded one's."""

from __future__ import annotations

import operator
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple, SupportsIndex, overload

from .._common import Memo
from .._model.board import Board, MovegenTables
from .._model.builds import on_table
from .._model.cards import Card, Mask
from .._model.errors import CassinoError, TooManyMovesError
from .._model.moves import KINDS, Build, Move
from .._model.rules import Rules
from .._model.values import ValueSet
from .._rules import building, capturing, faces, must_capture, stealing, table, trailing
from .._rules.table import MovePattern
from .._sums.counting_queries import CountBox, CountedSolutions
from .._sums.listing import Subsets, all_solutions, find_subsets, solution_at
from .._sums.partitions import UP_TO
from .check import checked
from .movelist import LegalMoves
from .state import Position
from .typed_moves import read_own
from .views import PlayerView


class MoveFilter(NamedTuple):
    """Which moves a caller asks for. `including` and `excluding` hold whole builds only."""

    card: Card | None = None
    kind: type[Move] | None = None
    value: int | None = None
    including: Mask = 0
    excluding: Mask = 0

    def matches(self, move: Move) -> bool:
        value = move.value if isinstance(move, Build) else 0
        return self._wants(move.card, type(move), value) and self.allows(move.targets.mask)

    def may_match(self, pattern: MovePattern) -> bool:
        return self._wants(pattern.card, pattern.kind, pattern.targets.value)

    def allows(self, targets: Mask) -> bool:
        return targets & self.including == self.including and not targets & self.excluding

    def _wants(self, card: Card, kind: type[Move], value: int) -> bool:
        return (
            (self.card is None or self.card is card)
            and (self.kind is None or self.kind is kind)
            and (self.value is None or (kind is Build and value == self.value))
        )


EVERYTHING = MoveFilter()


# With more moves than this it is quicker to count than to list. The two give different orders.
MAX_LISTED = 400
# The limit on counting steals, in the steps of `CountedSolutions.work`: some seconds.
MAX_WORK = 300_000_000


def find_moves(position: Position, wanted: MoveFilter) -> FoundMoves:
    """The legal moves of a position that pass the filter.

    The filter comes afterwards, so that it never changes the method, and with it the order.
    """
    if wanted == EVERYTHING:
        return all_moves(position)
    board = position._board
    return _unfiltered(board, position._hands[board.to_move])._filtered(position, wanted)


@lru_cache(maxsize=4)
def _unfiltered(board: Board, hand: Mask) -> FoundMoves:
    """All moves of a hand. Front ends and adapters ask many narrow questions about one position."""
    return all_moves(PlayerView(board, board.to_move, hand, 0))


def all_moves(position: Position) -> FoundMoves:
    """Every legal move of a position."""
    board = position._board
    hand = position._hands[board.to_move] if board.ending is None else 0
    loose, sums, totals = table.reachable_sums(board, hand)
    ready, patterns = _ask_chapters(board, hand, totals)

    runs, in_runs = [], 0
    for pattern in patterns:
        query = pattern.targets
        subsets = query.known.get(sums.ranks & UP_TO[query.value]) if query.known else None
        if subsets is None:
            subsets = find_subsets(query, loose, sums)
        if subsets is None or (in_runs := in_runs + subsets.bit_count()) > MAX_LISTED:
            return _Counted(position, EVERYTHING, ready, patterns)
        runs.append((pattern, subsets))
    found = _Listed()  # every ply comes here, and a constructor would be one call more
    found._position = position
    found._wanted = EVERYTHING
    found._ready = ready
    found._runs = runs
    found._size = len(ready) + in_runs
    return found


def _ask_chapters(
    board: Board, hand: Mask, totals: ValueSet
) -> tuple[list[Move], list[MovePattern]]:
    """The moves that need no sums, and patterns for the rest; both in rising order of the card.

    Most cards can only be trailed, so lookup tables say which chapters to ask about each. `totals`
    is what some of the table could add up to.
    """
    if (lookup := board.movegen_tables) is None:
        lookup = board.movegen_tables = _lookup_tables(board.rules)
    needed_in_hand = lookup.needed_in_hand[totals]
    trails, table = hand, board.loose
    # Only a build or `must_capture` can limit what a card does.
    if is_bound := board.builds or not lookup.is_free:
        trails, table = trailing.playable(board, hand), on_table(table, board.builds)

    ready: list[Move] = []
    patterns: list[MovePattern] = []
    cards, rest = lookup.cards, hand
    while rest:
        card, needed_totals, needed_on_table = cards[index := rest.bit_length() - 1]
        rest ^= card.mask
        if takers := hand & needed_in_hand[index]:
            patterns = building.patterns(board, hand, card, totals, takers) + patterns
        if totals & needed_totals:
            if is_bound:
                patterns = capturing.patterns(board, hand, card) + patterns
            else:
                patterns = capturing.of_loose_cards[card] + patterns
        if needed_on_table and table & needed_on_table:
            if card.worth:
                ready = capturing.clearing(board, card) + ready
            else:
                ready = faces.moves(board, hand, card) + ready
        if trails is hand or card.mask & trails:
            ready.insert(0, card.trail)
    if board.ordered_piles:
        patterns += stealing.patterns(board, patterns, totals)
    return ready, patterns


@lru_cache(maxsize=16)
def _lookup_tables(rules: Rules) -> MovegenTables:
    cards = rules._valuation.cards
    known: dict[Mask, Mask] = {}  # few of the masks differ, so each is kept once

    def needed_in_hand(totals: ValueSet) -> tuple[Mask, ...]:
        masks = building.needed_in_hand(rules, totals)
        return tuple(map(known.setdefault, masks, masks))

    needs = [(c, capturing.needed_totals(c), capturing.needed_on_table(rules, c)) for c in cards]
    return MovegenTables(needs, Memo(needed_in_hand), must_capture.leaves_free(rules))


class FoundMoves(LegalMoves[Move]):
    """The generator's result: first the moves that need no sums, and then each pattern's."""

    __slots__ = ("_position", "_ready", "_wanted")
    _position: Position
    _wanted: MoveFilter
    _ready: Sequence[Move]

    @abstractmethod
    def _filtered(self, position: Position, wanted: MoveFilter) -> FoundMoves:
        """Those of all the moves that pass a filter, as the answer about this position."""

    @abstractmethod
    def _touched(self) -> Mask:
        """Every card that is a target of some move."""

    @abstractmethod
    def _contenders(self, weigh: Callable[[Mask], float]) -> Iterable[Move]:
        """A short list of the moves that includes one whose targets weigh the most."""

    def _find(self, value: object) -> Move | None:
        if not isinstance(value, (str, *KINDS)):
            return None
        try:
            move = read_own(value, self._position)
            checked(self._position, move)
        except CassinoError:
            return None
        return move if self._wanted.matches(move) else None

    def _key(self) -> tuple[object, ...]:
        return self._position, self._wanted

    def __reduce__(self) -> tuple[object, ...]:
        return find_moves, (self._position, self._wanted)


class _Listed(FoundMoves):
    """The moves of an ordinary table, with each pattern's solutions as the bits of an int."""

    __slots__ = ("_runs", "_size")
    _runs: list[tuple[MovePattern, Subsets]]
    _size: int

    def _filtered(self, position: Position, wanted: MoveFilter) -> FoundMoves:
        ready = [move for move in self._ready if wanted.matches(move)]
        runs = [run for run in self._runs if wanted.may_match(run[0])]
        if wanted.including or wanted.excluding:
            for pattern, subsets in runs:
                solutions = all_solutions(pattern.targets, subsets, position._board.loose)
                ready += map(pattern.move, filter(wanted.allows, solutions))
            runs = []
        found = _Listed()
        found._position, found._wanted, found._ready, found._runs = position, wanted, ready, runs
        found._size = len(ready) + sum([subsets.bit_count() for _, subsets in runs])
        return found

    def __len__(self) -> int:
        return self._size

    _count = __len__

    def _has_more_than(self, count: int) -> bool:
        return self._size > count

    def _up_to(self, count: int) -> tuple[Move, ...] | None:
        return None if self._size > count else tuple(iter(self))

    def __bool__(self) -> bool:
        return self._size > 0

    @overload
    def __getitem__(self, index: SupportsIndex) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> LegalMoves[Move]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Move | LegalMoves[Move]:
        """The move at an index, with a fast path, as random play comes here for every ply."""
        if type(index) is int and index >= 0:
            if index < len(self._ready):
                return self._ready[index]
            if index < self._size:
                return self._move_at(index)
        return super().__getitem__(index)

    def __iter__(self) -> Iterator[Move]:
        if not self._runs:
            return iter(self._ready)
        moves, loose = [*self._ready], self._position._board.loose
        for pattern, subsets in self._runs:
            for targets in all_solutions(pattern.targets, subsets, loose):
                moves.append(pattern.move(targets))
        return iter(moves)

    def _move_at(self, place: int) -> Move:
        if (place := place - len(self._ready)) < 0:
            return self._ready[place]
        for pattern, subsets in self._runs:
            if place < (count := subsets.bit_count()):
                position = self._position
                targets = solution_at(pattern.targets, subsets, position._board.loose, place)
                position._last_offered = move = pattern.move(targets)
                return move
            place -= count
        raise IndexError

    def _place_of(self, move: Move) -> int:
        return operator.indexOf(self, move)

    def _touched(self) -> Mask:
        return _targets_of(self)

    def _contenders(self, weigh: Callable[[Mask], float]) -> Iterable[Move]:
        return self


class _Counted(FoundMoves):
    """The moves of a crowded table, which are counted and indexed without being listed."""

    __slots__ = ("_known_runs", "_known_size", "_patterns", "_work")

    def __init__(
        self,
        position: Position,
        wanted: MoveFilter,
        ready: Sequence[Move],
        patterns: Sequence[MovePattern],
    ) -> None:
        self._position, self._wanted = position, wanted
        self._ready = [move for move in ready if wanted.matches(move)]
        self._known_size: int | None = None
        self._patterns = patterns
        self._work: int | None = None
        self._known_runs: list[tuple[MovePattern, CountedSolutions]] | None = None

    def _filtered(self, position: Position, wanted: MoveFilter) -> FoundMoves:
        return _Counted(position, wanted, self._ready, self._patterns)

    @property
    def _runs(self) -> list[tuple[MovePattern, CountedSolutions]]:
        if self._known_runs is None:
            board, wanted, runs = self._position._board, self._wanted, []
            limits = board.loose, wanted.including, wanted.excluding
            boxes: dict[object, CountBox] = {}
            for pattern in filter(wanted.may_match, self._patterns):
                if (solutions := CountedSolutions(pattern.targets, *limits, boxes)).is_possible:
                    runs.append((pattern, solutions))
            self._known_runs = runs
        return self._known_runs

    def _affordable_runs(self) -> list[tuple[MovePattern, CountedSolutions]]:
        """Each pattern with its solutions. Raises if counting them would pass the limit."""
        if self._work is None:
            self._work = sum(solutions.work for _, solutions in self._runs)
        if self._work > MAX_WORK:
            raise TooManyMovesError(
                f"This table has too many ways to steal: counting them takes {self._work:,} steps, "
                f"and the limit is {MAX_WORK:,}. Any one move can still be checked and played."
            )
        return self._runs

    def _count(self) -> int:
        if self._known_size is None:
            self._known_size = len(self._ready) + sum(
                solutions.count() for _, solutions in self._affordable_runs()
            )
        return self._known_size

    def _has_more_than(self, count: int) -> bool:
        if self._known_size is None:
            return super()._has_more_than(count)
        return self._known_size > count

    def __iter__(self) -> Iterator[Move]:
        yield from self._ready
        for pattern, solutions in self._runs:
            if solutions.work:  # steals come last, so the first moves are had on any table
                self._affordable_runs()
            yield from map(pattern.move, solutions)

    def _move_at(self, place: int) -> Move:
        if place < len(self._ready):
            return self._ready[place]
        place -= len(self._ready)
        for pattern, solutions in self._affordable_runs():
            if place < solutions.count():
                return pattern.move(solutions.at(place))
            place -= solutions.count()
        raise IndexError

    def _place_of(self, move: Move) -> int:
        if move in self._ready:
            return self._ready.index(move)
        alike = MoveFilter(move.card, type(move), move.value if isinstance(move, Build) else None)
        before = len(self._ready)
        for pattern, solutions in self._affordable_runs():
            place = solutions.place_of(move.targets.mask) if alike.may_match(pattern) else None
            if place is not None:
                return before + place
            before += solutions.count()
        raise AssertionError("every legal move has a pattern")

    def _touched(self) -> Mask:
        touched = (solutions.touched() for _, solutions in self._affordable_runs())
        return reduce(operator.or_, touched, _targets_of(self._ready))

    def _contenders(self, weigh: Callable[[Mask], float]) -> Iterable[Move]:
        yield from self._ready
        for pattern, solutions in self._affordable_runs():
            if (targets := solutions.heaviest(weigh)) is not None:
                yield pattern.move(targets)


def _targets_of(moves: Iterable[Move]) -> Mask:
    return reduce(operator.or_, (move.targets.mask for move in moves), 0)
