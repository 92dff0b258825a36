"""What a seat sees now, and all that it has seen, as OpenSpiel asks for them."""

from collections.abc import Iterable, Mapping
from math import ceil, prod
from typing import Protocol

import numpy as np

import cassino
from cassino import DECK, Rules

from .._layouts import FIRST, SECOND, Layout, no_room
from .._sheet import Observed
from ..actions import NAMES
from ._nodes import Playing, Shuffling

_CARD_TEXT = tuple(map(str, DECK))
# The rows of an information state. An arrival is a hand that a seat is dealt, or a card it draws.
_MOST_ARRIVALS = {FIRST: 21, SECOND: 26}
_MOST_PLAYS = {FIRST: 48, SECOND: 52}


class _State(Protocol):
    _node: Shuffling | Playing


class Observer:
    """The view and the seat's own spelling, without the past."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        shapes = self._shapes()
        self.tensor = np.zeros(sum(map(prod, shapes.values())), np.float32)
        self.dict, start = {}, 0
        for name, shape in shapes.items():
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

    def _shapes(self) -> Mapping[str, tuple[int, ...]]:
        return self._layout.shapes

    def _fill(self, node: Playing, seat: int) -> None:
        observed = Observed(cassino.player_view(node.state, seat), self._layout)
        self.tensor[: self._layout.size] = observed.after(node.spelled_by(seat))

    def _describe(self, node: Playing, seat: int) -> str:
        view = cassino.player_view(node.state, seat)
        texts = [" ".join(map(str, pile)) for pile in view.ordered_piles or view.piles]
        piles = [f"Pile {side}: {text or '-'}" for side, text in enumerate(texts)]
        last = "-" if view.last_capturer is None else f"seat {view.last_capturer}"
        return "\n".join([str(view), *piles, f"Last capture: {last}"])


class RecallingObserver(Observer):
    """The information state: also the first table, the seat's cards as they came, and each play."""

    def _shapes(self) -> Mapping[str, tuple[int, ...]]:
        return {
            **super()._shapes(),
            "first_table": (len(DECK),),
            "received": (_MOST_ARRIVALS[self._layout], len(DECK)),
            "plays": (_MOST_PLAYS[self._layout], len(NAMES)),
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


def check_room_to_recall(rules: Rules, layout: Layout) -> None:
    plays = rules.plays_in_a_deal
    later_cards = ceil(plays / rules.players) - rules.hand_size
    arrivals = 1 + ceil(later_cards / (1 if rules.draw else rules.hand_size))
    if plays > _MOST_PLAYS[layout]:
        raise no_room(f"a deal of {plays} plays", "observation_version")
    if arrivals > _MOST_ARRIVALS[layout]:
        raise no_room(f"a seat that gets cards {arrivals} times", "observation_version")


def _text(cards: Iterable[int]) -> str:
    return " ".join([_CARD_TEXT[card] for card in cards]) or "-"
