"""The moves that a query finds in a position: listed on an ordinary table, or else counted."""

import operator
from abc import abstractmethod
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any

from .._model.cardset import ALL_CARDS, Mask
from .._model.moves import Move
from .._model.situation import Situation
from .._model.values import VALUATIONS
from .checking import is_legal
from .codes import Code, Offer, decode, encode
from .families import Family
from .listing import Run, add_runs, code_at, codes_of, survey_of
from .offers import offers
from .query import EVERYTHING, Query
from .sequence import LegalMoves
from .sums import RANK_OF, UP_TO

# By the length of a hand's mask: the cards that rank no higher than its highest.
_REACH = (0, *(UP_TO[rank] for rank in RANK_OF))


class Answer(LegalMoves[Move]):
    __slots__ = ("_query", "_state")
    _state: Situation
    _query: Query

    @abstractmethod
    def _touched(self) -> Mask:
        """Every table card that is a target of some move."""

    @abstractmethod
    def _contenders(self, weigh: Callable[[Mask], float]) -> list[Code]:
        """Not too many of the moves, among them one whose targets weigh the most."""

    def _holds(self, move: Move) -> bool:
        return is_legal(self._state, move) and self._query.matches(encode(move))

    def _key(self) -> tuple[object, ...]:
        return self._state, self._query

    def __reduce__(self) -> tuple[object, ...]:
        return answer, (self._state, self._query)


def answer(state: Situation, query: Query) -> Answer:
    valuation = VALUATIONS[state._standing.rules.values]
    hand = state._hands[state._to_move] & valuation.numbers
    # Only the loose cards that are not too high for every card in the hand.
    loose = state._loose & (ALL_CARDS if hand & valuation.promoted else _REACH[hand.bit_length()])
    survey = survey_of(loose)
    plain, found = offers(state, valuation, survey[0])
    runs: list[Run] = []
    # The filter comes afterwards, so that it never changes the method, and with it the order.
    in_runs = add_runs(runs, found, loose, survey, valuation.lone_ace) if found else 0
    if in_runs is None:
        return _Counted(state, query, plain, found, valuation.lone_ace)
    if query is not EVERYTHING:
        runs = [run for run in runs if query.wants(run[0], has_targets=True)]
        if query.including or query.excluding:
            plain, runs = plain + codes_of(runs, state._loose), []
        plain = [code for code in plain if query.matches(code)]
        in_runs = sum([run[1].bit_count() for run in runs])
    moves = _Listed()
    moves._state, moves._query = state, query
    moves._plain, moves._runs, moves._length = plain, runs, len(plain) + in_runs
    return moves


class _Listed(Answer):
    __slots__ = ("_length", "_plain", "_runs")
    _plain: list[Code]
    _runs: list[Run]
    _length: int

    def __len__(self) -> int:
        return self._length

    def __bool__(self) -> bool:
        return self._length > 0

    def __getitem__(self, index: Any) -> Any:
        if type(index) is not int or not 0 <= index < self._length:
            return super().__getitem__(index)
        if index < len(self._plain):
            return decode(self._plain[index])
        return decode(code_at(self._runs, index - len(self._plain), self._state._loose))

    def _codes(self) -> Iterator[Code]:
        if not self._runs:
            return iter(self._plain)
        return iter(self._plain + codes_of(self._runs, self._state._loose))

    def _code_at(self, place: int) -> Code:
        if place < 0:
            place = range(self._length)[place]
        if place < len(self._plain):
            return self._plain[place]
        return code_at(self._runs, place - len(self._plain), self._state._loose)

    def _place_of(self, code: Code) -> int:
        return operator.indexOf(self._codes(), code)

    def _touched(self) -> Mask:
        return reduce(operator.or_, self._codes(), 0) & ALL_CARDS

    def _contenders(self, weigh: Callable[[Mask], float]) -> list[Code]:
        return list(self._codes())


class _Counted(Answer):
    __slots__ = ("_families",)

    def __init__(
        self, state: Situation, query: Query, plain: list[Code], found: list[Offer], lone_ace: int
    ) -> None:
        self._state, self._query = state, query
        closed: list[Offer] = [(code, 0, 0, ()) for code in plain]  # no card makes a group of 0
        families = (
            Family(offer, state._loose, lone_ace, query.including, query.excluding)
            for offer in closed + found
            if query.wants(offer[0], has_targets=bool(offer[1] or offer[0] & ALL_CARDS))
        )
        self._families = [family for family in families if family.is_possible]

    def __len__(self) -> int:
        return sum(family.count() for family in self._families)

    def _codes(self) -> Iterator[Code]:
        return (code for family in self._families for code in family)

    def _code_at(self, place: int) -> Code:
        if place < 0:
            place = range(len(self))[place]
        for family in self._families:
            if place < family.count():
                return family.at(place)
            place -= family.count()
        raise IndexError

    def _place_of(self, code: Code) -> int:
        at = next(at for at, family in enumerate(self._families) if family.covers(code))
        before = sum(family.count() for family in self._families[:at])
        return before + self._families[at].place_of(code)

    def _touched(self) -> Mask:
        return reduce(operator.or_, (family.touched() for family in self._families), 0)

    def _contenders(self, weigh: Callable[[Mask], float]) -> list[Code]:
        heaviest = (family.heaviest(weigh) for family in self._families)
        return [code for code in heaviest if code is not None]
