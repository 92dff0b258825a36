"""`LegalMoves` as users see it, and its slices. `movegen` supplies the moves."""

from __future__ import annotations

import operator
import random
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import SupportsIndex, TypeVar, overload

from .._common import Immutable, instance, whole_number
from .._model.errors import CassinoError, TooManyMovesError
from .._model.moves import Move

MoveT_co = TypeVar("MoveT_co", bound=Move, covariant=True)

_SHOWN_IN_REPR = 5
_LONGEST_WALK = 1000  # how far to iterate to a move, before it is better to count
_BEYOND_ALL = 2**80  # more moves than any table has


class LegalMoves(Immutable, Sequence[MoveT_co]):
    """Every legal move, each once, as a lazy sequence. Get one from :func:`legal_moves`.

    It leaves out no move, even on a table with billions of them, so think before you call
    :class:`list` on it. ``in``, ``bool``, ``repr`` and starting to iterate never count the moves.
    ``len``, indexing, :meth:`index` and :meth:`choice` count them without listing them.
    A slice is a lazy :class:`LegalMoves` too. ``in`` also reads the text of a move, as
    :func:`apply` does.

    The order is the same on every run and platform, but a later release may change it. Two of
    these are equal when they answer the same call on equal positions.

    >>> moves = legal_moves(position(["9H", "2C"], "4C 5D 9S"))
    >>> moves
    <LegalMoves: 9H, 9H x 4C 5D, 9H x 9S, 9H x 4C 5D 9S>
    >>> len(moves), moves[1], Capture("9H", "4C") in moves, "9H x 9S" in moves
    (4, Capture('9H', '4C 5D'), False, True)
    """

    __slots__ = ()

    @abstractmethod
    def __iter__(self) -> Iterator[MoveT_co]: ...

    @abstractmethod
    def _count(self) -> int: ...

    @abstractmethod
    def _move_at(self, place: int) -> MoveT_co:
        """The move at an index that is not negative. Raises IndexError past the end."""

    @abstractmethod
    def _place_of(self, move: Move) -> int:
        """The index of a move that is known to be here."""

    @abstractmethod
    def _find(self, value: object) -> Move | None:
        """The move that a value or its text stands for, if it is here."""

    @abstractmethod
    def _key(self) -> tuple[object, ...]: ...

    def _has_more_than(self, count: int) -> bool:
        if count > _LONGEST_WALK:
            return self._count() > count
        return next(islice(self, count, None), None) is not None

    def _up_to(self, count: int) -> tuple[MoveT_co, ...] | None:
        if count > _LONGEST_WALK:
            return None if self._count() > count else tuple(iter(self))
        moves = tuple(islice(self, count + 1))
        return None if len(moves) > count else moves

    def _slice(self, bounds: slice) -> LegalMoves[MoveT_co]:
        return _Slice(self, range(_BEYOND_ALL))._slice(bounds)

    @property
    def size(self) -> int:
        """How many moves there are. Unlike ``len``, it cannot overflow on a 32-bit Python."""
        return self._count()

    def up_to(self, n: int) -> tuple[MoveT_co, ...] | None:
        """List the moves, unless there are too many. This is safe on any table.

        :param n: The most moves that you want.
        :returns: All the moves if there are at most ``n``. Otherwise None, as also when there are
            too many ways to steal to count them.
        :raises CassinoError: If ``n`` is negative.

        >>> moves = legal_moves(position(["9H", "2C"], "9S"))
        >>> moves.up_to(2), moves.up_to(1)
        ((Trail('9H'), Capture('9H', '9S')), None)
        """
        if type(n) is not int or n < 0:
            n = whole_number(n, "n", 0, error=CassinoError)
        try:
            return self._up_to(n)
        except TooManyMovesError:
            return None

    def choice(self, rng: random.Random) -> MoveT_co:
        """Draw a move uniformly. Unlike :func:`random.choice`, it cannot overflow.

        :param rng: The source of chance.
        :returns: The move.
        :raises IndexError: If there are no moves.
        """
        rng = instance(rng, random.Random, "rng")
        if not (size := self._count()):
            raise IndexError("there is no legal move to choose")
        return self._move_at(rng.randrange(size))

    def __len__(self) -> int:
        return self._count()

    @overload
    def __getitem__(self, index: SupportsIndex) -> MoveT_co: ...
    @overload
    def __getitem__(self, index: slice) -> LegalMoves[MoveT_co]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> MoveT_co | LegalMoves[MoveT_co]:
        if isinstance(index, slice):
            return self._slice(index)
        place = operator.index(index)
        try:
            return self._move_at(place if place >= 0 else range(self._count())[place])
        except IndexError:
            raise IndexError("there is no legal move at this index") from None

    def __reversed__(self) -> Iterator[MoveT_co]:
        return iter(self[::-1])

    def __bool__(self) -> bool:
        return self._has_more_than(0)

    def __contains__(self, value: object) -> bool:
        return self._find(value) is not None

    def count(self, value: object) -> int:
        """Tell how often a move occurs.

        :param value: A move, or its text.
        :returns: 1 if it is here, and otherwise 0.
        """
        return int(value in self)

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        """Find where a move comes, without listing those before it.

        :param value: A move, or its text.
        :param start: The first index to consider.
        :param stop: The first index not to consider.
        :returns: Its index.
        :raises ValueError: If it is not there.
        """
        if (move := self._find(value)) is not None:
            place = self._place_of(move)
            if place in range(self._count())[start:stop]:
                return place
        raise ValueError(f"{value!r} is not among these legal moves")

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, LegalMoves) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        shown = [str(move) for move in islice(self, _SHOWN_IN_REPR + 1)]
        shown[_SHOWN_IN_REPR:] = ["..."] if len(shown) > _SHOWN_IN_REPR else []
        return f"<LegalMoves: {', '.join(shown) or 'none'}>"


class _Slice(LegalMoves[MoveT_co]):
    """A lazy slice: some indices of a sequence that is never a slice itself.

    So that a slice need not count the moves, rising indices may run past the last one.
    """

    __slots__ = ("_places", "_whole")

    def __init__(self, whole: LegalMoves[MoveT_co], places: range) -> None:
        self._whole, self._places = whole, places

    def _true_places(self) -> range:
        places = self._places
        if places.step < 0:
            return places
        return range(places.start, min(places.stop, self._whole._count()), places.step)

    def _slice(self, bounds: slice) -> LegalMoves[MoveT_co]:
        range(0)[bounds]  # refuses a bad slice, as a list would
        ends = bounds.start, bounds.stop, bounds.step
        needs_end = any(end is not None and operator.index(end) < 0 for end in ends)
        return _Slice(self._whole, (self._true_places() if needs_end else self._places)[bounds])

    def _count(self) -> int:
        places = self._true_places()
        return places.index(places[-1]) + 1 if places else 0  # `len` of a range can overflow

    def _has_more_than(self, count: int) -> bool:
        return bool(rest := self._places[count:]) and self._whole._has_more_than(rest.start)

    def __iter__(self) -> Iterator[MoveT_co]:
        places = self._places
        if places.step == 1 and 0 <= places.start <= _LONGEST_WALK:
            moves = islice(self._whole, places.start, None)
            return (move for _, move in zip(places, moves, strict=False))
        return map(self._whole._move_at, self._true_places())

    def _move_at(self, place: int) -> MoveT_co:
        return self._whole._move_at(self._true_places()[place])

    def _place_of(self, move: Move) -> int:
        return self._places.index(self._whole._place_of(move))

    def _find(self, value: object) -> Move | None:
        move = self._whole._find(value)
        return move if move and self._whole._place_of(move) in self._places else None

    def _key(self) -> tuple[object, ...]:
        return self._whole, self._places

    def __reduce__(self) -> tuple[object, ...]:
        return _Slice, (self._whole, self._places)
