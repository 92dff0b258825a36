"""A cache for the inner loop."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A function of few possible arguments, as a dictionary: several times as quick as `cache`."""

    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        self[key] = value = self._function(key)
        return value
