"""Playing on to the end of the round, in many guesses of the other hands at once.

Playouts stop there, since what happens with cards that are not yet dealt is mostly noise.
"""

from typing import TypeAlias

from cassino._common import Memo

from .._masks import Mask
from .._quick.model import Line, QuickModel
from .._quick.table import QuickPlay
from .guessing import Hands
from .heuristic import Heuristic
from .outlook import Outlook, Prospect

Guesses: TypeAlias = list[tuple[Hands, int]]
"""Each with how often it was drawn."""

# With fewer guesses than this, choosing the best play in hindsight would be peeking.
_FEWEST_TO_CHOOSE = 12
_MOST_TRIED, _WORTH_TRYING = 3, 5.0  # of our own later plays: how many, and how far behind
# Ways to deal the last eight cards to two seats. Each card goes to each seat equally often.
_LAST_HANDS = (0, 2, 4, 6), (1, 3, 5, 7), (0, 1, 4, 5), (2, 3, 6, 7)
_TRUST_IN_LOOK = 0.5  # beside the fitted outlook


class WorkSpentError(Exception):
    """The model has done all the work that it may."""


class Playouts:
    """The other seats play by a heuristic. Ours plays what does best in guesses that look alike.

    :param looks_into_last_round: Whether to play on into it, when its cards are all that is left.
    """

    def __init__(
        self,
        model: QuickModel,
        heuristic: Heuristic,
        outlook: Outlook,
        *,
        looks_into_last_round: bool = False,
    ) -> None:
        self._model, self._heuristic, self._outlook = model, heuristic, outlook
        self._looks_into_last_round = looks_into_last_round
        self._round_ends = Memo(self._at_round_end)

    def prospect(self, play: QuickPlay, guesses: Guesses) -> Prospect:
        """The mean prospect after this play of the seat to move."""
        return self._after(self._model.now, play, guesses, sum(times for _, times in guesses))

    def _onwards(self, line: Line, guesses: Guesses, weight: int) -> Prospect:
        """The mean prospect from a line on. The weight is the sum of the guesses' counts."""
        table, seat, unplayed = line.table, line.seat, ~line.played
        hand = guesses[0][0][seat] & unplayed
        if not hand:
            return self._round_ends[line]
        if self._model.is_spent():
            raise WorkSpentError
        choices = self._heuristic.choices
        if seat == self._model.seat:
            if hand & hand - 1 and weight >= _FEWEST_TO_CHOOSE:
                plays = self._worth_trying(line, hand)
                return max([self._after(line, play, guesses, weight) for play in plays])
        elif len(guesses) > 1:
            by_play: dict[QuickPlay, Guesses] = {}
            for guess in guesses:
                play = choices[table, guess[0][seat] & unplayed, seat]
                by_play.setdefault(play, []).append(guess)
            merit = lead = 0.0
            for play, alike in by_play.items():
                times = sum([times for _, times in alike])
                prospect = self._after(line, play, alike, times)
                merit, lead = merit + times * prospect.merit, lead + times * prospect.lead
            return Prospect(merit / weight, lead / weight)
        return self._after(line, choices[table, hand, seat], guesses, weight)

    def _after(self, line: Line, play: QuickPlay, guesses: Guesses, weight: int) -> Prospect:
        model = self._model
        after = model.after(line, play)
        if model.stakes.ends_at_once and play[1]:
            side = model.rules.sides[line.seat]
            if model.stakes.is_out(after.piles, after.sweeps, side):
                return self._outlook.gone_out(after, side)
        return self._onwards(after, guesses, weight)

    def _at_round_end(self, line: Line) -> Prospect:
        if line.is_last_round:
            return self._outlook.at_the_end(line)
        fitted = self._outlook.between_rounds(line)
        if not self._looks_into_last_round:
            return fitted
        start = line._replace(is_last_round=True)
        cards = self._model.rules.singles[self._model.unseen & ~line.played]
        merit, lead = fitted.merit * (1 - _TRUST_IN_LOOK), fitted.lead * (1 - _TRUST_IN_LOOK)
        for places in _LAST_HANDS:
            hand = sum(cards[place] for place in places)
            played_out = self._onwards(start, [((hand, sum(cards) ^ hand), 1)], 1)
            merit += played_out.merit * _TRUST_IN_LOOK / len(_LAST_HANDS)
            lead += played_out.lead * _TRUST_IN_LOOK / len(_LAST_HANDS)
        return Prospect(merit, lead)

    def _worth_trying(self, line: Line, hand: Mask) -> list[QuickPlay]:
        plays = self._model.rules.plays(line.table, hand, line.seat)
        merits = self._heuristic.merits(line.table, plays, hand, line.seat)
        least = max(merits) - _WORTH_TRYING * self._model.stakes.unit
        ranked = sorted(zip(merits, plays, strict=True), reverse=True)
        return [play for merit, play in ranked[:_MOST_TRIED] if merit >= least]
