"""Writing a view, and the steps of a move, into the numbers of an observation."""

from array import array
from collections.abc import Iterable, MutableSequence
from itertools import islice, product
from typing import TYPE_CHECKING, SupportsIndex, TypeVar

from cassino import Build, Capture, Card, CardSet, Move, PlayerView, legal_moves

from ._few import moves_if_few
from ._ids import PLACE, TABLE, TRAIL, VALUES, as_action
from ._layouts import CARDS, FIRST, SECOND, SUITS, Layout

if TYPE_CHECKING:
    Floats = array[float]
    Ints = array[int]
else:  # array takes no brackets before Python 3.12
    Floats = Ints = array

T = TypeVar("T")

# The rows of the part "ranks".
_HAND, _UNSEEN, _LOOSE, _SPELLED_CARD, _SPELLED_ITEMS = range(5)
_CAN_CAPTURE, _CAN_BUILD, _CAN_STEAL_IN_CAPTURE, _CAN_STEAL_IN_BUILD = range(5, 9)


class Observed:
    """A view in numbers. A move takes several steps, all with the same view, so it is kept.

    :param moves: The view's legal moves, if they have been listed already.
    """

    def __init__(self, view: PlayerView, layout: Layout, moves: list[Move] | None = None) -> None:
        self._layout, self._numbers = layout, array("f", [0.0]) * layout.size
        Sheet(self._numbers, layout).write_view(view, moves)

    def after(self, spelled: Iterable[SupportsIndex]) -> Floats:
        numbers = self._numbers[:]
        Sheet(numbers, self._layout).write_steps(spelled)
        return numbers


class Sheet:
    """Numbers that start at 0, and are filled in part by part."""

    def __init__(self, numbers: MutableSequence[float], layout: Layout) -> None:
        self._numbers, self._layout, self._starts = numbers, layout, layout.starts

    def write_view(self, view: PlayerView, moves: list[Move] | None = None) -> None:
        self._write_cards(view)
        self._write_standing(view)
        if self._layout is FIRST:
            self._write_builds_in_rows(view)
        else:
            self._write_builds_by_value(view)
            self._write_options(view, moves or _telling_moves(view))
            self._write_order_of_piles(view)
            self._share("carried", view.carried, view.rules.target)

    def write_steps(self, spelled: Iterable[SupportsIndex]) -> None:
        for action in {*map(as_action, spelled)}:
            self._put("spelled", action)
            if action < TRAIL and self._layout is SECOND:
                row = _SPELLED_CARD if action < TABLE else _SPELLED_ITEMS
                self._count_ranks(row, [action % CARDS])

    def _write_cards(self, view: PlayerView) -> None:
        self._mark_and_count("hand", _HAND, view.hand)
        self._mark_and_count("unseen", _UNSEEN, view.unseen)
        self._mark_and_count("loose", _LOOSE, view.loose)
        for build in view.builds:
            self._mark("build_names", [min(build.cards)])
            if build.is_multiple:
                self._mark("build_multiple", build.cards)
        for row, pile in enumerate(_own_first(view.piles, view.side)):
            self._mark("piles", pile, row=row)

    def _write_standing(self, view: PlayerView) -> None:
        if not view.deal_over:
            self._put("to_move", _row_of(view.to_move, view))
        self._put("dealer", _row_of(view.dealer, view))
        if view.last_capturer is not None:
            self._put("last_capturer", _row_of(view.last_capturer, view))
        layout, side = self._layout, view.side
        self._share("hand_sizes", _own_first(view.hand_sizes, view.seat), layout.largest_hand)
        self._share("sweeps", _own_first(view.sweeps, side), layout.most_sweeps)
        self._share("scores", _own_first(view.scores, side), view.rules.target)
        self._share("stock_size", [view.stock_size], CARDS)

    def _write_builds_in_rows(self, view: PlayerView) -> None:
        for build in view.builds:
            self._mark("build_values", build.cards, row=build.value - 1)
            self._mark("build_owners", build.cards, row=_row_of(build.owner, view))

    def _write_builds_by_value(self, view: PlayerView) -> None:
        for build in view.builds:
            owner = _row_of(build.owner, view)
            self._mark("built_to", build.cards, amount=build.value / len(VALUES))
            self._mark("built_by", build.cards, amount=(owner + 1) / self._layout.seats)
            self._put("builds", owner * len(VALUES) + build.value - 1)

    def _write_options(self, view: PlayerView, moves: list[Move]) -> None:
        """A mask shows one step ahead, and a network is slow to learn which cards add up."""
        captures = [move for move in moves if isinstance(move, Capture)]
        builds = [move for move in moves if isinstance(move, Build)]
        self._mark_and_count("can_capture", _CAN_CAPTURE, {move.card for move in captures})
        self._mark_and_count("can_build", _CAN_BUILD, {move.card for move in builds})
        for value in {move.value for move in builds}:
            self._put("can_announce", value - 1)
        if view.rules.stealing:
            tops = CardSet(_tops(view))
            for row, some in (_CAN_STEAL_IN_CAPTURE, captures), (_CAN_STEAL_IN_BUILD, builds):
                self._count_ranks(row, {PLACE[move.card] for move in some if tops & move.targets})

    def _write_order_of_piles(self, view: PlayerView) -> None:
        for pile in view.ordered_piles or ():
            for place, card in enumerate(pile, 1):
                self._mark("pile_order", [card], amount=1 / place)

    def _put(self, part: str, place: int) -> None:
        self._numbers[self._starts[part] + place] = 1.0

    def _mark(self, part: str, cards: Iterable[Card], *, row: int = 0, amount: float = 1.0) -> None:
        numbers, start = self._numbers, self._starts[part] + row * CARDS
        for card in cards:
            numbers[start + PLACE[card]] = amount

    def _share(self, part: str, amounts: Iterable[int], whole: int) -> None:
        for place, amount in enumerate(amounts, self._starts[part]):
            self._numbers[place] = min(amount, whole) / whole

    def _mark_and_count(self, part: str, row_of_ranks: int, cards: Iterable[Card]) -> None:
        numbers, start, places = self._numbers, self._starts[part], [PLACE[c] for c in cards]
        for place in places:
            numbers[start + place] = 1.0
        if places and self._layout is SECOND:
            self._count_ranks(row_of_ranks, places)

    def _count_ranks(self, row: int, places: Iterable[int]) -> None:
        """Each card takes the first free place of its rank, whatever its suit."""
        numbers, start = self._numbers, self._starts["ranks"] + row * CARDS
        for place in places:
            free = start + place - place % SUITS
            while numbers[free]:
                free += 1
            numbers[free] = 1.0


def _telling_moves(view: PlayerView) -> list[Move]:
    """The legal moves, or on a crowded table enough of them to show all that each card can do."""
    if (moves := moves_if_few(legal_moves(view))) is not None:
        return moves
    moves, tops = [], _tops(view)
    for card, kind in product(view.hand, (Capture, Build)):
        first: list[Move] = [*islice(legal_moves(view, card=card, kind=kind), 1)]
        if first:
            moves += first
            for top in tops:
                moves += islice(legal_moves(view, card=card, kind=kind, including=top), 1)
    if any(isinstance(move, Build) for move in moves):
        for value in VALUES:
            moves += islice(legal_moves(view, kind=Build, value=value), 1)
    return moves


def _tops(view: PlayerView) -> list[Card]:
    """Every steal takes one of these."""
    piles = _own_first(view.ordered_piles or (), view.side)
    return [pile[0] for pile in piles[1:] if pile]


def _row_of(seat: int, view: PlayerView) -> int:
    return (seat - view.seat) % view.rules.players


def _own_first(each: tuple[T, ...], own: int) -> tuple[T, ...]:
    return each[own:] + each[:own]
