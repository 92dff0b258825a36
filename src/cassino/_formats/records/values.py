"""What a line may hold: cards, hands or numbers."""

import re

from ..._model.cards import Card, first_repeat, quote, read_cards
from ..._model.errors import NotationError

_BETWEEN_CARDS = re.compile(r"\b(?:AND|NONE|EMPTY)\b|[-–—.&·•/]")  # besides commas and semicolons
# A dash with a space on one side only may be a minus.
_BETWEEN_NUMBERS = re.compile(r" ?[/|,;:] ?|\b[-–—]\b| [-–—] | TO | ")


def read_numbers(text: str, count: int) -> list[int]:
    words = _BETWEEN_NUMBERS.split(text)
    if len(words) != count or not all(re.fullmatch("[0-9]{1,617}", word) for word in words):
        wanted = f"{count} numbers with / between them, from 0 up"
        raise NotationError(f"Expected {wanted}, not {quote(text)}.")
    return [*map(int, words)]


def read_hands(text: str, count: int, name: str = "hands") -> list[tuple[list[Card], bool]]:
    """For each seat, the cards named and whether they are said to be all that it holds."""
    hands = re.split("[/|]", text)
    if len(hands) == 1:
        hands = text.split(";")
    if len(hands) != count:
        raise NotationError(f"Expected {count} {name} with / between them, not {len(hands)}.")
    return [(distinct_cards(hand.replace("?", " ")), "?" not in hand) for hand in hands]


def unpunctuated(text: str) -> str:
    return _BETWEEN_CARDS.sub(" ", text)


def distinct_cards(text: str) -> list[Card]:
    cards = read_cards(unpunctuated(text))
    if len({*cards}) < len(cards):
        raise NotationError(f"{first_repeat(cards)} is named twice.")
    return cards
