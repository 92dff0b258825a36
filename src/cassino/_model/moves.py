"""The three kinds of move. Making one does not ask whether it is legal anywhere."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import attrs
from typing_extensions import final

from .._common import Immutable, whole_number, wrong_type
from .cards import NO_CARDS, Card, CardLike, CardSet, CardsLike, Mask, as_card, as_mask, cards_in
from .errors import NotationError


def _as_played(card: CardLike) -> Card:
    return as_card(card)  # defined here, where the constructors' annotations are looked up


def _as_targets(targets: CardsLike) -> CardSet:
    return cards_in(as_mask(targets, "targets"))


def _as_value(value: int) -> int:
    return whole_number(value, "value", error=NotationError)


@final
@attrs.frozen(repr=False, unsafe_hash=False)
class Trail(Immutable):
    """Lay a card on the table, loose.

    :param card: The card from the hand, or its text.
    :raises NotationError: If the text is not a card.

    >>> print(Trail("7h"))
    7H
    """

    card: Card = attrs.field(converter=_as_played)
    """The card from the hand."""

    @property
    def targets(self) -> CardSet:
        """Always empty: a trail touches no table card."""
        return NO_CARDS

    def __str__(self) -> str:
        return str(self.card)

    def __repr__(self) -> str:
        return f"Trail('{self.card}')"

    def __hash__(self) -> int:
        return self.card.index

    def __reduce__(self) -> tuple[object, ...]:
        return Trail, (self.card,)


@final
@attrs.frozen(repr=False, unsafe_hash=False)
class Capture(Immutable):
    """Take table cards with a card from the hand.

    :param card: The card from the hand, or its text.
    :param targets: The cards taken, in any form.
    :raises NotationError: If text cannot be read.

    >>> print(Capture("9H", "5D 4S"))
    9H x 4S 5D
    """

    card: Card = attrs.field(converter=_as_played)
    """The card from the hand."""
    targets: CardSet = attrs.field(converter=_as_targets)
    """Every table card that is taken, those inside builds included."""

    def __str__(self) -> str:
        return f"{self.card} x {self.targets}"

    def __repr__(self) -> str:
        return f"Capture('{self.card}', '{self.targets}')"

    def __hash__(self) -> int:
        return hash((self.card.index, self.targets.mask))

    def __reduce__(self) -> tuple[object, ...]:
        return capture_of, (self.card, self.targets.mask)


@final
@attrs.frozen(repr=False, unsafe_hash=False)
class Build(Immutable):
    """Join a card from the hand with table cards into one build, or raise a build with it.

    :param card: The card from the hand, or its text.
    :param targets: The table cards that it joins, in any form.
    :param value: The value announced.
    :raises NotationError: If text cannot be read.

    >>> print(Build("5H", "4C", 9))
    5H + 4C = 9
    """

    card: Card = attrs.field(converter=_as_played)
    """The card from the hand."""
    targets: CardSet = attrs.field(converter=_as_targets)
    """Every table card that is joined, those inside builds included."""
    value: int = attrs.field(converter=_as_value)
    """The value of the build that it makes."""

    def __str__(self) -> str:
        return f"{self.card} + {self.targets} = {self.value}"

    def __repr__(self) -> str:
        return f"Build('{self.card}', '{self.targets}', {self.value})"

    def __hash__(self) -> int:
        return hash((self.card.index, self.targets.mask, self.value))

    def __reduce__(self) -> tuple[object, ...]:
        return build_of, (self.card, self.targets.mask, self.value)


Move: TypeAlias = Trail | Capture | Build
"""Any move. It works with :func:`isinstance`, and a ``match`` over it can be exhaustive."""

KINDS = (Trail, Capture, Build)

# The generator's moves are known to be sound, so their parts go straight into the frozen slots.
_Setter: TypeAlias = Callable[[object, object], None]
_set_capture_card: _Setter = vars(Capture)["card"].__set__
_set_capture_targets: _Setter = vars(Capture)["targets"].__set__
_set_build_card: _Setter = vars(Build)["card"].__set__
_set_build_targets: _Setter = vars(Build)["targets"].__set__
_set_build_value: _Setter = vars(Build)["value"].__set__
_new = object.__new__


def capture_of(card: Card, targets: Mask) -> Capture:
    """A capture, made without the constructor's checks."""
    move = _new(Capture)
    _set_capture_card(move, card)
    _set_capture_targets(move, cards_in(targets))
    return move


def build_of(card: Card, targets: Mask, value: int) -> Build:
    """A build move, made without the constructor's checks."""
    move = _new(Build)
    _set_build_card(move, card)
    _set_build_targets(move, cards_in(targets))
    _set_build_value(move, value)
    return move


def as_kind(kind: object) -> type[Move]:
    for known in KINDS:
        if kind is known:
            return known
    raise wrong_type("kind", "the class Trail, Capture or Build", kind)


def as_move(move: object) -> Move:
    if not isinstance(move, KINDS):
        raise wrong_type("move", "a Trail, a Capture or a Build", move)
    return move
