"""The moves that a query finds in a position: listed on an ordinary table, or else counted."""

from __future__ import annotations

import operator
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from typing import SupportsIndex, overload

from ..._common import Memo
from ..._model.board import Board, Concerns
from ..._model.builds import on_table
from ..._model.cardset import Mask
from ..._model.errors import CassinoError, TooManyMovesError
from ..._model.moves import KINDS, Build, Move
from ..._model.rules import Rules
from ..._model.values import ValueSet
from ..._rules import building, capturing, faces, must_capture, stealing, table, trailing
from ..._rules.pattern import MovePattern
from ..._sums.counted_choice import CountedChoice
from ..._sums.counting_apart import CountBox
from ..._sums.listing import Picks, all_ways, find_picks, way_at
from ..states.base import Position
from .checker import checked
from .movelist import LegalMoves
from .query import EVERYTHING, Query
from .typed import read_own

MOST_LISTED = 400  # past this it is quicker to count. It settles the order of the moves, too.
MOST_WORK = 300_000_000  # see `CountedChoice.work`: some seconds, for steals on a crowded table


def find_moves(position: Position, query: Query) -> FoundMoves:
    board = position._board
    hand = position._hands[board.to_move] if board.ending is None else 0
    loose, sums, totals = table.survey(board, hand)
    ready, patterns = _ask_chapters(board, hand, totals)

    # The filter comes afterwards, so that it never changes the method, and with it the order.
    runs, in_runs = [], 0
    for pattern in patterns:
        choice = pattern.targets
        picks = sums.known_picks.get(choice)
        if picks is None:
            picks = find_picks(choice, loose, sums)
        if picks is None or (in_runs := in_runs + picks.bit_count()) > MOST_LISTED:
            return _Counted(position, query, ready, patterns)
        runs.append((pattern, picks))
    found = _Listed()
    found._position = position
    found._query = query
    found._ready = ready
    found._runs = runs
    found._size = len(ready) + in_runs
    if query is not EVERYTHING:
        found._filter()
    return found


def _ask_chapters(
    board: Board, hand: Mask, totals: ValueSet
) -> tuple[list[Move], list[MovePattern]]:
    """The moves that need no sums, and patterns for the rest; both in rising order of the card.

    Most cards can only be trailed, so each chapter says beforehand which cards concern it.
    `totals` is what some of the table could add up to.
    """
    if (concerns := board.concerns) is None:
        concerns = board.concerns = _concerns(board.rules)
    needed_in_hand = concerns.needed_in_hand[totals]
    trails, table = hand, board.loose
    if is_bound := board.builds or not concerns.is_free:
        trails, table = trailing.playable(board, hand), on_table(table, board.builds)

    ready: list[Move] = []
    patterns: list[MovePattern] = []
    cards, rest = concerns.cards, hand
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
def _concerns(rules: Rules) -> Concerns:
    cards = rules._valuation.cards
    known: dict[Mask, Mask] = {}  # few of the masks differ, so each is kept once

    def needed_in_hand(totals: ValueSet) -> tuple[Mask, ...]:
        masks = [building.needed_in_hand(rules, card, totals) for card in cards]
        return tuple(map(known.setdefault, masks, masks))

    needs = [(c, capturing.needed_totals(c), capturing.needed_on_table(rules, c)) for c in cards]
    return Concerns(needs, Memo(needed_in_hand), must_capture.leaves_free(rules))


class FoundMoves(LegalMoves[Move]):
    """The moves that the chapters gave ready made, and then those of each pattern."""

    __slots__ = ("_position", "_query", "_ready")
    _position: Position
    _query: Query
    _ready: Sequence[Move]

    @abstractmethod
    def _touched(self) -> Mask:
        """Every card that is a target of some move."""

    @abstractmethod
    def _contenders(self, weigh: Callable[[Mask], float]) -> Iterable[Move]:
        """Not too many of the moves, among them one whose targets weigh the most."""

    def _find(self, value: object) -> Move | None:
        if not isinstance(value, (str, *KINDS)):
            return None
        try:
            move = read_own(value, self._position)
            checked(self._position, move)
        except CassinoError:
            return None
        return move if self._query.matches(move) else None

    def _key(self) -> tuple[object, ...]:
        return self._position, self._query

    def __reduce__(self) -> tuple[object, ...]:
        return find_moves, (self._position, self._query)


class _Listed(FoundMoves):
    __slots__ = ("_runs", "_size")
    _runs: list[tuple[MovePattern, Picks]]
    _size: int

    def _filter(self) -> None:
        query, loose = self._query, self._position._board.loose
        self._ready = ready = [move for move in self._ready if query.matches(move)]
        self._runs = [(pattern, picks) for pattern, picks in self._runs if query.may_match(pattern)]
        if query.including or query.excluding:
            for pattern, picks in self._runs:
                ways = all_ways(pattern.targets, picks, loose)
                ready += map(pattern.move, filter(query.allows, ways))
            self._runs = []
        self._size = len(self._ready) + sum([picks.bit_count() for _, picks in self._runs])

    def __len__(self) -> int:
        return self._size

    _count = __len__

    def _has_more_than(self, count: int) -> bool:
        return self._size > count

    def __bool__(self) -> bool:
        return self._size > 0

    @overload
    def __getitem__(self, index: SupportsIndex) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> LegalMoves[Move]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Move | LegalMoves[Move]:
        """The general method would do, but random play comes here for every ply."""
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
        for pattern, picks in self._runs:
            for targets in all_ways(pattern.targets, picks, loose):
                moves.append(pattern.move(targets))
        return iter(moves)

    def _move_at(self, place: int) -> Move:
        if (place := place - len(self._ready)) < 0:
            return self._ready[place]
        for pattern, picks in self._runs:
            if place < (count := picks.bit_count()):
                loose = self._position._board.loose
                return pattern.move(way_at(pattern.targets, picks, loose, place))
            place -= count
        raise IndexError

    def _place_of(self, move: Move) -> int:
        return operator.indexOf(self, move)

    def _touched(self) -> Mask:
        return _targets_of(self)

    def _contenders(self, weigh: Callable[[Mask], float]) -> Iterable[Move]:
        return self


class _Counted(FoundMoves):
    __slots__ = ("_known_runs", "_known_size", "_patterns", "_work")

    def __init__(
        self,
        position: Position,
        query: Query,
        ready: Sequence[Move],
        patterns: Sequence[MovePattern],
    ) -> None:
        self._position, self._query = position, query
        self._ready = [move for move in ready if query.matches(move)]
        self._known_size: int | None = None
        self._patterns = patterns
        self._work: int | None = None
        self._known_runs: list[tuple[MovePattern, CountedChoice]] | None = None

    @property
    def _runs(self) -> list[tuple[MovePattern, CountedChoice]]:
        if self._known_runs is None:
            board, query, runs = self._position._board, self._query, []
            limits = board.loose, query.including, query.excluding
            boxes: dict[object, CountBox] = {}
            for pattern in filter(query.may_match, self._patterns):
                if (ways := CountedChoice(pattern.targets, *limits, boxes)).is_possible:
                    runs.append((pattern, ways))
            self._known_runs = runs
        return self._known_runs

    def _affordable_runs(self) -> list[tuple[MovePattern, CountedChoice]]:
        if self._work is None:
            self._work = sum(ways.work for _, ways in self._runs)
        if self._work > MOST_WORK:
            raise TooManyMovesError(
                f"This table has too many ways to steal: counting them takes {self._work:,} steps, "
                f"and the limit is {MOST_WORK:,}. Any one move can still be checked and played."
            )
        return self._runs

    def _count(self) -> int:
        if self._known_size is None:
            self._known_size = len(self._ready) + sum(
                ways.count() for _, ways in self._affordable_runs()
            )
        return self._known_size

    def _has_more_than(self, count: int) -> bool:
        if self._known_size is None:
            return super()._has_more_than(count)
        return self._known_size > count

    def __iter__(self) -> Iterator[Move]:
        yield from self._ready
        for pattern, ways in self._runs:
            if ways.work:  # steals come last, so the first moves are had on any table
                self._affordable_runs()
            yield from map(pattern.move, ways)

    def _move_at(self, place: int) -> Move:
        if place < len(self._ready):
            return self._ready[place]
        place -= len(self._ready)
        for pattern, ways in self._affordable_runs():
            if place < ways.count():
                return pattern.move(ways.at(place))
            place -= ways.count()
        raise IndexError

    def _place_of(self, move: Move) -> int:
        if move in self._ready:
            return self._ready.index(move)
        alike = Query(move.card, type(move), move.value if isinstance(move, Build) else None)
        before = len(self._ready)
        for pattern, ways in self._affordable_runs():
            place = ways.place_of(move.targets.mask) if alike.may_match(pattern) else None
            if place is not None:
                return before + place
            before += ways.count()
        raise AssertionError("every legal move has a pattern")

    def _touched(self) -> Mask:
        touched = (ways.touched() for _, ways in self._affordable_runs())
        return reduce(operator.or_, touched, _targets_of(self._ready))

    def _contenders(self, weigh: Callable[[Mask], float]) -> Iterable[Move]:
        yield from self._ready
        for pattern, ways in self._affordable_runs():
            if (targets := ways.heaviest(weigh)) is not None:
                yield pattern.move(targets)


def _targets_of(moves: Iterable[Move]) -> Mask:
    return reduce(operator.or_, (move.targets.mask for move in moves), 0)
