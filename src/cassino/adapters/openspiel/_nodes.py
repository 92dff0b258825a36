"""The nodes of the game tree. They never change, so a clone shares its node with the original."""

from __future__ import annotations

import random
from typing import NamedTuple

import attrs

import cassino
from cassino import DECK, GameState, Pack, Rules
from cassino._common import Immutable

from .._ids import PLACE
from ..actions import IllegalActionError, Spelling
from ._dealing import Arrival, Deck, arrivals_between, first_hands, redeal

CHANCE, TERMINAL = -1, -4  # pyspiel.PlayerId's, written out so that the manual builds without it
_PLACES_IN = {pack: tuple(PLACE[card] for card in pack.cards) for pack in Pack}


@attrs.frozen
class _Node(Immutable):
    player: int
    deck: Deck


@attrs.frozen
class Shuffling(_Node):
    """Chance is stacking the deck, card by card, and nobody sees anything."""

    rules: Rules

    @property
    def _pack(self) -> tuple[int, ...]:
        return _PLACES_IN[self.rules.pack]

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
        first_table = tuple(PLACE[card] for card in state.loose)
        past = Past(first_table, first_hands(state, deck), movers=(), plays=(), log_text="")
        return Playing(state.to_move, deck, state, Spelling(state), past)

    def resample(self, seat: int, rng: random.Random) -> Shuffling:
        self.rules.side_of(seat)  # refuses a seat that does not exist
        return Shuffling(CHANCE, tuple(rng.sample(self._pack, len(self.deck))), self.rules)

    def history(self) -> list[tuple[int, int]]:
        return [(CHANCE, card) for card in self.deck]

    def __str__(self) -> str:
        return " ".join(["Shuffling:", *(str(DECK[card]) for card in self.deck)])


class Past(NamedTuple):
    """What the deal has gone through. It is the same for any sample of the hidden cards."""

    first_table: tuple[int, ...]
    arrivals: tuple[Arrival, ...]
    movers: tuple[int, ...]
    plays: tuple[tuple[int, ...], ...]  # the spelling of each move made
    log_text: str  # grown move by move, since a search asks for it at every node


@attrs.frozen
class Playing(_Node):
    """The deal is under way, or over."""

    state: GameState
    spelling: Spelling
    past: Past

    @property
    def legal_actions(self) -> tuple[int, ...]:
        return self.spelling.legal_actions

    def then(self, action: int) -> Playing:
        spelling = self.spelling.then(action)
        if spelling.move is None:
            return Playing(self.player, self.deck, self.state, spelling, self.past)
        state = cassino.apply(self.state, spelling.move)
        player = TERMINAL if state.deal_over else state.to_move
        past = Past(
            self.past.first_table,
            self.past.arrivals + arrivals_between(self.state, state, self.deck),
            (*self.past.movers, self.player),
            (*self.past.plays, spelling.actions),
            f"{self.past.log_text}\n{spelling.move}",
        )
        return Playing(player, self.deck, state, Spelling(state), past)

    def spelled_by(self, seat: int) -> tuple[int, ...]:
        """What a seat knows of the move being spelled. The others see it only once it is whole."""
        return self.spelling.actions if seat == self.player else ()

    def received_by(self, seat: int) -> list[list[int]]:
        """Each hand dealt to a seat, and each card that it drew, in the order of their coming."""
        given = (depths for receiver, depths in self.past.arrivals if receiver == seat)
        return [sorted([self.deck[depth] for depth in depths]) for depths in given]

    def resample(self, seat: int, rng: random.Random) -> Playing:
        state = cassino.sample_state(cassino.player_view(self.state, seat), rng)
        deck = redeal(self.deck, self.past.arrivals, seat, state)
        spelling = Spelling(state, self.spelled_by(seat))
        return Playing(self.player, deck, state, spelling, self.past)

    def history(self) -> list[tuple[int, int]]:
        made = zip(self.past.movers, self.past.plays, strict=True)
        moves = (*made, (self.player, self.spelling.actions))
        steps = [(mover, action) for mover, actions in moves for action in actions]
        return [(CHANCE, card) for card in self.deck] + steps

    def __str__(self) -> str:
        # To OpenSpiel a sample is as true as its history, so the text must mark no guess.
        hands = " / ".join(str(hand) or "-" for hand in self.state.hands)
        stock = " ".join(["Stock, top first:", *map(str, self.state.stock)])
        lines = [str(cassino.public_view(self.state)), f"Hands: {hands}", stock]
        if self.spelling.actions:
            lines.append(f"Spelled so far: {self.spelling}")
        return "\n".join(lines)
