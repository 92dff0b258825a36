"""The 52 cards, and their text."""

from __future__ import annotations

import enum
import re
import unicodedata
from collections.abc import Iterable, Set
from typing import TypeAlias

import attrs
from typing_extensions import final

from .._common import Immutable, instance, wrong_type
from .errors import NotationError

RANK_LETTERS = "A23456789TJQK"
_SUIT_LETTERS = "CDHS"
_SUIT_SYMBOLS = "♣♦♥♠"


class Rank(enum.Enum):
    """The rank of a card. What it is worth depends on the :class:`Rules`."""

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13


class Suit(enum.Enum):
    """The suit of a card."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


@final
@attrs.frozen(order=True, repr=False, unsafe_hash=False)
class Card(Immutable):
    """One card of the pack. Cards sort by rank, and then by suit.

    :param rank: Its rank.
    :param suit: Its suit.
    :raises TypeError: If these are not a :class:`Rank` and a :class:`Suit`.

    >>> card = Card(Rank.TEN, Suit.DIAMONDS)
    >>> str(card), card.symbol
    ('TD', '10♦')
    """

    rank: Rank = attrs.field(eq=False)
    """The card's rank."""
    suit: Suit = attrs.field(eq=False)
    """The card's suit."""
    index: int = attrs.field(init=False)
    """The card's place in :data:`DECK`, from 0 for ``AC`` to 51 for ``KS``."""

    def __attrs_post_init__(self) -> None:
        rank, suit = instance(self.rank, Rank, "rank"), instance(self.suit, Suit, "suit")
        object.__setattr__(self, "index", 4 * (rank.value - 1) + _SUIT_LETTERS.index(suit.value))

    @staticmethod
    def parse(text: str) -> Card:
        """Read one card: in either case, with ``10`` or ``T``, and a suit letter or symbol.

        :param text: The card's text.
        :returns: The card.
        :raises NotationError: If the text is not exactly one card.

        >>> Card.parse("10♦")
        Card.parse('TD')
        """
        card = _BY_TEXT.get(instance(text, str, "text"))
        if card is not None:
            return card
        cards = read_cards(text)
        if len(cards) != 1:
            raise NotationError(f"Expected one card, but {quote(text)} names {len(cards)}.")
        return cards[0]

    @property
    def symbol(self) -> str:
        """The card as it is printed: ``10♦``."""
        rank = RANK_LETTERS[self.index // 4].replace("T", "10")
        return rank + _SUIT_SYMBOLS[self.index % 4]

    def __str__(self) -> str:
        return RANK_LETTERS[self.index // 4] + _SUIT_LETTERS[self.index % 4]

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __hash__(self) -> int:
        return self.index

    def __reduce__(self) -> tuple[object, ...]:
        return as_card, (str(self),)


DECK: tuple[Card, ...] = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
"""All 52 cards in order, from ``AC`` to ``KS``."""

CardLike: TypeAlias = Card | str
"""For annotations: a card, or its text."""

CardsLike: TypeAlias = Iterable[CardLike] | CardLike
"""For annotations: cards in any form. That is one card, one string, or an iterable of either."""

_BY_TEXT = {str(card): card for card in DECK}
_SUITS_AS_LETTERS = str.maketrans(_SUIT_SYMBOLS + "♧♢♡♤", _SUIT_LETTERS * 2)
# Invisible, though Unicode does not count them as format characters: selectors and fillers.
_BLANKS = re.compile("[\ufe00-\ufe0f\u034f\u115f\u1160\u180b-\u180d\u2800]")


def plain(text: str) -> str:
    """The text in capitals, with letters for suit symbols, and no invisible or full-width marks."""
    if not text.isascii():
        text = _BLANKS.sub("", unicodedata.normalize("NFKC", text)).translate(_SUITS_AS_LETTERS)
        text = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return text.upper()


def words_of(text: str) -> list[str]:
    """Commas and semicolons part words as spaces do, and a full stop may end them."""
    return plain(text).replace(",", " ").replace(";", " ").rstrip().rstrip(".!").split()


def quote(text: str) -> str:
    """The text as a message shows it: in quotes, and not too long."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def read_cards(text: str) -> list[Card]:
    """The cards that the text names, in its order."""
    cards = []
    for word in words_of(text):
        names = [word] if word in _BY_TEXT else re.findall("..?", word.replace("10", "T"))
        if not all(name in _BY_TEXT for name in names):
            refuse_suit_first([word], text)
            where = f" in {quote(text)}" if word != text else ""
            raise NotationError(
                f"{quote(word)}{where} is not a card. Write a rank and a suit, such as 9H or TD."
            )
        cards += [_BY_TEXT[name] for name in names]
    return cards


def refuse_suit_first(words: Iterable[str], text: str) -> None:
    """Some countries write ``H8``, and ``CX`` for the ten of clubs."""
    for word in words:
        if found := re.match("([CDHS])(10|[1-9ATJQKX])(?![A-BE-GI-RT-Z])", word):
            rank = {"10": "T", "X": "T", "1": "A"}.get(found[2], found[2])
            where = f" in {quote(text)}" if found[0] != text else ""
            raise NotationError(
                f"{quote(found[0])}{where} is not a card: "
                f"the rank comes first, as in {rank}{found[1]}."
            )


def as_card(card: CardLike) -> Card:
    if isinstance(card, Card):
        return DECK[card.index]
    if isinstance(card, str):
        return Card.parse(card)
    raise wrong_type("a card", "a Card or its text", card)


def as_cards(cards: CardsLike, name: str = "cards") -> list[Card]:
    if isinstance(cards, str):
        return read_cards(cards)
    if isinstance(cards, Card):
        return [as_card(cards)]
    if isinstance(cards, bytes) or not isinstance(cards, Iterable):
        raise wrong_type(name, "text or an iterable of cards", cards)
    return [as_card(card) for card in cards]


def as_ordered_cards(cards: CardsLike, name: str) -> list[Card]:
    if isinstance(cards, Set):
        raise TypeError(f"{name} has an order, so it cannot be a set")
    return as_cards(cards, name)


def first_repeat(cards: Iterable[Card]) -> Card | None:
    seen = set()
    for card in cards:
        if card in seen:
            return card
        seen.add(card)
    return None
