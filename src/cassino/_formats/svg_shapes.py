"""The pieces of a picture: text, cards, and ways to lay them out.

Each is drawn from its own top left corner. Suits are paths, so they need no font. There are no ids
and no style sheet, so any number of pictures can share a page.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from .._model.cards import Card, Suit

CARD_WIDTH, CARD_HEIGHT = 46, 64
WHITE, PALE, GOLD = "#ffffff", "#cfe6d8", "#ffd23f"

_FAN = 22  # how much of a covered card shows
_RED, _BLACK = "#c4162a", "#1b1b1f"
_STEM = "M9 11h2q0 6 3 9H6q3-3 3-9z"
_SUITS = {  # each in a square of 20
    Suit.CLUBS: "M7 8.4a4.7 4.7 0 1 1 6 0a4.6 4.6 0 1 1-2.2 5.6h-1.6A4.6 4.6 0 1 1 7 8.4z" + _STEM,
    Suit.DIAMONDS: "M10 0l8 10-8 10-8-10z",
    Suit.HEARTS: "M10 20C6 14 0 11 0 6c0-6 8-7 10-1c2-6 10-5 10 1c0 5-6 8-10 14z",
    Suit.SPADES: "M10 0c4 5 9 7 9 12c0 5-7 5-9 1c-2 4-9 4-9-1c0-5 5-7 9-12z" + _STEM,
}
_OUTLINE = f'<rect width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="5"'
# XML cannot hold these even as references, or HTML would read them as other characters.
_UNPRINTABLE = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
# These are invisible, and would turn round the words that follow a name.
_OVERRIDES = r"[\u202a-\u202e\u2066-\u2069]"


class Shape(NamedTuple):
    """Some SVG, and the room that it takes."""

    width: int
    height: int
    svg: str

    def at(self, x: int, y: int) -> str:
        return f'<g transform="translate({x} {y})">{self.svg}</g>' if x or y else self.svg

    def padded(self, margin: int) -> "Shape":
        return Shape(self.width + 2 * margin, self.height + 2 * margin, self.at(margin, margin))


# Text


def one_line(text: str) -> str:
    """A user's text on one line, without the characters that a picture cannot hold."""
    words = re.sub(_OVERRIDES, "", text).split()
    return re.sub(_UNPRINTABLE, "\ufffd", " ".join(words))


def escaped(text: str) -> str:
    """The text as the content of an element, in ASCII."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.encode("ascii", "xmlcharrefreplace").decode()


@lru_cache(maxsize=512)
def _ems(character: str) -> float:
    """A guess at a character's width, in units of the type's size, enough for common fonts."""
    if unicodedata.combining(character):
        return 0
    if character.isascii():
        return 1 if character in "MWmw@%" else 0.8 if character.isupper() else 0.6
    return 0.8 if character.islower() else 1.25


def shortened(text: str, max_ems: float) -> str:
    """The text cut to a width, with an ellipsis to show it."""
    width = 0.0
    for length, character in enumerate(text):
        width += _ems(character)
        if width > max_ems:
            return text[:length] + "…"
    return text


def label(words: object, room: int, colour: str, size: int, anchor: str = "start") -> Shape:
    """One line of text, in smaller type if that keeps it within the room.

    Text that is anchored at its "middle" or its "end" takes all the room.
    """
    return _label(str(words), room, colour, size, anchor)


@lru_cache(maxsize=256)  # most labels stay the same from one picture to the next
def _label(text: str, room: int, colour: str, size: int, anchor: str) -> Shape:
    ems = sum(map(_ems, text)) or 1
    fitting = max(1, min(size, int(room / ems)))
    width, place = int(ems * fitting), ""
    if anchor != "start":
        width, place = room, f' x="{room if anchor == "end" else room // 2}" text-anchor="{anchor}"'
    svg = f'<text{place} y="{size}" font-size="{fitting}" fill="{colour}">{escaped(text)}</text>'
    return Shape(min(width, room), size + 4, svg if text else "")


# Cards

BACK = Shape(
    CARD_WIDTH,
    CARD_HEIGHT,
    f'<g class="back">{_OUTLINE} fill="#fff" stroke="#667"/>'
    f'<rect x="3" y="3" width="{CARD_WIDTH - 6}" height="{CARD_HEIGHT - 6}" rx="3" fill="#2b4c8c"/>'
    '<path d="M23 16l11 16-11 16-11-16z" fill="#6f8fcf"/></g>',
)
GAP = Shape(  # where there are no cards
    CARD_WIDTH,
    CARD_HEIGHT,
    f'{_OUTLINE} fill="none" stroke="{PALE}" stroke-dasharray="4" opacity=".5"/>',
)


@cache
def face(card: Card, lit: bool) -> Shape:
    """A card that lies face up, perhaps highlighted."""
    ink = _RED if card.suit in (Suit.DIAMONDS, Suit.HEARTS) else _BLACK
    pip = f'<path d="{_SUITS[card.suit]}"'
    paper = (
        f'fill="#fff3b8" stroke="{GOLD}" stroke-width="4"' if lit else 'fill="#fff" stroke="#667"'
    )
    svg = (
        f'<g class="card{" highlight" if lit else ""}" data-card="{card}" fill="{ink}">'
        f"{_OUTLINE} {paper}/>"
        '<text x="11.5" y="17" font-size="15" font-weight="bold" text-anchor="middle" '
        f'letter-spacing="-1">{card.symbol[:-1]}</text>'
        f'{pip} transform="translate(5.5 21) scale(.6)"/>'
        f'{pip} transform="translate(22 39)"/></g>'
    )
    return Shape(CARD_WIDTH, CARD_HEIGHT, svg)


def fan(cards: Sequence[Shape]) -> Shape:
    """Cards that overlap, with the last one uppermost."""
    svg = "".join(card.at(_FAN * place, 0) for place, card in enumerate(cards))
    return Shape(CARD_WIDTH + _FAN * (len(cards) - 1), CARD_HEIGHT, svg)


# Layout


def flow(shapes: Sequence[Shape], max_width: float, space: int) -> Shape:
    """Shapes from left to right, in as many rows as it takes to keep within a width."""
    x = y = width = height = 0
    parts = []
    for shape in shapes:
        if x and x + shape.width > max_width:
            x, y = 0, height + space
        parts.append(shape.at(x, y))
        width, height = max(width, x + shape.width), max(height, y + shape.height)
        x += shape.width + space
    return Shape(width, height, "".join(parts))


def column(shapes: Sequence[Shape], space: int) -> Shape:
    """Shapes from the top down."""
    return flow(shapes, 0, space)


def flow_within(shapes: Sequence[Shape], width: int, height: int, space: int) -> Shape:
    """A flow in the middle of a box, with the length of rows at which it shrinks least."""
    stretch = 1.0
    while (rows := flow(shapes, width * stretch, space)).height > height * stretch:
        stretch *= 1.1
    return scaled_to_fit(rows, width, height)


def scaled_to_fit(shape: Shape, width: int, height: int) -> Shape:
    """The shape in the middle of a box, scaled down if it is too large."""
    scale = min(1, width / shape.width, height / shape.height)
    if scale < 1:
        svg = f'<g transform="scale({scale:.4f})">{shape.svg}</g>'
        shape = Shape(round(shape.width * scale), round(shape.height * scale), svg)
    return Shape(width, height, shape.at((width - shape.width) // 2, (height - shape.height) // 2))


def panel(shape: Shape, fill: str) -> Shape:
    """The shape on a coloured ground."""
    ground = f'<rect width="{shape.width}" height="{shape.height}" rx="8" fill="{fill}"/>'
    return shape._replace(svg=ground + shape.svg)
