"""Helpers that know nothing of Cassino. Every layer may import them."""

import operator
from collections.abc import Callable, Iterator, Mapping
from typing import SupportsIndex, TypeVar, cast

import attrs
from typing_extensions import Self

__version__ = "3.0.0"

K = TypeVar("K")
T = TypeVar("T")

# Python may refuse to print a longer number, so it could be neither saved nor quoted.
_MAX_BITS = 2048

# Seats that only trail never end a game, so it is cut off after so many deals without a point.
MAX_SCORELESS_DEALS = 200


def _guard_pickles(kind: type) -> None:
    """Make a class refuse another release's pickles, which attrs might load with wrong fields."""
    get_state, set_state = vars(kind)["__getstate__"], vars(kind)["__setstate__"]

    def get_stamped_state(value: object) -> object:
        return __version__, get_state(value)

    def set_checked_state(value: object, state: object) -> None:
        if not isinstance(state, tuple) or state[0] != __version__:
            raise TypeError(
                f"This {kind.__name__} was pickled by another release of cassino. "
                "Load it with that release, and save it with to_dict or write_record."
            )
        set_state(value, state[1])

    for name, method in (("__getstate__", get_stamped_state), ("__setstate__", set_checked_state)):
        setattr(kind, name, method)


class Immutable:
    """The base of values that never change, so that a copy is the value itself."""

    __slots__ = ()

    def __init_subclass__(cls, **keywords: object) -> None:
        super().__init_subclass__(**keywords)
        for base in cls.__bases__:
            if vars(base).get("__final__"):  # the engine would pass over whatever it overrides
                raise TypeError(f"{base.__name__} is final, and cannot be subclassed")
        if {"__attrs_attrs__", "__getstate__", "__setstate__"} <= vars(cls).keys():
            _guard_pickles(cls)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __format__(self, spec: str) -> str:
        """Format the value's text, so that ``f"{card:>3}"`` pads it."""
        return format(str(self), spec)


class Memo(dict[K, T]):
    """A cache for a function of one argument, read as a dictionary. It is quicker than `cache`."""

    def __init__(self, function: Callable[[K], T]) -> None:
        self._function = function

    def __missing__(self, key: K) -> T:
        self[key] = value = self._function(key)
        return value


class ReadOnlyMapping(Mapping[K, T]):
    """A read-only mapping that, unlike `types.MappingProxyType`, can be pickled."""

    def __init__(self, items: Mapping[K, T]) -> None:
        self._items = dict(items)

    def __getitem__(self, key: K) -> T:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return f"ReadOnlyMapping({self._items!r})"


def changed_fields(value: attrs.AttrsInstance) -> dict[str, object]:
    """The fields that differ from their defaults."""
    return {
        field.name: getattr(value, field.name)
        for field in attrs.fields(type(value))
        if getattr(value, field.name) != field.default
    }


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {type(value).__name__}")


def instance(value: object, kind: type[T], name: str) -> T:
    """The value, if it is of this type. Otherwise raise a TypeError that names the argument."""
    if not isinstance(value, kind):
        raise wrong_type(name, f"a {kind.__name__}", value)
    return value


def as_bot(bot: T, name: str) -> T:
    """Check an argument that is a bot or a policy."""
    if isinstance(bot, type):
        raise TypeError(f"{name} must be an instance: write {bot.__name__}(), with brackets")
    if not callable(bot):
        raise wrong_type(name, "callable", bot)
    return bot


def whole_number(
    value: object,
    name: str,
    least: int | None = None,
    most: int | None = None,
    *,
    error: type[ValueError],
) -> int:
    """The value as an int. NumPy's ints pass, bools do not, and one out of range raises `error`."""
    if isinstance(value, bool) or not hasattr(type(value), "__index__"):
        raise wrong_type(name, "an int", value)
    number = operator.index(cast("SupportsIndex", value))
    if number.bit_length() > _MAX_BITS:
        raise error(f"{name} must fit in {_MAX_BITS} bits")
    if (least is not None and number < least) or (most is not None and number > most):
        bounds = f"at least {least}" if most is None else f"from {least} to {most}"
        raise error(f"{name} must be {bounds}, not {number}")
    return number
