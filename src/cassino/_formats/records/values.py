"""What a line may hold: cards, hands or numbers."""

import re

from ..._model.cards import Card, first_repeat, quote, read_cards
from ..._model.cardset import mask_of
from ..._model.errors import NotationError
from ..limits import NUMBER
from .lines import tidy, unmarked

BETWEEN_CARDS = re.compile(r"\b(?:AND|NONE|EMPTY)\b|[-–—.:+&·•/|()\[\]{}'\"*_]")


def bare_name(name: str) -> str:
    return unmarked(tidy(name))


def number_words(text: str) -> list[str]:
    return re.sub(r"[-–—−/|,;:()\[\]]|\bTO\b", " ", text).split()


def read_numbers(text: str, count: int) -> list[int]:
    words = number_words(text)
    signed = re.search(r"(?:^|[/|,;:] ?)[-–−][0-9]", text)
    if signed or len(words) != count or not all(re.fullmatch(NUMBER, word) for word in words):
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


def table_text(text: str) -> str:
    """Without what stands between cards, but for the signs that builds are written with."""
    return re.sub(r"\b(?:AND|NONE|EMPTY)\b|[-–—.&·•/()'\"*_]", " ", text)


def listed_cards(text: str) -> list[Card]:
    return read_cards(BETWEEN_CARDS.sub(" ", text))


def distinct_cards(text: str) -> list[Card]:
    cards = listed_cards(text)
    if mask_of(cards).bit_count() < len(cards):
        raise NotationError(f"{first_repeat(cards)} is named twice.")
    return cards
