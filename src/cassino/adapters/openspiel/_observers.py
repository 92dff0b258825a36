"""What a seat sees now, and all that it has seen, as OpenSpiel asks for them."""

from collections.abc import Iterable, Mapping
from math import prod
from typing import Protocol

import numpy as np

import cassino
from cassino import CLASSIC, DECK

from ..actions import NAMES
from ..observations import LAYOUT, SIZE, observe
from ._nodes import Playing, Shuffling

_CARD_TEXT = tuple(map(str, DECK))
_MOST_ARRIVALS = 21  # a hand and twenty draws


class _State(Protocol):
    _node: Shuffling | Playing


class Observer:
    """The view and the seat's own spelling, without the past."""

    layout: Mapping[str, tuple[int, ...]] = LAYOUT

    def __init__(self) -> None:
        self.tensor = np.zeros(sum(map(prod, self.layout.values())), np.float32)
        self.dict, start = {}, 0
        for name, shape in self.layout.items():
            self.dict[name] = self.tensor[start : start + prod(shape)].reshape(shape)
            start += prod(shape)

    def set_from(self, state: _State, player: int) -> None:
        self.tensor.fill(0)
        if isinstance(state._node, Playing):
            self._fill(state._node, player)

    def string_from(self, state: _State, player: int) -> str:
        node = state._node
        if not isinstance(node, Playing):
            return f"Seat {player}\nShuffling"
        text = f"Seat {player}\n{self._describe(node, player)}"
        return f"{text}\nSpelled so far: {node.spelling}" if node.spelled_by(player) else text

    def _fill(self, node: Playing, seat: int) -> None:
        self.tensor[:SIZE] = observe(cassino.player_view(node.state, seat), node.spelled_by(seat))

    def _describe(self, node: Playing, seat: int) -> str:
        view = cassino.player_view(node.state, seat)
        piles = [f"Pile {side}: {pile or '-'}" for side, pile in enumerate(view.piles)]
        last = "-" if view.last_capturer is None else f"seat {view.last_capturer}"
        return "\n".join([str(view), *piles, f"Last capture: {last}"])


class RecallingObserver(Observer):
    """The information state: also the first table, the seat's cards as they came, and each play."""

    layout: Mapping[str, tuple[int, ...]] = {
        **LAYOUT,
        "first_table": (len(DECK),),
        "received": (_MOST_ARRIVALS, len(DECK)),
        "plays": (CLASSIC.plays_in_a_deal, len(NAMES)),
    }

    def _fill(self, node: Playing, seat: int) -> None:
        super()._fill(node, seat)
        self.dict["first_table"].put(node.past.first_table, 1)
        for name, rows in (("received", node.received_by(seat)), ("plays", node.past.plays)):
            for row, places in zip(self.dict[name], rows, strict=False):
                row.put(places, 1)

    def _describe(self, node: Playing, seat: int) -> str:
        received = ", ".join(map(_text, node.received_by(seat)))
        table, log = _text(node.past.first_table), node.past.log_text
        return f"Received: {received}\nFirst table: {table}{log}"


def _text(cards: Iterable[int]) -> str:
    return " ".join([_CARD_TEXT[card] for card in cards])
