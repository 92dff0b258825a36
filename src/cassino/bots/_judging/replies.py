"""Weighing a play by what the opponents can take in reply, and what is left to take after that.

The weights were tuned by self-play under the classic rules.
"""

from collections.abc import Iterator

from .._masks import Mask, mask_of
from .._quick.cards import Kind
from .._quick.model import QuickModel
from .._quick.table import EMPTY, QuickPlay, Table, cards_on, without
from .odds import cards_against, chance_of_none

# The use of keeping a card: the highest value, a face, and each unseen card that it could pair.
_KEEP_HIGH, _KEEP_FACE, _KEEP_PAIR = 0.49, 0.13, 0.09
_LEFT_CARD, _LEFT_FACE = 0.21, 0.07  # the cost of leaving a loose card
_THEIR_BUILD = 0.65
_THEIR_CARD, _OWN_CARD = 1.78, 1.26  # the card that captures is banked, and need not be trailed
_SWEEP = 1.74
# The shares of what the kept cards have in sight: two captures, and a build.
_NEXT_CAPTURE, _SECOND_CAPTURE, _NEXT_BUILD = 0.79, 0.52, 0.27
_OWN_BUILD, _RAISED = 0.18, 0.66
_THEIR_TRAIL = 1.34  # the share of what an opponent's trail would add to all that
_LAST_CAPTURE = 1.0  # in the last round, a capture in hand may win the leftovers


class Replies:
    """Judgement for the seat to move, which counts the cards."""

    def __init__(self, model: QuickModel) -> None:
        view, sides = model.view, model.rules.sides
        self._model, self._pack, self._rules = model, model.pack, model.rules
        self._worth, self._unit = model.stakes.worth, model.stakes.unit
        self._against = cards_against(view, view.seat, len(view.hand))
        proved = [
            mask_of(cards)
            for seat, held in enumerate(view.proved)
            for cards in held
            if sides[seat] != view.side
        ]
        self._proved, self._unknown = sum(set(proved)), max(0, self._against - len(proved))
        self._is_last_round = not view.stock_size
        self._sweep = _SWEEP * model.stakes.sweep

    def judge(self, play: QuickPlay) -> float:
        """Roughly the points that a play gains, by the time of the next."""
        card, taken, table = play
        model, pack = self._model, self._pack
        merit = self._worth[card | taken] + self._sweep * (table == EMPTY) if taken else 0.0

        kind, loose = pack.kind[card], table[0]
        cost = _KEEP_HIGH * kind.values[-1] / pack.top_value if kind.values else _KEEP_FACE
        cost += _KEEP_PAIR * (kind.cards & model.unseen).bit_count()
        cost += _LEFT_CARD * (loose & ~pack.faces).bit_count()
        cost += _LEFT_FACE * (loose & pack.faces).bit_count()
        merit -= cost * self._unit

        for build in table[1]:
            if self._rules.sides[build.owner] != self._rules.sides[model.seat]:
                merit -= _THEIR_BUILD * self._worth[build.cards]
        return merit + sum(
            chance * outcome for chance, outcome in self._outcomes(table, model.hand ^ card)
        )

    def _outcomes(self, table: Table, kept: Mask) -> Iterator[tuple[float, float]]:
        """Each reply's chance and its value, if the opponents make the best capture they hold."""
        model, everything = self._model, cards_on(table)
        captures: list[tuple[float, Kind, Mask]] = []
        idle = []
        for kind in self._pack.kinds:
            if copies := kind.cards & model.unseen:
                if taken := self._rules.catch(table, kind):
                    gain = self._worth[taken] + self._sweep * (taken == everything)
                    gain += _THEIR_CARD * self._worth[copies] / copies.bit_count()
                    captures.append((gain, kind, taken))
                else:
                    idle.append(copies)

        better, undecided = 0, 1.0
        for gain, kind, taken in sorted(captures, reverse=True):
            better += (kind.cards & model.unseen).bit_count()
            lacks = chance_of_none(better, model.unseen.bit_count(), self._unknown)
            lacks = 0.0 if kind.cards & self._proved else lacks
            yield undecided - lacks, self._prospects(without(table, taken), kept) - gain
            if not (undecided := lacks):
                return
        yield undecided, self._after_a_trail(table, kept, idle)

    def _after_a_trail(self, table: Table, kept: Mask, idle: list[Mask]) -> float:
        now = self._prospects(table, kept)
        if not (kept and idle and self._against):
            return now
        loose, builds = table
        later = sum(
            copies.bit_count() * self._prospects((loose | copies & -copies, builds), kept)
            for copies in idle
        )
        return now + _THEIR_TRAIL * (later / sum(idle).bit_count() - now)

    def _prospects(self, table: Table, kept: Mask) -> float:
        """What the kept cards can hope for on this table."""
        model, pack, everything = self._model, self._pack, cards_on(table)
        worth = self._worth
        captures = []
        for card in self._rules.singles[kept]:
            if taken := self._rules.catch(table, pack.kind[card]):
                gain = worth[taken] + _OWN_CARD * worth[card] + self._sweep * (taken == everything)
                captures.append((gain, taken))
        best, first = max(captures, default=(0.0, 0))
        second = max((gain for gain, taken in captures if not taken & first), default=0.0)
        hope = _NEXT_CAPTURE * best + _SECOND_CAPTURE * second
        if captures and self._is_last_round:
            hope += _LAST_CAPTURE * self._unit
        if model.view.rules.building:
            hope += _NEXT_BUILD * max(0.0, self._best_build(table[0], kept) - best / 2)
        for build in table[1]:
            if self._rules.sides[build.owner] == self._rules.sides[model.seat]:
                risk = _RAISED * (1 - build.value / pack.top_value) * build.is_single
                hope += (_OWN_BUILD - risk) * worth[build.cards]
        return hope

    def _best_build(self, loose: Mask, kept: Mask) -> float:
        """The most that one kept card could gather for another to take."""
        model, pack, best = self._model, self._pack, 0.0
        cards = self._rules.singles[kept & ~pack.faces]
        for taker in cards:
            value = pack.kind[taker].values[-1]
            for card in cards:
                short = value - pack.value[card]
                if (
                    short > 0
                    and card != taker
                    and (company := model.rules.sums.group(loose, short))
                ):
                    best = max(best, self._worth[company | card | taker])
        return best
