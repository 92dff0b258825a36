"""What to expect of a deal and of the game, once a line of play has been followed to its end."""

from collections.abc import Sequence
from math import erf, exp, sqrt
from typing import NamedTuple

from cassino._common import Memo

from .._masks import SPADES, Mask
from .._points import lead
from .._quick.model import Line, QuickModel
from .._quick.table import cards_on
from .fitted import OUTLOOK
from .odds import pickings
from .weights import OutlookWeights

_DEAL_SWING = 5.4  # the standard deviation of the lead in a classic deal
_LEAD_STILL_COUNTS = 0.1  # in a game that is all but decided, beside one that is wide open
_OUT_OF_REACH = 1.15  # a side that is short by more deals' points than this will not get out now


class Prospect(NamedTuple):
    """For the side to move. More is better."""

    merit: float  # what it plays for: the lead, or near the target the chance to win, in points
    lead: float  # in this deal's points

    def less(self, doubt: float) -> "Prospect":
        return Prospect(self.merit - doubt, self.lead - doubt)


class Outlook:
    """The prospects of the side that is to move in a model."""

    def __init__(self, model: QuickModel, weights: OutlookWeights | None = None) -> None:
        self._model, self._stakes, self._view = model, model.stakes, model.view
        self._weights = weights or OUTLOOK[model.stakes.direction]
        self._side, self._rules = model.view.side, model.view.rules
        self._round_size = self._rules.hand_size * self._rules.players
        self._leader = model.rules.sides[(self._view.dealer + 1) % self._rules.players]
        self._dealer = model.rules.sides[self._view.dealer]
        self._edges = Memo(self._edge)

        prizes = self._stakes.prizes
        self._needs_item = any(side.needed for side in prizes)
        self._deal_points = max(side.total for side in prizes) or self._stakes.unit
        short = self._rules.target - max(self._view.scores)
        self._is_near_target = short <= _OUT_OF_REACH * self._deal_points
        self._deal_swing = _DEAL_SWING * self._stakes.unit
        self._chance_of_a_point = 1.0
        if self._is_near_target and not self._needs_item:
            self._chance_of_a_point = self._slope()

    def between_rounds(self, line: Line) -> Prospect:
        """When cards are still to be played."""
        points, edge = self._expected_points(line)
        return self._prospect(points, self._view.stock_size, edge)

    def at_the_end(self, line: Line) -> Prospect:
        """When the last card has been played."""
        piles, last = list(line.piles), line.last_capturer
        if last is not None:
            piles[self._model.rules.sides[last]] |= cards_on(line.table)
        return self._prospect(self._stakes.totals(piles, line.sweeps, last), 0)

    def gone_out(self, line: Line, winner: int) -> Prospect:
        """When a side has won in mid-deal."""
        sides = range(len(line.piles))
        ahead = lead([self._stakes.secured(line.piles, line.sweeps, s) for s in sides], self._side)
        return Prospect(self._merit(winner == self._side, ahead), ahead)

    def majority_chances(self, line: Line) -> tuple[list[float], list[float]]:
        """Each side's chance of the most cards, and of the most spades."""
        to_come = self._model.in_play & ~sum(line.piles)
        _, edge = self._edges[line.table[0], to_come]
        cards: list[float] = [pile.bit_count() for pile in line.piles]
        cards[self._leader] += edge / 2
        cards[self._dealer] -= edge / 2
        spades = [(pile & SPADES).bit_count() for pile in line.piles]
        return (
            _chances_of_most(cards, self._weights.cards_swing, to_come),
            _chances_of_most(spades, self._weights.spades_swing, to_come & SPADES),
        )

    def _expected_points(self, line: Line) -> tuple[list[float], float]:
        """Each side's points, and the part of our lead that comes of the seats' order."""
        stakes, piles = self._stakes, line.piles
        to_come, sides = self._model.in_play & ~sum(piles), len(piles)
        points_edge, _ = self._edges[line.table[0], to_come]
        cards, spades = self.majority_chances(line)
        sweeps = stakes.sweep_points[line.sweeps]
        points = [
            prizes.points(piles[side])
            + (prizes.points(to_come) + prizes.last_capture) / sides
            + prizes.most_cards * cards[side]
            + prizes.most_spades * spades[side]
            + sweeps[side]
            for side, prizes in enumerate(stakes.prizes)
        ]
        if self._needs_item:  # the edge is in worth, which is then far from the points
            seats = (self._side == self._leader) - (self._side == self._dealer)
            return points, seats * points_edge
        points[self._leader] += points_edge / 2
        points[self._dealer] -= points_edge / 2
        return points, 0.0

    def _edge(self, key: tuple[Mask, Mask]) -> tuple[float, float]:
        """The points and the cards that the leader can expect to gain on the dealer."""
        (loose, to_come), weights, stakes = key, self._weights, self._stakes
        late = self._round_size / max(self._round_size, self._view.stock_size)
        picked, _ = pickings(self._model, loose, to_come & ~loose, self._rules.hand_size)
        count = loose.bit_count()
        points = (
            weights.points_by_pickings * picked
            + weights.points_late_by_points * late * stakes.points[to_come]
            + stakes.unit * weights.points
            + stakes.unit * late * (weights.points_late + weights.points_late_by_loose * count)
        )
        cards = weights.cards + weights.cards_late * late + weights.cards_by_loose * count
        return points, cards + weights.cards_by_pickings * picked / stakes.unit

    def _prospect(self, points: Sequence[float], unplayed: int, edge: float = 0.0) -> Prospect:
        ahead = self._stakes.direction * lead(points, self._side)
        if self._needs_item:
            pressing = [
                p * urgency for p, urgency in zip(points, self._stakes.urgency, strict=True)
            ]
            return Prospect(lead(pressing, self._side) + edge, ahead)
        if self._is_near_target:
            return Prospect(self._merit(self._chance_to_win(points, unplayed), ahead), ahead)
        return Prospect(ahead, ahead)

    def _chance_to_win(self, points: Sequence[float], unplayed: int) -> float:
        """The margin in the game, against how far the rest of the game may yet swing it."""
        scores = [before + gained for before, gained in zip(self._view.scores, points, strict=True)]
        variance = self._deal_swing**2 * unplayed / self._rules.plays_in_a_deal + 1e-6
        short = self._rules.target - 0.5 - max(scores)
        deals_to_come = max(1.0, 0.5 + short * len(scores) / self._deal_points)
        deals_to_come *= _normal(short / sqrt(variance / 4))
        ours = self._stakes.direction * scores.pop(self._side)
        margin = ours - max(self._stakes.direction * score for score in scores)
        return _normal(margin / sqrt(variance + deals_to_come * self._deal_swing**2))

    def _slope(self) -> float:
        """What one more point of lead adds to the chance to win, as things stand."""
        points, _ = self._expected_points(self._model.now)
        unplayed = self._view.stock_size + sum(self._view.hand_sizes)
        step = self._stakes.direction * self._stakes.unit
        chances = [
            self._chance_to_win(
                [p + (shift if side == self._side else -shift) for side, p in enumerate(points)],
                unplayed,
            )
            for shift in (-step, step)
        ]
        return (chances[1] - chances[0]) / (4 * self._stakes.unit)

    def _merit(self, chance: float, ahead: float) -> float:
        """A chance to win, on the scale of points, so that thresholds in points still fit."""
        floor = _LEAD_STILL_COUNTS * 0.4 / self._deal_swing  # 0.4 is the normal's highest density
        return (chance + floor * ahead) / (max(0.0, self._chance_of_a_point) + floor)


def _normal(deviations: float) -> float:
    return (1 + erf(deviations / sqrt(2))) / 2


def _chances_of_most(counts: Sequence[float], swing: float, to_come: Mask) -> list[float]:
    most, sharpness = max(counts), 2 / (swing * sqrt(to_come.bit_count()) + 0.01)
    odds = [exp((count - most) * sharpness) for count in counts]
    total = sum(odds)
    return [each / total for each in odds]
