"""The action ids, and the layout of each version of the observation.

Trained models depend on these numbers, so none of them ever changes.
"""

from collections.abc import Mapping
from itertools import accumulate
from math import prod
from types import MappingProxyType
from typing import SupportsIndex

from cassino import DECK, CassinoError, Rank, Rules, Ties
from cassino._common import Immutable, whole_number

CARDS = len(DECK)
RANKS = len(Rank)
SUITS = CARDS // RANKS
BUILD_VALUES = range(1, 17)

# A hand card's id is its index, a table card's is TABLE + its index, and a build's is BUILD + its
# value.
TABLE = 52
TRAIL = 104
CAPTURE = 105
BUILD = 105
DONE = 122
ACTION_COUNT = 123


class IllegalActionError(CassinoError):
    """An action id does not exist, or is not legal now. The message lists the legal ones.

    >>> from cassino.adapters.actions import decode
    >>> decode(position(["9H", "2C"], "4C"), [104])
    Traceback (most recent call last):
    cassino.adapters.actions.IllegalActionError: Action 104 (trail) cannot come first. Legal ...
    """


def as_action(action: SupportsIndex) -> int:
    """Check an action id, which may be a NumPy integer, and return it as an int."""
    return whole_number(action, "an action", 0, ACTION_COUNT - 1, error=IllegalActionError)


class Layout(Immutable):
    """One version of the observation: the shape and the start of each of its parts.

    Hand sizes are written as a fraction of `max_hand`, and sweeps of `max_sweeps`.
    """

    def __init__(
        self, version: int, shapes: Mapping[str, tuple[int, ...]], *, max_hand: int, max_sweeps: int
    ) -> None:
        self.version, self.shapes = version, MappingProxyType(shapes)
        *starts, self.size = accumulate(map(prod, shapes.values()), initial=0)
        self.starts = dict(zip(shapes, starts, strict=True))
        (self.seats,) = shapes["to_move"]
        self.max_hand, self.max_sweeps = max_hand, max_sweeps

    def __reduce__(self) -> tuple[object, ...]:
        return _layout, (self.version,)


def _parts(names: str, *shape: int) -> dict[str, tuple[int, ...]]:
    """Several parts that have the same shape."""
    return dict.fromkeys(names.split(), shape)


V1 = Layout(
    1,
    {
        **_parts("hand unseen loose build_names build_multiple", CARDS),
        "build_values": (len(BUILD_VALUES), CARDS),
        **_parts("build_owners piles", 4, CARDS),
        "spelled": (ACTION_COUNT,),
        **_parts("to_move dealer last_capturer hand_sizes sweeps scores", 4),
        "stock_size": (1,),
    },
    max_hand=4,
    max_sweeps=24,
)

V2 = Layout(
    2,
    {
        **_parts("hand unseen loose build_names build_multiple", CARDS),
        **_parts("built_to built_by", CARDS),
        "piles": (6, CARDS),
        "spelled": (ACTION_COUNT,),
        **_parts("to_move dealer last_capturer hand_sizes sweeps scores", 6),
        "stock_size": (1,),
        "carried": (2,),
        "builds": (6, len(BUILD_VALUES)),
        **_parts("can_capture can_build", CARDS),
        "can_announce": (len(BUILD_VALUES),),
        "ranks": (9, RANKS, SUITS),
        "pile_order": (CARDS,),
    },
    max_hand=16,
    max_sweeps=26,
)

LAYOUTS = {layout.version: layout for layout in (V1, V2)}


def layout_for(rules: Rules, version: int, name: str = "observation_version") -> Layout:
    """The layout of a version, which must be able to hold the rules. `name` is for the error."""
    layout = _layout(as_version(version, name))
    if layout is V1 and (excess := _too_much_for_v1(rules)):
        raise no_room(excess, name)
    return layout


def as_version(version: int, name: str) -> int:
    """Check an argument that is a version of the observation."""
    return whole_number(version, name, V1.version, V2.version, error=CassinoError)


def no_room(excess: str, name: str) -> CassinoError:
    """The error for rules that version 1 cannot hold."""
    return CassinoError(
        f"Version 1 of the observation has no room for {excess}. Use version 2: {name}=2."
    )


def _layout(version: int) -> Layout:
    return LAYOUTS[version]


def _too_much_for_v1(rules: Rules) -> str | None:
    """What the rules need and version 1 lacks, or None."""
    if rules.players > V1.seats:
        return f"{rules.players} players"
    if rules.hand_size > V1.max_hand:
        return f"hands of {rules.hand_size}"
    if rules.stealing:
        return "the order of the piles, which stealing needs"
    if rules.scoring.ties is Ties.CARRY:
        return "carried points"
    return None
