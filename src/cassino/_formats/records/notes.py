"""A deck for a deal that was played with real cards, from what was noted: the table and plays."""

from ..._model.cards import Card
from ..._model.cardset import ALL_CARDS, mask_of
from ..._model.errors import NotationError
from ..._model.moves import Move
from ..._model.rules import TABLE_SIZE
from ..._model.state import GameState
from ..notation import parse_move
from ..reconstructing import Sighting, as_deck, cards_received, mover, reconstruct
from .lines import PLAY, Line, distinct_cards, move_text, read_hands


class Notes:
    """What the lines of one deal tell of its cards."""

    def __init__(self, any_deal: GameState, table: Line) -> None:
        """`any_deal` is the same deal from any deck: it tells who leads, and the sizes."""
        with table.blamed():
            loose = distinct_cards(table.text)
        if len(loose) != TABLE_SIZE:
            raise table.error(f"A deal starts with {TABLE_SIZE} table cards, not {len(loose)}.")
        self._rules = any_deal.rules
        self._opening = any_deal._standing.opening._replace(loose=mask_of(loose))
        self._moves: list[Move] = []
        self._sightings: list[Sighting] = []
        self._counts = [0] * self._rules.players
        # Where each card was last named: the line, and the seat if it was still in a hand.
        self.named: dict[Card, tuple[int, int | None]] = dict.fromkeys(loose, (table.number, None))

    def add(self, line: Line) -> None:
        turn = len(self._moves)
        with line.blamed():
            if line.key == PLAY:
                seat = mover(self._opening, turn)
                move = parse_move(move_text(line.text, seat)[0])
                self._give(seat, move.card)
                self.named[move.card] = line.number, None
                self._moves.append(move)
            elif line.key == "HANDS":
                for seat, (cards, _) in enumerate(read_hands(line.text, self._rules.players)):
                    for card in cards:
                        self._give(seat, card)
                        self.named[card] = line.number, seat
                    self._sightings.append((turn, seat, mask_of(cards)))

    def deck(self, seed: int) -> list[Card]:
        """The cards that were never named are placed by the seed."""
        unseen = ALL_CARDS ^ mask_of(self.named)
        dealt = reconstruct(self._rules, self._opening, self._moves, self._sightings, unseen, seed)
        return as_deck(self._opening, *dealt)

    def _give(self, seat: int, card: Card) -> None:
        if card in self.named:
            number, holder = self.named[card]
            if holder != seat:
                where = "on the table or played" if holder is None else f"with seat {holder}"
                raise NotationError(
                    f"Seat {seat} cannot hold {card}: line {number} has it {where}."
                )
            return
        self._counts[seat] += 1
        had = cards_received(self._rules, self._opening, len(self._moves))[seat]
        if self._counts[seat] > had:
            raise NotationError(
                f"Seat {seat} cannot hold {card}: it has had {had} cards, and others are named."
            )
