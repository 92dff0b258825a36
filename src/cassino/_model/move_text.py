"""Moves as people type them, read without a position. docs/notation.md is the specification."""

import re
from typing import NamedTuple

from .cards import RANK_LETTERS, Card, first_repeat, quote, refuse_suit_first, words_of
from .cardset import Mask, cards_in, mask_of
from .errors import NotationError
from .moves import Build, Capture, Move, Trail
from .values import HIGH_ACE

_LONGEST = 1000  # a move of all 52 cards, generously spaced, is half of this

_NAME = r"(?:10|[2-9ATJQK])[CDHS]?"
_VALUE = r"(?P<value>[0-9]{1,3}|[ATJQK])"
_CARD = rf"(?P<card>{_NAME})"
_TARGETS = r"(?P<targets>.+?)"
_FORMS: tuple[tuple[type[Move], str], ...] = (
    (Trail, rf"(?:TRAIL ?)?{_CARD}"),
    (Trail, rf"{_CARD} TRAILS?"),
    (Capture, rf"{_CARD} ?(?:X|×|TAKES?|CAPTURES?) ?{_TARGETS}"),
    (Capture, rf"(?:TAKE|CAPTURE) ?{_TARGETS} ?WITH ?{_CARD}"),
    (Build, rf"(?:BUILD ?)?{_CARD} ?(?:\+|ON) ?{_TARGETS} ?= ?{_VALUE}"),
    (Build, rf"BUILD ?{_VALUE} ?WITH ?{_CARD} ?(?:\+|ON|AND) ?{_TARGETS}"),
)
_HELP = "Write 7H to trail, 9H x 4S 5D to capture, or 5H + 4C = 9 to build."


class TypedMove(NamedTuple):
    """A move as it was typed. Each name is a card's text or a bare rank."""

    text: str
    kind: type[Move]
    card: str
    targets: list[str]
    values: tuple[int, ...]  # that it may announce

    def as_move(self, card: Card, targets: Mask, value: int) -> Move:
        if self.kind is Trail:
            return Trail(card)
        if self.kind is Capture:
            return Capture(card, cards_in(targets))
        return Build(card, cards_in(targets), value)

    def literally(self) -> Move:
        """The move, if the text leaves nothing for a position to settle."""
        for name in (self.card, *self.targets):
            if len(name) == 1:
                message = f"The {name} in {quote(self.text)} needs a suit."
                raise NotationError(message, candidates=[name + suit for suit in "CDHS"])
        if len(self.values) > 1:
            raise NotationError(f"The value in {quote(self.text)} could be 1 or 14. Say which.")
        targets = mask_of(map(Card.parse, self.targets))
        return self.as_move(Card.parse(self.card), targets, self.values[0])


def read_move(text: str) -> TypedMove:
    if len(text) > _LONGEST:
        raise NotationError(f"{quote(text)} is too long for a move: over {_LONGEST} characters.")
    words = " ".join(words_of(text))
    for kind, form in _FORMS:
        if found := re.fullmatch(form, words):
            parts = found.groupdict()
            targets = _read_names(parts.get("targets", ""), text)
            if kind is Trail or targets:
                card = parts["card"].replace("10", "T")
                named = [Card.parse(name) for name in (card, *targets) if len(name) == 2]
                if repeat := first_repeat(named):
                    raise NotationError(f"{repeat} is named twice in {quote(text)}.")
                values = _read_value(parts.get("value", "0"), [card, *targets])
                return TypedMove(text, kind, card, targets, values)
    if re.match(rf"{_NAME} ?\+[^=]+=?$", words):
        raise NotationError(f"{quote(text)} does not announce a value, as 5H + 4C = 9 does.")
    refuse_suit_first(re.split("[ +=×]", words), text)
    raise NotationError(f"Cannot read {quote(text)} as a move. {_HELP}")


def _read_names(words: str, text: str) -> list[str]:
    names = []
    for word in words.replace("+", " ").split():
        if word == "AND":
            continue
        if not re.fullmatch(f"(?:{_NAME})+", word):
            refuse_suit_first([word], text)
            raise NotationError(f"{quote(word)} in {quote(text)} is not a card. {_HELP}")
        names += re.findall(_NAME, word.replace("10", "T"))
    return names


def _read_value(word: str, names: list[str]) -> tuple[int, ...]:
    """A number, or the rank that would capture the build."""
    if word != "A":
        return (int(word) if word.isdigit() else RANK_LETTERS.index(word) + 1,)
    return (1, HIGH_ACE) if all(name.startswith("A") for name in names) else (HIGH_ACE,)
