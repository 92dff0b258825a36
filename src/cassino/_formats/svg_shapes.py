"""The things in a picture, each drawn from its own top left corner, and a way to lay them out.

Suits are paths, so they need no font. There are no ids and no style sheet, so any number of
pictures can share a page.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .._model.cards import Card, Suit
from .svg_text import ems, escaped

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


class Shape(NamedTuple):
    width: int
    height: int
    svg: str

    def at(self, x: int, y: int) -> str:
        return f'<g transform="translate({x} {y})">{self.svg}</g>'


def label(text: str, most: int, colour: str, size: int) -> Shape:
    """One line of text, in smaller type if that keeps it within a width."""
    width = ems(text)
    size = max(1, min(size, int(most / width)))
    svg = f'<text y="{size}" font-size="{size}" fill="{colour}">{escaped(text)}</text>'
    return Shape(int(width * size), size + 4, svg)


def face(card: Card, lit: bool) -> Shape:
    ink = _RED if card.suit in (Suit.DIAMONDS, Suit.HEARTS) else _BLACK
    pip = f'<path d="{_SUITS[card.suit]}"'
    paper = (
        f'fill="#fff3b8" stroke="{GOLD}" stroke-width="4"' if lit else 'fill="#fff" stroke="#667"'
    )
    return _card(
        f'<g class="card{" highlight" if lit else ""}" data-card="{card}" fill="{ink}">'
        f'<rect width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="5" {paper}/>'
        '<text x="11.5" y="17" font-size="15" font-weight="bold" text-anchor="middle" '
        f'letter-spacing="-1">{card.symbol[:-1]}</text>'
        f'{pip} transform="translate(5.5 21) scale(.6)"/>'
        f'{pip} transform="translate(22 39)"/></g>'
    )


def back() -> Shape:
    return _card(
        f'<g class="back"><rect width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="5" fill="#fff" '
        f'stroke="#667"/><rect x="3" y="3" width="{CARD_WIDTH - 6}" height="{CARD_HEIGHT - 6}" '
        'rx="3" fill="#2b4c8c"/><path d="M23 16l11 16-11 16-11-16z" fill="#6f8fcf"/></g>'
    )


def gap() -> Shape:
    """Where there are no cards."""
    return _card(
        f'<rect width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="5" fill="none" stroke="{PALE}" '
        'stroke-dasharray="4" opacity=".5"/>'
    )


def _card(svg: str) -> Shape:
    return Shape(CARD_WIDTH, CARD_HEIGHT, svg)


def fan(cards: Sequence[Shape]) -> Shape:
    svg = "".join(card.at(_FAN * place, 0) for place, card in enumerate(cards))
    return Shape(CARD_WIDTH + _FAN * (len(cards) - 1), CARD_HEIGHT, svg)


def flow(shapes: Sequence[Shape], most: int, space: int) -> Shape:
    """From left to right, in as many rows as it takes to keep within a width."""
    x = y = width = height = 0
    parts = []
    for shape in shapes:
        if x and x + shape.width > most:
            x, y = 0, height + space
        parts.append(shape.at(x, y))
        width, height = max(width, x + shape.width), max(height, y + shape.height)
        x += shape.width + space
    return Shape(width, height, "".join(parts))


def column(shapes: Sequence[Shape], space: int) -> Shape:
    return flow(shapes, 0, space)


def panel(shape: Shape, margin: int, fill: str, width: int = 0) -> Shape:
    width, height = max(width, shape.width + 2 * margin), shape.height + 2 * margin
    ground = f'<rect width="{width}" height="{height}" rx="8" fill="{fill}"/>'
    return Shape(width, height, ground + shape.at(margin, margin))
