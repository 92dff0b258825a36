"""A read-only mapping that, unlike `types.MappingProxyType`, can be pickled."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class ReadOnlyMapping(Mapping[K, V]):
    """It has what a `MappingProxyType` has: its copies and unions are plain dictionaries."""

    __slots__ = ("_items",)

    def __init__(self, items: Mapping[K, V]) -> None:
        self._items = dict(items)

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __reversed__(self) -> Iterator[K]:
        return reversed(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def copy(self) -> dict[K, V]:
        return self._items.copy()

    def __or__(self, other: Mapping[K, V]) -> dict[K, V]:
        return {**self, **other}

    def __ror__(self, other: Mapping[K, V]) -> dict[K, V]:
        return {**other, **self}

    def __repr__(self) -> str:
        return f"ReadOnlyMapping({self._items!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return ReadOnlyMapping, (self._items,)
