"""The observation encoder, which puts a view and the steps of a move into numbers."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from itertools import islice, product
from typing import TYPE_CHECKING, TypeVar

from cassino import Build, Capture, Card, LegalMoves, Move, PlayerView, Trail, legal_moves

from ._numbering import BUILD_VALUES, CARDS, SUITS, TABLE, TRAIL, V1, Layout

if TYPE_CHECKING:
    Floats = array[float]
    Ints = array[int]
else:  # array takes no brackets before Python 3.12
    Floats = Ints = array

T = TypeVar("T")

# Up to this many moves, listing them all is quicker than asking the engine narrower questions.
MAX_LISTED = 400

# The rows of the part "ranks".
_HAND, _UNSEEN, _LOOSE, _SPELLED_CARD, _SPELLED_ITEMS = range(5)
_CAN_CAPTURE, _CAN_BUILD, _CAN_STEAL_IN_CAPTURE, _CAN_STEAL_IN_BUILD = range(5, 9)
_CLUBS_OF_ALL_ROWS = int("0001" * (9 * CARDS // SUITS), 2)

# For each byte, its eight bits as float32, lowest first.
_FLOATS_OF_BYTE = [array("f", bits[::-1]).tobytes() for bits in product((0, 1), repeat=8)]


def list_moves(moves: LegalMoves[Move]) -> tuple[Move, ...] | None:
    """All the moves, or None on a crowded table."""
    return moves.up_to(MAX_LISTED)


class ObservationEncoder:
    """The observations of one view. It is encoded once, and serves for every step of a move.

    Most numbers are 0 or 1. They are gathered as the bits of one integer, so that a set of cards
    is written with one shift of its mask.

    :param moves: The view's legal moves, as `list_moves` gives them. Version 1 does not use them.
    """

    def __init__(self, view: PlayerView, layout: Layout, moves: Sequence[Move] | None) -> None:
        self._layout, self._starts = layout, layout.starts
        self._bits = 0
        self._counted = 0  # the cards that the part "ranks" counts, as a mask for each of its rows
        self._fractions: dict[int, float] = {}  # the other numbers, by their place
        self._write_cards(view)
        self._write_counters(view)
        if layout is V1:
            self._write_builds_v1(view)
        else:
            self._write_builds_v2(view)
            self._write_options(view, _representative_moves(view) if moves is None else moves)
            self._write_pile_order(view)
            self._set_fractions("carried", view.carried, view.rules.target)
            self._set("ranks", _counts_by_rank(self._counted))

        packed = self._bits.to_bytes(layout.size // 8 + 1, "little")
        self._numbers = numbers = array("f", b"".join([_FLOATS_OF_BYTE[byte] for byte in packed]))
        del numbers[layout.size :]
        for place, fraction in self._fractions.items():
            numbers[place] = fraction

    @classmethod
    def of(cls, view: PlayerView, layout: Layout) -> ObservationEncoder:
        """The encoder of a view whose moves have not been listed yet."""
        return cls(view, layout, () if layout is V1 else list_moves(legal_moves(view)))

    def as_float32(self, spelled: Iterable[int]) -> Floats:
        """The observation after these steps of a move, in a new array."""
        numbers, starts = self._numbers[:], self._starts
        for action in {*spelled}:
            numbers[starts["spelled"] + action] = 1.0
            if action < TRAIL and self._layout is not V1:
                # Count the card in the first free place of its rank.
                row = _SPELLED_CARD if action < TABLE else _SPELLED_ITEMS
                place = starts["ranks"] + row * CARDS + action % CARDS // SUITS * SUITS
                while numbers[place]:
                    place += 1
                numbers[place] = 1.0
        return numbers

    def as_tuple(self, spelled: Iterable[int]) -> tuple[float, ...]:
        """The same observation, with its fractions in full precision."""
        numbers = self.as_float32(spelled).tolist()
        for place, fraction in self._fractions.items():
            numbers[place] = fraction
        return tuple(numbers)

    def _write_cards(self, view: PlayerView) -> None:
        self._set_and_count("hand", _HAND, view.hand.mask)
        self._set_and_count("unseen", _UNSEEN, view.unseen.mask)
        self._set_and_count("loose", _LOOSE, view.loose.mask)
        for build in view.builds:
            cards = build.cards.mask
            self._set("build_names", cards & -cards)  # the lowest card
            if build.is_multiple:
                self._set("build_multiple", cards)
        for row, pile in enumerate(_own_first(view.piles, view.side)):
            self._set("piles", pile.mask << row * CARDS)

    def _write_counters(self, view: PlayerView) -> None:
        """Whose turn it is, and the sizes, sweeps and scores."""
        if not view.deal_over:
            self._set("to_move", 1 << _relative_seat(view.to_move, view))
        self._set("dealer", 1 << _relative_seat(view.dealer, view))
        if view.last_capturer is not None:
            self._set("last_capturer", 1 << _relative_seat(view.last_capturer, view))
        layout, side = self._layout, view.side
        self._set_fractions("hand_sizes", _own_first(view.hand_sizes, view.seat), layout.max_hand)
        self._set_fractions("sweeps", _own_first(view.sweeps, side), layout.max_sweeps)
        self._set_fractions("scores", _own_first(view.scores, side), view.rules.target)
        self._set_fractions("stock_size", [view.stock_size], CARDS)

    def _write_builds_v1(self, view: PlayerView) -> None:
        for build in view.builds:
            self._set("build_values", build.cards.mask << (build.value - 1) * CARDS)
            self._set("build_owners", build.cards.mask << _relative_seat(build.owner, view) * CARDS)

    def _write_builds_v2(self, view: PlayerView) -> None:
        fractions, starts, values = self._fractions, self._starts, len(BUILD_VALUES)
        for build in view.builds:
            owner = _relative_seat(build.owner, view)
            self._set("builds", 1 << owner * values + build.value - 1)
            for card in build.cards:
                fractions[starts["built_to"] + card.index] = build.value / values
                fractions[starts["built_by"] + card.index] = (owner + 1) / self._layout.seats

    def _write_options(self, view: PlayerView, moves: Sequence[Move]) -> None:
        """What each hand card can do. A network is slow to learn for itself which cards add up."""
        tops = sum([1 << card.index for card in _top_cards(view)])
        capturing = building = values = stealing = 0
        for move in moves:
            if type(move) is Trail:
                continue
            card = 1 << move.card.index
            if type(move) is Build:
                building, values = building | card, values | 1 << move.value - 1
                row = _CAN_STEAL_IN_BUILD
            else:
                capturing, row = capturing | card, _CAN_STEAL_IN_CAPTURE
            if tops and tops & move.targets.mask:
                stealing |= card << row * CARDS
        self._set_and_count("can_capture", _CAN_CAPTURE, capturing)
        self._set_and_count("can_build", _CAN_BUILD, building)
        self._set("can_announce", values)
        self._counted |= stealing

    def _write_pile_order(self, view: PlayerView) -> None:
        fractions, start = self._fractions, self._starts["pile_order"]
        for pile in view.ordered_piles or ():
            for depth, card in enumerate(pile, 1):
                fractions[start + card.index] = 1 / depth

    def _set(self, part: str, bits: int) -> None:
        """Put a 1 in a part for each of these bits."""
        self._bits |= bits << self._starts[part]

    def _set_and_count(self, part: str, row_of_ranks: int, cards: int) -> None:
        self._bits |= cards << self._starts[part]
        self._counted |= cards << row_of_ranks * CARDS

    def _set_fractions(self, part: str, amounts: Iterable[int], whole: int) -> None:
        for place, amount in enumerate(amounts, self._starts[part]):
            if amount:
                self._fractions[place] = amount / whole if amount < whole else 1.0


def _counts_by_rank(cards: int) -> int:
    """The masks with each rank's cards moved to its lowest suits: two sevens read 1 1 0 0."""
    c, d, h, s = [cards >> suit & _CLUBS_OF_ALL_ROWS for suit in range(SUITS)]
    one_or_more = c | d | h | s
    two_or_more = (c & d) | (h & s) | ((c | d) & (h | s))
    three_or_more = (c & d & (h | s)) | (h & s & (c | d))
    return one_or_more | two_or_more << 1 | three_or_more << 2 | (c & d & h & s) << 3


def _representative_moves(view: PlayerView) -> list[Move]:
    """For a crowded table: enough of the legal moves to show everything that each card can do."""
    moves: list[Move] = []
    for card, kind in product(view.hand, (Capture, Build)):
        first: list[Move] = [*islice(legal_moves(view, card=card, kind=kind), 1)]
        if first:
            moves += first
            for top in _top_cards(view):
                moves += islice(legal_moves(view, card=card, kind=kind, including=top), 1)
    if any(isinstance(move, Build) for move in moves):
        for value in BUILD_VALUES:
            moves += islice(legal_moves(view, kind=Build, value=value), 1)
    return moves


def _top_cards(view: PlayerView) -> list[Card]:
    """The top card of each pile that the seat could steal from. Every steal takes one of them."""
    piles = _own_first(view.ordered_piles or (), view.side)
    return [pile[0] for pile in piles[1:] if pile]


def _relative_seat(seat: int, view: PlayerView) -> int:
    """A seat's number when the observer's own is 0."""
    return (seat - view.seat) % view.rules.players


def _own_first(each: tuple[T, ...], own: int) -> tuple[T, ...]:
    """A value for each seat or side, rotated so that the observer's comes first."""
    return each[own:] + each[:own]
