"""A deck for a deal of which only a part is known: how it opened, its plays and some hands."""

from functools import partial

from ..._engine.chance.decks import work_back
from ..._engine.chance.origin import Sighting, Source
from ..._engine.moves.checker import board_after
from ..._engine.moves.typed import play_typed
from ..._model.board import Board
from ..._model.cards import Card
from ..._model.cardset import BIT_OF, Mask, cards_in, mask_of
from ..._model.errors import NotationError
from ..._rules.dealing import receivers, refuse_outside_pack
from .heading import Heading
from .lines import Line
from .values import read_hands


def deck_from_notes(
    heading: Heading, board: Board, opened_in: int, lines: list[Line], out_of_play: Mask = 0
) -> tuple[Source, Mask]:
    """With the cards that no line places. Without a seed, the same notes give the same deck."""
    rules, sightings, plays = board.rules, [], 0
    had, counts = [*board.opening.hand_sizes], [0] * rules.players
    # Where each card was last named: the line, and the seat if it was still in a hand.
    named: dict[Card, tuple[int, int | None]]
    named = dict.fromkeys(cards_in(board.face_up), (opened_in, None))

    def give(seat: int, card: Card) -> None:
        if card not in named:
            refuse_outside_pack(rules, BIT_OF[card._index])
            counts[seat] += 1
            if counts[seat] > had[seat]:
                why = f"it has had {had[seat]} cards, and others are named"
                raise NotationError(f"Seat {seat} cannot hold {card}: {why}.")
        elif named[card][1] != seat:
            number, holder = named[card]
            where = "on the table or played" if holder is None else f"with seat {holder}"
            raise NotationError(f"Seat {seat} cannot hold {card}: line {number} has it {where}.")

    for line in lines:
        with line.blamed():
            if line.play:
                typed = line.play.move_by(board.to_move, heading.names)
                card = typed.own_card()
                if board.ending is None:
                    give(board.to_move, card)
                named[card], plays = (line.number, None), plays + 1
                for seat in receivers(board):
                    had[seat] += 1
                play = partial(board_after, board, hand=None)
                _, board = play_typed(typed, board, BIT_OF[card._index], play)
            elif line.key == "HANDS":
                for seat, (cards, _) in enumerate(read_hands(line.text, rules.players)):
                    for card in cards:
                        give(seat, card)
                        named[card] = line.number, seat
                    sightings.append(Sighting(plays, seat, mask_of(cards)))

    refuse_outside_pack(rules, out_of_play)
    for card in cards_in(out_of_play & mask_of(named)):
        raise NotationError(f"{card} is in play: see line {named[card][0]}.")
    unseen = rules.pack.cards._mask ^ mask_of(named) ^ out_of_play
    return work_back(board, sightings, unseen=unseen, seed=heading.seed or 0), unseen
