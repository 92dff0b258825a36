"""`LegalMoves` as users see it, and its slices. `answers` supplies the moves."""

from __future__ import annotations

import operator
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import SupportsIndex, TypeVar, overload

from .._model.immutable import Immutable
from .._model.moves import Build, Capture, Move, Trail
from .codes import Code, decode, encode

MoveT_co = TypeVar("MoveT_co", bound=Move, covariant=True)

_SHOWN_IN_REPR = 5
_LONGEST_WALK = 1000  # how far a slice iterates to its moves, before it would rather count


class LegalMoves(Immutable, Sequence[MoveT_co]):
    """Every legal move, each once, as a lazy sequence. Get one from :func:`legal_moves`.

    It is exact on any table, even one with billions of moves, so think before you call
    :class:`list` on it. ``in``, ``bool``, ``repr`` and starting to iterate never count the moves.
    ``len``, indexing, :meth:`index` and :func:`random.choice` count them without listing them.
    A slice is a lazy :class:`LegalMoves` too.

    The order is the same on every run and platform, but a later release may change it. Two of
    these are equal when they answer the same call on equal positions.

    >>> moves = legal_moves(position(["9H", "2C"], "4C 5D 9S"))
    >>> moves
    <LegalMoves: 9H, 9H x 4C 5D, 9H x 9S, 9H x 4C 5D 9S>
    >>> len(moves), moves[1], Capture("9H", "4C") in moves
    (4, Capture('9H', '4C 5D'), False)
    """

    __slots__ = ()

    @abstractmethod
    def _codes(self) -> Iterator[Code]: ...

    @abstractmethod
    def _code_at(self, place: int) -> Code:
        """Raises IndexError if there is none. A negative place counts from the end."""

    @abstractmethod
    def _place_of(self, code: Code) -> int:
        """Where a move that is known to be here comes."""

    @abstractmethod
    def _holds(self, move: Move) -> bool: ...

    @abstractmethod
    def _key(self) -> tuple[object, ...]: ...

    @overload
    def __getitem__(self, index: SupportsIndex) -> MoveT_co: ...
    @overload
    def __getitem__(self, index: slice) -> LegalMoves[MoveT_co]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Move | LegalMoves[Move]:
        if isinstance(index, slice):
            return Sliced(self, index)
        try:
            return decode(self._code_at(operator.index(index)))
        except IndexError:
            raise IndexError("there is no legal move at this index") from None

    def __iter__(self) -> Iterator[MoveT_co]:
        return map(decode, self._codes())  # type: ignore[arg-type]

    def __bool__(self) -> bool:
        return next(self._codes(), None) is not None

    def __contains__(self, move: object) -> bool:
        return isinstance(move, (Trail, Capture, Build)) and self._holds(move)

    def count(self, value: object) -> int:
        """Tell how often a move occurs.

        :param value: A move.
        :returns: 1 if it is here, and otherwise 0.
        """
        return int(value in self)

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        """Find where a move comes, without listing those before it.

        :param value: A move.
        :param start: The first index to consider.
        :param stop: The first index not to consider.
        :returns: Its index.
        :raises ValueError: If it is not there.
        """
        if isinstance(value, (Trail, Capture, Build)) and self._holds(value):
            place = self._place_of(encode(value))
            if place in range(len(self))[start:stop]:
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


class Sliced(LegalMoves[Move]):
    __slots__ = ("_bounds", "_whole")

    def __init__(self, whole: LegalMoves[Move], bounds: slice) -> None:
        range(0)[bounds]  # refuses a bad slice now, as a list would
        self._whole = whole
        ends = bounds.start, bounds.stop, bounds.step
        self._bounds = tuple(None if end is None else operator.index(end) for end in ends)

    def _places(self) -> range:
        return range(len(self._whole))[slice(*self._bounds)]

    def __len__(self) -> int:
        return len(self._places())

    def _codes(self) -> Iterator[Code]:
        start, stop, step = self._bounds
        if 0 <= (start or 0) <= _LONGEST_WALK and 0 <= (stop or 0) < 2**31 and step in (None, 1):
            return islice(self._whole._codes(), start, stop)
        return map(self._whole._code_at, self._places())

    def _code_at(self, place: int) -> Code:
        return self._whole._code_at(self._places()[place])

    def _place_of(self, code: Code) -> int:
        return self._places().index(self._whole._place_of(code))

    def _holds(self, move: Move) -> bool:
        return self._whole._holds(move) and self._whole._place_of(encode(move)) in self._places()

    def _key(self) -> tuple[object, ...]:
        return self._whole, self._bounds

    def __reduce__(self) -> tuple[object, ...]:
        return Sliced, (self._whole, slice(*self._bounds))
