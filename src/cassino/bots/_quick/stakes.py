"""What the piles of the quick model have won. The rules' own scorer says.

Numbers are clauses of the manual's rules.
"""

from collections.abc import Iterable
from functools import cached_property

from cassino import Finish, PlayerView, Rules, Tally, Ties, score_piles
from cassino._common import Memo

from .._masks import SPADES, Mask, cards_of, mask_of_pack
from .._worth import Worths, usual_prizes

_Counts = tuple[int, int, Mask]  # of a pile: its cards, its spades, and those that score


class Stakes(Worths):
    """What cards are worth, and also what piles have won."""

    def __init__(self, view: PlayerView, piles: tuple[Mask, ...]) -> None:
        super().__init__(view, piles)
        self._scores, self._carried = view.scores, view.carried
        self.ends_at_once = view.rules.finish is Finish.AT_ONCE
        self._named = sum(cards for _, cards in usual_prizes(view.rules).by_points)
        self._scored = Memo(self._score)
        self.sweep_points = Memo[tuple[int, ...], list[int]](
            lambda sweeps: self.totals([0] * len(sweeps), sweeps, None)
        )
        """For each side's sweeps, what they score."""

    def totals(self, piles: Iterable[Mask], sweeps: tuple[int, ...], last: int | None) -> list[int]:
        """Each side's points, if the deal ends with these piles and this last capturer."""
        return self._scored[self._rules, tuple(map(self._tally, piles)), sweeps, last]

    def secured(self, piles: tuple[Mask, ...], sweeps: tuple[int, ...], side: int) -> int:
        """The points that a side keeps, if one rival gets all the cards left (12.6)."""
        left = mask_of_pack(self._rules.pack) & ~sum(piles)
        rivals = [pile | left for other, pile in enumerate(piles) if other != side]
        cards = max([pile.bit_count() for pile in rivals])
        spades = max([(pile & SPADES).bit_count() for pile in rivals])
        tallies = [(0, 0, 0)] * len(piles)
        tallies[side], tallies[side - 1] = self._tally(piles[side]), (cards, spades, 0)
        matched = (sweeps[side],) * len(piles)  # so they count only if sweeps never cancel
        return self._scored[self._unshared, tuple(tallies), matched, None][side]

    def is_out(self, piles: tuple[Mask, ...], sweeps: tuple[int, ...], side: int) -> bool:
        """Whether a side has the target and the lead, by running scores (12.4)."""
        prizes, short = self.prizes[side], self._rules.target - self._scores[side]
        if prizes.total - prizes.points(~piles[side]) + prizes.sweep * sweeps[side] < short:
            return False  # as it mostly is, and this is far quicker to tell
        running = self._scores[side] + self.secured(piles, sweeps, side)
        return running >= self._rules.target and all(
            running > score + self.secured(piles, sweeps, other)
            for other, score in enumerate(self._scores)
            if other != side
        )

    @cached_property
    def _unshared(self) -> Rules:
        """Only an outright majority is secured (13.7)."""
        rules = self._rules
        if rules.scoring.ties is not Ties.SPLIT:
            return rules
        return rules.replace(ties=Ties.NOBODY)

    def _tally(self, pile: Mask) -> _Counts:
        return pile.bit_count(), (pile & SPADES).bit_count(), pile & self._named

    def _score(
        self, key: tuple[Rules, tuple[_Counts, ...], tuple[int, ...], int | None]
    ) -> list[int]:
        rules, tallies, sweeps, last = key
        scorecards = score_piles(
            [Tally(cards, spades, cards_of(named)) for cards, spades, named in tallies],
            rules,
            sweeps=sweeps,
            last_capturer=last,
            scores=self._scores,
            carried=self._carried,
        )
        return [scorecard.total for scorecard in scorecards]
