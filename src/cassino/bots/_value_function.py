"""The value function: the expected lead and the chance to win, where a playout stops."""

from collections.abc import Sequence
from math import erf, exp, pow, sqrt
from typing import NamedTuple

from cassino import Bonus, Move
from cassino._common import Memo

from ._bitboards import SPADES, Mask, cards_on
from ._card_worth import lead
from ._evaluation import expected_capture
from ._interface import Hint
from ._quick_model import QuickModel, QuickState
from ._weights import VALUE_WEIGHTS, ValueWeights

_DEAL_SWING = 5.4  # the standard deviation of the lead in a classic deal
_LEAD_STILL_COUNTS = 0.1  # the weight of points in a decided game, beside that in an open one
_OUT_OF_REACH = 1.15  # in deals' points: a side further from the target will not reach it now


class Value(NamedTuple):
    """The value of a state for the side that is deciding. More is better."""

    merit: float  # what is maximized: the lead, or near the target the chance to win, in points
    lead: float  # in this deal's points

    def less(self, points: float) -> "Value":
        """The value, lowered by so many points."""
        return Value(self.merit - points, self.lead - points)


def ranked_hints(values: dict[Move, Value]) -> list[Hint]:
    """A hint for each move, best first, with the lead as its estimate."""
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    return [Hint(move, values[move].lead) for move in ranked]


class ValueFunction:
    """Estimates the value of a state for the side that is to move in the model."""

    def __init__(self, model: QuickModel, weights: ValueWeights | None = None) -> None:
        self._model, self._scorer, self._view = model, model.scorer, model.view
        self._weights = weights or VALUE_WEIGHTS[model.scorer.direction]
        self._side, self._rules = model.view.side, model.view.rules
        self._round_size = self._rules.hand_size * self._rules.players
        self._leader = model.rules.sides[(self._view.dealer + 1) % self._rules.players]
        self._dealer = model.rules.sides[self._view.dealer]
        self._edges = Memo(self._edge)

        prizes = self._scorer.prizes
        self._needs_item = any(side.needed for side in prizes)
        self._deal_points = max(side.total for side in prizes) or self._scorer.unit
        short = self._rules.target - max(self._view.scores)
        self._is_near_target = short <= _OUT_OF_REACH * self._deal_points
        self._deal_swing = _DEAL_SWING * self._scorer.unit
        self._chance_of_a_point = 1.0
        if self._is_near_target and not self._needs_item:
            self._chance_of_a_point = self._slope()

    def between_rounds(self, state: QuickState) -> Value:
        """The estimated value at the end of a round that is not the last."""
        points, edge = self._expected_points(state)
        return self._value(points, self._view.stock_size, edge)

    def at_the_end(self, state: QuickState) -> Value:
        """The value once the deal's last card has been played."""
        piles, last = list(state.piles), state.last_capturer
        if last is not None:
            piles[self._model.rules.sides[last]] |= cards_on(state.table)
        return self._value(self._scorer.totals(piles, state.sweeps, last), 0)

    def gone_out(self, state: QuickState, winner: int) -> Value:
        """The value when a side has won in mid-deal."""
        sides = range(len(state.piles))
        ahead = lead(
            [self._scorer.secured(state.piles, state.sweeps, s) for s in sides], self._side
        )
        return Value(self._merit(winner == self._side, ahead), ahead)

    def majority_chances(self, state: QuickState) -> tuple[list[float], list[float]]:
        """Each side's chance of the most cards, and of the most spades."""
        to_come = self._model.in_play & ~sum(state.piles)
        _, edge = self._edges[state.table[0], to_come]
        cards: list[float] = [pile.bit_count() for pile in state.piles]
        cards[self._leader] += edge / 2
        cards[self._dealer] -= edge / 2
        spades = [(pile & SPADES).bit_count() for pile in state.piles]
        return (
            _chances_of_most(cards, self._weights.cards_swing, to_come),
            _chances_of_most(spades, self._weights.spades_swing, to_come & SPADES),
        )

    def _expected_points(self, state: QuickState) -> tuple[list[float], float]:
        """Each side's expected points, and any advantage of our seat that is not in them."""
        scorer, piles = self._scorer, state.piles
        to_come, sides = self._model.in_play & ~sum(piles), len(piles)
        points_edge, _ = self._edges[state.table[0], to_come]
        cards, spades = self.majority_chances(state)
        sweeps = scorer.sweep_points[state.sweeps]
        points = [
            prizes.points(piles[side])
            + (prizes.points(to_come) + prizes.last_capture) / sides
            + prizes.most_cards * cards[side]
            + prizes.most_spades * spades[side]
            + sweeps[side]
            for side, prizes in enumerate(scorer.prizes)
        ]
        for side, prizes in enumerate(scorer.prizes):
            for bonus in prizes.bonuses:
                points[side] += bonus.points * self._bonus_chance(bonus, piles, to_come, side)
        if self._needs_item:  # the edge is measured in worth, which then differs from points
            seats = (self._side == self._leader) - (self._side == self._dealer)
            return points, seats * points_edge
        points[self._leader] += points_edge / 2
        points[self._dealer] -= points_edge / 2
        return points, 0.0

    def _bonus_chance(self, bonus: Bonus, piles: Sequence[Mask], to_come: Mask, side: int) -> float:
        cards = bonus.cards.mask
        if bonus.most:
            counts = [(pile & cards).bit_count() for pile in piles]
            return _chances_of_most(counts, self._weights.spades_swing, to_come & cards)[side]
        missing = cards & ~piles[side]
        if missing & ~to_come:
            return 0.0
        # The cards of a set tend to be captured in pairs, so each after the first counts as half.
        return pow(len(piles), -(missing.bit_count() + 1) / 2) if missing else 1.0

    def _edge(self, key: tuple[Mask, Mask]) -> tuple[float, float]:
        """The points and the cards that the leader can expect to gain on the dealer."""
        (loose, to_come), weights, scorer = key, self._weights, self._scorer
        late = self._round_size / max(self._round_size, self._view.stock_size)
        picked, _ = expected_capture(self._model, loose, to_come & ~loose, self._rules.hand_size)
        count = loose.bit_count()
        points = (
            weights.points_by_capture * picked
            + weights.points_late_by_points * late * scorer.points[to_come]
            + scorer.unit * weights.points
            + scorer.unit * late * (weights.points_late + weights.points_late_by_loose * count)
        )
        cards = weights.cards + weights.cards_late * late + weights.cards_by_loose * count
        return points, cards + weights.cards_by_capture * picked / scorer.unit

    def _value(self, points: Sequence[float], unplayed: int, edge: float = 0.0) -> Value:
        """The value of these expected points, with `unplayed` cards still to come."""
        ahead = self._scorer.direction * lead(points, self._side)
        if self._needs_item:
            pressing = [
                p * urgency for p, urgency in zip(points, self._scorer.urgency, strict=True)
            ]
            return Value(lead(pressing, self._side) + edge, ahead)
        if self._is_near_target:
            return Value(self._merit(self._chance_to_win(points, unplayed), ahead), ahead)
        return Value(ahead, ahead)

    def _chance_to_win(self, points: Sequence[float], unplayed: int) -> float:
        """Our chance to win, taking the rest of the game's swing to be normally distributed."""
        scores = [before + gained for before, gained in zip(self._view.scores, points, strict=True)]
        variance = self._deal_swing**2 * unplayed / self._rules.plays_in_a_deal + 1e-6
        short = self._rules.target - 0.5 - max(scores)
        deals_to_come = max(1.0, 0.5 + short * len(scores) / self._deal_points)
        deals_to_come *= _normal(short / sqrt(variance / 4))
        ours = self._scorer.direction * scores.pop(self._side)
        margin = ours - max(self._scorer.direction * score for score in scores)
        return _normal(margin / sqrt(variance + deals_to_come * self._deal_swing**2))

    def _slope(self) -> float:
        """What one more point of lead adds to the chance to win, as things stand."""
        points, _ = self._expected_points(self._model.now)
        unplayed = self._view.stock_size + sum(self._view.hand_sizes)
        step = self._scorer.direction * self._scorer.unit
        chances = [
            self._chance_to_win(
                [p + (shift if side == self._side else -shift) for side, p in enumerate(points)],
                unplayed,
            )
            for shift in (-step, step)
        ]
        return (chances[1] - chances[0]) / (4 * self._scorer.unit)

    def _merit(self, chance: float, ahead: float) -> float:
        """A chance to win, put on the scale of points so that thresholds in points still fit."""
        floor = _LEAD_STILL_COUNTS * 0.4 / self._deal_swing  # 0.4 is the normal's highest density
        return (chance + floor * ahead) / (max(0.0, self._chance_of_a_point) + floor)


def _normal(deviations: float) -> float:
    """The standard normal distribution function."""
    return (1 + erf(deviations / sqrt(2))) / 2


def _chances_of_most(counts: Sequence[float], swing: float, to_come: Mask) -> list[float]:
    """Each side's chance to end with the most, as a softmax of the counts so far."""
    most, sharpness = max(counts), 2 / (swing * sqrt(to_come.bit_count()) + 0.01)
    odds = [exp((count - most) * sharpness) for count in counts]
    total = sum(odds)
    return [each / total for each in odds]
