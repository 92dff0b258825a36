"""Working back from the plays of a deal to one way in which its cards could have been dealt.

A view, a sampled state and the notes of a real game have no deck. This finds one that fits whenever
there is one. Where none does it gives some deck, and replaying that names the play at fault.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..._model.board import Board
from ..._model.cards import Card
from ..._model.cardset import Mask, cards_in, mask_of
from ..._model.errors import InvalidPositionError
from ..._rules import dealing, duty
from ..arguments import refuse_repeats
from .distributions import Distributions
from .shuffle import chance_from

# The moments of a turn at which a card can be wanted.
_SEEN, _PLAYED, _KEPT = range(3)


class Sighting(NamedTuple):
    """After so many plays, a seat held these cards, and perhaps more."""

    plays: int
    seat: int
    cards: Mask


class _Duty(NamedTuple):
    """After this turn and before any draw, the seat held at least so many of these cards."""

    turn: int
    seat: int
    takers: Mask
    least: int


def work_back(
    last: Board,
    sightings: Sequence[Sighting] = (),
    stock: Sequence[Card] = (),
    unseen: Mask = 0,
    seed: int = 0,
) -> tuple[Card, ...]:
    """A deck for the board's deal. `unseen` fills up the hands, and then the stock."""
    boards = last.chain()
    plays = [(before.to_move, after.move.card) for before, after in pairwise(boards) if after.move]
    refuse_repeats(card for _, card in plays)
    # For each seat, the last moment by which each of its cards must have come.
    due: list[dict[Card, tuple[int, int]]] = [{} for _ in range(last.rules.players)]
    for turn, (seat, card) in enumerate(plays):
        due[seat][card] = turn, _PLAYED
    for turn, seat, held in sightings:
        for card in cards_in(held):
            due[seat][card] = min(due[seat].get(card, (turn, _SEEN)), (turn, _SEEN))

    duties = list(_duties(boards))
    lacking = _lacking(cards_received(last), [len(own) for own in due], unseen)
    *found, rest = _share_out(unseen, lacking, [mask_of(own) for own in due], duties, seed)
    for own, cards in zip(due, found, strict=True):
        own.update(dict.fromkeys(cards, (len(plays), _SEEN)))
    rest = [*rest, *stock]
    if len(rest) < last.stock_size or (
        len(rest) > last.stock_size and not last.opening.rest_unseen
    ):
        raise InvalidPositionError(
            f"The stock must have {last.stock_size} cards here, but {len(rest)} are left for it."
        )

    # Without draw, the order of play already tells in which round each card came.
    for turn, seat, takers, least in duties if last.rules.draw else ():
        own = due[seat]
        for card in sorted(filter(cards_in(takers).__contains__, own), key=own.__getitem__)[:least]:
            own[card] = min(own[card], (turn, _KEPT))

    arrivals = [iter(sorted(own, key=own.__getitem__)) for own in due]
    sizes = last.opening.hand_sizes
    hands = [[next(arrivals[seat]) for _ in range(size)] for seat, size in enumerate(sizes)]
    gone = [next(arrivals[seat]) for seat in _receivers(boards)]
    return dealing.gather(last.opening, hands, gone + rest[: last.stock_size])


def cards_received(board: Board) -> list[int]:
    """How many cards each seat has had in all."""
    receivers = _receivers(board.chain())
    return [size + receivers.count(seat) for seat, size in enumerate(board.opening.hand_sizes)]


def _receivers(boards: list[Board]) -> list[int]:
    """The seat to which each card has gone that has left the stock."""
    return [
        seat
        for before, after in pairwise(boards)
        if after.stock_size < before.stock_size
        for seat in dealing.receivers(before)
    ]


def _duties(boards: list[Board]) -> Iterator[_Duty]:
    """What each build obliged its owner to hold, of the cards that were not yet played."""
    for turn, board in enumerate(boards, -1):
        seats = range(board.rules.players) if board.previous is None else [board.previous.to_move]
        for seat in seats if board.builds else ():
            values = duty.owned_values(board.builds, seat)
            for takers, least in Counter(board.valuation.takers[value] for value in values).items():
                yield _Duty(turn, seat, takers & ~board.face_up, least)


def _lacking(received: list[int], named: list[int], unseen: Mask) -> list[int]:
    """How many cards of each seat are not named."""
    lacking, spare = [], unseen.bit_count()
    for seat, (had, known) in enumerate(zip(received, named, strict=True)):
        if not 0 <= had - known <= spare:
            raise InvalidPositionError(
                f"Seat {seat} has had {had} cards, but {known} are played by it or in its hand."
            )
        lacking.append(had - known)
        spare -= had - known
    return lacking


def _share_out(
    unseen: Mask, lacking: list[int], named: list[Mask], duties: list[_Duty], seed: int
) -> list[list[Card]]:
    """Cards for each seat, so that it answers for its builds; and the rest, shuffled."""
    sizes = [*lacking, unseen.bit_count() - sum(lacking)]
    if not unseen:
        return [[] for _ in sizes]
    needs: list[dict[Mask, int]] = [{} for _ in sizes]
    for _, seat, takers, least in duties:
        if (short := least - (named[seat] & takers).bit_count()) > 0:
            needs[seat][takers & unseen] = max(short, needs[seat].get(takers & unseen, 0))
    ways = Distributions(unseen, sizes, needs)
    if not ways.exist:
        ways = Distributions(unseen, sizes, [{}] * len(sizes))
    return ways.draw(chance_from(seed))
