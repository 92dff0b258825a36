"""Judging a play at a glance: all of Standard's thought, and how play is imagined to go on."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from cassino._common import Memo

from .._masks import Mask
from .._quick.model import QuickModel
from .._quick.table import EMPTY, QuickPlay, Table, cards_on
from .odds import cards_against, chance_of_none, pickings
from .weights import PLAIN, USUAL_HAND, PlayWeights


class Heuristic:
    """Quick judgement for any seat, from its own hand and what all can see.

    :param model: The position.
    :param weights: Those for a hand of one card, of two, and so on; the last do for longer hands.
    """

    def __init__(self, model: QuickModel, weights: Sequence[PlayWeights] = ()) -> None:
        self._model = model
        self._weights = weights or [PLAIN[model.stakes.direction]]
        # Before the last round, judging a hand's last card takes time and changes next to nothing.
        self._last_card_captures = model.stakes.direction > 0 and model.view.stock_size > 0
        self._turns = Memo(self._turn)
        self.choices = Memo(self._choose)
        """For a table, a hand and its seat, the obvious play that looks best."""

    def merits(self, table: Table, plays: list[QuickPlay], hand: Mask, seat: int) -> list[float]:
        """How good each of these plays from a hand looks."""
        return self._turns[seat, hand.bit_count()].merits(table, plays, hand)

    def _choose(self, key: tuple[Table, Mask, int]) -> QuickPlay:
        table, hand, seat = key
        plays = self._model.rules.plays(table, hand, seat)
        is_last_card = not (hand & hand - 1 or table[1]) and self._last_card_captures
        if len(plays) == 1 or is_last_card:
            return plays[0]  # a capture, if there is one
        merits = self.merits(table, plays, hand, seat)
        return plays[merits.index(max(merits))]

    def _turn(self, key: tuple[int, int]) -> "_Turn":
        seat, held = key
        return _Turn(self._model, self._weights[min(held, len(self._weights)) - 1], seat, held)


class _Sight(NamedTuple):
    """What a table offers, whatever the hand."""

    merit: float
    loose_catches: dict[Mask, Mask]
    sweepers: Mask


class _Turn:
    """Judgement for one seat with so many cards."""

    def __init__(self, model: QuickModel, weights: PlayWeights, seat: int, held: int) -> None:
        self._model, self._weights, self._seat = model, weights, seat
        self._stakes, self._pack = model.stakes, model.pack
        self._hidden = model.unseen | model.hand
        self._against = against = cards_against(model.view, seat, held)
        among = model.unseen.bit_count()
        self._risks = Memo[int, float](lambda copies: 1 - chance_of_none(copies, among, against))
        self._work_for_a_play = max(1, held // USUAL_HAND)
        self._partings = Memo(self._parting)
        self._sights = Memo(self._sight)

    def merits(self, before: Table, plays: list[QuickPlay], hand: Mask) -> list[float]:
        weights, stakes, alike = self._weights, self._stakes, self._pack.alike
        worth, unit, singles = stakes.worth, stakes.unit, self._model.rules.singles
        pool = self._hidden & ~(hand | cards_on(before))
        self._model.rules.sums.steps += len(plays) * self._work_for_a_play
        sights, partings, merits = self._sights, self._partings, []
        pair, twin = unit * weights.card_pairs, unit * weights.card_twin
        for card, taken, table in plays:
            kept, kind = hand ^ card, alike[card]
            seen, catches, sweepers = sights[table]
            merit = seen + partings[card] + pair * (kind & pool).bit_count()
            if kind & kept:
                merit += twin
            if taken:
                merit += weights.taken * worth[taken] + weights.banked * worth[card]
            best = in_all = 0.0
            for other in singles[kept]:
                if catch := catches.get(alike[other]):
                    in_all += (gain := worth[catch] + worth[other])
                    if gain > best:
                        best = gain
            if in_all:
                merit += weights.next_capture * best + weights.other_captures * (in_all - best)
            if sweepers:
                risk = self._risks[(sweepers & pool).bit_count()]
                merit += weights.exposed_to_sweep * stakes.sweep * risk
            if table[1]:
                merit += self._own_builds(table, kept, pool)
            merits.append(merit)
        return merits

    def _parting(self, card: Mask) -> float:
        weights, values = self._weights, self._pack.kind[card].values
        height = values[-1] / self._pack.top_value if values else 0
        reach = weights.card_height * height + weights.card_face * (not values)
        return weights.card_points * self._stakes.points[card] + reach * self._stakes.unit

    def _sight(self, table: Table) -> _Sight:
        weights, stakes, rules = self._weights, self._stakes, self._model.rules
        if table == EMPTY:
            return _Sight(weights.sweep * stakes.sweep, {}, 0)
        loose, builds = table
        count, faces = loose.bit_count(), (loose & self._pack.faces).bit_count()
        exposed, at_all = pickings(self._model, loose, self._hidden & ~loose, self._against)
        merit = (
            weights.left_points * stakes.points[loose]
            + (weights.left_numbers * (count - faces) + weights.left_faces * faces) * stakes.unit
            + weights.exposed * exposed
            + weights.exposed_at_all * at_all * stakes.unit
            + weights.exposed_worth * at_all * stakes.worth[loose] / sqrt(count or 1)
        )
        sweepers, everything = 0, cards_on(table)
        for kind, taken in rules.catches[table].items():
            if taken == everything:
                sweepers |= kind
        for build in builds:
            if rules.sides[build.owner] != rules.sides[self._seat]:
                merit += weights.their_build * stakes.worth[build.cards]
                if sweepers & self._pack.takers[build.value]:  # its owner is sure to hold one
                    merit, sweepers = merit + weights.exposed_to_sweep * stakes.sweep, 0
        return _Sight(merit, rules.catches[loose, ()], sweepers)

    def _own_builds(self, table: Table, kept: Mask, pool: Mask) -> float:
        weights, pack, worth, rules = (
            self._weights,
            self._pack,
            self._stakes.worth,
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
                merit += share * worth[cards] + weights.any_build * self._stakes.unit
                if owner == self._seat:
                    own_takers = rules.singles[takers & kept]
                    merit += weights.build_taker * max(
                        map(worth.__getitem__, own_takers), default=0
                    )
        return merit
