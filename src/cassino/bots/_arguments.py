"""Checks on what callers pass, with messages that name the argument."""

import operator
from typing import Any

from cassino import CassinoError


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {type(value).__name__}")


def whole_number(value: Any, name: str) -> int:
    """Take an int, NumPy's included, but not a bool."""
    if isinstance(value, bool) or not hasattr(type(value), "__index__"):
        raise wrong_type(name, "an int", value)
    return operator.index(value)


def positive(value: object, name: str) -> int:
    number = whole_number(value, name)
    if number < 1:
        raise CassinoError(f"{name} must be at least 1, not {number}")
    return number
