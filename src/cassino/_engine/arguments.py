"""Reading the arguments that several functions take."""

from collections.abc import Iterable, Mapping, Set
from typing import TypeVar

from .._common import whole_number, wrong_type
from .._model.cards import Card, CardsLike, as_cards, as_ordered_cards, first_repeat
from .._model.errors import InvalidPositionError
from .._model.history import NOTHING_CARRIED, Carried
from .._model.rules import Rules, as_seat
from .._model.switches import Ties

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
    read = as_ordered_cards if rules.stealing else as_cards
    return [read(pile, "a pile") for pile in entries]


def read_by_side(rules: Rules, numbers: Iterable[int] | None, name: str) -> tuple[int, ...]:
    if numbers is None:
        return (0,) * rules.side_count
    return _counts(one_for_each(numbers, rules.side_count, name, "side"), name)


def read_carried(rules: Rules, carried: Iterable[int] | None) -> Carried:
    if carried is None:
        return NOTHING_CARRIED
    cards, spades = _counts(one_for_each(carried, 2, "carried", "majority"), "carried")
    if (cards or spades) and (ties := rules.scoring.ties) is not Ties.CARRY:
        raise InvalidPositionError(f"carried points need ties=CARRY, not {ties.name}")
    return cards, spades


def _counts(entries: Iterable[int], name: str) -> tuple[int, ...]:
    return tuple(whole_number(n, f"each of {name}", 0, error=InvalidPositionError) for n in entries)


def read_seat(rules: Rules, seat: int | None, name: str) -> int | None:
    return None if seat is None else as_seat(rules, seat, name)


def refuse_repeats(cards: Iterable[Card]) -> None:
    if repeat := first_repeat(cards):
        raise InvalidPositionError(f"{repeat} is named twice, and there is only one pack.")
