"""Walking untrusted JSON data, with errors that name the field."""

from __future__ import annotations

import enum
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from ..._common import whole_number
from ..._model.cards import DECK, Card, Mask, first_repeat, mask_of, quote
from ..._model.errors import CassinoError, NotationError

EnumT = TypeVar("EnumT", bound=enum.Enum)

TAG = ("type", "version")
VERSION = 4

_LARGEST_EXACT_FLOAT = 2**53
_CARDS = {str(card): card for card in DECK}
# Taken as they are, so not compared. How a build's cards group is the writer's choice.
_NOT_DERIVED = ("version", "rules", "seed", "decks", "guesses", "move", "groups")
# Fields that an earlier version lacks or may leave out, with what that means.
_IF_MISSING: Mapping[str, object] = {
    "bonuses": 0,
    "carried": [0, 0],
    "made_up": [],
    "rest_unseen": False,
    "seed_made_up": False,
}
_ORDERED = re.compile(r"stock|.*ordered_piles\[\d\]")


class Field:
    """A part of the data, and the way to it."""

    __slots__ = ("path", "value")

    def __init__(self, value: object, path: str = "") -> None:
        # Some clients have no other numbers than floats.
        if isinstance(value, float) and value.is_integer() and abs(value) < _LARGEST_EXACT_FLOAT:
            value = int(value)
        self.value, self.path = value, path

    def error(self, cause: str) -> NotationError:
        return NotationError(f"{self.path}: {cause}" if self.path else cause)

    def unexpected(self, expected: str) -> NotationError:
        return self.error(f"Expected {expected}, but found {_show(self.value)}.")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Report the engine's refusals as faults of this field."""
        try:
            yield
        except CassinoError as error:
            raise self.error(str(error)) from error

    def members(self) -> Mapping[object, object]:
        if not isinstance(self.value, Mapping):
            raise self.unexpected("an object")
        return self.value

    def __getitem__(self, name: str) -> Field:
        members = self.members()
        value = members.get(name, _IF_MISSING.get(name))
        field = Field(value, f"{self.path}.{name}" if self.path else name)
        if name not in members and name not in _IF_MISSING:
            raise field.error("This field is missing.")
        return field

    def optional(self, name: str) -> Field | None:
        """None if it is missing, or null."""
        return None if self.members().get(name) is None else self[name]

    def refuse_other_members(self, known: Collection[str]) -> None:
        for name in self.members():
            if name not in known:
                raise self.error(
                    f"The field {_show(name)} is misplaced, misspelt or from a newer release."
                )

    def entries(self, least: int, most: int) -> list[Field]:
        if not isinstance(self.value, (list, tuple)):
            raise self.unexpected("a list")
        if not least <= len(self.value) <= most:
            count = most if least == most else f"{least} to {most}"
            raise self.error(f"Expected {count} entries, but found {len(self.value)}.")
        return [Field(entry, f"{self.path}[{at}]") for at, entry in enumerate(self.value)]

    def number(self, least: int | None = 0, most: int | None = None) -> int:
        if not isinstance(self.value, int) or isinstance(self.value, bool):
            raise self.unexpected("a whole number")
        return whole_number(self.value, self.path, least, most, error=NotationError)

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.unexpected("true or false")
        return self.value

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.unexpected("a string")
        return self.value

    def choice(self, choices: Collection[str]) -> str:
        if self.text() not in choices:
            raise self.unexpected(f"one of {', '.join(choices)}")
        return self.text()

    def member_of(self, kind: type[EnumT]) -> EnumT:
        return kind(self.choice([member.value for member in kind]))

    def card(self) -> Card:
        if not (isinstance(self.value, str) and self.value in _CARDS):
            raise self.unexpected("a card such as '9H' or 'TD'")
        return _CARDS[self.value]

    def cards(self) -> list[Card]:
        cards = [entry.card() for entry in self.entries(0, len(DECK))]
        if repeat := first_repeat(cards):
            raise self.error(f"{repeat} is named twice.")
        return cards

    def mask(self) -> Mask:
        return mask_of(self.cards())

    def confirm(self, derived: object) -> None:
        """Check that the field says what the rest of the data leads to."""
        if isinstance(derived, dict):
            for name, member in derived.items():
                if name not in _NOT_DERIVED:
                    self[name].confirm(member)
        elif not isinstance(derived, list):
            if type(self.value) is not type(derived) or self.value != derived:
                raise self.unexpected(f"{_show(derived)} from the rest of the data")
        elif derived and isinstance(derived[0], str) and not _ORDERED.fullmatch(self.path):
            if (found := self.mask()) != Field(derived).mask():
                said = " ".join(map(str, self.cards())) if found else "no cards"
                raise self.error(
                    f"Expected {' '.join(derived)} from the rest of the data, but found {said}."
                )
        else:
            for entry, item in zip(self.entries(len(derived), len(derived)), derived, strict=True):
                entry.confirm(item)


def _show(value: object) -> str:
    """Briefly, whatever it is."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, str):
        return quote(value)
    if isinstance(value, (int, float)):
        return "a huge number" if abs(value) > 10**30 else str(value)
    return "an object" if isinstance(value, Mapping) else f"a {type(value).__name__}"
