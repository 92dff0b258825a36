"""A view in the quick model's terms."""

from math import inf
from typing import NamedTuple

from cassino import Move, PlayerView

from .._masks import Mask, mask_of, mask_of_pack
from .plays import QuickRules
from .stakes import Stakes
from .table import EMPTY, QuickPlay, Table, cards_on, quick_builds


class Line(NamedTuple):
    """What all can see, now or some plays ahead."""

    table: Table
    seat: int  # to move
    played: Mask  # since the view
    piles: tuple[Mask, ...]
    sweeps: tuple[int, ...]
    last_capturer: int | None
    is_last_round: bool


class QuickModel:
    """The model for one decision. It remembers its answers, and is then thrown away.

    :param view: The position.
    :param counts_cards: Whether the bot may look at the piles.
    """

    def __init__(self, view: PlayerView, *, counts_cards: bool) -> None:
        self.view, self.seat = view, view.seat
        self.hand = mask_of(view.hand)
        self.table: Table = mask_of(view.loose), quick_builds(view.builds)
        seen = self.hand | cards_on(self.table)
        self.unseen = (
            mask_of(view.unseen) if counts_cards else mask_of_pack(view.rules.pack) & ~seen
        )
        self.in_play = self.unseen | seen
        piles = tuple(map(mask_of, view.piles)) if counts_cards else ()
        self.now = Line(
            self.table, view.seat, 0, piles, view.sweeps, view.last_capturer, not view.stock_size
        )

        self.stakes = Stakes(view, piles)
        self.rules = QuickRules(view.rules, self.stakes.appeal)
        self.pack = self.rules.pack
        self._last_step = inf

    def allow_work(self, steps: float) -> None:
        """Limit the work from here on. It is counted, not timed, so any machine plays alike."""
        self._last_step = self.rules.sums.steps + steps

    def is_spent(self) -> bool:
        return self.rules.sums.steps > self._last_step

    def play_of(self, move: Move) -> QuickPlay:
        """A move of the seat to move."""
        return self.rules.play_of(self.table, move, self.seat)

    def after(self, line: Line, play: QuickPlay) -> Line:
        card, taken, table = play
        _, seat, played, piles, sweeps, last_capturer, is_last_round = line
        sides = self.rules.sides
        if taken:
            side, last_capturer = sides[seat], seat
            piles = (*piles[:side], piles[side] | card | taken, *piles[side + 1 :])
            if table == EMPTY and self.stakes.are_there_sweeps(is_last_round):
                sweeps = (*sweeps[:side], sweeps[side] + 1, *sweeps[side + 1 :])
        return Line(
            table,
            (seat + 1) % len(sides),
            played | card,
            piles,
            sweeps,
            last_capturer,
            is_last_round,
        )
