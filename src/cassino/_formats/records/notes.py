"""A deck for a deal of which only a part is known: how it opened, its plays and some hands."""

from collections.abc import Sequence
from functools import partial

from ..._engine.resolving import play_typed
from ..._engine.stepping import board_after
from ..._engine.working_back import Sighting, cards_received, work_back
from ..._model.board import Board
from ..._model.cards import Card
from ..._model.cardset import BIT_OF, Mask, cards_in, mask_of
from ..._model.errors import NotationError
from ..._rules.dealing import refuse_outside_pack
from .lines import Line
from .values import read_hands


class Notes:
    """What the lines of one deal tell of its cards."""

    def __init__(self, board: Board, opened_in: int, lines: list[Line], names: list[str]) -> None:
        self._board, self._names = board, names
        self._sightings: list[Sighting] = []
        self._counts = [0] * board.rules.players
        self._had = cards_received(board)
        # Where each card was last named: the line, and the seat if it was still in a hand.
        self._named: dict[Card, tuple[int, int | None]] = dict.fromkeys(
            cards_in(board.face_up), (opened_in, None)
        )
        for line in lines:
            with line.blamed():
                self._add(line)

    def unnamed(self) -> Mask:
        return self._board.rules.pack.cards._mask ^ mask_of(self._named)

    def deck(self, seed: int | None, out_of_play: Sequence[Card] = ()) -> tuple[Card, ...]:
        """Without a seed, the same record still gives the same deck."""
        refuse_outside_pack(self._board.rules, mask_of(out_of_play))
        for card in out_of_play:
            if card in self._named:
                raise NotationError(f"{card} is in play: see line {self._named[card][0]}.")
        unseen = self.unnamed() ^ mask_of(out_of_play)
        return work_back(self._board, self._sightings, unseen=unseen, seed=seed or 0)

    def _add(self, line: Line) -> None:
        board = self._board
        if line.play:
            typed = line.play.move_by(board.to_move, self._names)
            card = typed.own_card()
            if board.ending is None:
                self._give(board.to_move, card)
            self._named[card] = line.number, None
            play = partial(board_after, board, hand=None)
            _, self._board = play_typed(typed, board, BIT_OF[card._index], play)
        elif line.key == "HANDS":
            for seat, (cards, _) in enumerate(read_hands(line.text, len(self._counts))):
                for card in cards:
                    self._give(seat, card)
                    self._named[card] = line.number, seat
                self._sightings.append(Sighting(len(board.plays()), seat, mask_of(cards)))

    def _give(self, seat: int, card: Card) -> None:
        if card in self._named:
            number, holder = self._named[card]
            if holder != seat:
                where = "on the table or played" if holder is None else f"with seat {holder}"
                raise NotationError(
                    f"Seat {seat} cannot hold {card}: line {number} has it {where}."
                )
            return
        refuse_outside_pack(self._board.rules, BIT_OF[card._index])
        self._counts[seat] += 1
        if self._counts[seat] > self._had[seat]:  # it may have been dealt more since
            self._had = cards_received(self._board)
        if self._counts[seat] > (had := self._had[seat]):
            raise NotationError(
                f"Seat {seat} cannot hold {card}: it has had {had} cards, and others are named."
            )
