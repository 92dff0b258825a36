"""Reading the arguments that several functions take."""

from collections.abc import Iterable, Mapping, Set
from typing import TypeVar

from .._common import whole_number, wrong_type
from .._model.cards import Card, CardsLike, as_cards, first_repeat
from .._model.errors import InvalidPositionError
from .._model.rules import Rules, as_seat

T = TypeVar("T")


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


def read_piles(rules: Rules, piles: Iterable[CardsLike]) -> list[list[Card]]:
    entries = one_for_each(piles, rules.side_count, "piles", "side")
    return [as_cards(pile, "a pile") for pile in entries]


def read_tallies(rules: Rules, tallies: Iterable[int] | None, name: str) -> tuple[int, ...]:
    if tallies is None:
        return (0,) * rules.side_count
    entries = one_for_each(tallies, rules.side_count, name, "side")
    return tuple(
        whole_number(tally, f"each of {name}", 0, error=InvalidPositionError) for tally in entries
    )


def read_seat(rules: Rules, seat: int | None, name: str) -> int | None:
    return None if seat is None else as_seat(rules, seat, name)


def refuse_repeats(cards: Iterable[Card]) -> None:
    if repeat := first_repeat(cards):
        raise InvalidPositionError(f"{repeat} is named twice, and there is only one pack.")
