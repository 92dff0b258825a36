"""A deck for a deal that was played with real cards, from what was noted: the table and plays."""

from ..._engine.state import GameState
from ..._engine.stepping import board_after
from ..._engine.working_back import Sighting, cards_received, work_back
from ..._model.board import Board
from ..._model.builds import whole_builds
from ..._model.cards import Card
from ..._model.cardset import ALL_CARDS, mask_of
from ..._model.errors import NotationError
from ..._model.move_text import read_move
from ..._model.rules import TABLE_SIZE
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
        opening = any_deal._board.opening._replace(loose=mask_of(loose))
        self._board = Board.at(opening, self._rules, any_deal.deals)
        self._sightings: list[Sighting] = []
        self._counts = [0] * self._rules.players
        # Where each card was last named: the line, and the seat if it was still in a hand.
        self.named: dict[Card, tuple[int, int | None]] = dict.fromkeys(loose, (table.number, None))

    def add(self, line: Line) -> None:
        turn, seat = len(self._board.plays()), self._board.to_move
        with line.blamed():
            if line.key == PLAY:
                typed = read_move(move_text(line.text, seat)[0])
                move = typed.literally()
                targets = whole_builds(move.targets._mask, self._board.builds)
                move = typed.as_move(move.card, targets, typed.values[0])
                self._give(seat, move.card)
                self.named[move.card] = line.number, None
                self._board = board_after(self._board, move, None)
            elif line.key == "HANDS":
                for seat, (cards, _) in enumerate(read_hands(line.text, self._rules.players)):
                    for card in cards:
                        self._give(seat, card)
                        self.named[card] = line.number, seat
                    self._sightings.append(Sighting(turn, seat, mask_of(cards)))

    def deck(self, seed: int) -> list[Card]:
        """The cards that were never named are placed by the seed."""
        unseen = ALL_CARDS ^ mask_of(self.named)
        return [*work_back(self._board, self._sightings, unseen=unseen, seed=seed)]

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
        had = cards_received(self._board)[seat]
        if self._counts[seat] > had:
            raise NotationError(
                f"Seat {seat} cannot hold {card}: it has had {had} cards, and others are named."
            )
