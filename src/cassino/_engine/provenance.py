"""Where a game's cards came from, which of them are only a guess, and reconstructing a deck.

A view, a sampled state and the notes of a real game have no deck. `reconstruct_deck` finds one that
fits the plays whenever there is one. Where none does it gives some deck, and replaying that names
the play at fault.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import attrs

from .._model.board import Board
from .._model.cards import BIT_OF, Card, Mask, cards_in, mask_of
from .._model.errors import InvalidPositionError
from .._rules import dealing, duty
from .arguments import refuse_repeats
from .sampling import Sampler, needs_of
from .shuffle import seeded_random


class Sighting(NamedTuple):
    """After so many plays, a seat held these cards, and perhaps more."""

    plays: int
    seat: int
    cards: Mask


class Notes(NamedTuple):
    """What a deck was reconstructed from: the deal's first `plays` plays, and these sightings."""

    plays: int
    sightings: tuple[Sighting, ...]


class DealDeck(NamedTuple):
    """The deck of one deal, and which of its cards are made up."""

    cards: tuple[Card, ...]  # top first; a composed deal may not use the whole pack
    # The made-up cards, by the number of plays made. After a later play they count as real.
    made_up: tuple[Mask, ...] = ()
    notes: Notes | None = None  # from which the deck was reconstructed

    def made_up_after(self, plays: int) -> Mask:
        return self.made_up[plays] if plays < len(self.made_up) else 0

    def hidden_at(self, board: Board) -> Mask:
        """The cards that are in a hand or the stock at this board, and so could be made up."""
        return mask_of(self.cards) & board.face_down

    def marking(self, cards: Mask, plays: int) -> "DealDeck":
        """This deck, with these cards made up too, until so many plays have been made."""
        marked = [self.made_up_after(made) | cards for made in range(plays + 1)]
        return DealDeck(self.cards, tuple(filter(None, (*marked, *self.made_up[plays + 1 :]))))

    def until(self, plays: int) -> "DealDeck":
        """This deck as it was known after so many plays, without any later marks or notes."""
        notes = self.notes if self.notes and self.notes.plays <= plays else None
        return DealDeck(self.cards, self.made_up[: plays + 1], notes)


@attrs.define(eq=False, weakref_slot=False)
class Sample:
    """Hands and a stock that were drawn for one seat's view."""

    board: Board
    seat: int
    unseen: Mask
    hands: tuple[Mask, ...]
    stock: tuple[Card, ...]
    made_up: Mask  # those of the unseen and the seat's own cards whose place is a guess


# A deck that `deck_of` works out on demand, since few samples are ever replayed. It is None for a
# deal before a sample, of which only the plays are known.
LazyDeck: TypeAlias = DealDeck | Sample | None


class Provenance(NamedTuple):
    """Where a game's cards come from: its seed, and the deck of each deal so far."""

    seed: int
    decks: tuple[LazyDeck, ...] = ()  # one for each deal
    # The board of the state whose seed is only made up. After a play, the seed counts as real.
    unseeded_at: Board | None = None
    has_given_seed: bool = True  # false if the library drew it, so that a caller's may replace it


# The moments of a turn, in order, that show a card to be in a hand: it is seen before the play, it
# is played, or it has to be kept for a build.
_SEEN, _PLAYED, _KEPT = range(3)

_Deadlines = dict[Card, tuple[int, int]]  # the last turn, and moment, by which each card has come


class _Duty(NamedTuple):
    """After this turn and before any draw, the seat held at least so many of these cards."""

    turn: int
    seat: int
    takers: Mask
    least: int


def reconstruct_deck(
    last: Board,
    sightings: Sequence[Sighting] = (),
    stock: Sequence[Card] = (),
    unseen: Mask = 0,
    seed: int = 0,
) -> DealDeck:
    """A deck that leads to this board. `unseen` fills up the hands, and then the stock."""
    evidence = _Evidence(last, sightings, unseen, len(stock))
    *hands, rest = evidence.sampler.draw(seeded_random(seed))
    return evidence.deck(hands, [*rest, *stock])


def deck_of(last: Board, lazy: LazyDeck) -> DealDeck:
    """The deck of the deal that has come as far as this board, reconstructed if need be."""
    if isinstance(lazy, DealDeck):
        return lazy
    if lazy is None:
        return reconstruct_deck(last)
    own = Sighting(lazy.board.plays_made, lazy.seat, lazy.hands[lazy.seat])
    hands = [[*cards_in(hand & lazy.unseen)] for hand in lazy.hands]
    evidence = _Evidence(lazy.board, [own], lazy.unseen, 0)
    deck = evidence.deck(hands, lazy.stock)._replace(notes=None)
    guessed = lazy.made_up & deck.hidden_at(lazy.board)
    return deck.marking(guessed, own.plays) if guessed & ~deck.made_up_after(own.plays) else deck


class _Evidence:
    """What the plays and the sightings tell of a deal, and the ways to place the unseen cards."""

    def __init__(
        self, last: Board, sightings: Sequence[Sighting], unseen: Mask, named_stock: int
    ) -> None:
        self._boards, self._unseen = last.chain(), unseen
        self._notes = Notes(last.plays_made, tuple(sightings))
        self._due = _deadlines(self._boards, sightings)
        self._dealt_cards = _dealt_cards(self._boards)
        lacking = _lacking([*map(len, self._arrivals())], [*map(len, self._due)], unseen)
        left = unseen.bit_count() - sum(lacking) + named_stock
        if left < last.stock_size or (left > last.stock_size and not last.opening.rest_unseen):
            raise InvalidPositionError(
                f"The stock must have {last.stock_size} cards here, but {left} are left for it."
            )
        sizes = [*lacking, last.stock_size - named_stock]
        constraints = duty.unexplained(last, [mask_of(own) for own in self._due]) if unseen else ()
        needs = [needs_of(constraints, at, unseen) for at in range(len(sizes))]
        self.sampler = Sampler(unseen, sizes, needs)
        if not self.sampler.exist:
            self.sampler = Sampler(unseen, sizes, [{}] * len(sizes))

    def _arrivals(self) -> list[list[int]]:
        """For each seat, after how many plays each of its cards came."""
        arrivals = [[0] * size for size in self._boards[0].opening.hand_sizes]
        for plays, seat in self._dealt_cards:
            arrivals[seat].append(plays)
        return arrivals

    def deck(self, hands: Sequence[Sequence[Card]], stock: Sequence[Card]) -> DealDeck:
        """The deck that leaves these of the unseen cards in the hands, and this stock."""
        plays, last = self._notes.plays, self._boards[-1]
        due = [
            own | dict.fromkeys(cards, (plays, _SEEN))
            for own, cards in zip(self._due, hands, strict=True)
        ]
        placed = mask_of(card for cards in (*hands, stock) for card in cards)
        made_up = [0 if self.sampler.is_certain else placed & self._unseen] * (plays + 1)
        for own, arrivals in zip(due, self._arrivals(), strict=True):
            for card, surely_held in _of_unknown_arrival(own, arrivals):
                for earlier in range(surely_held):
                    made_up[earlier] |= BIT_OF[card.index]

        # Without draw, the order of play already tells in which round each card came.
        for turn, seat, takers, least in _duties(self._boards) if last.rules.draw else ():
            own = due[seat]
            fitting = filter(cards_in(takers).__contains__, own)
            for card in sorted(fitting, key=own.__getitem__)[:least]:
                own[card] = min(own[card], (turn, _KEPT))

        in_order = [iter(sorted(own, key=own.__getitem__)) for own in due]
        sizes = last.opening.hand_sizes
        dealt = [[next(in_order[seat]) for _ in range(size)] for seat, size in enumerate(sizes)]
        gone = [next(in_order[seat]) for _, seat in self._dealt_cards]
        deck = dealing.gather(last.opening, dealt, [*gone, *stock])
        return DealDeck(deck, tuple(filter(None, made_up)), self._notes)


def _deadlines(boards: list[Board], sightings: Sequence[Sighting]) -> list[_Deadlines]:
    """For each seat and each card that it is known to have had, the latest time that it came."""
    plays = [(before.to_move, after.move.card) for before, after in pairwise(boards) if after.move]
    refuse_repeats(card for _, card in plays)
    due: list[_Deadlines] = [{} for _ in range(boards[0].rules.players)]
    for turn, (seat, card) in enumerate(plays):
        due[seat][card] = turn, _PLAYED
    for turn, seat, held in sightings:
        for card in cards_in(held):
            due[seat][card] = min(due[seat].get(card, (turn, _SEEN)), (turn, _SEEN))
    return due


def _of_unknown_arrival(due: _Deadlines, arrivals: list[int]) -> Iterator[tuple[Card, int]]:
    """The seat's cards of which it is not known when they were dealt, each with the latest time.

    If the cards that it must have had by some turn are as many as it had been dealt by then, all
    its other cards came later.
    """
    cards, start = sorted(due, key=due.__getitem__), 0
    for end in range(1, len(cards) + 1):
        if end == len(cards) or due[cards[end - 1]][0] < arrivals[end]:
            for card in cards[start:end] if arrivals[end - 1] > arrivals[start] else ():
                latest = arrivals[bisect_right(arrivals, due[card][0]) - 1]
                if latest > arrivals[start]:
                    yield card, latest
            start = end


def _dealt_cards(boards: list[Board]) -> list[tuple[int, int]]:
    """For each card that has left the stock: after how many plays, and to which seat."""
    return [
        (plays, seat)
        for plays, (before, after) in enumerate(pairwise(boards), 1)
        if after.stock_size < before.stock_size
        for seat in dealing.receivers(before)
    ]


def _duties(boards: list[Board]) -> Iterator[_Duty]:
    """What each build obliged its owner to hold, of the cards that were not yet played."""
    for turn, board in enumerate(boards, -1):
        seats = range(board.rules.players) if board.previous is None else [board.previous.to_move]
        for seat in seats if board.builds else ():
            values = sorted(duty.owned_values(board.builds, seat), reverse=True)
            needed = [board.valuation.takers[value] for value in values]
            for takers in needed:
                least = sum(not other & ~takers for other in needed)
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
