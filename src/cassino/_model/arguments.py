"""Checks on what callers pass, with messages that name the argument."""

import operator
from collections.abc import Iterable, Mapping, Set
from typing import SupportsIndex, TypeVar, cast

from .errors import CassinoError, InvalidPositionError

T = TypeVar("T")

# Python may refuse to print a longer number, so it could be neither saved nor quoted.
_MOST_BITS = 2048


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {type(value).__name__}")


def instance(value: object, kind: type[T], name: str) -> T:
    if not isinstance(value, kind):
        raise wrong_type(name, f"a {kind.__name__}", value)
    return value


def whole_number(
    value: object,
    name: str,
    least: int | None = None,
    most: int | None = None,
    error: type[CassinoError] = InvalidPositionError,
) -> int:
    """Take an int, NumPy's included, but not a bool."""
    if isinstance(value, bool) or not hasattr(type(value), "__index__"):
        raise wrong_type(name, "an int", value)
    number = operator.index(cast("SupportsIndex", value))
    if number.bit_length() > _MOST_BITS:
        raise error(f"{name} must fit in {_MOST_BITS} bits")
    if (least is not None and number < least) or (most is not None and number > most):
        bounds = f"at least {least}" if most is None else f"from {least} to {most}"
        raise error(f"{name} must be {bounds}, not {number}")
    return number


def one_for_each(values: Iterable[T], count: int, name: str, each: str) -> list[T]:
    """Take one entry for each seat or side, in order."""
    if isinstance(values, (str, bytes, Set, Mapping)) or not isinstance(values, Iterable):
        raise wrong_type(name, f"a list with an entry for each {each}", values)
    entries = list(values)
    if len(entries) != count:
        raise InvalidPositionError(
            f"{name} needs {count} entries, one for each {each}, but has {len(entries)}"
        )
    return entries
