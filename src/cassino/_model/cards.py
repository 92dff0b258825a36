"""Cards, sets of cards, and reading both from text.

Inside the library a set of cards is a *mask*: an int in which bit ``i`` stands for ``DECK[i]``, so
that each rank has four bits in a row. Users get a `CardSet`, which wraps one.
"""

from __future__ import annotations

import enum
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from functools import total_ordering
from typing import TypeAlias, TypeVar

import attrs
from typing_extensions import final

from .._common import Immutable, Memo, instance, whole_number, wrong_type
from .errors import CassinoError, NotationError
from .language import Message, msg, sentences

T = TypeVar("T")

RANK_LETTERS = "A23456789TJQK"
_SUIT_LETTERS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠♧♢♡♤"
_TEXTS = tuple(rank + suit for rank in RANK_LETTERS for suit in _SUIT_LETTERS)


Mask: TypeAlias = int
ALL_CARDS: Mask = (1 << 52) - 1
ACES: Mask = 0b1111
SPADES: Mask = ALL_CARDS // ACES << 3
BIT_OF: tuple[Mask, ...] = tuple(1 << index for index in range(52))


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
@total_ordering
@attrs.frozen(repr=False, unsafe_hash=False)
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
        """Read one card, in upper or lower case, with ``10`` or ``T``, and a suit letter or symbol.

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
            raise unreadable(msg("{text} is not exactly one card.", text=quote(text)))
        return cards[0]

    @property
    def symbol(self) -> str:
        """The card as it is printed: ``10♦``."""
        rank = RANK_LETTERS[self.index // 4].replace("T", "10")
        return rank + SUIT_SYMBOLS[self.index % 4]

    def __str__(self) -> str:
        return _TEXTS[self.index]

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __lt__(self, other: Card) -> bool:
        return self.index < other.index if type(other) is Card else NotImplemented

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


@final
@attrs.frozen(init=False, eq=False, repr=False, match_args=False)
class CardSet(Immutable, Set[Card]):
    """An immutable set of cards that iterates in order.

    It equals, and hashes as, the :class:`frozenset` of its cards. ``|``, ``&``, ``-`` and ``^``
    take cards in any form and give a :class:`CardSet`. ``in``, ``<=`` and the other tests of
    inclusion read text too, but ``==`` does not.

    :param cards: One string, or any iterable of cards or their texts.
    :raises NotationError: If text is unreadable, or if one string names a card twice.

    >>> cards = CardSet("10♦ as 2h")
    >>> print(cards - "2H")
    AS TD
    >>> "AS" in cards
    True
    """

    mask: int
    """The set as an integer, in which bit ``card.index`` is set for each of its cards."""

    def __init__(self, cards: CardsLike = ()) -> None:
        _set_mask(self, as_mask(cards))

    @staticmethod
    def from_mask(mask: int) -> CardSet:
        """Make the set that has this :attr:`mask`.

        :param mask: An integer, in which bit ``i`` stands for ``DECK[i]``.
        :returns: The set.
        :raises CassinoError: If the integer is negative, or has more than 52 bits.

        >>> CardSet.from_mask(0b10001), CardSet("AC 2C").mask
        (CardSet('AC 2C'), 17)
        """
        if type(mask) is not int or mask >> 52:
            mask = whole_number(mask, "mask", 0, ALL_CARDS, error=CassinoError)
        return cards_in(mask)

    def __contains__(self, card: object) -> bool:
        return isinstance(card, (Card, str)) and bool(self.mask >> as_card(card).index & 1)

    def __iter__(self) -> Iterator[Card]:
        return iter(_look_up(_CARDS_IN_PART, self.mask))

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, CardSet):
            return self.mask == other.mask
        return frozenset(self) == other if isinstance(other, Set) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(_look_up(_INDICES_IN_PART, self.mask)))  # a card hashes as its index

    def __le__(self, other: Set[object] | str) -> bool:
        if isinstance(other, CardSet):
            return not self.mask & ~other.mask
        return frozenset(self) <= _with_texts_read(other)

    def __ge__(self, other: Set[object] | str) -> bool:
        if isinstance(other, CardSet):
            return other <= self
        return frozenset(self) >= _with_texts_read(other)

    def __lt__(self, other: Set[object] | str) -> bool:
        return self <= other and not self >= other

    def __gt__(self, other: Set[object] | str) -> bool:
        return self >= other and not self <= other

    def __or__(self, other: CardsLike) -> CardSet:  # type: ignore[override]
        return cards_in(self.mask | as_mask(other))

    def __and__(self, other: CardsLike) -> CardSet:
        return cards_in(self.mask & as_mask(other))

    def __xor__(self, other: CardsLike) -> CardSet:  # type: ignore[override]
        return cards_in(self.mask ^ as_mask(other))

    def __sub__(self, other: CardsLike) -> CardSet:
        return cards_in(self.mask & ~as_mask(other))

    def __rsub__(self, other: CardsLike) -> CardSet:
        return cards_in(as_mask(other) & ~self.mask)

    __ror__ = __or__
    __rand__ = __and__
    __rxor__ = __xor__  # type: ignore[assignment]

    def isdisjoint(self, other: CardsLike) -> bool:
        """Tell whether the two have no card in common.

        :param other: Cards in any form.
        :returns: True if none of them is in this set.
        """
        return not self.mask & as_mask(other)

    def __str__(self) -> str:
        return " ".join(_look_up(_TEXTS_IN_PART, self.mask))

    def __repr__(self) -> str:
        return f"CardSet('{self}')"

    def __reduce__(self) -> tuple[object, ...]:
        return cards_in, (self.mask,)


_set_mask: Callable[[CardSet, Mask], None] = vars(CardSet)["mask"].__set__
_new = object.__new__


def _with_texts_read(other: Set[object] | str) -> frozenset[object]:
    if isinstance(other, str):
        return frozenset(CardSet(other))
    if not isinstance(other, Set):
        raise wrong_type("what a CardSet is compared with", "a set or a string", other)
    return frozenset(as_card(item) if isinstance(item, str) else item for item in other)


def cards_in(mask: Mask) -> CardSet:
    """The `CardSet` of a mask, made without any check."""
    cards = _new(CardSet)
    _set_mask(cards, mask)
    return cards


NO_CARDS = cards_in(0)


def rank_mask(rank: int) -> Mask:
    """The four cards of a rank, from 1 for the aces to 13 for the kings."""
    return ACES << 4 * (rank - 1)


def indices(mask: Mask) -> list[int]:
    """The places in `DECK` of the mask's cards, in order."""
    found = []
    while mask:
        index = mask.bit_length() - 1
        found.append(index)
        mask ^= BIT_OF[index]
    found.reverse()
    return found


def _by_part(things: Sequence[T]) -> Memo[Mask, tuple[T, ...]]:
    """A lookup table from any quarter of a mask to the thing for each of its cards."""
    return Memo(lambda part: tuple([things[index] for index in indices(part)]))


_CARDS_IN_PART, _TEXTS_IN_PART = _by_part(DECK), _by_part(_TEXTS)
_INDICES_IN_PART = _by_part(range(52))


def _look_up(table: Memo[Mask, tuple[T, ...]], mask: Mask) -> tuple[T, ...]:
    low = table[mask & 0x1FFF] + table[mask & 0x1FFF << 13]
    return low + table[mask & 0x1FFF << 26] + table[mask & 0x1FFF << 39]


def each_card(mask: Mask) -> list[Mask]:
    """A mask for each of the cards, in order."""
    return [BIT_OF[index] for index in indices(mask)]


def lowest_card(mask: Mask) -> Mask:
    return mask & -mask


def mask_of(cards: Iterable[Card]) -> Mask:
    mask = 0
    for card in cards:
        mask |= BIT_OF[card.index]
    return mask


_BY_TEXT = {str(card): card for card in DECK}
_SUITS_AS_LETTERS = str.maketrans(SUIT_SYMBOLS, _SUIT_LETTERS * 2)
# Invisible, though Unicode does not count them as format characters: selectors and fillers.
_BLANKS = "[\ufe00-\ufe0f\u034f\u115f\u1160\u180b-\u180d\u2800]"


def plain(text: str) -> str:
    """The text in capitals, with letters for suit symbols, and no invisible or full-width marks."""
    if not text.isascii():
        text = re.sub(rf"(?i)\b(10|[2-9ATJQK])\s+(?=[{SUIT_SYMBOLS}])", r"\1", text)  # 9 ♥
        text = re.sub(_BLANKS, "", unicodedata.normalize("NFKC", text)).translate(_SUITS_AS_LETTERS)
        text = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return text.upper()


def words_of(text: str) -> list[str]:
    """The words of the text, parted by spaces, commas or semicolons, without a final stop."""
    return plain(text).replace(",", " ").replace(";", " ").rstrip().rstrip(".!").split()


def quote(text: str) -> str:
    """The text as a message shows it: in quotes, and not too long."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def read_cards(text: str) -> list[Card]:
    """The cards that the text names, in its order."""
    try:  # most text is as the library writes it
        return [_BY_TEXT[word] for word in text.split()]
    except KeyError:
        return _read_typed_cards(text)


def _read_typed_cards(text: str) -> list[Card]:
    cards = []
    for word in words_of(text):
        names = [word] if word in _BY_TEXT else re.findall("..?", word.replace("10", "T"))
        if not all(name in _BY_TEXT for name in names):
            refuse_suit_first([word], text)
            advice = msg("Write a rank and a suit, such as 9H or TD.")
            raise not_a_card(word, text, advice)
        cards += [_BY_TEXT[name] for name in names]
    return cards


def refuse_suit_first(words: Iterable[str], text: str) -> None:
    """Raise if a word is a card with its suit first, as some countries write ``H8`` or ``CX``."""
    # The lookahead passes over a word that only starts like a card, such as "STEAL".
    for word in words:
        if found := re.match("([CDHS])(10|[1-9ATJQKX])(?![A-BE-GI-RT-Z])", word):
            rank = {"10": "T", "X": "T", "1": "A"}.get(found[2], found[2])
            advice = msg("The rank comes first, as in {card}.", card=rank + found[1])
            raise not_a_card(found[0], text, advice)


def unreadable(*parts: Message, candidates: Mask = 0) -> NotationError:
    """The error for a move or a card that a player has typed."""
    return NotationError(str(sentences(*parts)), candidates=cards_in(candidates))


def not_a_card(word: str, text: str, advice: Message) -> NotationError:
    if word == text:
        return unreadable(msg("{word} is not a card.", word=quote(word)), advice)
    places = {"word": quote(word), "text": quote(text)}
    return unreadable(msg("{word} in {text} is not a card.", **places), advice)


def named_twice(card: object, text: str) -> NotationError:
    return unreadable(msg("{card} is named twice in {text}.", card=card, text=quote(text)))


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
    if type(cards) is CardSet:
        return [*cards]
    if isinstance(cards, bytes) or not isinstance(cards, Iterable):
        raise wrong_type(name, "text or an iterable of cards", cards)
    return [as_card(card) for card in cards]


def as_ordered_cards(cards: CardsLike, name: str) -> list[Card]:
    if isinstance(cards, Set):
        raise TypeError(f"{name} has an order, so it cannot be a set")
    return as_cards(cards, name)


def as_mask(cards: CardsLike, name: str = "cards") -> Mask:
    """The mask of an argument that is cards in any form."""
    if isinstance(cards, CardSet):
        return cards.mask
    named = as_cards(cards, name)
    mask = mask_of(named)
    if isinstance(cards, str) and mask.bit_count() < len(named):
        raise named_twice(first_repeat(named), cards)
    return mask


def first_repeat(cards: Iterable[Card]) -> Card | None:
    seen = 0
    for card in cards:
        if seen & BIT_OF[card.index]:
            return card
        seen |= BIT_OF[card.index]
    return None
