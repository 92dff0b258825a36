"""Where each version of the observation keeps its numbers, and which rules it can hold.

Trained models depend on a layout, so none ever changes.
"""

from collections.abc import Mapping
from itertools import accumulate
from math import prod
from types import MappingProxyType

from cassino import DECK, CassinoError, Rank, Rules, Ties
from cassino._common import Immutable, whole_number

from ._ids import COUNT, VALUES

CARDS = len(DECK)
RANKS = len(Rank)
SUITS = CARDS // RANKS


class Layout(Immutable):
    """The parts of one version, and the wholes that its fractions are of."""

    def __init__(
        self, version: int, shapes: Mapping[str, tuple[int, ...]], *, hand: int, sweeps: int
    ) -> None:
        self.version, self.shapes = version, MappingProxyType(shapes)
        *starts, self.size = accumulate(map(prod, shapes.values()), initial=0)
        self.starts = dict(zip(shapes, starts, strict=True))
        (self.seats,) = shapes["to_move"]
        self.largest_hand, self.most_sweeps = hand, sweeps

    def __reduce__(self) -> tuple[object, ...]:
        return _layout, (self.version,)


def _each(names: str, *shape: int) -> dict[str, tuple[int, ...]]:
    return dict.fromkeys(names.split(), shape)


FIRST = Layout(
    1,
    {
        **_each("hand unseen loose build_names build_multiple", CARDS),
        "build_values": (len(VALUES), CARDS),
        **_each("build_owners piles", 4, CARDS),
        "spelled": (COUNT,),
        **_each("to_move dealer last_capturer hand_sizes sweeps scores", 4),
        "stock_size": (1,),
    },
    hand=4,
    sweeps=24,
)

SECOND = Layout(
    2,
    {
        **_each("hand unseen loose build_names build_multiple", CARDS),
        **_each("built_to built_by", CARDS),
        "piles": (6, CARDS),
        "spelled": (COUNT,),
        **_each("to_move dealer last_capturer hand_sizes sweeps scores", 6),
        "stock_size": (1,),
        "carried": (2,),
        "builds": (6, len(VALUES)),
        **_each("can_capture can_build", CARDS),
        "can_announce": (len(VALUES),),
        "ranks": (9, RANKS, SUITS),
        "pile_order": (CARDS,),
    },
    hand=16,
    sweeps=26,
)

VERSIONS = {layout.version: layout for layout in (FIRST, SECOND)}


def layout_for(rules: Rules, version: int, name: str = "observation_version") -> Layout:
    layout = _layout(as_version(version, name))
    if layout is FIRST and (excess := _too_much_for_first(rules)):
        raise no_room(excess, name)
    return layout


def as_version(version: int, name: str) -> int:
    return whole_number(version, name, FIRST.version, SECOND.version, error=CassinoError)


def no_room(excess: str, name: str) -> CassinoError:
    return CassinoError(
        f"Version 1 of the observation has no room for {excess}. Use version 2: {name}=2."
    )


def _layout(version: int) -> Layout:
    return VERSIONS[version]


def _too_much_for_first(rules: Rules) -> str | None:
    if rules.players > FIRST.seats:
        return f"{rules.players} players"
    if rules.hand_size > FIRST.largest_hand:
        return f"hands of {rules.hand_size}"
    if rules.stealing:
        return "the order of the piles, which stealing needs"
    if rules.scoring.ties is Ties.CARRY:
        return "carried points"
    return None
