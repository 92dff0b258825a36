"""The options that a switch of `Rules` or `Scoring` can have, and how a switch is declared.

A field's default tells its type, and a number's metadata its bounds. Validation, both saved formats
and `cassino.testing` read those, so none of them names a switch.
"""

import enum
from collections.abc import Callable, Mapping
from typing import ParamSpec, TypeVar, cast

import attrs

from .._common import changed_fields, instance, whole_number
from .cards import ALL_CARDS, DECK, CardSet, cards_in
from .errors import InvalidRulesError


class FaceCapture(enum.Enum):
    """How many loose cards of its rank a face takes. Later releases may add members."""

    ONE = "one"
    """Exactly one."""
    ALL = "all"
    """All that are there."""
    ONE_OR_THREE = "one_or_three"
    """One or three, never two."""
    ANY = "any"
    """Any number."""

    __hash__ = object.__hash__  # an enum's own hash runs in Python, and moves are cached by this


class MustCapture(enum.Enum):
    """When the card that is played has to capture. Later releases may add members.

    A player may still choose any card, and may always build with it instead.
    """

    NO = "no"
    """Never: any card may be trailed, and may take less than it could."""
    EQUAL = "equal"
    """A card that could take a loose card by itself may not be trailed, and a card with a value
    must take all such cards when it captures."""
    IF_ABLE = "if_able"
    """A card that can capture may not be trailed. It need not take all that it could."""
    ALL = "all"
    """A card that can capture may not be trailed, and may leave nothing that it could also take."""


class Finish(enum.Enum):
    """How the game is won. Later releases may add members.

    A side is *out* when it has at least the target, and more than every other side. The last
    deal's points are all added even if a side was out before, so ask ``winner`` who has won: it
    need not have the highest score.
    """

    HIGHEST = "highest"
    """The side that is out after a deal wins."""
    LOWEST = "lowest"
    """Once any side has the target after a deal, the side with fewer than every other wins."""
    IN_ORDER = "in_order"
    """A deal's points are counted in a fixed order, starting with most cards and most spades, and
    the first side to be out wins."""
    AT_ONCE = "at_once"
    """The first side to be out by its :term:`running score` wins, even in the middle of a deal."""
    EXACT = "exact"
    """A side that starts a deal 3 short of the target can score only most cards; 2 short, only Big
    Cassino; and 1 short, only most spades."""


# Under Finish.EXACT: by how many points a side is short, the one field of Scoring that it needs.
EXACT_PRIZES = {3: "most_cards", 2: "big_cassino", 1: "most_spades"}


class Pack(enum.Enum):
    """The cards that are played with. Later releases may add members."""

    FULL = "full"
    """All 52."""
    FORTY = "forty"
    """No jacks, queens or kings."""

    __hash__ = object.__hash__

    @property
    def cards(self) -> CardSet:
        """The cards of this pack."""
        return _PACKS[self]


_PACKS = {Pack.FULL: cards_in(ALL_CARDS), Pack.FORTY: CardSet(DECK[:40])}


class Ties(enum.Enum):
    """What becomes of a tie for most cards or most spades. Later releases may add members."""

    NOBODY = "nobody"
    """Its points go to nobody."""
    SPLIT = "split"
    """The tied sides share its points, rounded down. If they have none, nobody scores."""
    CARRY = "carry"
    """Its points are added to the same majority in the next deal, until one side wins it."""


P = ParamSpec("P")
T = TypeVar("T")


def bounds(least: int, most: int | None = None) -> dict[str, int | None]:
    """The metadata of a field that is a number in this range."""
    return {"least": least, "most": most}


def validate(settings: attrs.AttrsInstance) -> None:
    """Check each field's type and bounds.

    A number without bounds may be anything from 0, and None too if that is its default.
    """
    for field in attrs.fields(type(settings)):
        value = getattr(settings, field.name)
        if value is field.default:
            continue
        if field.default is None or type(field.default) is int:
            least, most = field.metadata.get("least", 0), field.metadata.get("most")
            number = whole_number(value, field.name, least, most, error=InvalidRulesError)
            object.__setattr__(settings, field.name, number)
        else:
            instance(value, type(field.default), field.name)


def short_repr(settings: attrs.AttrsInstance) -> str:
    """The shortest call of the constructor that gives these settings."""
    given = (
        f"{name}={value if isinstance(value, enum.Enum) else repr(value)}"
        for name, value in changed_fields(settings).items()
    )
    return f"{type(settings).__name__}({', '.join(given)})"


def evolve(settings: T, changes: Mapping[str, object]) -> T:
    """`attrs.evolve`, typed for changes whose names are known only at run time."""
    copy: Callable[..., T] = attrs.evolve
    return copy(settings, **changes)


def takes_the_fields_of(
    settings: Callable[[], Callable[P, object]],
) -> Callable[[Callable[..., T]], "staticmethod[P, T]"]:
    """A decorator that tells type checkers that a method has the keywords of a class's constructor.

    `settings` returns that class, which is not yet defined when the decorator runs.
    """

    def unchanged(method: Callable[..., T]) -> "staticmethod[P, T]":
        return cast("staticmethod[P, T]", method)

    return unchanged
