"""A deck for a deal of which only a part is known: how it opened, its plays and some hands."""

from collections.abc import Sequence

from ..._engine.stepping import board_after
from ..._engine.working_back import Sighting, cards_received, work_back
from ..._model.board import Board
from ..._model.builds import whole_builds
from ..._model.cards import Card
from ..._model.cardset import ALL_CARDS, cards_in, mask_of
from ..._model.errors import NotationError
from .lines import OTHER, Line
from .values import read_hands, read_play


class Notes:
    """What the lines of one deal tell of its cards."""

    def __init__(self, board: Board, opened_in: Line, names: Sequence[str]) -> None:
        self._board, self._names = board, names
        self._sightings: list[Sighting] = []
        self._counts = [0] * board.rules.players
        # Where each card was last named: the line, and the seat if it was still in a hand.
        self.named: dict[Card, tuple[int, int | None]] = dict.fromkeys(
            cards_in(board.face_up), (opened_in.number, None)
        )

    def add(self, line: Line) -> None:
        seat = self._board.to_move
        with line.blamed():
            if line.key == OTHER:
                typed = read_play(line.text, seat, self._names).move
                move = typed.literally()
                targets = whole_builds(move.targets._mask, self._board.builds)
                move = typed.as_move(move.card, targets, typed.values[0])
                if self._board.ending is None:
                    self._give(seat, move.card)
                self.named[move.card] = line.number, None
                self._board = board_after(self._board, move, None)
            elif line.key == "HANDS":
                turn = len(self._board.plays())
                for seat, (cards, _) in enumerate(read_hands(line.text, len(self._counts))):
                    for card in cards:
                        self._give(seat, card)
                        self.named[card] = line.number, seat
                    self._sightings.append(Sighting(turn, seat, mask_of(cards)))

    def deck(self, seed: int, out_of_play: Sequence[Card] = ()) -> tuple[Card, ...]:
        """The cards that were never named are placed by the seed."""
        for card in out_of_play:
            if card in self.named:
                raise NotationError(f"{card} is in play: see line {self.named[card][0]}.")
        unseen = ALL_CARDS ^ mask_of(self.named) ^ mask_of(out_of_play)
        return work_back(self._board, self._sightings, unseen=unseen, seed=seed)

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
