"""Judging a play at a glance: all of Standard's thought, and how the others imagine play to go on.

The weights were tuned by self-play under the classic rules.
"""

from functools import cache
from math import prod

from cassino import PlayerView

from .._quick.cards import HAND_SIZE, Mask, Memo
from .._quick.model import EMPTY, Option, QuickModel, Table, cards_on

# The use of keeping a card: for each of its points, for the highest value, for a face.
_KEEP_POINT, _KEEP_HIGH, _KEEP_FACE = 0.25, 0.36, 0.19
# The cost of leaving loose cards: for each point, and for each card that can be part of a sum.
_LEFT_POINT, _LEFT_CARD = 1.0, 0.11
_NEXT_CAPTURE = 0.45  # the share of the best capture that the kept cards have in sight
# The share of a side's own build that it counts on, less the risks of capture and of a raise.
_OWN_BUILD, _STOLEN, _RAISED = 0.8, 1.56, 0.24
_ANY_BUILD, _TAKER = 0.13, 0.82  # a build also keeps the turn useful, and banks its taker
_THEIR_BUILD = 0.82
_SWEEP, _SWEEP_LEFT = 0.73, 1.5


@cache
def chance_of_none(wanted: int, among: int, drawn: int) -> float:
    """The chance that so many cards, drawn among others, miss all the wanted ones."""
    return prod(max(0, among - wanted - n) / (among - n) for n in range(min(drawn, among)))


def cards_against(view: PlayerView, seat: int, held: int) -> int:
    """How many cards the opponents can reply with, when a seat plays from so many."""
    rules, against = view.rules, 0
    for other in range(rules.players):
        if rules.side_of(other) != rules.side_of(seat):
            has_played = (other - view.dealer - 1) % rules.players < (
                seat - view.dealer - 1
            ) % rules.players
            left = held if rules.draw and view.stock_size else held - has_played
            against += left or (HAND_SIZE if view.stock_size else 0)
    return against


class Glance:
    """Quick judgement for any seat, from its own hand and what all can see."""

    def __init__(self, view: PlayerView, model: QuickModel) -> None:
        self._view, self._model, self._pack = view, model, model.pack
        self._hidden = model.unseen | model.hand
        self._risks = Memo(self._risk)
        self._keeping = Memo(self._keep)
        self._loose_costs = Memo(self._loose_cost)
        self._sweepers = Memo(self._find_sweepers)
        self._choices: dict[tuple[Table, Mask, int], Option] = {}

    def choose(self, table: Table, hand: Mask, seat: int) -> Option:
        """The obvious play that looks best."""
        choice = self._choices.get((table, hand, seat))
        if choice is None:
            options = self._model.options(table, hand, seat)
            choice = options[0]
            if len(options) > 1:
                choice = max(options, key=lambda option: self.judge(option, hand, seat))
            self._choices[table, hand, seat] = choice
        return choice

    def judge(self, option: Option, hand: Mask, seat: int) -> float:
        """Roughly the points that a play from this hand gains."""
        card, taken, table = option
        model = self._model
        worth = model.worth
        merit = (worth[card | taken] if taken else 0.0) - self._keeping[card]
        if table == EMPTY:
            return merit + _SWEEP * model.sweep_worth

        loose, builds = table
        in_sight, loose_only, kind_of = 0.0, (loose, ()), self._pack.kind
        for kept in model.singles[hand ^ card]:
            catch = model.catch(loose_only, kind_of[kept])
            if catch and worth[catch | kept] > in_sight:
                in_sight = worth[catch | kept]
        merit += _NEXT_CAPTURE * in_sight - self._loose_costs[loose]
        if builds:
            merit += self._builds_merit(table, hand, card, seat)
        if model.sweep_worth and (sweepers := self._sweepers[table]):
            is_theirs = builds and self._pack.sides[builds[0].owner] != self._pack.sides[seat]
            risk = 1 if is_theirs else self._risk_of(sweepers, table, hand, seat)
            merit -= _SWEEP_LEFT * model.sweep_worth * risk
        return merit

    def _builds_merit(self, table: Table, hand: Mask, card: Mask, seat: int) -> float:
        pack, worth, merit = self._pack, self._model.worth, 0.0
        for value, owner, cards, is_single in table[1]:
            if pack.sides[owner] != pack.sides[seat]:
                merit -= _THEIR_BUILD * worth[cards]
                continue
            takers = pack.takers[value]
            share = _OWN_BUILD - _STOLEN * self._risk_of(takers, table, hand, seat)
            if is_single:
                share -= _RAISED * (1 - value / pack.highest)
            merit += share * worth[cards] + _ANY_BUILD * pack.unit
            if owner == seat:
                own_takers = self._model.singles[takers & (hand ^ card)]
                merit += _TAKER * max(map(worth.__getitem__, own_takers), default=0)
        return merit

    def _risk_of(self, cards: Mask, table: Table, hand: Mask, seat: int) -> float:
        """The chance that an opponent of the seat holds one of the cards."""
        copies = cards & self._hidden & ~hand & ~cards_on(table)
        return self._risks[copies.bit_count(), seat, hand.bit_count()]

    def _risk(self, key: tuple[int, int, int]) -> float:
        copies, seat, held = key
        against = cards_against(self._view, seat, held)
        return 1 - chance_of_none(copies, self._model.unseen.bit_count(), against)

    def _keep(self, card: Mask) -> float:
        pack = self._pack
        values = pack.kind[card].values
        reach = _KEEP_HIGH * values[-1] / pack.highest if values else _KEEP_FACE
        return _KEEP_POINT * pack.points(card) + reach * pack.unit

    def _loose_cost(self, loose: Mask) -> float:
        pack = self._pack
        summable = (loose & ~pack.faces).bit_count()
        return _LEFT_POINT * pack.points(loose) + _LEFT_CARD * pack.unit * summable

    def _find_sweepers(self, table: Table) -> Mask:
        """The cards that would clear the table."""
        model, pack = self._model, self._pack
        loose, builds = table
        if loose & pack.faces:
            kinds = [pack.kind[loose & -loose]]
        elif builds:
            kinds = [pack.kind[1 << pack.takers[builds[0].value].bit_length() - 1]]
        else:
            total = sum(map(pack.value.__getitem__, model.singles[loose]))
            kinds = [k for k in pack.kinds if k.values and not total % k.values[0]]
        everything = cards_on(table)
        return sum(kind.cards for kind in kinds if model.catch(table, kind) == everything)
