"""The rules of scoring and winning as the quick model has them.

Numbers are clauses of the manual's rules.
"""

from cassino import Finish, PlayerView, Ties

from .._masks import ALL_CARDS, SPADES, Mask
from .._worth import Worths


class Stakes(Worths):
    """What cards are worth, and also what piles have won."""

    def __init__(self, view: PlayerView, piles: tuple[Mask, ...]) -> None:
        super().__init__(view, piles)
        self._scores = view.scores
        self.ends_at_once = view.rules.finish is Finish.AT_ONCE

    def scoring_sweeps(self, sweeps: tuple[int, ...]) -> tuple[int, ...]:
        cancelled = min(sweeps) if self._rules.scoring.sweeps_cancel else 0
        return tuple(count - cancelled for count in sweeps) if cancelled else sweeps

    def majority(self, points: int, counts: list[int], side: int) -> int:
        """What a side scores of a majority at the end of the deal (7.2, 13.5, 13.6)."""
        most = max(counts)
        if counts[side] < most or not most:
            return 0
        tied = counts.count(most)
        return points // tied if tied == 1 or self._rules.scoring.ties is Ties.SPLIT else 0

    def secured(self, piles: tuple[Mask, ...], sweeps: tuple[int, ...], side: int) -> int:
        """The points that a side cannot lose (12.6)."""
        prizes = self.prizes[side]
        return (
            prizes.points(piles[side])
            + prizes.most_cards * self._is_sure_of(piles, side, ALL_CARDS)
            + prizes.most_spades * self._is_sure_of(piles, side, SPADES)
            + prizes.sweep * sweeps[side] * (not self._rules.scoring.sweeps_cancel)
        )

    def is_out(self, piles: tuple[Mask, ...], sweeps: tuple[int, ...], side: int) -> bool:
        """Whether a side has the target and the lead, by running scores (12.4)."""
        running = self._scores[side] + self.secured(piles, sweeps, side)
        return running >= self._rules.target and all(
            running > score + self.secured(piles, sweeps, other)
            for other, score in enumerate(self._scores)
            if other != side
        )
