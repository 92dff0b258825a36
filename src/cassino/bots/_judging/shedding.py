"""Weighing a play where points are bad, by the captures that it may force on either side.

The weights were tuned by self-play under `LAISTO`.
"""

from .._masks import Mask
from .._quick.cards import Kind
from .._quick.model import QuickModel
from .._quick.table import EMPTY, QuickPlay, Table, cards_on, without
from .odds import cards_against, chance_of_none

_SHED_POINT, _SHED_HEIGHT = 0.4, 0.6  # the use of being rid of a card
_THEIR_CAPTURE = 1.0
# The shares of what the kept cards would have to take: the least of them, and the others.
_NEXT_CAPTURE, _LATER_CAPTURES = 0.6, 0.35
_BUILD = 1.0  # its owner will have to take it


class Shedding:
    """Judgement for the seat to move, which counts the cards."""

    def __init__(self, model: QuickModel) -> None:
        self._model, self._rules, self._stakes = model, model.rules, model.stakes
        view = model.view
        # Only the next seat is forced by this very table.
        self._against = min(cards_against(view, view.seat, len(view.hand)), view.rules.hand_size)

    def judge(self, play: QuickPlay) -> float:
        """Roughly the points that a play avoids, by the time of the next."""
        card, taken, table = play
        model, stakes, sides = self._model, self._stakes, self._rules.sides
        merit = self._relief(card)
        if taken:
            merit -= stakes.worth[card | taken] + stakes.sweep * (table == EMPTY)
        for build in table[1]:
            is_ours = sides[build.owner] == sides[model.seat]
            merit += (-_BUILD if is_ours else _BUILD) * stakes.worth[build.cards]
        return merit + self._after_the_reply(table, model.hand ^ card)

    def _relief(self, card: Mask) -> float:
        """High cards capture most readily, and a card that captures is banked."""
        pack = self._model.pack
        height = max(pack.kind[card].values, default=0) / pack.top_value
        return _SHED_POINT * self._stakes.points[card] + _SHED_HEIGHT * height * self._stakes.unit

    def _after_the_reply(self, table: Table, kept: Mask) -> float:
        """The mean merit, if the next seat makes the cheapest play that it holds."""
        unseen, replies = self._model.unseen, []
        for kind in self._model.pack.kinds:
            if copies := kind.cards & unseen:
                card = copies & -copies
                cost, taken = self._forced(table, kind, card)
                after = without(table, taken) if taken else (table[0] | card, table[1])
                replies.append((cost - self._relief(card), cost, copies.bit_count(), after))
        cheaper, mean, undecided = 0, 0.0, 1.0
        for _, cost, count, after in sorted(replies):
            cheaper += count
            lacks = chance_of_none(cheaper, unseen.bit_count(), self._against)
            if undecided > lacks:
                mean += (undecided - lacks) * (_THEIR_CAPTURE * cost - self._burden(after, kept))
            undecided = lacks
        return mean - undecided * self._burden(table, kept)

    def _forced(self, table: Table, kind: Kind, card: Mask) -> tuple[float, Mask]:
        """What a card has to take if it is played now, and first what that costs."""
        if self._rules.may_trail(table, kind):
            return 0.0, 0
        taken, stakes = self._rules.catch(table, kind), self._stakes
        return stakes.worth[card | taken] + stakes.sweep * (taken == cards_on(table)), taken

    def _burden(self, table: Table, kept: Mask) -> float:
        kind_of = self._model.pack.kind
        costs = [self._forced(table, kind_of[card], card)[0] for card in self._rules.singles[kept]]
        least = min(costs, default=0.0)
        return _NEXT_CAPTURE * least + _LATER_CAPTURES * (sum(costs) - least)
