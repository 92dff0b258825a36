"""`Field`, which reads untrusted JSON data with errors that name the field at fault."""

from __future__ import annotations

import enum
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from ..._common import whole_number
from ..._model.cards import DECK, Card, Mask, first_repeat, mask_of, quote
from ..._model.errors import CassinoError, NotationError

EnumT = TypeVar("EnumT", bound=enum.Enum)

TAG = ("type", "version")
VERSION = 4  # the one that is written

_LARGEST_EXACT_FLOAT = _USUAL_MAX = 2**53
_CARDS = {str(card): card for card in DECK}
# Fields that `confirm` does not compare. Most are the input from which the game is replayed. The
# groups of a build are not compared because a writer may choose any valid ones.
_NOT_DERIVED = ("version", "rules", "seed", "decks", "guesses", "move", "groups")
# Fields that an earlier version lacks or may leave out, with the value that they then have.
_IF_MISSING: Mapping[str, object] = {
    "bonuses": 0,
    "carried": [0, 0],
    "made_up": [],
    "rest_unseen": False,
    "seed_made_up": False,
}
_INFERRED_IF_MISSING = ("rest_made_up",)
_MISSING = object()


class Field:
    """A part of the data, with its name or index in the part that holds it."""

    __slots__ = ("key", "parent", "value")

    def __init__(self, value: object, key: str | int = "", parent: Field | None = None) -> None:
        # Some clients have no other numbers than floats.
        if isinstance(value, float) and value.is_integer() and abs(value) < _LARGEST_EXACT_FLOAT:
            value = int(value)
        self.value, self.key, self.parent = value, key, parent

    @property
    def path(self) -> str:
        """Where the field is, such as ``deals[0].log``."""
        above = self.parent.path if self.parent else ""
        if isinstance(self.key, int):
            return f"{above}[{self.key}]"
        return f"{above}.{self.key}" if above else self.key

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
        if not isinstance(self.value, (dict, Mapping)):  # dict, as that test is quicker
            raise self.unexpected("an object")
        return self.value

    def __getitem__(self, name: str) -> Field:
        value = self.members().get(name, _MISSING)
        if value is _MISSING and name not in _IF_MISSING:
            raise Field(None, name, self).error("This field is missing.")
        return Field(_IF_MISSING[name] if value is _MISSING else value, name, self)

    def optional(self, name: str) -> Field | None:
        """The member of this name, or None if it is missing or null."""
        return None if self.members().get(name) is None else self[name]

    def refuse_other_members(self, known: Collection[str]) -> None:
        for name in self.members():
            if name not in known:
                raise self.error(
                    f"The field {_show(name)} is misplaced, misspelt or from a newer release."
                )

    def _items(self, least: int, most: int) -> Sequence[object]:
        if not isinstance(self.value, (list, tuple)):
            raise self.unexpected("a list")
        if not least <= len(self.value) <= most:
            count = most if least == most else f"{least} to {most}"
            raise self.error(f"Expected {count} entries, but found {len(self.value)}.")
        return self.value

    def entries(self, least: int, most: int) -> list[Field]:
        return [Field(item, at, self) for at, item in enumerate(self._items(least, most))]

    def number(self, least: int | None = 0, most: int | None = None) -> int:
        value = self.value
        if type(value) is int and (least or 0) <= value <= (_USUAL_MAX if most is None else most):
            return value
        if not isinstance(value, int) or isinstance(value, bool):
            raise self.unexpected("a whole number")
        return whole_number(value, self.path, least, most, error=NotationError)

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.unexpected("true or false")
        return self.value

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.unexpected("a string")
        return self.value

    def choice(self, choices: Collection[str]) -> str:
        if (text := self.text()) not in choices:
            raise self.unexpected(f"one of {', '.join(choices)}")
        return text

    def member_of(self, kind: type[EnumT]) -> EnumT:
        return kind(self.choice([member.value for member in kind]))

    def card(self) -> Card:
        if not (isinstance(self.value, str) and self.value in _CARDS):
            raise self.unexpected("a card such as '9H' or 'TD'")
        return _CARDS[self.value]

    def cards(self) -> list[Card]:
        texts = self._items(0, len(DECK))
        cards = {text: _CARDS[text] for text in texts if isinstance(text, str) and text in _CARDS}
        if len(cards) < len(texts):
            each = [entry.card() for entry in self.entries(0, len(DECK))]
            raise self.error(f"{first_repeat(each)} is named twice.")
        return [*cards.values()]

    def mask(self) -> Mask:
        return mask_of(self.cards())

    def confirm(self, derived: object) -> None:
        """Raise unless the field equals `derived`, the value worked out from the other data."""
        if _is_same(self.value, derived):
            return
        if isinstance(derived, dict):
            for name, member in derived.items():
                is_inferred = name in _INFERRED_IF_MISSING and name not in self.members()
                if name not in _NOT_DERIVED and not is_inferred:
                    self[name].confirm(member)
        elif not isinstance(derived, list):
            if type(self.value) is not type(derived) or self.value != derived:
                raise self.unexpected(f"{_show(derived)} from the rest of the data")
        elif derived and isinstance(derived[0], str) and not self._is_ordered():
            if (found := self.mask()) != Field(derived).mask():
                said = " ".join(map(str, self.cards())) if found else "no cards"
                raise self.error(
                    f"Expected {' '.join(derived)} from the rest of the data, but found {said}."
                )
        else:
            for entry, item in zip(self.entries(len(derived), len(derived)), derived, strict=True):
                entry.confirm(item)

    def _is_ordered(self) -> bool:
        """Whether this is a list of cards whose order matters."""
        return self.key == "stock" or (self.parent or self).key == "ordered_piles"


def _is_same(value: object, derived: object) -> bool:
    """A quick test that spares `confirm` most of its work. Unlike ``==``, it tells 1 from true."""
    if type(derived) is dict and type(value) is dict:
        for name, member in derived.items():
            if name not in _NOT_DERIVED and not _is_same(value.get(name, _MISSING), member):
                return False
        return True
    if type(derived) is list and type(value) is list:
        return len(value) == len(derived) and all(map(_is_same, value, derived))
    return type(value) is type(derived) and value == derived


def _show(value: object) -> str:
    """A short description of any value, for an error's message."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, str):
        return quote(value)
    if isinstance(value, (int, float)):
        return "a huge number" if abs(value) > 10**30 else str(value)
    return "an object" if isinstance(value, Mapping) else f"a {type(value).__name__}"
