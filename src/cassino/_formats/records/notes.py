"""The cards of a deal of which only a part is known: how it opened, its plays and some hands."""

from collections.abc import Iterable, Sequence
from functools import partial, reduce
from operator import or_

from ..._engine.check import board_after
from ..._engine.provenance import DealDeck, Sighting, reconstruct_deck
from ..._engine.typed_moves import play_typed
from ..._model.board import Board
from ..._model.cards import BIT_OF, Card, Mask, cards_in, mask_of
from ..._model.errors import NotationError
from ..._rules.dealing import receivers, refuse_outside_pack
from .heading import Heading
from .lines import OTHER, Line
from .plays import read_play
from .values import read_hands


def source_from_notes(
    heading: Heading,
    board: Board,
    opened_in: str,
    body: list[Line],
    out_of_play: Mask = 0,
    stock: Sequence[Card] = (),
) -> DealDeck:
    """`stock` is what is known to be left after the last play."""
    rules, plays = board.rules, 0
    seen: dict[tuple[int, int], Mask] = {}  # by the plays made, and the seat
    had, counts = [*board.opening.hand_sizes], [0] * rules.players
    # Where each card was last named, and with which seat if it was still in a hand.
    named: dict[Card, tuple[str, int | None]]
    named = dict.fromkeys([*cards_in(board.face_up), *stock], (opened_in, None))

    def give(seat: int, card: Card) -> None:
        if card not in named:
            refuse_outside_pack(rules, BIT_OF[card.index])
            counts[seat] += 1
            if counts[seat] > had[seat]:
                why = f"it has had {had[seat]} cards, and others are named"
                raise NotationError(f"Seat {seat} cannot hold {card}: {why}.")
        elif named[card][1] != seat:
            place, holder = named[card]
            where = "on the table or played" if holder is None else f"with seat {holder}"
            raise NotationError(f"Seat {seat} cannot hold {card}: {place} has it {where}.")

    for line in body:
        with line.blamed():
            if line.key == OTHER:
                play = read_play(line.text, line.typed, heading.names)
                typed = play.move_at(board, heading.names)
                card = typed.own_card()
                if board.ending is None:
                    give(board.to_move, card)
                named[card], plays = (line.place, None), plays + 1
                for seat in receivers(board):
                    had[seat] += 1
                make = partial(board_after, board, hand=None)
                _, board = play_typed(typed, board, BIT_OF[card.index], make)
            elif line.key == "HANDS":
                for seat, (cards, _) in enumerate(read_hands(line.text, rules.players)):
                    for card in cards:
                        give(seat, card)
                        named[card] = line.place, seat
                    seen[plays, seat] = seen.get((plays, seat), 0) | mask_of(cards)

    refuse_outside_pack(rules, out_of_play)
    for card in cards_in(out_of_play & mask_of(named)):
        raise NotationError(f"{card} is in play: see {named[card][0]}.")
    sightings = [Sighting(*when, cards) for when, cards in seen.items()]
    return filled(board, sightings, board.face_down ^ out_of_play, heading.seed, stock)


def filled(
    last: Board,
    sightings: Sequence[Sighting],
    hidden: Mask,
    seed: int | None,
    stock: Sequence[Card] = (),
) -> DealDeck:
    """Without a seed too, the same notes give the same cards."""
    unseen = hidden & ~sighted(sightings) & ~mask_of(stock)
    return reconstruct_deck(last, sightings, stock, unseen, seed or 0)


def sighted(sightings: Iterable[Sighting]) -> Mask:
    return reduce(or_, (sighting.cards for sighting in sightings), 0)
