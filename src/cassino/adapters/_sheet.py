"""Writing a view, and the steps of a move, into the numbers of an observation."""

from array import array
from collections.abc import Iterable, MutableSequence
from itertools import islice, product
from typing import TYPE_CHECKING, SupportsIndex, TypeVar

from cassino import DECK, Build, Capture, Card, CardSet, Move, PlayerView, legal_moves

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
    """A view in numbers. A move takes several steps, all with the same view, so it is kept."""

    def __init__(self, view: PlayerView, layout: Layout) -> None:
        self._layout, self._numbers = layout, array("f", [0.0]) * layout.size
        Sheet(self._numbers, layout).write_view(view)

    def after(self, spelled: Iterable[SupportsIndex]) -> Floats:
        numbers = self._numbers[:]
        Sheet(numbers, self._layout).write_steps(spelled)
        return numbers


class Sheet:
    """Numbers that start at 0, and are filled in part by part."""

    def __init__(self, numbers: MutableSequence[float], layout: Layout) -> None:
        self._numbers, self._layout, self._starts = numbers, layout, layout.starts

    def write_view(self, view: PlayerView) -> None:
        self._write_cards(view)
        self._write_standing(view)
        if self._layout is FIRST:
            self._write_builds_in_rows(view)
        else:
            self._write_builds_by_value(view)
            self._write_options(view)
            self._write_order_of_piles(view)
            self._share("carried", view.carried, view.rules.target)
            for row, cards in (_HAND, view.hand), (_UNSEEN, view.unseen), (_LOOSE, view.loose):
                self._count_ranks(row, cards)

    def write_steps(self, spelled: Iterable[SupportsIndex]) -> None:
        steps = {*map(as_action, spelled)}
        for action in steps:
            self._put("spelled", action)
        if self._layout is SECOND:
            self._count_ranks(_SPELLED_CARD, [DECK[step] for step in steps if step < TABLE])
            items = [DECK[step - TABLE] for step in steps if TABLE <= step < TRAIL]
            self._count_ranks(_SPELLED_ITEMS, items)

    def _write_cards(self, view: PlayerView) -> None:
        self._mark("hand", view.hand)
        self._mark("unseen", view.unseen)
        self._mark("loose", view.loose)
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

    def _write_options(self, view: PlayerView) -> None:
        """A mask shows one step ahead, and a network is slow to learn which cards add up."""
        moves = _telling_moves(view)
        tops = CardSet(_tops(view))
        steals = [move for move in moves if not tops.isdisjoint(move.targets)]
        for kind, part, row, stealing_row in (
            (Capture, "can_capture", _CAN_CAPTURE, _CAN_STEAL_IN_CAPTURE),
            (Build, "can_build", _CAN_BUILD, _CAN_STEAL_IN_BUILD),
        ):
            cards = {move.card for move in moves if isinstance(move, kind)}
            self._mark(part, cards)
            self._count_ranks(row, cards)
            self._count_ranks(stealing_row, {one.card for one in steals if isinstance(one, kind)})
        for value in {move.value for move in moves if isinstance(move, Build)}:
            self._put("can_announce", value - 1)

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

    def _count_ranks(self, row: int, cards: Iterable[Card]) -> None:
        """Each card takes the first free place of its rank, whatever its suit."""
        numbers, start = self._numbers, self._starts["ranks"] + row * CARDS
        for card in cards:
            place = start + PLACE[card] // SUITS * SUITS
            while numbers[place]:
                place += 1
            numbers[place] = 1.0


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
