"""Expert's evaluation: a play is rated by the opponents' likely replies, one ply deep."""

from collections.abc import Iterator
from itertools import takewhile

from ._bitboards import EMPTY, Kind, Mask, QuickPlay, Table, cards_on, without
from ._evaluation import best_reply_chances, cards_against
from ._quick_model import QuickModel

# Weights tuned by self-play under the classic rules.
# The worth of keeping a card: the highest value, a face, and each unseen card that it could pair.
_KEEP_HIGH, _KEEP_FACE, _KEEP_PAIR = 0.49, 0.13, 0.09
_LEFT_CARD, _LEFT_FACE = 0.21, 0.07  # the cost of leaving a loose card
_THEIR_BUILD = 0.65
_THEIR_CARD, _OWN_CARD = 1.78, 1.26  # the card that captures is banked, and need not be trailed
_SWEEP = 1.74
# How much counts of what the kept cards could do next: two captures, and a build.
_NEXT_CAPTURE, _SECOND_CAPTURE, _NEXT_BUILD = 0.79, 0.52, 0.27
_OWN_BUILD, _RAISED = 0.18, 0.66
_THEIR_TRAIL = 1.34  # the share of what an opponent's trail would add to all that
_LAST_CAPTURE = 1.0  # in the last round, a capture in hand may win the leftovers


class ReplyEvaluator:
    """Rates a play by what the opponents can take in reply, and what is left to take then."""

    def __init__(self, model: QuickModel) -> None:
        view, sides = model.view, model.rules.sides
        self._model, self._pack, self._rules = model, model.pack, model.rules
        self._worth, self._unit = model.scorer.worth, model.scorer.unit
        self._against = cards_against(view, view.seat, len(view.hand))
        proved = [
            cards.mask
            for seat, held in enumerate(view.proved)
            for cards in held
            if sides[seat] != view.side
        ]
        self._proved, self._unknown = sum(set(proved)), max(0, self._against - len(proved))
        self._is_last_round = not view.stock_size
        self._sweep = _SWEEP * model.scorer.sweep

    def merit(self, play: QuickPlay) -> float:
        """Roughly the points that a play gains by the mover's next turn."""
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
        unseen, everything = self._model.unseen, cards_on(table)
        captures: list[tuple[float, Mask, Mask]] = []
        idle = []
        for kind in self._pack.kinds:
            if copies := kind.cards & unseen:
                if taken := self._rules.best_capture(table, kind):
                    gain = self._worth[taken] + self._sweep * (taken == everything)
                    gain += _THEIR_CARD * self._worth[copies] / copies.bit_count()
                    captures.append((gain, kind.cards, taken))
                else:
                    idle.append(copies)
        captures.sort(reverse=True)

        # They make nothing worse than a capture by a card that they are proved to hold.
        unsure = takewhile(lambda capture: not capture[1] & self._proved, captures)
        counts = [(cards & unseen).bit_count() for _, cards, _ in unsure]
        chances = best_reply_chances(counts, unseen.bit_count(), self._unknown)
        for chance, (gain, _, taken) in zip(chances, captures, strict=False):
            if chance:
                yield chance, self._hand_value(without(table, taken), kept) - gain
        if len(counts) == len(captures) and chances[-1]:
            yield chances[-1], self._after_a_trail(table, kept, idle)

    def _after_a_trail(self, table: Table, kept: Mask, idle: list[Mask]) -> float:
        """The kept cards' mean value after a trail of one of the `idle` cards."""
        now = self._hand_value(table, kept)
        if not (kept and idle and self._against):
            return now
        loose, builds = table
        later = sum(
            copies.bit_count() * self._hand_value((loose | copies & -copies, builds), kept)
            for copies in idle
        )
        return now + _THEIR_TRAIL * (later / sum(idle).bit_count() - now)

    def _hand_value(self, table: Table, kept: Mask) -> float:
        """What the kept cards can expect to gain on this table."""
        model, pack, everything = self._model, self._pack, cards_on(table)
        worth = self._worth
        captures = []
        for card in self._rules.singles[kept]:
            if taken := self._rules.best_capture(table, pack.kind[card]):
                gain = worth[taken] + _OWN_CARD * worth[card] + self._sweep * (taken == everything)
                captures.append((gain, taken))
        best, first = max(captures, default=(0.0, 0))
        second = max((gain for gain, taken in captures if not taken & first), default=0.0)
        expected = _NEXT_CAPTURE * best + _SECOND_CAPTURE * second
        if captures and self._is_last_round:
            expected += _LAST_CAPTURE * self._unit
        if model.view.rules.building:
            expected += _NEXT_BUILD * max(0.0, self._best_build(table[0], kept) - best / 2)
        for build in table[1]:
            if self._rules.sides[build.owner] == self._rules.sides[model.seat]:
                risk = _RAISED * (1 - build.value / pack.top_value) * build.is_single
                expected += (_OWN_BUILD - risk) * worth[build.cards]
        return expected

    def _best_build(self, loose: Mask, kept: Mask) -> float:
        """The worth of the best build that one kept card could make for another."""
        model, pack, best = self._model, self._pack, 0.0
        cards = self._rules.singles[kept & ~pack.faces]
        for taker in cards:
            value = pack.kind[taker].values[-1]
            for card in cards:
                short = value - pack.value[card]
                if (
                    short > 0
                    and card != taker
                    and (addends := model.rules.sums.group(loose, short))
                ):
                    best = max(best, self._worth[addends | card | taker])
        return best


# Weights for where points are bad, tuned by self-play under `LAISTO`.
_SHED_POINT, _SHED_HEIGHT = 0.4, 0.6  # the gain from being rid of a card
_THEIR_FORCED = 1.0
# How much counts of the captures that the kept cards would be forced to: the least, and the rest.
_NEXT_FORCED, _LATER_FORCED = 0.6, 0.35
_FORCING_BUILD = 1.0  # its owner will have to take it


class MisereEvaluator:
    """Rates a play where points are bad, by the captures that it may force on either side."""

    def __init__(self, model: QuickModel) -> None:
        self._model, self._rules, self._scorer = model, model.rules, model.scorer
        view = model.view
        # Only the next seat is forced by this very table.
        self._against = min(cards_against(view, view.seat, len(view.hand)), view.rules.hand_size)

    def merit(self, play: QuickPlay) -> float:
        """Roughly the points that a play avoids by the mover's next turn."""
        card, taken, table = play
        model, scorer, sides = self._model, self._scorer, self._rules.sides
        merit = self._gain_from_playing(card)
        if taken:
            merit -= scorer.worth[card | taken] + scorer.sweep * (table == EMPTY)
        for build in table[1]:
            is_ours = sides[build.owner] == sides[model.seat]
            merit += (-_FORCING_BUILD if is_ours else _FORCING_BUILD) * scorer.worth[build.cards]
        return merit + self._after_the_reply(table, model.hand ^ card)

    def _gain_from_playing(self, card: Mask) -> float:
        """The gain from being rid of a card: of its points, and of a value that captures much."""
        pack = self._model.pack
        height = max(pack.kind[card].values, default=0) / pack.top_value
        return _SHED_POINT * self._scorer.points[card] + _SHED_HEIGHT * height * self._scorer.unit

    def _after_the_reply(self, table: Table, kept: Mask) -> float:
        """The mean merit, if the next seat makes the cheapest play that it holds."""
        unseen, replies = self._model.unseen, []
        for kind in self._model.pack.kinds:
            if copies := kind.cards & unseen:
                card = copies & -copies
                cost, taken = self._forced(table, kind, card)
                after = without(table, taken) if taken else (table[0] | card, table[1])
                replies.append(
                    (cost - self._gain_from_playing(card), cost, copies.bit_count(), after)
                )
        replies.sort()
        counts = [count for _, _, count, _ in replies]
        *chances, of_none = best_reply_chances(counts, unseen.bit_count(), self._against)
        mean = sum(
            chance * (_THEIR_FORCED * cost - self._burden(after, kept))
            for chance, (_, cost, _, after) in zip(chances, replies, strict=True)
            if chance
        )
        return mean - of_none * self._burden(table, kept)

    def _forced(self, table: Table, kind: Kind, card: Mask) -> tuple[float, Mask]:
        """The cost and the cards of the capture that a card is forced to, if it is played now."""
        if self._rules.may_trail(table, kind):
            return 0.0, 0
        taken, scorer = self._rules.best_capture(table, kind), self._scorer
        return scorer.worth[card | taken] + scorer.sweep * (taken == cards_on(table)), taken

    def _burden(self, table: Table, kept: Mask) -> float:
        """The expected cost of the captures that the kept cards would be forced to."""
        kind_of = self._model.pack.kind
        costs = [self._forced(table, kind_of[card], card)[0] for card in self._rules.singles[kept]]
        least = min(costs, default=0.0)
        return _NEXT_FORCED * least + _LATER_FORCED * (sum(costs) - least)
