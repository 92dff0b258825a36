"""A seat's view as a flat row of numbers, to be the input of a network.

There are two layouts. Version 2, the default, works under all rules. Version 1 is for models that
were trained on it.

>>> view = player_view(new_game(seed=7), 0)
>>> len(observe(view)), len(observe(view, version=1)), sum(observe(view)[:52])
(1574, 1656, 4.0)
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Final, SupportsIndex

from cassino import PlayerView
from cassino._common import instance

from ._encoder import Floats, ObservationEncoder
from ._numbering import V2, as_action, layout_for

__all__ = ["LAYOUT", "SIZE", "VERSION", "observe", "observe_float32"]

VERSION: Final = 2
"""The version that :func:`observe` gives by default. No version's numbers ever change."""

LAYOUT: Final[Mapping[str, tuple[int, ...]]] = V2.shapes
"""The name and the shape of each part of the default version, in order, as
:doc:`the manual </actions>` lists them. A part with several rows has them one after another.

:meta hide-value:
"""

SIZE: Final[int] = V2.size
"""How many numbers the default version has in all."""


def observe(
    view: PlayerView, spelled: Iterable[SupportsIndex] = (), *, version: int = 2
) -> tuple[float, ...]:
    """Put a view into numbers from 0 to 1, as :doc:`the manual </actions>` lists them.

    Seats and sides are counted from the view's own, so one model can play from any seat.

    :param view: What a seat knows.
    :param spelled: The action ids that this seat has taken so far towards its next move.
    :param version: The layout: 2, or 1 for a model that was trained on that.
    :returns: The numbers of all the parts, one part after another.
    :raises TypeError: If ``view`` is not a view. A state is refused, since it shows every hand.
    :raises cassino.CassinoError: If there is no such version, or it does not support the rules.
    :raises cassino.adapters.actions.IllegalActionError: If an id does not exist.

    >>> numbers = observe(player_view(position(["AC AH", "2C 2D"], "4C"), 0))
    >>> numbers[:4]  # the hand comes first: AC, AD, AH, AS, ...
    (1.0, 0.0, 1.0, 0.0)
    """
    return _encoder(view, version).as_tuple(map(as_action, spelled))


def observe_float32(
    view: PlayerView, spelled: Iterable[SupportsIndex] = (), *, version: int = 2
) -> Floats:
    """Give the numbers of :func:`observe` as a buffer of ``float32``, which is quicker.

    ``numpy.asarray`` and ``torch.frombuffer`` take it without a copy.

    :param view: What a seat knows.
    :param spelled: The action ids that this seat has taken so far towards its next move.
    :param version: The layout: 2 or 1.
    :returns: A new array of type code ``"f"``, which is yours to change.
    :raises TypeError: If ``view`` is not a view.
    :raises cassino.CassinoError: If there is no such version, or it does not support the rules.
    :raises cassino.adapters.actions.IllegalActionError: If an id does not exist.

    >>> numbers = observe_float32(player_view(new_game(seed=7), 0))
    >>> len(numbers), numbers.itemsize
    (1574, 4)
    """
    return _encoder(view, version).as_float32(map(as_action, spelled))


def _encoder(view: PlayerView, version: int) -> ObservationEncoder:
    layout = layout_for(instance(view, PlayerView, "view").rules, version, "version")
    return ObservationEncoder.of(view, layout)
