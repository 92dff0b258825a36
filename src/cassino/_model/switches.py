"""What follows from the declaration of a field of `Rules` or `Scoring`.

A field's default tells its type, and a number's metadata its bounds. Validation, both saved
formats and `cassino.testing` read those, so none of them names a switch.
"""

import enum
from collections.abc import Callable, Mapping
from typing import ParamSpec, TypeVar, cast

import attrs

from .._common import changed_fields, instance, whole_number
from .errors import InvalidRulesError

P = ParamSpec("P")
T = TypeVar("T")


def bounds(least: int, most: int | None = None) -> dict[str, int | None]:
    return {"least": least, "most": most}


def validate(settings: attrs.AttrsInstance) -> None:
    """A number without bounds may be anything from 0, and None too if that is its default."""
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
    """A copy with changes that are known only at run time, and checked then."""
    copy: Callable[..., T] = attrs.evolve
    return copy(settings, **changes)


def takes_the_fields_of(
    settings: Callable[[], Callable[P, object]],
) -> Callable[[Callable[..., T]], "staticmethod[P, T]"]:
    """Tell type checkers that a method has the keywords of a constructor that comes later."""

    def unchanged(method: Callable[..., T]) -> "staticmethod[P, T]":
        return cast("staticmethod[P, T]", method)

    return unchanged
