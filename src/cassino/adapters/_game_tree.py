"""OpenSpiel's game tree: its nodes, and what a seat observes of a node.

Nodes are immutable, so the clone of a state shares its node with the original.
"""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping
from math import ceil, prod
from typing import NamedTuple, Protocol, TypeAlias

import attrs
import numpy as np

import cassino
from cassino import DECK, Card, GameState, Pack, Rules
from cassino._common import Immutable

from ._encoder import ObservationEncoder
from ._numbering import ACTION_COUNT, CARDS, V1, V2, IllegalActionError, Layout, no_room
from .actions import Spelling

CHANCE, TERMINAL = -1, -4  # pyspiel.PlayerId's, written out so that the manual builds without it

Deck: TypeAlias = tuple[int, ...]  # the cards' indices, top first

_PACKS = {pack: tuple(card.index for card in pack.cards) for pack in Pack}
_CARD_TEXT = tuple(map(str, DECK))
# The rows that an information state has for a seat's arrivals, and for the plays.
_MAX_ARRIVALS = {V1: 21, V2: 26}
_MAX_PLAYS = {V1: 48, V2: 52}


@attrs.frozen
class _Node(Immutable):
    player: int
    deck: Deck


@attrs.frozen
class Shuffling(_Node):
    """A chance node: the deck is being stacked, card by card, and nobody sees anything."""

    rules: Rules

    @property
    def _pack(self) -> tuple[int, ...]:
        return _PACKS[self.rules.pack]

    @property
    def legal_actions(self) -> list[int]:
        return [card for card in self._pack if card not in self.deck]

    def then(self, action: int) -> Shuffling | Playing:
        if action in self.deck or action not in self._pack:
            raise IllegalActionError(f"Chance outcome {action} is no card that is left to stack.")
        deck = (*self.deck, action)
        if len(deck) < len(self._pack):
            return Shuffling(CHANCE, deck, self.rules)
        state = cassino.new_game(self.rules, seed=0, deck=[DECK[card] for card in deck])
        first_table = tuple(card.index for card in state.loose)
        past = DealHistory(first_table, _first_hands(state, deck), movers=(), plays=(), log_text="")
        return Playing(state.to_move, deck, state, Spelling(state), past)

    def resample(self, seat: int, rng: random.Random) -> Shuffling:
        self.rules.side_of(seat)  # refuses a seat that does not exist
        return Shuffling(CHANCE, tuple(rng.sample(self._pack, len(self.deck))), self.rules)

    def history(self) -> list[tuple[int, int]]:
        return [(CHANCE, card) for card in self.deck]

    def __str__(self) -> str:
        return " ".join(["Shuffling:", *(str(DECK[card]) for card in self.deck)])


class Arrival(NamedTuple):
    """A hand that is dealt to a seat, or one card that it draws."""

    seat: int
    depths: tuple[int, ...]  # how far down the deck its cards lay


class DealHistory(NamedTuple):
    """The deal so far. It is the same for every sample of the hidden cards."""

    first_table: tuple[int, ...]
    arrivals: tuple[Arrival, ...]
    movers: tuple[int, ...]
    plays: tuple[tuple[int, ...], ...]  # the spelling of each move made
    log_text: str  # grown move by move, since a search asks for it at every node


@attrs.frozen
class Playing(_Node):
    """A decision node, or the terminal node once the deal is over."""

    state: GameState
    spelling: Spelling
    past: DealHistory

    @property
    def legal_actions(self) -> tuple[int, ...]:
        return self.spelling.legal_actions

    def then(self, action: int) -> Playing:
        spelling = self.spelling.then(action)
        if spelling.move is None:
            return Playing(self.player, self.deck, self.state, spelling, self.past)
        state = cassino.apply(self.state, spelling.move)
        player = TERMINAL if state.deal_over else state.to_move
        past = DealHistory(
            self.past.first_table,
            self.past.arrivals + _arrivals_between(self.state, state, self.deck),
            (*self.past.movers, self.player),
            (*self.past.plays, spelling.actions),
            f"{self.past.log_text}\n{spelling.move}",
        )
        return Playing(player, self.deck, state, Spelling(state), past)

    def spelled_by(self, seat: int) -> tuple[int, ...]:
        """The steps of the unfinished move that a seat can see: all for the mover, else none."""
        return self.spelling.actions if seat == self.player else ()

    def received_by(self, seat: int) -> list[list[int]]:
        """Each hand dealt to a seat, and each card that it drew, in the order that they came."""
        given = (depths for receiver, depths in self.past.arrivals if receiver == seat)
        return [sorted([self.deck[depth] for depth in depths]) for depths in given]

    def resample(self, seat: int, rng: random.Random) -> Playing:
        """A node that looks the same to the seat, with the hidden cards dealt anew."""
        state = cassino.sample_state(cassino.player_view(self.state, seat), rng)
        deck = _deck_of_sample(self.deck, self.past.arrivals, seat, state)
        spelling = Spelling(state, self.spelled_by(seat))
        return Playing(self.player, deck, state, spelling, self.past)

    def history(self) -> list[tuple[int, int]]:
        """The player and the action of each step from the root."""
        made = zip(self.past.movers, self.past.plays, strict=True)
        moves = (*made, (self.player, self.spelling.actions))
        steps = [(mover, action) for mover, actions in moves for action in actions]
        return [(CHANCE, card) for card in self.deck] + steps

    def __str__(self) -> str:
        # Not str(state), which marks made-up cards: a sample must print as its history would.
        hands = " / ".join(str(hand) or "-" for hand in self.state.hands)
        stock = " ".join(["Stock, top first:", *map(str, self.state.stock)])
        lines = [str(cassino.public_view(self.state)), f"Hands: {hands}", stock]
        if self.spelling.actions:
            lines.append(f"Spelled so far: {self.spelling}")
        return "\n".join(lines)


def _depths_of(cards: Iterable[Card], deck: Deck) -> tuple[int, ...]:
    return tuple(sorted([deck.index(card.index) for card in cards]))


def _first_hands(opening: GameState, deck: Deck) -> tuple[Arrival, ...]:
    return tuple(Arrival(seat, _depths_of(hand, deck)) for seat, hand in enumerate(opening.hands))


def _arrivals_between(before: GameState, after: GameState, deck: Deck) -> tuple[Arrival, ...]:
    """The cards that a play brought to the hands, found by comparing them."""
    if len(after.stock) == len(before.stock):
        return ()
    gains = enumerate(new - old for old, new in zip(before.hands, after.hands, strict=True))
    return tuple(Arrival(seat, _depths_of(cards, deck)) for seat, cards in gains if cards)


def _deck_of_sample(
    deck: Deck, arrivals: tuple[Arrival, ...], seat: int, sample: GameState
) -> Deck:
    """A deck from which the sample's plays lead to the sample.

    Of the true deck, it keeps only what this seat has seen: the first table, and its own cards
    in the order that they came, which a view does not recall.
    """
    opening = next(cassino.replay(sample))
    cards = [*deck[: len(deck) - len(opening.stock)], *(card.index for card in opening.stock)]
    for hand, first in zip(opening.hands, arrivals, strict=False):
        for card, depth in zip(hand, first.depths, strict=True):
            cards[depth] = card.index
    for depth in (depth for one in arrivals if one.seat == seat for depth in one.depths):
        cards[depth] = deck[depth]
    return tuple(cards)


class _State(Protocol):
    _node: Shuffling | Playing


class Observer:
    """OpenSpiel's observation: a seat's view, and the steps of its unfinished move."""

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
        encoder = ObservationEncoder.of(cassino.player_view(node.state, seat), self._layout)
        self.tensor[: self._layout.size] = encoder.as_float32(node.spelled_by(seat))

    def _describe(self, node: Playing, seat: int) -> str:
        view = cassino.player_view(node.state, seat)
        texts = [" ".join(map(str, pile)) for pile in view.ordered_piles or view.piles]
        piles = [f"Pile {side}: {text or '-'}" for side, text in enumerate(texts)]
        last = "-" if view.last_capturer is None else f"seat {view.last_capturer}"
        return "\n".join([str(view), *piles, f"Last capture: {last}"])


class InfoStateObserver(Observer):
    """The information state: the observation, the first table, the seat's cards and all plays."""

    def _shapes(self) -> Mapping[str, tuple[int, ...]]:
        return {
            **super()._shapes(),
            "first_table": (CARDS,),
            "received": (_MAX_ARRIVALS[self._layout], CARDS),
            "plays": (_MAX_PLAYS[self._layout], ACTION_COUNT),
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


def check_info_state_fits(rules: Rules, layout: Layout) -> None:
    """Refuse rules whose deals need more rows than the information state has."""
    plays = rules.plays_in_a_deal
    later_cards = ceil(plays / rules.players) - rules.hand_size
    arrivals = 1 + ceil(later_cards / (1 if rules.draw else rules.hand_size))
    if plays > _MAX_PLAYS[layout]:
        raise no_room(f"a deal of {plays} plays", "observation_version")
    if arrivals > _MAX_ARRIVALS[layout]:
        raise no_room(f"a seat that gets cards {arrivals} times", "observation_version")


def _text(cards: Iterable[int]) -> str:
    return " ".join([_CARD_TEXT[card] for card in cards]) or "-"
