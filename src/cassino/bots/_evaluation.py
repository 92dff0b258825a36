"""Static evaluation: how good a play looks, without searching.

It is all of Standard's thinking, and chooses the plays of Expert's and Master's playouts.
"""

from collections.abc import Sequence
from functools import cache
from math import ceil, prod, sqrt
from typing import NamedTuple

from cassino import PlayerView
from cassino._common import Memo

from ._bitboards import EMPTY, Mask, QuickPlay, Table, cards_on
from ._quick_model import QuickModel
from ._weights import STANDARD_WEIGHTS, USUAL_HAND, PlayWeights


class StaticEvaluator:
    """Rates the plays of any seat, from its own hand and what all can see.

    :param model: The position.
    :param weights: Those for a hand of one card, of two, and so on; the last do for longer hands.
    """

    def __init__(self, model: QuickModel, weights: Sequence[PlayWeights] = ()) -> None:
        self._model = model
        self._weights = weights or [STANDARD_WEIGHTS[model.scorer.direction]]
        # Before the last round a hand's last card simply captures: rating it changes little.
        self._last_card_captures = model.scorer.direction > 0 and model.view.stock_size > 0
        self._seats = Memo(self._for_seat)
        self.choices = Memo(self._choose)
        """For a table, a hand and its seat, the obvious play that looks best."""

    def merits(self, table: Table, plays: list[QuickPlay], hand: Mask, seat: int) -> list[float]:
        """The merit of each of these plays from a hand: a weighted sum of its features."""
        return self._seats[seat, hand.bit_count()].merits(table, plays, hand)

    def _choose(self, key: tuple[Table, Mask, int]) -> QuickPlay:
        table, hand, seat = key
        plays = self._model.rules.plays(table, hand, seat)
        is_last_card = not (hand & hand - 1 or table[1]) and self._last_card_captures
        if len(plays) == 1 or is_last_card:
            return plays[0]  # a capture, if there is one
        merits = self.merits(table, plays, hand, seat)
        return plays[merits.index(max(merits))]

    def _for_seat(self, key: tuple[int, int]) -> "_SeatEvaluator":
        seat, held = key
        return _SeatEvaluator(
            self._model, self._weights[min(held, len(self._weights)) - 1], seat, held
        )


class _TableTerms(NamedTuple):
    """The part of an evaluation that depends only on the table that a play leaves."""

    merit: float
    loose_captures: dict[Mask, Mask]  # as `QuickRules.best_captures`, without the builds
    sweepers: Mask  # the cards that would clear the table


class _SeatEvaluator:
    """The evaluation for one seat and size of hand, with its caches."""

    def __init__(self, model: QuickModel, weights: PlayWeights, seat: int, held: int) -> None:
        self._model, self._weights, self._seat = model, weights, seat
        self._scorer, self._pack = model.scorer, model.pack
        self._hidden = model.unseen | model.hand
        self._against = against = cards_against(model.view, seat, held)
        among = model.unseen.bit_count()
        self._risks = Memo[int, float](lambda copies: 1 - chance_of_none(copies, among, against))
        self._work_for_a_play = max(1, held // USUAL_HAND)
        self._by_card = Memo(self._card_terms)
        self._by_table = Memo(self._table_terms)

    def merits(self, before: Table, plays: list[QuickPlay], hand: Mask) -> list[float]:
        weights, scorer, alike = self._weights, self._scorer, self._pack.alike
        worth, unit, singles = scorer.worth, scorer.unit, self._model.rules.singles
        pool = self._hidden & ~(hand | cards_on(before))
        self._model.rules.sums.steps += len(plays) * self._work_for_a_play
        by_table, by_card, merits = self._by_table, self._by_card, []
        pair, twin = unit * weights.card_pairs, unit * weights.card_twin
        for card, taken, table in plays:
            kept, kind = hand ^ card, alike[card]
            seen, best_captures, sweepers = by_table[table]
            merit = seen + by_card[card] + pair * (kind & pool).bit_count()
            if kind & kept:
                merit += twin
            if taken:
                merit += weights.taken * worth[taken] + weights.banked * worth[card]
            best = in_all = 0.0
            for other in singles[kept]:
                if best_capture := best_captures.get(alike[other]):
                    in_all += (gain := worth[best_capture] + worth[other])
                    if gain > best:
                        best = gain
            if in_all:
                merit += weights.next_capture * best + weights.other_captures * (in_all - best)
            if sweepers:
                risk = self._risks[(sweepers & pool).bit_count()]
                merit += weights.exposed_to_sweep * scorer.sweep * risk
            if table[1]:
                merit += self._own_builds(table, kept, pool)
            merits.append(merit)
        return merits

    def _card_terms(self, card: Mask) -> float:
        """The part of a merit that depends only on the card played."""
        weights, values = self._weights, self._pack.kind[card].values
        height = values[-1] / self._pack.top_value if values else 0
        reach = weights.card_height * height + weights.card_face * (not values)
        return weights.card_points * self._scorer.points[card] + reach * self._scorer.unit

    def _table_terms(self, table: Table) -> _TableTerms:
        weights, scorer, rules = self._weights, self._scorer, self._model.rules
        if table == EMPTY:
            return _TableTerms(weights.sweep * scorer.sweep, {}, 0)
        loose, builds = table
        count, faces = loose.bit_count(), (loose & self._pack.faces).bit_count()
        exposed, at_all = expected_capture(self._model, loose, self._hidden & ~loose, self._against)
        merit = (
            weights.left_points * scorer.points[loose]
            + (weights.left_numbers * (count - faces) + weights.left_faces * faces) * scorer.unit
            + weights.exposed * exposed
            + weights.exposed_at_all * at_all * scorer.unit
            + weights.exposed_worth * at_all * scorer.worth[loose] / sqrt(count or 1)
        )
        sweepers, everything = 0, cards_on(table)
        for kind, taken in rules.best_captures[table].items():
            if taken == everything:
                sweepers |= kind
        for build in builds:
            if rules.sides[build.owner] != rules.sides[self._seat]:
                merit += weights.their_build * scorer.worth[build.cards]
                if sweepers & self._pack.takers[build.value]:  # its owner is sure to hold one
                    merit, sweepers = merit + weights.exposed_to_sweep * scorer.sweep, 0
        return _TableTerms(merit, rules.best_captures[loose, ()], sweepers)

    def _own_builds(self, table: Table, kept: Mask, pool: Mask) -> float:
        """The part of a merit that comes from the builds of the mover's side."""
        weights, pack, worth, rules = (
            self._weights,
            self._pack,
            self._scorer.worth,
            self._model.rules,
        )
        merit = 0.0
        for value, owner, cards, is_single in table[1]:
            if rules.sides[owner] == rules.sides[self._seat]:
                takers = pack.takers[value]
                share = (
                    weights.own_build
                    + weights.build_stolen * self._risks[(takers & pool).bit_count()]
                )
                if is_single:
                    share += weights.build_raised * (1 - value / pack.top_value)
                merit += share * worth[cards] + weights.any_build * self._scorer.unit
                if owner == self._seat:
                    own_takers = rules.singles[takers & kept]
                    merit += weights.build_taker * max(
                        map(worth.__getitem__, own_takers), default=0
                    )
        return merit


@cache
def chance_of_none(wanted: int, among: int, drawn: int) -> float:
    """The chance that so many cards, drawn among others, miss all the wanted ones."""
    return prod(max(0, among - wanted - n) / (among - n) for n in range(min(drawn, among)))


def cards_against(view: PlayerView, seat: int, held: int) -> int:
    """How many cards the opponents hold for their reply, when a seat plays from `held` cards."""
    rules, stock, against = view.rules, view.stock_size, 0

    def place(of: int) -> int:
        return (of - view.dealer - 1) % rules.players

    def has_odd_card(of: int) -> bool:
        """Where the cards do not go round evenly, the first seats have one more at the end."""
        return not stock and place(of) < rules.plays_in_a_deal % rules.players

    for other in range(rules.players):
        if rules.side_of(other) != rules.side_of(seat):
            left = held
            if not (rules.draw and stock):
                left += has_odd_card(other) - has_odd_card(seat) - (place(other) < place(seat))
            against += left or min(rules.hand_size, ceil(stock / rules.players))
    return against


def expected_capture(model: QuickModel, loose: Mask, pool: Mask, drawn: int) -> tuple[float, float]:
    """The mean worth of the best capture by a hand drawn from a pool, and its chance of any."""
    worth, sweep = model.scorer.worth, model.scorer.sweep
    captures = []
    for kind, taken in model.rules.best_captures[loose, ()].items():
        if copies := kind & pool:
            count = copies.bit_count()
            captures.append(
                (worth[taken] + worth[copies] / count + sweep * (taken == loose), count)
            )
    captures.sort(reverse=True)
    chances = best_reply_chances([count for _, count in captures], pool.bit_count(), drawn)
    mean = 0.0
    for (gain, _), chance in zip(captures, chances, strict=False):
        mean += chance * gain
    return mean, 1 - chances[-1]


def best_reply_chances(copies: list[int], among: int, drawn: int) -> list[float]:
    """For each reply, the chance that it is the best that a random hand holds; last, that of none.

    :param copies: How many cards make each reply, from the best reply down.
    :param among: The number of cards that the hand is drawn from.
    :param drawn: The size of the hand.
    """
    chances, as_good, lacks_better = [], 0, 1.0
    for count in copies:
        as_good += count
        lacks = chance_of_none(as_good, among, drawn)
        chances.append(lacks_better - lacks)
        lacks_better = lacks
    chances.append(lacks_better)
    return chances
