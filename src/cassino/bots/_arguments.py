"""Checks on what callers pass, with messages that name the argument."""

import operator
from typing import Any

from cassino import CassinoError

_MOST_BITS = 2048  # as for a seed; Python may refuse to print a longer number


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {type(value).__name__}")


def whole_number(value: Any, name: str) -> int:
    """Take an int, NumPy's included, but not a bool."""
    if isinstance(value, bool) or not hasattr(type(value), "__index__"):
        raise wrong_type(name, "an int", value)
    number = operator.index(value)
    if number.bit_length() > _MOST_BITS:
        raise CassinoError(f"{name} must fit in {_MOST_BITS} bits")
    return number


def positive(value: object, name: str) -> int:
    number = whole_number(value, name)
    if number < 1:
        raise CassinoError(f"{name} must be at least 1, not {number}")
    return number
