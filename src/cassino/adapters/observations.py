"""A view as a row of numbers, in one layout for all rules.

>>> numbers = observe(player_view(new_game(seed=7), 0))
>>> len(numbers), sum(numbers[:52])
(1656, 4.0)
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Mapping, MutableSequence
from functools import cache
from itertools import accumulate
from math import prod
from types import MappingProxyType
from typing import TYPE_CHECKING, Final, SupportsIndex

from cassino import DECK, Card, PlayerView
from cassino._common import instance

from ._ids import COUNT, PLACE, VALUES, as_action
from ._rewards import most_sweeps

__all__ = ["LAYOUT", "SIZE", "VERSION", "observe", "observe_float32"]

if TYPE_CHECKING:
    _Floats = array[float]
else:  # array takes no brackets before Python 3.12
    _Floats = array

VERSION: Final = 1
"""The version of the layout. Under one version, no number ever changes its place or meaning."""

_CARDS, _SEATS = len(DECK), 4

LAYOUT: Final[Mapping[str, tuple[int, ...]]] = MappingProxyType(
    {
        "hand": (_CARDS,),
        "unseen": (_CARDS,),
        "loose": (_CARDS,),
        "build_names": (_CARDS,),
        "build_multiple": (_CARDS,),
        "build_values": (len(VALUES), _CARDS),
        "build_owners": (_SEATS, _CARDS),
        "piles": (_SEATS, _CARDS),
        "spelled": (COUNT,),
        "to_move": (_SEATS,),
        "dealer": (_SEATS,),
        "last_capturer": (_SEATS,),
        "hand_sizes": (_SEATS,),
        "sweeps": (_SEATS,),
        "scores": (_SEATS,),
        "stock_size": (1,),
    }
)
"""The name and the shape of each part, in order. A part with rows is laid out row by row."""

SIZE: Final[int] = sum(map(prod, LAYOUT.values()))
"""How many numbers there are in all."""

_START = dict(zip(LAYOUT, accumulate(map(prod, LAYOUT.values()), initial=0), strict=False))
_ZEROS = array("f", [0.0]) * SIZE


def observe(view: PlayerView, spelled: Iterable[SupportsIndex] = ()) -> tuple[float, ...]:
    """Put a view into numbers from 0 to 1, as :data:`LAYOUT` lists them.

    Seats and sides are counted from the view's own, so one model can play from any seat.

    :param view: What a seat knows.
    :param spelled: The action ids that this seat has given so far for its present move.
    :returns: The numbers, flat.
    :raises TypeError: If ``view`` is not a view. A state is refused, since it shows every hand.
    :raises cassino.adapters.actions.IllegalActionError: If an id does not exist.
    """
    numbers = [0.0] * SIZE
    _fill(numbers, view, spelled)
    return tuple(numbers)


def observe_float32(view: PlayerView, spelled: Iterable[SupportsIndex] = ()) -> _Floats:
    """Give the numbers of :func:`observe` as a buffer of ``float32``, which is quicker.

    ``numpy.asarray`` and ``torch.frombuffer`` take it without a copy.

    :param view: What a seat knows.
    :param spelled: The action ids that this seat has given so far for its present move.
    :returns: A new array of type code ``"f"``, which is yours to change.
    :raises TypeError: If ``view`` is not a view.
    :raises cassino.adapters.actions.IllegalActionError: If an id does not exist.

    >>> numbers = observe_float32(player_view(new_game(seed=7), 0))
    >>> len(numbers), numbers.itemsize
    (1656, 4)
    """
    numbers = _ZEROS[:]
    _fill(numbers, view, spelled)
    return numbers


def _fill(
    numbers: MutableSequence[float], view: PlayerView, spelled: Iterable[SupportsIndex]
) -> None:
    instance(view, PlayerView, "view")
    seats = _counted_from(view.seat, view.rules.players)
    sides = _counted_from(view.side, view.rules.side_count)
    for part, row, cards in _card_rows(view, seats, sides):
        start = _START[part] + row * _CARDS
        for card in cards:
            numbers[start + PLACE[card]] = 1.0
    for part, place, amount in _amounts(view, seats, sides):
        numbers[_START[part] + place] = amount
    for action in spelled:
        numbers[_START["spelled"] + as_action(action)] = 1.0


def _card_rows(
    view: PlayerView, seats: tuple[int, ...], sides: tuple[int, ...]
) -> Iterator[tuple[str, int, Iterable[Card]]]:
    yield "hand", 0, view.hand
    yield "unseen", 0, view.unseen
    yield "loose", 0, view.loose
    for build in view.builds:
        yield "build_names", 0, [min(build.cards)]
        yield "build_multiple", 0, build.cards if build.is_multiple else ()
        yield "build_values", build.value - 1, build.cards
        yield "build_owners", seats[build.owner], build.cards
    for side, pile in enumerate(view.piles):
        yield "piles", sides[side], pile


def _amounts(
    view: PlayerView, seats: tuple[int, ...], sides: tuple[int, ...]
) -> Iterator[tuple[str, int, float]]:
    if not view.deal_over:
        yield "to_move", seats[view.to_move], 1.0
    yield "dealer", seats[view.dealer], 1.0
    if view.last_capturer is not None:
        yield "last_capturer", seats[view.last_capturer], 1.0
    for seat, size in enumerate(view.hand_sizes):
        yield "hand_sizes", seats[seat], _share(size, view.rules.hand_size)
    for side, (sweeps, score) in enumerate(zip(view.sweeps, view.scores, strict=True)):
        yield "sweeps", sides[side], _share(sweeps, most_sweeps(view.rules))
        yield "scores", sides[side], _share(score, view.rules.target)
    yield "stock_size", 0, _share(view.stock_size, _CARDS)


@cache
def _counted_from(own: int, count: int) -> tuple[int, ...]:
    """The row of each seat, or of each side."""
    return tuple((other - own) % count for other in range(count))


def _share(amount: int, whole: int) -> float:
    return min(amount, whole) / whole
