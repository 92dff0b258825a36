"""What follows from the declaration of a field of `Rules` or `Scoring`.

A field's default tells its type, and a number's metadata its bounds. Validation, both saved
formats and `cassino.testing` read those, so none of them names a switch.
"""

import enum
from collections.abc import Callable, Collection, Mapping
from types import MemberDescriptorType
from typing import TypeVar, cast

import attrs

from .._common import instance, whole_number
from .errors import InvalidRulesError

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


def changed(settings: attrs.AttrsInstance) -> dict[str, object]:
    """The fields that differ from their defaults."""
    return {
        field.name: getattr(settings, field.name)
        for field in attrs.fields(type(settings))
        if getattr(settings, field.name) != field.default
    }


def short_repr(settings: attrs.AttrsInstance) -> str:
    """The shortest call of the constructor that gives these settings."""
    given = (
        f"{name}={value if isinstance(value, enum.Enum) else repr(value)}"
        for name, value in changed(settings).items()
    )
    return f"{type(settings).__name__}({', '.join(given)})"


def refuse_overrides(subclass: type, base: type, but: Collection[str] = ()) -> None:
    """The engine reads only the fields, so it would play on as if there were no override."""
    for name, usual in vars(base).items():
        if name.startswith("_") or name in ("describe", "replace", *but):
            continue
        found = next(vars(kind)[name] for kind in subclass.__mro__ if name in vars(kind))
        if found is not usual and not isinstance(found, MemberDescriptorType):
            raise TypeError(
                f"{subclass.__name__} overrides {base.__name__}.{name}, which play and scoring "
                "would ignore. Use the switches of Rules and Scoring, as in "
                "CLASSIC.replace(draw=True, scoring=Scoring(ace=2))."
            )


def evolve(settings: T, changes: Mapping[str, object]) -> T:
    """A copy with changes that are known only at run time, and checked then."""
    copy: Callable[..., T] = attrs.evolve
    return copy(settings, **changes)


def takes_the_fields(method: Callable[..., T]) -> type[T]:
    """Tell type checkers that a method has the keywords of its result's constructor."""
    return cast("type[T]", method)
